//! The bytes on their way between JavaScript and Rust.

use std::cell::RefCell;
use std::ptr::null_mut;

use unfalter::Error;

thread_local! {
    static MAILBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Room for the next call's input, or null if the memory cannot grow so far.
#[unsafe(no_mangle)]
pub extern "C" fn mailbox_reserve(size: usize) -> *mut u8 {
    let mut bytes = Vec::new();
    if bytes.try_reserve_exact(size).is_err() {
        return null_mut();
    }
    bytes.resize(size, 0);
    MAILBOX.set(bytes);
    mailbox_start()
}

/// Where the last call's reply is.
#[unsafe(no_mangle)]
pub extern "C" fn mailbox_start() -> *mut u8 {
    MAILBOX.with_borrow_mut(|bytes| bytes.as_mut_ptr())
}

/// How many bytes it has.
#[unsafe(no_mangle)]
pub extern "C" fn mailbox_size() -> usize {
    MAILBOX.with_borrow(Vec::len)
}

pub fn reply(bytes: &[u8]) {
    MAILBOX.set(bytes.to_vec());
}

/// Run a call on its input, which is then freed. An error becomes the reply.
pub fn answer<T>(call: impl FnOnce(&[u8]) -> Result<T, Error>) -> Option<T> {
    call(&MAILBOX.take()).map_err(|error| reply(error.message().as_bytes())).ok()
}
