//! A cleaner's options. They are opaque, so that a later release can add to them.

use std::ffi::c_char;

use unfalter::{Error, Options};

use crate::boundary::{free, text};

/// What a cleaner removes. A bad value is reported when a cleaner is made with it.
pub struct UnfalterOptions(Result<Options, Error>);

pub unsafe fn read(options: *const UnfalterOptions) -> Result<Options, Error> {
    options.as_ref().map_or_else(|| Ok(Options::default()), |options| options.0.clone())
}

unsafe fn set(
    options: *mut UnfalterOptions,
    change: impl FnOnce(&mut Options) -> Result<(), Error>,
) {
    if let Some(UnfalterOptions(held)) = options.as_mut()
        && let Ok(Err(error)) = held.as_mut().map(change)
    {
        *held = Err(error);
    }
}

/// The defaults.
#[unsafe(no_mangle)]
pub extern "C" fn unfalter_options_new() -> *mut UnfalterOptions {
    Box::into_raw(Box::new(UnfalterOptions(Ok(Options::default()))))
}

/// "fillers", "repeats", "repairs" (the default) or "all".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_options_set_level(
    options: *mut UnfalterOptions,
    level: *const c_char,
) {
    set(options, |options| text(level, "level")?.parse().map(|level| options.level = level));
}

/// How many words a word waits, on average, before it is shown. More flickers less.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_options_set_patience(options: *mut UnfalterOptions, words: f64) {
    if let Some(UnfalterOptions(Ok(options))) = options.as_mut() {
        options.patience = Some(words);
    }
}

/// From 0 to 1, how sure the model must be of a slip to cut it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_options_set_caution(options: *mut UnfalterOptions, caution: f64) {
    if let Some(UnfalterOptions(Ok(options))) = options.as_mut() {
        options.caution = Some(caution);
    }
}

/// One more word or phrase that is never removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_options_add_keep(
    options: *mut UnfalterOptions,
    phrase: *const c_char,
) {
    set(options, |options| text(phrase, "keep").map(|phrase| options.keep.push(phrase.into())));
}

/// One more that always is, unless it is kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_options_add_remove(
    options: *mut UnfalterOptions,
    phrase: *const c_char,
) {
    set(options, |options| text(phrase, "remove").map(|phrase| options.remove.push(phrase.into())));
}

/// Whether to keep one copy of whatever a recogniser has repeated over and over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_options_set_loops(options: *mut UnfalterOptions, loops: bool) {
    if let Some(UnfalterOptions(Ok(options))) = options.as_mut() {
        options.loops = loops;
    }
}

/// A cleaner keeps nothing of its options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_options_free(options: *mut UnfalterOptions) {
    free(options);
}
