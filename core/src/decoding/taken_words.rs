//! Finding, in a recogniser's whole hypothesis, the end of what `take_committed` has taken.

use alloc::borrow::Cow;
use core::cmp::Reverse;
use core::ops::Range;

use hashbrown::HashMap;
use smol_str::SmolStr;

use crate::prelude::*;
use crate::text::characters::{is_space, split};
use crate::text::words::keys;

const TAIL_CHARACTERS: usize = 200;
/// A rewrite of the last taken words is looked for this far on either side of their likely place.
const DRIFT_WORDS: isize = 400;
const ANCHOR_WORDS: usize = 5;

/// Remembers how many words were taken and the last few of them, but not the rest.
#[derive(Clone, Default)]
pub struct TakenWords {
    words: usize,
    characters: usize,
    tail: String,
}

impl TakenWords {
    /// Note that this text, as it was heard, has been taken too.
    pub fn extend(&mut self, text: &str) {
        self.words += split(text).count();
        self.characters += text.chars().count();
        self.tail += text;
        let start = self.tail.char_indices().nth_back(TAIL_CHARACTERS - 1).map_or(0, |(at, _)| at);
        self.tail.drain(..start);
    }

    /// The hypothesis less the taken words. `held` is what followed them until now.
    pub fn rest<'a>(&mut self, hypothesis: &'a str, held: &str) -> Cow<'a, str> {
        let mut characters = hypothesis.chars();
        let is_long_enough =
            self.characters.checked_sub(1).is_none_or(|last| characters.nth(last).is_some());
        let mut rest = characters.as_str();
        let taken = |rest: &str| &hypothesis[..hypothesis.len() - rest.len()];
        if !is_long_enough
            || !taken(rest).ends_with(&self.tail)
            || rest.starts_with(|c| !is_space(c))
        {
            let Some(count) = self.count_taken(&keys(hypothesis), held) else { return "".into() };
            rest = (0..count).fold(hypothesis, |rest, _| {
                rest.trim_start_matches(is_space).trim_start_matches(|c| !is_space(c))
            });
            *self = Self::default();
            self.extend(taken(rest));
        }
        if rest.starts_with(|c| !is_space(c)) { format!(" {rest}").into() } else { rest.into() }
    }

    /// Align the rewritten words with the old. `None` if the hypothesis stops short.
    fn count_taken(&self, new: &[SmolStr], held: &str) -> Option<usize> {
        let mut old = keys(&self.tail);
        // A tail that is cut to length may begin inside a word.
        if self.characters > TAIL_CHARACTERS && old.len() > 1 {
            old.remove(0);
        }
        let taken = old.len();
        old.extend(keys(held));
        let likely = nearest_place(&old, taken, new, self.words);
        let place = |index: isize| new.len().min(index.max(0) as usize);
        if new[..place(likely)].ends_with(&old[..taken]) && likely <= new.len() as isize {
            return Some(place(likely));
        }
        let near = place(likely - DRIFT_WORDS)..place(likely + DRIFT_WORDS);
        let mut pairs = Vec::new();
        add_common(&old, new, 0..old.len(), near.clone(), &mut pairs);
        let (before, after) = pairs.split_at(pairs.partition_point(|&(at, _)| at < taken));
        let count = match (before.last(), after.first()) {
            // Count back from the first open word that is still there.
            (last, Some(&(at, place))) => {
                place.saturating_sub(at - taken).max(last.map_or(near.start, |last| last.1 + 1))
            }
            (Some(&(at, place)), None) => place + taken - at,
            // Nothing says that these words were seen before, and to drop them could lose speech.
            (None, None) => 0,
        };
        (count <= new.len() && !new.is_empty()).then_some(count)
    }
}

/// Where in `new` most runs of `old` put the end of its first `taken` words.
///
/// Of equally good places, the nearest to `expected` wins, since speech repeats itself.
fn nearest_place(old: &[SmolStr], taken: usize, new: &[SmolStr], expected: usize) -> isize {
    let mut starts: HashMap<&[SmolStr], Vec<usize>> = HashMap::new();
    for (at, run) in old.windows(ANCHOR_WORDS).enumerate() {
        starts.entry(run).or_default().push(at);
    }
    // Each place has its votes, and its turn, which settles a tie.
    let mut votes: HashMap<_, _> = HashMap::from([(expected as isize, (0, 0))]);
    for (place, run) in new.windows(ANCHOR_WORDS).enumerate() {
        for &at in starts.get(run).into_iter().flatten() {
            let turn = votes.len();
            votes.entry((place + taken) as isize - at as isize).or_insert((0, turn)).0 += 1;
        }
    }
    let rank = |&(end, (count, turn)): &(isize, (usize, usize))| {
        (Reverse(count), end.abs_diff(expected as isize), turn)
    };
    votes.into_iter().min_by_key(rank).map_or(0, |(end, _)| end)
}

/// The places of the words that both have, in order: the longest run, then those around it.
fn add_common(
    old: &[SmolStr],
    new: &[SmolStr],
    in_old: Range<usize>,
    in_new: Range<usize>,
    pairs: &mut Vec<(usize, usize)>,
) {
    let (mut at, mut place, mut size) = (0, 0, 0);
    // The length of the common run that ends at each new word, with the latest old one.
    let mut lengths = vec![0; in_new.len()];
    for index in in_old.clone() {
        let mut diagonal = 0;
        for (other, length) in in_new.clone().zip(&mut lengths) {
            let run = if old[index] == new[other] { diagonal + 1 } else { 0 };
            diagonal = core::mem::replace(length, run);
            if run > size {
                (at, place, size) = (index + 1 - run, other + 1 - run, run);
            }
        }
    }
    if size > 0 {
        add_common(old, new, in_old.start..at, in_new.start..place, pairs);
        pairs.extend((0..size).map(|step| (at + step, place + step)));
        add_common(old, new, at + size..in_old.end, place + size..in_new.end, pairs);
    }
}
