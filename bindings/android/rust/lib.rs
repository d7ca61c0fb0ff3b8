//! The native methods of `dev.unfalter.Core`, which says what each takes and gives.
//!
//! The Java side is private to its package, and sees to it that no argument is null unless it may
//! be, that a pointer is live, and that one thread at a time uses a stream.

#![cfg_attr(target_os = "android", no_std)]
#![allow(unsafe_op_in_unsafe_fn, reason = "the whole of each such function is a call into the VM")]

extern crate alloc;

mod backend;
#[cfg(target_os = "android")]
mod bionic;
mod cleaner;
mod env;
mod stream;
