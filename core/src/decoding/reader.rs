//! From heard words to the parts that the model reads.

use core::ops::Range;

use super::hypothesis::Heard;
use super::loops;
use crate::guards::language::foreignness;
use crate::prelude::*;
use crate::text::hesitations::as_usually_spelled;
use crate::text::joined_words::split_joined;
use crate::text::parts::Part;
use crate::text::phrases::Phrases;
use crate::text::pieces::Vocabulary;
use crate::text::words::{ends_sentence, is_wall, line_breaks, tokenize};

/// One heard word, as it is read.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub heard: Arc<Heard>,
    /// How many parts the segment has, up to and with this word's.
    pub stop: usize,
    /// Most words are one part. A surplus copy in a loop has none, so the model never sees it.
    part_count: u8,
    /// How many of the following words belong to the same surplus copy.
    surplus: u8,
}

impl Reading {
    /// The places of its parts in the segment.
    pub fn places(&self) -> Range<usize> {
        self.stop - usize::from(self.part_count)..self.stop
    }
}

/// A cleaner's way of reading. It remembers nothing.
pub struct Reader {
    pub format_version: u64,
    pub vocabulary: Arc<Vocabulary>,
    pub keep: Arc<Phrases>,
    pub cuts_loops: bool,
}

impl Reader {
    /// How far on either side of a word others can change how it is read.
    pub fn reach_words(&self) -> usize {
        if self.cuts_loops { loops::REACH_WORDS } else { 0 }
    }

    /// These words' readings and parts, up to the first word that may yet be in a loop.
    ///
    /// `last` is the newest part of the readings `before`.
    pub fn read(
        &self,
        heard: &[Arc<Heard>],
        before: &[Reading],
        last: Option<&Part>,
        ended: bool,
    ) -> (Vec<Reading>, Vec<Part>) {
        let (start, mut surplus) = before.last().map_or((0, 0), |each| (each.stop, each.surplus));
        let mut tokens = Vec::new();
        if self.cuts_loops {
            let words = before.iter().map(|each| &each.heard).chain(heard);
            tokens.extend(words.map(|word| tokenize(&word.text)));
        }
        let (mut readings, mut parts) = (Vec::new(), Vec::<Part>::new());
        for (at, word) in (before.len()..).zip(heard) {
            if self.cuts_loops && surplus == 0 {
                let first = at.saturating_sub(self.reach_words());
                let near = &tokens[first..tokens.len().min(at + self.reach_words())];
                let Some(found) = loops::surplus_words(near, at - first, ended, &self.keep) else {
                    break;
                };
                surplus = found as u8;
            }
            let texts = match (surplus, self.format_version) {
                (1.., _) => Vec::new(),
                (0, 1) => vec![word.text.as_str()],
                (0, _) => split_joined(&word.text),
            };
            let mut space = word.space.as_str();
            for text in &texts {
                parts.push(self.part(start + parts.len(), space, text, parts.last().or(last)));
                space = "";
            }
            surplus = surplus.saturating_sub(1);
            let (stop, part_count) = (start + parts.len(), texts.len() as u8);
            readings.push(Reading { heard: word.clone(), stop, part_count, surplus });
        }
        (readings, parts)
    }

    fn part(&self, at: usize, space: &str, text: &str, last: Option<&Part>) -> Part {
        let (utterance_start, sentence_start) = match last {
            Some(last) if is_wall(&last.text, space) => (at, at),
            Some(last) if !ends_sentence(&last.text) => (last.utterance_start, last.sentence_start),
            Some(last) if self.format_version > 1 => (last.utterance_start, at),
            _ => (at, at),
        };
        let token = as_usually_spelled(text, tokenize(text));
        Part {
            text: text.into(),
            foreignness: foreignness(&token, &self.vocabulary),
            token,
            utterance_start,
            sentence_start,
            follows_line_break: line_breaks(space) > 0,
        }
    }
}
