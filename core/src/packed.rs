//! Results as bytes, for a binding whose language collects its own garbage.
//!
//! Such a binding keeps no native memory for a result, and is sent each full block only once, so
//! a word costs the same however long the stream is. Numbers are little-endian.
//!
//! ```text
//! result:  u8 final, i32 reopened_from or -1, u32 blocks kept from the last result, u32 new blocks,
//!          a passage for each of those, one for the other committed words, one for the open words
//! passage: text, u32 count of words, u32 bytes of words, the words
//! word:    text, u8 state, u8 removed, i8 label, i8 guard, i8 rule, i16 confidence in thousandths,
//!          f64 start, f64 end, u8 count of parts, a word for each part
//! text:    u32 bytes, UTF-8
//! ```
//!
//! An enum is its place in the order of declaration. What is absent is -1, or NaN for a time.

use crate::prelude::*;
use crate::results::{Block, Cleaned, Passage, Word};

/// Packs one stream's results in turn.
#[derive(Default)]
pub struct Packer {
    sent: Option<Arc<Block>>,
    bytes: Vec<u8>,
}

impl Packer {
    /// The result, less the blocks that it shares with the last one that was packed.
    pub fn pack(&mut self, result: &Cleaned) -> &[u8] {
        let (mut sent, mut block, mut new) =
            (self.sent.as_ref(), result.blocks.newest.as_ref(), Vec::new());
        while let Some(newest) = block {
            match sent {
                Some(old) if Arc::ptr_eq(old, newest) => break,
                Some(old) if old.index >= newest.index => sent = old.previous.as_ref(),
                _ => {
                    new.push(&newest.passage);
                    block = newest.previous.as_ref();
                }
            }
        }
        self.bytes.clear();
        self.bytes.push(result.is_final.into());
        self.bytes.extend(result.reopened_from.map_or(-1, |at| at as i32).to_le_bytes());
        self.count(block.map_or(0, |kept| kept.index + 1));
        self.count(new.len());
        for passage in new.into_iter().rev().chain([&result.tail, &result.open]) {
            self.passage(passage);
        }
        self.sent.clone_from(&result.blocks.newest);
        &self.bytes
    }

    fn count(&mut self, count: usize) {
        self.bytes.extend((count as u32).to_le_bytes());
    }

    fn text(&mut self, text: &str) {
        self.count(text.len());
        self.bytes.extend(text.as_bytes());
    }

    fn passage(&mut self, passage: &Passage) {
        self.text(&passage.text);
        self.count(passage.words.len());
        self.count(0);
        let start = self.bytes.len();
        passage.words.iter().for_each(|word| self.word(word));
        let length = (self.bytes.len() - start) as u32;
        self.bytes[start - 4..start].copy_from_slice(&length.to_le_bytes());
    }

    fn word(&mut self, word: &Word) {
        const ABSENT: u8 = -1_i8 as u8;
        self.text(word.text());
        self.bytes.extend([
            word.state() as u8,
            word.removed().into(),
            word.label().map_or(ABSENT, |label| label as u8),
            word.guard().map_or(ABSENT, |guard| guard as u8),
            word.rule().map_or(ABSENT, |rule| rule as u8),
        ]);
        self.bytes.extend(
            word.confidence().map_or(-1, |each| (each * 1000.0 + 0.5) as i16).to_le_bytes(),
        );
        for time in [word.start(), word.end()] {
            self.bytes.extend(time.unwrap_or(f64::NAN).to_le_bytes());
        }
        self.bytes.push(word.parts().len() as u8);
        word.parts().iter().for_each(|part| self.word(part));
    }
}
