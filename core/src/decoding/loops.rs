//! A recogniser's loops: a word, a phrase or a sentence that it has written over and over.

use crate::guards::rules::{is_letter, is_number};
use crate::text::phrases::Phrases;
use crate::text::words::Token;

const LONGEST_COPY_WORDS: usize = 40;
// People say a word or two three times over, and a digit or a letter far more often than that.
const COPIES: usize = 3;
const COPIES_OF_SHORT: usize = 4;
const COPIES_OF_DIGITS: usize = 12;
const SHORT_WORDS: usize = 2;
/// How far on either side of a word its verdict can depend on others.
pub const REACH_WORDS: usize = 3 * LONGEST_COPY_WORDS;

/// How many words from `at` on are one more copy in a loop; `None` if later words will tell.
pub fn surplus_words(tokens: &[Token], at: usize, ended: bool, keep: &Phrases) -> Option<usize> {
    let (earlier, following) = tokens.split_at(at);
    for size in
        (1..=at.min(LONGEST_COPY_WORDS)).filter(|size| tokens[at - size].key == tokens[at].key)
    {
        let copy = &earlier[at - size..];
        if keys(copy).all(str::is_empty) || !keep.found_in(keys(copy).chain(keys(copy))).is_empty()
        {
            continue;
        }
        let wanted = copies_wanted(copy);
        let copies = earlier.rchunks(size).take(wanted - 1);
        let before = copies.take_while(|other| keys(other).eq(keys(copy))).count();
        let expected = size * (wanted - before);
        if keys(following).zip(keys(copy).cycle()).take(expected).all(|(key, other)| key == other) {
            if following.len() >= expected {
                return Some(size);
            }
            if !ended {
                return None;
            }
        }
    }
    Some(0)
}

fn keys(tokens: &[Token]) -> impl Iterator<Item = &str> + Clone {
    tokens.iter().map(|token| token.key.as_str())
}

fn copies_wanted(copy: &[Token]) -> usize {
    if copy.iter().all(|token| is_number(token) || is_letter(token) || token.key == "oh") {
        COPIES.max(COPIES_OF_DIGITS.div_ceil(copy.len()))
    } else if copy.len() <= SHORT_WORDS {
        COPIES_OF_SHORT
    } else {
        COPIES
    }
}
