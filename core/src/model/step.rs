//! One run of the model, which encodes a word and may score the window that ends with it.

use super::labels::LABELS;
use super::model_file::Geometry;
use crate::Error;
use crate::prelude::*;
use crate::text::pieces::PIECES_PER_WORD;

/// A rewrite that goes further back than this replays the words before it.
pub const REWIND_WORDS: usize = 40;

/// The probabilities for a window, oldest word first.
#[derive(Default)]
pub struct Scores {
    pub labels: Vec<[f32; LABELS]>,
    pub wait: Vec<f32>,
}

/// The engine, or a runtime of the host's.
pub trait Network: Send + Sync {
    /// Memory for one more stream.
    fn memory(&self) -> Box<dyn Memory>;
}

/// What a network has computed for a stream's latest words, in a ring of `ring_slots` rows.
pub trait Memory: Send {
    /// Write the word's row. With `scores`, also fill in those, which have the window's length.
    fn step(&mut self, step: &Step, scores: Option<&mut Scores>) -> Result<(), Error>;
}

/// Enough for the words that the next one looks at, and for older ones to rewind to.
pub fn ring_slots(geometry: &Geometry) -> usize {
    geometry.context_words + REWIND_WORDS
}

/// What a network is told of one word.
pub struct Step<'a> {
    pub pieces: [i32; PIECES_PER_WORD],
    pub flags: &'a [f32],
    pub ended: bool,
    /// The slots of the rows that the word looks at, oldest first. The last is its own.
    pub slots: &'a [usize],
    /// For each slot, that word's links to the `context_words` places that end with its own.
    pub links: &'a [u8],
}

impl Step<'_> {
    pub fn own_slot(&self) -> usize {
        self.slots[self.slots.len() - 1]
    }

    /// The slots of the window's words.
    pub fn window(&self, geometry: &Geometry) -> &[usize] {
        &self.slots[self.slots.len().saturating_sub(geometry.window_words)..]
    }

    pub fn links_at(&self, slot: usize, geometry: &Geometry) -> &[u8] {
        &self.links[slot * geometry.context_words..][..geometry.context_words]
    }

    /// The link between two of the window's words.
    #[inline]
    pub fn link_between(&self, word: usize, other: usize, geometry: &Geometry) -> u8 {
        let later = self.window(geometry)[word.max(other)];
        self.links[(later + 1) * geometry.context_words - 1 - word.abs_diff(other)]
    }
}
