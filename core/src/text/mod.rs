//! Written words, and what the model is told about each.

pub mod characters;
pub mod hesitations;
pub mod joined_words;
pub mod lexicon;
pub mod parts;
pub mod phrases;
pub mod pieces;
pub mod repeats;
pub mod words;
