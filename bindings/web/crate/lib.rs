//! The WebAssembly interface. It converts types and errors, and has no rule of its own.
//!
//! Its one caller is `src/instance.ts`, which writes a call's input to the mailbox and reads the
//! reply from it. A call that fails gives null or false, and its reply is the error's message.
//! Any other reply is a packed result.

mod cleaner;
mod mailbox;
mod requests;
mod stream;
