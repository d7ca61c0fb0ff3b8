//! Pointers, text and errors on their way between C and Rust.

use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;

use unfalter::{Error, TimedWord};

/// A word with its times in seconds. A time that the recogniser did not give is NAN.
#[repr(C)]
pub struct UnfalterTimedWord {
    /// If it holds several words, each gets these times.
    pub text: *const c_char,
    /// When it began.
    pub start: f64,
    /// When it ended.
    pub end: f64,
}

/// Free the message that a failed call has left in its `error`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_error_free(error: *mut c_char) {
    if !error.is_null() {
        drop(CString::from_raw(error));
    }
}

/// A new object for the caller to free, or else null and a message. No panic gets out.
pub unsafe fn made<T>(error: *mut *mut c_char, make: impl FnOnce() -> Result<T, Error>) -> *mut T {
    let fault = |_| Err(Error::new("unfalter has a fault; please report what it was given"));
    let outcome = catch_unwind(AssertUnwindSafe(make)).unwrap_or_else(fault);
    if let Some(error) = error.as_mut() {
        *error =
            outcome.as_ref().err().map_or(null_mut(), |cause| c_string(cause.message()).into_raw());
    }
    outcome.map_or(null_mut(), |value| Box::into_raw(Box::new(value)))
}

pub unsafe fn free<T>(pointer: *mut T) {
    if !pointer.is_null() {
        drop(Box::from_raw(pointer));
    }
}

/// All text here came from C, and so has no NUL.
pub fn c_string(text: impl Into<Vec<u8>>) -> CString {
    // SAFETY: as above. To check would take as long as all the rest of reading a long text.
    unsafe { CString::from_vec_unchecked(text.into()) }
}

pub fn given<T>(value: Option<T>, name: &str) -> Result<T, Error> {
    value.ok_or_else(|| Error::new(format!("`{name}` is a null pointer")))
}

pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str, Error> {
    CStr::from_ptr(given(pointer.as_ref().and(Some(pointer)), name)?).to_str().map_err(|cause| {
        Error::new(format!(
            "`{name}` is not UTF-8 at byte {}; convert it first",
            cause.valid_up_to()
        ))
    })
}

/// A null pointer is allowed for no items, since that is what an empty array often gives.
pub unsafe fn items<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T], Error> {
    match count {
        0 => Ok(&[]),
        _ => given((!pointer.is_null()).then(|| std::slice::from_raw_parts(pointer, count)), name),
    }
}

pub unsafe fn timed<'a>(
    words: *const UnfalterTimedWord,
    count: usize,
) -> Result<Vec<TimedWord<'a>>, Error> {
    let time = |seconds: f64| (!seconds.is_nan()).then_some(seconds);
    let convert = |word: &UnfalterTimedWord| {
        Ok(TimedWord {
            text: text(word.text, "text")?,
            start: time(word.start),
            end: time(word.end),
        })
    };
    items(words, count, "words")?.iter().map(convert).collect()
}
