//! Loading a model.

use std::ffi::{CString, c_char};
use std::sync::LazyLock;

use unfalter::{Cleaner, Kernels, Model, ModelFile};

use crate::boundary::{UnfalterTimedWord, c_string, free, given, items, made, text, timed};
use crate::options::{self, UnfalterOptions};
use crate::result::UnfalterResult;

/// A loaded model with its options. Any number of streams and threads can share one.
pub struct UnfalterCleaner(pub(crate) Cleaner);

/// The release, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn unfalter_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The kernels that the engine takes on this CPU, such as "neon-dot".
#[unsafe(no_mangle)]
pub extern "C" fn unfalter_kernels() -> *const c_char {
    static NAME: LazyLock<CString> = LazyLock::new(|| c_string(Kernels::fastest().name()));
    NAME.as_ptr()
}

pub unsafe fn read_file<'a>(
    model: *const u8,
    size: usize,
) -> Result<ModelFile<'a>, unfalter::Error> {
    given(model.as_ref(), "model")?;
    ModelFile::read(items(model, size, "model")?, "the model")
}

/// Load the content of a .tflite file, which can be freed afterwards. Null options are the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_cleaner_new(
    model: *const u8,
    size: usize,
    options: *const UnfalterOptions,
    error: *mut *mut c_char,
) -> *mut UnfalterCleaner {
    made(error, || {
        let model = Model::new(&read_file(model, size)?)?;
        Cleaner::new(&model, &options::read(options)?).map(UnfalterCleaner)
    })
}

/// A cleaner with these options instead, which shares the loaded model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_cleaner_with_options(
    cleaner: *const UnfalterCleaner,
    options: *const UnfalterOptions,
    error: *mut *mut c_char,
) -> *mut UnfalterCleaner {
    made(error, || {
        let model = given(cleaner.as_ref(), "cleaner")?.0.model();
        Cleaner::new(model, &options::read(options)?).map(UnfalterCleaner)
    })
}

/// Clean a whole text, exactly as a stream would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_cleaner_clean(
    cleaner: *const UnfalterCleaner,
    words: *const c_char,
    error: *mut *mut c_char,
) -> *mut UnfalterResult {
    made(error, || {
        given(cleaner.as_ref(), "cleaner")?.0.clean(text(words, "words")?).map(Into::into)
    })
}

/// The same for words with times.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_cleaner_clean_timed(
    cleaner: *const UnfalterCleaner,
    words: *const UnfalterTimedWord,
    count: usize,
    error: *mut *mut c_char,
) -> *mut UnfalterResult {
    made(error, || {
        given(cleaner.as_ref(), "cleaner")?.0.clean(&*timed(words, count)?).map(Into::into)
    })
}

/// Its streams go on working, and the last of them frees the model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_cleaner_free(cleaner: *mut UnfalterCleaner) {
    free(cleaner);
}
