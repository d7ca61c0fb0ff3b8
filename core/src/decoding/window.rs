//! What the model made of the newest words.

use crate::model::labels::{LABELS, Label};
use crate::text::parts::Part;

/// The parts that one run of the model scored, oldest first, with an entry for each.
pub struct Window<'a> {
    /// The first part's place in the segment.
    pub first: usize,
    pub parts: &'a [Part],
    pub probabilities: &'a [[f32; LABELS]],
    pub labels: &'a [Label],
    /// Whether the first part is the first of its utterance.
    pub opens: bool,
    /// Whether the last part is the last of its utterance.
    pub ended: bool,
    /// Whether one more part would push the first out.
    pub is_full: bool,
    /// The same parts after those just before them, for the guards to read.
    pub near: &'a [Part],
}

impl Window<'_> {
    pub fn probability(&self, at: usize, label: Label) -> f64 {
        self.probabilities[at][label as usize].into()
    }

    /// The probability that a word is a reparandum, an interregnum or a filler.
    pub fn cut_chance(&self, at: usize) -> f64 {
        self.probability(at, Label::Reparandum)
            + self.probability(at, Label::Interregnum)
            + self.probability(at, Label::Filler)
    }

    /// A word's normalised spelling; empty beyond the end.
    pub fn key(&self, at: usize) -> &str {
        self.parts.get(at).map_or("", Part::key)
    }

    pub fn is_hesitation(&self, at: usize) -> bool {
        self.parts[at].token.is_hesitation()
    }
}
