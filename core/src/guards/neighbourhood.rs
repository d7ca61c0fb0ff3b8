//! What a guard can see.

use crate::prelude::*;
use crate::text::parts::Part;
use crate::text::words::{Token, edges};

/// One word among as much of its sentence as is known.
pub struct Neighbourhood<'a> {
    /// What comes before the sentence.
    pub earlier: &'a [Part],
    pub parts: &'a [Part],
    pub at: usize,
    pub word: &'a str,
    pub token: &'a Token,
}

impl<'a> Neighbourhood<'a> {
    /// Of `parts[at]`, whose sentence starts at `parts[first]` or before.
    pub fn new(parts: &'a [Part], first: usize, at: usize) -> Self {
        let Part { text, token, sentence_start, .. } = &parts[at];
        let (earlier, rest) = parts.split_at(first);
        let count = rest.iter().take_while(|part| part.sentence_start == *sentence_start).count();
        Self { earlier, parts: &rest[..count], at: at - first, word: text, token }
    }

    pub fn before(&self) -> Option<&'a Token> {
        self.parts[..self.at].last().map(|part| &part.token)
    }

    /// The word, with the one on either side.
    pub fn beside(&self) -> &'a [Part] {
        &self.parts[self.at.saturating_sub(1)..self.parts.len().min(self.at + 2)]
    }

    /// A word's normalised spelling; empty beyond the end.
    pub fn key_at(&self, at: usize) -> &'a str {
        self.parts.get(at).map_or("", Part::key)
    }

    /// A word as written, less the punctuation at its edges; empty beyond the end.
    pub fn letters(&self, at: usize) -> &'a str {
        self.parts.get(at).map_or("", |part| edges(&part.text).letters)
    }

    /// The places around the word that pass a test, with only hesitations between them.
    pub fn run(&self, belongs: impl Fn(usize, &Token) -> bool) -> Vec<usize> {
        let is_member = |at: &usize| belongs(*at, &self.parts[*at].token);
        if !is_member(&self.at) {
            return Vec::new();
        }
        let goes_on = |at: &usize| is_member(at) || self.parts[*at].token.is_hesitation();
        let first = self.at - (0..self.at).rev().take_while(goes_on).count();
        (first..self.parts.len()).take_while(goes_on).filter(is_member).collect()
    }
}
