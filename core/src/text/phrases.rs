//! A user's own words and phrases, which match in any case and with any punctuation.

use core::ops::Range;

use hashbrown::HashMap;
use smol_str::SmolStr;

use super::words::keys;
use crate::prelude::*;

/// A list such as `keep` or `remove`.
pub struct Phrases {
    by_first_word: HashMap<SmolStr, Vec<Vec<SmolStr>>>,
    pub longest_words: usize,
}

impl Phrases {
    pub fn new(entries: &[String]) -> Self {
        let mut phrases = Self { by_first_word: HashMap::new(), longest_words: 0 };
        for phrase in entries.iter().map(|entry| keys(entry)) {
            if phrase.iter().any(|key| !key.is_empty()) {
                phrases.longest_words = phrases.longest_words.max(phrase.len());
                phrases.by_first_word.entry(phrase[0].clone()).or_default().push(phrase);
            }
        }
        phrases
    }

    /// The places of each match among these normalised words.
    pub fn found_in<'a>(&self, keys: impl Iterator<Item = &'a str>) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        if self.by_first_word.is_empty() {
            return found;
        }
        let keys: Vec<_> = keys.collect();
        for (start, &key) in keys.iter().enumerate() {
            for phrase in self.by_first_word.get(key).into_iter().flatten() {
                let places = start..start + phrase.len();
                if keys.get(places.clone()).is_some_and(|words| phrase == words) {
                    found.push(places);
                }
            }
        }
        found
    }
}
