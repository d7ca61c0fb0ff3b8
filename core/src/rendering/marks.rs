//! The punctuation that a cut has to look after.

use crate::prelude::*;
use crate::text::characters::{after_caseless, is_digit, is_word};
use crate::text::words::line_breaks;

pub const PAUSES: [char; 3] = [',', ';', ':'];
const ELLIPSES: [&str; 2] = ["...", "\u{2026}"];
const PAIRS: [(char, char); 10] = [
    ('(', ')'),
    ('[', ']'),
    ('{', '}'),
    ('"', '"'),
    ('\'', '\''),
    ('\u{201c}', '\u{201d}'),
    ('\u{2018}', '\u{2019}'),
    ('\u{ab}', '\u{bb}'),
    ('*', '*'),
    ('_', '_'),
];

/// What closes a quote or a bracket that this mark opens.
pub fn closer_of(mark: char) -> Option<char> {
    PAIRS.iter().find(|pair| pair.0 == mark).map(|pair| pair.1)
}

pub fn is_closer(mark: char) -> bool {
    PAIRS.iter().any(|pair| pair.1 == mark)
}

/// The ellipsis that ends a text.
pub fn ellipsis(text: &str) -> Option<&'static str> {
    ELLIPSES.into_iter().find(|ellipsis| text.ends_with(ellipsis))
}

/// Less the dash or the ellipsis of a speaker who trails off.
pub fn without_trailing_off(trail: &str) -> &str {
    without_ending(trail, |c| matches!(c, '\u{2013}' | '\u{2014}' | '\u{2026}'))
}

/// Less the mark that joined two parts of a word.
pub fn without_joining_mark(trail: &str) -> &str {
    without_ending(trail, |c| matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2026}'))
}

fn without_ending(trail: &str, is_mark: fn(char) -> bool) -> &str {
    let longer = trail.strip_suffix("...").or_else(|| trail.strip_suffix("--"));
    longer.or_else(|| trail.strip_suffix(is_mark)).unwrap_or(trail)
}

/// Less the apostrophes that belong to a word ('cause, goin', the dogs'), and go when it does.
pub fn without_own_apostrophes(text: &str) -> String {
    let is_own = |at: usize, mark: char| {
        let (before, after) = (&text[..at], &text[at + mark.len_utf8()..]);
        (matches!(mark, '\'' | '\u{2018}') && !before.ends_with(is_word) && lost_its_start(after))
            || (matches!(mark, '\'' | '\u{2019}')
                && !after.starts_with(is_word)
                && takes_apostrophe(before))
    };
    text.char_indices().filter(|&(at, mark)| !is_own(at, mark)).map(|(_, c)| c).collect()
}

fn lost_its_start(word: &str) -> bool {
    let mut rests = ["cause", "em", "til", "till", "bout", "kay"]
        .iter()
        .filter_map(|known| after_caseless(word, known));
    word.starts_with(is_digit) || rests.any(|rest| !rest.starts_with(is_word))
}

fn takes_apostrophe(word: &str) -> bool {
    word.strip_suffix(['n', 'N']).is_some_and(|rest| rest.ends_with(['i', 'I']))
        || word.strip_suffix(['s', 'S']).is_some_and(|rest| rest.ends_with(is_word))
}

/// Of the spaces on either side of a cut, the one with more line breaks.
pub fn wider<'a>(first: &'a str, second: &'a str) -> &'a str {
    if line_breaks(second) > line_breaks(first) { second } else { first }
}
