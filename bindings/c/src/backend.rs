//! Running the model on a runtime of the caller's.

use std::ffi::{c_char, c_void};

use unfalter::{Backend, Cleaner, Error, Inputs, Model, Outputs};

use crate::boundary::{given, made};
use crate::cleaner::{UnfalterCleaner, read_file};
use crate::options::{self, UnfalterOptions};

/// One of the graph's tensors, under its name in docs/model-file.md.
#[repr(C)]
pub struct UnfalterTensor {
    /// Such as "pieces".
    pub name: *const c_char,
    /// Write to it only if it is an output.
    pub data: *mut c_void,
    /// The size of the data.
    pub bytes: usize,
    /// Whether the graph writes it.
    pub is_output: bool,
}

/// Runs the graph once and says whether that worked. Each thread that runs a stream calls it.
pub type UnfalterBackend = Option<
    unsafe extern "C" fn(user: *mut c_void, tensors: *const UnfalterTensor, count: usize) -> bool,
>;

struct Callback {
    step: unsafe extern "C" fn(*mut c_void, *const UnfalterTensor, usize) -> bool,
    user: *mut c_void,
}

// SAFETY: the header says that any thread may call it.
unsafe impl Send for Callback {}
// SAFETY: as above.
unsafe impl Sync for Callback {}

impl Backend for Callback {
    fn step(&self, inputs: &Inputs, outputs: &mut Outputs) -> Result<(), Error> {
        fn input<T>(name: &std::ffi::CStr, data: &[T]) -> UnfalterTensor {
            UnfalterTensor {
                name: name.as_ptr(),
                data: data.as_ptr().cast_mut().cast(),
                bytes: size_of_val(data),
                is_output: false,
            }
        }
        let output = |name, data: &mut [f32]| UnfalterTensor {
            is_output: true,
            data: data.as_mut_ptr().cast(),
            bytes: size_of_val(data),
            ..input(name, &[0])
        };
        let mut tensors = vec![
            input(c"pieces", inputs.pieces),
            input(c"flags", inputs.flags),
            input(c"links", inputs.links),
            input(c"cache", inputs.cache),
            input(c"states", inputs.states),
            input(c"present", inputs.present),
            input(c"ended", inputs.ended),
            output(c"labels", outputs.labels),
            output(c"wait", outputs.wait),
            output(c"cache_row", outputs.cache_row),
            output(c"state", outputs.state),
        ];
        tensors.retain(|tensor| tensor.bytes > 0);
        // SAFETY: the caller gave this function for this purpose, and the tensors outlive the call.
        let worked = unsafe { (self.step)(self.user, tensors.as_ptr(), tensors.len()) };
        if worked { Ok(()) } else { Err(Error::new("the backend could not run the model")) }
    }
}

/// A cleaner that runs the model on a runtime into which you have loaded the same file.
///
/// `user` is passed to `backend`, and must last as long as the cleaner and its streams.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_cleaner_new_with_backend(
    model: *const u8,
    size: usize,
    options: *const UnfalterOptions,
    backend: UnfalterBackend,
    user: *mut c_void,
    error: *mut *mut c_char,
) -> *mut UnfalterCleaner {
    made(error, || {
        let callback = Callback { step: given(backend, "backend")?, user };
        let model = Model::with_backend(&read_file(model, size)?, callback);
        Cleaner::new(&model, &options::read(options)?).map(UnfalterCleaner)
    })
}
