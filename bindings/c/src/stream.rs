//! A live transcript.

use std::ffi::c_char;
use std::ptr::null_mut;

use unfalter::{Cleaned, Error, Stream};

use crate::boundary::{UnfalterTimedWord, free, given, made, text, timed};
use crate::cleaner::UnfalterCleaner;
use crate::result::UnfalterResult;

/// One speaker's live transcript. It is for one thread at a time.
pub struct UnfalterStream(Stream);

unsafe fn call(
    stream: *mut UnfalterStream,
    error: *mut *mut c_char,
    action: impl FnOnce(&mut Stream) -> Result<Cleaned, Error>,
) -> *mut UnfalterResult {
    made(error, || action(&mut given(stream.as_mut(), "stream")?.0).map(Into::into))
}

/// Start one. It is null only if the cleaner is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_stream_new(
    cleaner: *const UnfalterCleaner,
) -> *mut UnfalterStream {
    made(null_mut(), || Ok(UnfalterStream(given(cleaner.as_ref(), "cleaner")?.0.stream())))
}

/// Take the recogniser's whole current hypothesis, which may revise the last one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_stream_update(
    stream: *mut UnfalterStream,
    hypothesis: *const c_char,
    is_final: bool,
    error: *mut *mut c_char,
) -> *mut UnfalterResult {
    call(stream, error, |stream| stream.update(text(hypothesis, "hypothesis")?, is_final))
}

/// The same for words with times.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_stream_update_timed(
    stream: *mut UnfalterStream,
    words: *const UnfalterTimedWord,
    count: usize,
    is_final: bool,
    error: *mut *mut c_char,
) -> *mut UnfalterResult {
    call(stream, error, |stream| stream.update(&*timed(words, count)?, is_final))
}

/// Take only the words that are new.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_stream_append(
    stream: *mut UnfalterStream,
    words: *const c_char,
    is_final: bool,
    error: *mut *mut c_char,
) -> *mut UnfalterResult {
    call(stream, error, |stream| stream.append(text(words, "words")?, is_final))
}

/// The same for words with times.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_stream_append_timed(
    stream: *mut UnfalterStream,
    words: *const UnfalterTimedWord,
    count: usize,
    is_final: bool,
    error: *mut *mut c_char,
) -> *mut UnfalterResult {
    call(stream, error, |stream| stream.append(&*timed(words, count)?, is_final))
}

/// Stop waiting, as in a pause: the waiting words become tentative.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_stream_flush(
    stream: *mut UnfalterStream,
    error: *mut *mut c_char,
) -> *mut UnfalterResult {
    call(stream, error, Stream::flush)
}

/// Hand over the words that have settled since the last call. Later results leave them out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_stream_take_committed(
    stream: *mut UnfalterStream,
    error: *mut *mut c_char,
) -> *mut UnfalterResult {
    call(stream, error, |stream| Ok(stream.take_committed()))
}

/// Drop the current segment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_stream_reset(stream: *mut UnfalterStream) {
    if let Some(UnfalterStream(stream)) = stream.as_mut() {
        stream.reset();
    }
}

/// Its results stay readable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_stream_free(stream: *mut UnfalterStream) {
    free(stream);
}
