//! One speaker's live transcript.

use crate::Error;
use crate::decoding::hypothesis::{Hypothesis, Speech, text_and_times};
use crate::decoding::taken_words::TakenWords;
use crate::prelude::*;
use crate::rendering::transcript::joined;
use crate::results::Cleaned;
use crate::segment::Segment;
use crate::text::characters::split;

/// Takes a recogniser's results and gives the clean text so far. Get one from a `Cleaner`.
///
/// Bad input gives an error and changes nothing. If a [`Backend`](crate::Backend) fails, the call
/// gives its error, and the stream goes on with the words that could not be scored left in.
pub struct Stream {
    segment: Segment,
    heard: Hypothesis,
    waits: bool,
    /// Segments that `take_committed` has yet to hand over.
    finished: Vec<Cleaned>,
    is_taken_from: bool,
    taken: Option<TakenWords>,
}

impl Stream {
    pub(crate) fn new(segment: Segment) -> Self {
        let (heard, finished, is_taken_from, taken) = Default::default();
        Self { segment, heard, waits: true, finished, is_taken_from, taken }
    }

    /// Take the recogniser's whole current hypothesis, which may revise the last one.
    pub fn update<'a>(
        &mut self,
        hypothesis: impl Into<Speech<'a>>,
        is_final: bool,
    ) -> Result<Cleaned, Error> {
        let (text, times) = text_and_times(hypothesis.into())?;
        let (known, mut taken) = (self.heard.words.len(), self.taken.clone());
        let shared = match &mut taken {
            Some(taken) => {
                let rest = taken.rest(&text, self.heard.text(self.segment.decoder.window_words()));
                self.heard
                    .replace(&rest, &times[times.len().saturating_sub(split(&rest).count())..])?
            }
            None => self.heard.replace(&text, &times)?,
        };
        self.taken = taken;
        self.advance(known, shared, is_final)
    }

    /// Take only the words that are new.
    pub fn append<'a>(
        &mut self,
        words: impl Into<Speech<'a>>,
        is_final: bool,
    ) -> Result<Cleaned, Error> {
        let (known, (text, times)) = (self.heard.words.len(), text_and_times(words.into())?);
        self.heard.extend(&text, &times)?;
        self.advance(known, known, is_final)
    }

    /// Stop waiting, as in a pause: the waiting words become tentative.
    pub fn flush(&mut self) -> Result<Cleaned, Error> {
        self.waits = false;
        self.append("", false)
    }

    /// Hand over the words that have settled since the last call, and free them.
    ///
    /// Later results leave those words out, and no rewrite reopens them. `update` still takes the
    /// whole hypothesis. The texts of a segment's handovers, joined, are its clean text; the last
    /// of them is final.
    pub fn take_committed(&mut self) -> Cleaned {
        self.is_taken_from = true;
        let (mut results, (settled, count)) =
            (core::mem::take(&mut self.finished), self.segment.take());
        if count > 0 {
            results.push(settled);
            self.taken.get_or_insert_default().extend(self.heard.text(count));
            self.heard.drop(count);
        }
        joined(results)
    }

    /// Drop the current segment.
    pub fn reset(&mut self) {
        self.segment.reset();
        (self.heard, self.waits, self.taken) = (Hypothesis::default(), true, None);
    }

    /// There were `known` words, and the first `shared` of them are still there.
    fn advance(&mut self, known: usize, shared: usize, is_final: bool) -> Result<Cleaned, Error> {
        self.waits |= known != shared || shared != self.heard.words.len();
        let reopened_from = self.segment.hear(&self.heard.words, shared, is_final);
        let result =
            Cleaned { reopened_from, ..self.segment.result(&self.heard, is_final, self.waits) };
        if !self.is_taken_from {
            // Or a stream that nobody takes from would hold every segment for ever.
            self.finished.clear();
        }
        if is_final {
            self.finished.push(result.clone());
            self.reset();
        }
        self.segment.decoder.cache.failure.take().map_or(Ok(result), Err)
    }
}
