//! A segment's committed words and text, kept so that results can share them.

use core::mem::take;

use super::seam::Seam;
use crate::decoding::decisions::Rule;
use crate::prelude::*;
use crate::results::{Block, Blocks, Cleaned, Passage, Word};

const BLOCK_WORDS: usize = 32;

/// Grows in frozen blocks. A result copies none of them, however long the stream is.
#[derive(Default)]
pub struct Transcript {
    blocks: Blocks,
    /// The seam at the start of each block.
    seams: Vec<Seam>,
    tail: Passage,
    seam: Seam,
}

impl Transcript {
    pub fn len(&self) -> usize {
        self.full_blocks() * BLOCK_WORDS + self.tail.words.len()
    }

    fn full_blocks(&self) -> usize {
        self.blocks.newest.as_ref().map_or(0, |block| block.index + 1)
    }

    /// Add a settled word.
    pub fn commit(&mut self, word: Word) {
        if self.tail.words.is_empty() {
            self.seams.push(self.seam.clone());
        }
        write_word(&mut self.seam, &word, &mut self.tail.text);
        self.tail.words.push(word);
        if self.tail.words.len() == BLOCK_WORDS {
            self.close_block();
        }
    }

    fn close_block(&mut self) {
        let (index, passage) = (self.full_blocks(), take(&mut self.tail));
        let (mut texts, mut text) = (self.blocks.texts.to_vec(), passage.text.clone());
        // Each part is over twice as long as the next, so there are only a few.
        while let Some(last) = texts.pop_if(|last| last.len() <= 2 * text.len()) {
            text.insert_str(0, &last);
        }
        texts.extend((!text.is_empty()).then(|| text.into()));
        let block = Block { previous: self.blocks.newest.take(), index, passage };
        self.blocks = Blocks { newest: Some(Arc::new(block)), texts: texts.into() };
    }

    fn drop_block(&mut self) {
        let Some(block) = self.blocks.newest.take() else { return };
        let mut texts = self.blocks.texts.to_vec();
        // Parts are only ever joined, so the last holds all of the newest block's text.
        let last = texts.pop().unwrap_or_default();
        let rest = &last[..last.len() - block.passage.text.len()];
        texts.extend((!rest.is_empty()).then(|| rest.into()));
        self.blocks = Blocks { newest: block.previous.clone(), texts: texts.into() };
    }

    /// Keep at most `kept` words: the block that holds the next is dropped whole.
    pub fn rewind(&mut self, kept: usize) {
        if kept < self.len() {
            let whole = kept / BLOCK_WORDS;
            while self.full_blocks() > whole {
                self.drop_block();
            }
            self.seam = self.seams.drain(whole..).next().unwrap_or_default();
            self.tail = Passage::default();
        }
    }

    /// Give up the committed words. Those that follow will join on to their text.
    pub fn take(&mut self) -> Cleaned {
        self.seams.clear();
        Cleaned::new(take(&mut self.blocks), take(&mut self.tail), Passage::default())
    }

    /// The result with these words following the committed ones, as if the segment ended there.
    pub fn so_far(&self, words: Vec<Word>) -> Cleaned {
        let (mut seam, mut text) = (self.seam.clone(), String::new());
        for word in words.iter().filter(|word| word.label().is_some()) {
            write_word(&mut seam, word, &mut text);
        }
        seam.close(&mut text);
        Cleaned::new(self.blocks.clone(), self.tail.clone(), Passage { words, text })
    }

    /// The result once every word is committed.
    pub fn finish(&mut self, trailing_space: &str) -> Cleaned {
        self.seam.close(&mut self.tail.text);
        self.tail.text += trailing_space;
        Cleaned { is_final: true, ..self.take() }
    }
}

/// Write what a word adds to the text, which is nothing if it is removed.
fn write_word(seam: &mut Seam, word: &Word, written: &mut String) {
    if word.rule() == Some(Rule::Loops) {
        return seam.skip_copy(word.text());
    }
    let mut space = word.space();
    for part in word.read_as() {
        match part.label().filter(|_| part.removed()) {
            Some(label) => seam.remove(space, part.text(), label),
            None => seam.keep(space, part.text(), written),
        }
        space = "";
    }
}

/// Settled results as one, with a line break wherever a segment has ended.
pub fn joined(mut results: Vec<Cleaned>) -> Cleaned {
    if results.len() == 1 {
        return results.remove(0);
    }
    let words = results.iter().flat_map(Cleaned::words).cloned().collect();
    let texts: Vec<_> = results.iter().map(Cleaned::text).filter(|text| !text.is_empty()).collect();
    let is_final = !results.is_empty() && results.iter().all(Cleaned::is_final);
    Cleaned {
        is_final,
        ..Cleaned::new(
            Blocks::default(),
            Passage { words, text: texts.join("\n") },
            Passage::default(),
        )
    }
}
