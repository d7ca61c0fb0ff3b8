//! The C interface. It converts types and errors, and has no rule of its own.
//!
//! `include/unfalter.h` is generated from these files, and starts with what callers must ensure.

#![allow(clippy::missing_safety_doc, reason = "the header gives one contract for all")]
#![allow(unsafe_op_in_unsafe_fn, reason = "nearly every line reads a caller's pointer")]

mod backend;
mod boundary;
mod cleaner;
mod options;
mod result;
mod stream;
