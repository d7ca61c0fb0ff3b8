//! Word pieces: a word's spelling as rows of the embedding table.

use hashbrown::HashMap;
use smol_str::SmolStr;

use crate::prelude::*;

pub const PADDING: i32 = 0;
const UNKNOWN: i32 = 1;
const CONTINUATION: &str = "##";
pub const PIECES_PER_WORD: usize = 6;
/// Pieces are pooled, so the middle of a longer word would add nothing.
const LONGEST_WORD: usize = 48;

/// Splits words by greedy longest match, as BERT does.
pub struct Vocabulary(HashMap<SmolStr, i32>);

impl Vocabulary {
    /// From a piece a line, in order of id.
    pub fn new(lines: &str) -> Self {
        Self(lines.split('\n').map(SmolStr::new).zip(0..).collect())
    }

    pub fn contains(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    /// The ids of a normalised word, padded.
    pub fn encode(&self, key: &str) -> [i32; PIECES_PER_WORD] {
        let mut ids = [PADDING; PIECES_PER_WORD];
        match self.0.get(key) {
            Some(&whole) => ids[0] = whole,
            None if key.is_empty() || key.chars().count() > LONGEST_WORD => ids[0] = UNKNOWN,
            // The last place takes a long word's ending, which says more than its middle does.
            None => self.split(key).enumerate().for_each(|(at, id)| {
                ids[at.min(PIECES_PER_WORD - 1)] = id;
            }),
        }
        ids
    }

    fn split(&self, key: &str) -> impl Iterator<Item = i32> {
        let (mut rest, mut mark) = (key.to_owned(), 0);
        core::iter::from_fn(move || {
            let first = mark + rest[mark..].chars().next()?.len_utf8();
            let mut stops = (first..=rest.len()).rev();
            let found = stops.find_map(|stop| Some((stop, *self.0.get(rest.get(..stop)?)?)));
            let (stop, id) = found.unwrap_or((first, UNKNOWN));
            rest.replace_range(..stop, CONTINUATION);
            mark = CONTINUATION.len();
            Some(id)
        })
    }
}
