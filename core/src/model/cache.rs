//! One stream's cache: which words the ring holds, and what must be encoded again after a rewrite.

use super::Model;
use super::model_file::Description;
use super::step::{Memory, REWIND_WORDS, Scores, Step, ring_slots};
use crate::Error;
use crate::decoding::recent::Recent;
use crate::prelude::*;
use crate::text::parts::Part;
use crate::text::repeats::write_links;

/// A word's row is in the slot of its place in the segment, modulo the ring's length.
pub struct Cache {
    description: Arc<Description>,
    memory: Box<dyn Memory>,
    links: Vec<u8>,
    /// The slots in order and then again, so that any run of them is one slice.
    slots: Vec<usize>,
    scores: Scores,
    /// The first word of the utterance that is cached.
    start: usize,
    /// The first word that was encoded, which a replay puts after `start`.
    first: usize,
    /// The oldest word whose row has not been written over.
    oldest: usize,
    /// One past the newest word that is cached.
    stop: usize,
    /// Why a step failed, until the stream reports it.
    pub failure: Option<Error>,
}

impl Cache {
    pub fn new(model: &Model) -> Self {
        let (geometry, (scores, failure)) = (&model.description.geometry, Default::default());
        let ring = ring_slots(geometry);
        Self {
            description: model.description.clone(),
            memory: model.network.memory(),
            links: vec![0; ring * geometry.context_words],
            slots: (0..ring).chain(0..ring).collect(),
            scores,
            start: 0,
            first: 0,
            oldest: 0,
            stop: 0,
            failure,
        }
    }

    fn past(&self) -> usize {
        self.description.geometry.context_words - 1
    }

    /// Each layer looks `past` words back, so a replay forgets its cold start after this many.
    fn warm_up_words(&self) -> usize {
        (self.description.geometry.causal_layers + 1) * self.past()
    }

    /// The most words before the newest that `tag` ever reads.
    pub fn history_words(&self) -> usize {
        self.warm_up_words() + REWIND_WORDS + self.past()
    }

    /// Forget the words from `position` on.
    pub fn rewind(&mut self, position: usize) {
        self.stop = self.stop.min(position);
        self.oldest = self.oldest.min(position);
    }

    /// Score the last window of the utterance that runs from `start` to the newest part.
    pub fn tag(&mut self, parts: &Recent<Part>, start: usize, ended: bool) -> &Scores {
        let (newest, count) =
            (parts.len() - 1, self.description.geometry.window_words.min(parts.len() - start));
        self.rewind(newest);
        let exact_from =
            if self.first == start { start } else { self.first + self.warm_up_words() };
        let needed = self.first.max(self.stop.saturating_sub(self.past()));
        if start != self.start || self.stop < exact_from || self.oldest > needed {
            self.first = start.max(newest.saturating_sub(self.warm_up_words() + REWIND_WORDS));
            (self.start, self.oldest, self.stop) = (start, self.first, self.first);
        }
        self.scores.labels.resize(count, Default::default());
        self.scores.wait.resize(count, 0.0);
        while self.stop <= newest && self.failure.is_none() {
            self.failure = self.step(parts, self.stop == newest, ended).err();
        }
        if self.failure.is_some() {
            // The model has said nothing against these words, so they stay. No row can be trusted.
            self.scores.labels.fill([1.0, 0.0, 0.0, 0.0, 0.0]);
            self.scores.wait.fill(0.0);
            self.start = usize::MAX;
        }
        &self.scores
    }

    fn step(&mut self, parts: &Recent<Part>, is_newest: bool, ended: bool) -> Result<(), Error> {
        let Description { geometry, vocabulary, .. } = &*self.description;
        let (at, ring, token) = (self.stop, ring_slots(geometry), &parts[self.stop].token);
        let from = at.saturating_sub(self.past());
        let links = &mut self.links[at % ring * geometry.context_words..][..geometry.context_words];
        write_links(token, parts.slice(from.max(self.start)..at), links);
        let from = from.max(self.first);
        let step = Step {
            pieces: vocabulary.encode(&token.key),
            flags: &token.flags()[..geometry.flags],
            ended: ended && is_newest,
            slots: &self.slots[from % ring..][..at + 1 - from],
            links: &self.links,
        };
        self.stop += 1;
        self.oldest = self.oldest.max(self.stop.saturating_sub(ring));
        self.memory.step(&step, is_newest.then_some(&mut self.scores))
    }
}
