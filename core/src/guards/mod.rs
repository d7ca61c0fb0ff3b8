//! Rules that keep a word although the model would remove it.

pub mod language;
mod neighbourhood;
mod patterns;
pub mod rules;
