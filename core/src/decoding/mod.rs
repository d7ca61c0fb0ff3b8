//! From heard words to a decision for each.

pub mod decisions;
pub mod decoder;
pub mod hypothesis;
mod labelling;
mod loops;
pub mod reader;
pub mod recent;
mod slips;
pub mod taken_words;
mod window;
