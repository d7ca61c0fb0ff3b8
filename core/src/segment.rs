//! One segment's way from heard words to a result: reader, decoder, transcript.

use crate::decoding::decoder::Decoder;
use crate::decoding::hypothesis::{Heard, Hypothesis};
use crate::decoding::reader::{Reader, Reading};
use crate::decoding::recent::Recent;
use crate::prelude::*;
use crate::rendering::transcript::Transcript;
use crate::results::{Cleaned, State, Word};
use crate::text::parts::Part;

/// Passes each stage's values to the next. Its callers count words from the last one taken.
pub struct Segment {
    reader: Arc<Reader>,
    pub decoder: Decoder,
    readings: Recent<Reading>,
    transcript: Transcript,
    taken: usize,
}

impl Segment {
    pub fn new(reader: Arc<Reader>, decoder: Decoder) -> Self {
        let (readings, transcript, taken) = Default::default();
        Self { reader, decoder, readings, transcript, taken }
    }

    /// Start another.
    pub fn reset(&mut self) {
        (self.readings, self.transcript, self.taken) = Default::default();
        self.decoder.reset();
    }

    /// Follow these words, of which the first `shared` are as they were.
    ///
    /// If that reopens committed words, say which is the first.
    pub fn hear(&mut self, words: &[Arc<Heard>], shared: usize, ended: bool) -> Option<usize> {
        let reach = self.reader.reach_words();
        let mut at = self.readings.len().min(self.taken + shared);
        if at < self.readings.len() {
            at = self.taken.max(at.saturating_sub(reach));
        }
        let (held, start) = (self.decoder.parts(), self.parts_before(at));
        let before = self.readings.slice(at.saturating_sub(reach + 1)..at);
        let (new, parts) =
            self.reader.read(&words[at - self.taken..], before, held.slice(0..start).last(), ended);
        let parts_of =
            |reading: &Reading| &parts[reading.places().start - start..reading.stop - start];
        let old = self.readings.since(at);
        let is_same = |(old, new): &(&Reading, &Reading)| {
            old == new && held.slice(old.places()) == parts_of(new)
        };
        let same = old.iter().zip(&new).take_while(is_same).count();
        let mut reopened = None;
        if let Some(old) = old.get(same) {
            let opened = opens(old, held.slice(old.places()));
            reopened =
                self.rewind(at + same, opened, new.get(same).map(|new| opens(new, parts_of(new))));
        }
        let known = self.parts_before(at + same) - start;
        new.into_iter().skip(same).for_each(|reading| self.readings.push(reading));
        parts.into_iter().skip(known).for_each(|part| self.decoder.push(part));
        if ended {
            self.decoder.end();
        }
        reopened
    }

    /// Keep the first `count` words, of which the next `opened` an utterance, and now `opens` one.
    fn rewind(&mut self, count: usize, opened: bool, opens: Option<bool>) -> Option<usize> {
        let was_committed = self.taken + self.transcript.len();
        self.readings.truncate(count);
        let position = self.parts_before(count);
        self.decoder.rewind(position);
        let mut open_from = self.decoder.committed_parts();
        self.transcript.rewind(self.words_within(open_from, count) - self.taken);
        // The decoder looks again at one part more than can change.
        if opens == Some(opened) {
            let changeable = if opened { 0 } else { self.decoder.window_words() - 1 };
            open_from = open_from.max(position.saturating_sub(changeable));
        }
        let first = self.words_within(open_from, count);
        (first < was_committed).then(|| first - self.taken)
    }

    fn parts_before(&self, word: usize) -> usize {
        word.checked_sub(1).map_or(0, |last| self.readings[last].stop)
    }

    /// How many of the first `count` words have no part beyond the first `parts`.
    fn words_within(&self, parts: usize, count: usize) -> usize {
        let words = self.readings.slice(self.taken..count);
        count - words.iter().rev().take_while(|reading| reading.stop > parts).count()
    }

    /// Where the segment stands. Without `waits`, even the words held back are shown.
    pub fn result(&mut self, heard: &Hypothesis, is_final: bool, waits: bool) -> Cleaned {
        let rest = self.settle(&heard.words, waits);
        if is_final {
            self.transcript.finish(&heard.trailing_space)
        } else {
            self.transcript.so_far(rest)
        }
    }

    /// Commit the words that have settled, and give the rest.
    fn settle(&mut self, words: &[Arc<Heard>], waits: bool) -> Vec<Word> {
        let first = self.taken + self.transcript.len();
        let start = self.parts_before(first);
        let (decisions, waiting) = self.decoder.decisions(start);
        let shown = start + decisions.len() - if waits { waiting } else { 0 };
        let mut rest = Vec::with_capacity(self.decoder.window_words());
        for reading in self.readings.since(first).iter().take_while(|reading| reading.stop <= shown)
        {
            let (places, parts) = (reading.places(), self.decoder.parts().slice(reading.places()));
            let decisions = &decisions[places.start - start..places.end - start];
            if reading.stop <= self.decoder.committed_parts() {
                self.transcript.commit(Word::decided(
                    &reading.heard,
                    parts,
                    decisions,
                    State::Committed,
                ));
            } else {
                rest.push(Word::decided(&reading.heard, parts, decisions, State::Tentative));
            }
        }
        rest.extend(words[self.transcript.len() + rest.len()..].iter().map(Word::waiting));
        rest
    }

    /// Give up the committed words, with their count, and free all that no later word needs.
    pub fn take(&mut self) -> (Cleaned, usize) {
        let count = self.transcript.len();
        self.taken += count;
        self.decoder.lock(self.parts_before(self.taken));
        self.readings.forget_before(self.taken.saturating_sub(self.reader.reach_words() + 1));
        (self.transcript.take(), count)
    }
}

/// Whether a word is the first of an utterance that follows another.
fn opens(reading: &Reading, parts: &[Part]) -> bool {
    let first = reading.places().start;
    first > 0 && parts.first().is_some_and(|part| part.utterance_start == first)
}
