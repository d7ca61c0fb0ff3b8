//! What the model is told about a written word, and where sentences end.

use alloc::borrow::Cow;

use smol_str::{SmolStr, StrExt};
use unicode_normalization::UnicodeNormalization;

use super::characters::{all, is_alnum, is_letter, is_lower, is_mark, is_upper, split_first};
use super::lexicon::{List, Lists};
use crate::prelude::*;

pub const HYPHENS: [char; 3] = ['-', '\u{2010}', '\u{2011}'];
const APOSTROPHES: [char; 4] = ['\u{2018}', '\u{2019}', '\u{2bc}', '`'];
const CLOSERS: [char; 8] = ['"', '\'', ')', ']', '}', '\u{2019}', '\u{201d}', '\u{bb}'];
const ABBREVIATIONS: [&str; 14] =
    ["mr", "mrs", "ms", "dr", "prof", "st", "mt", "sr", "jr", "vs", "gen", "sen", "rev", "gov"];

/// How many flags a token has. A model of format 1 reads the first two.
pub const FLAGS: usize = 7;

/// A word as the model sees it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Token {
    /// The spelling without case or edge punctuation; empty for a word of symbols alone.
    pub key: SmolStr,
    pub lists: Lists,
    pub cut_off: bool,
    pub comma: bool,
    /// Also an exclamation mark, a colon or a semicolon.
    pub full_stop: bool,
    pub question: bool,
    /// Also an ellipsis.
    pub dash: bool,
    pub capital: bool,
    /// Whether it has two letters or more, and all are capitals.
    pub capitals: bool,
}

impl Token {
    pub fn is_in(&self, list: List) -> bool {
        self.lists.contains(list)
    }

    pub fn is_hesitation(&self) -> bool {
        self.is_in(List::Hesitations)
    }

    /// The key up to its first apostrophe.
    pub fn stem(&self) -> &str {
        self.key.split('\'').next().unwrap_or_default()
    }

    pub fn flags(&self) -> [f32; FLAGS] {
        let Self { cut_off, comma, full_stop, question, dash, capital, capitals, .. } = *self;
        [cut_off, comma, full_stop, question, dash, capital, capitals].map(f32::from)
    }
}

/// A word in three: its letters, and the punctuation before and after them.
pub struct Edges<'a> {
    pub before: &'a str,
    pub letters: &'a str,
    pub after: &'a str,
}

/// A word of symbols alone is all `before`.
pub fn edges(text: &str) -> Edges<'_> {
    let (before, rest) = text.split_at(text.find(is_alnum).unwrap_or(text.len()));
    // A combining mark belongs to the letter before it.
    let letters = rest.trim_end_matches(|c| !is_alnum(c) && !is_mark(c));
    Edges { before, letters, after: &rest[letters.len()..] }
}

/// Normalise one whitespace-separated word.
pub fn tokenize(text: &str) -> Token {
    let mut text = Cow::Borrowed(text);
    if !text.is_ascii() || text.contains('`') {
        text = text.nfkc().map(|c| if APOSTROPHES.contains(&c) { '\'' } else { c }).collect();
    }
    let Edges { letters, after, .. } = edges(&text);
    let marks = if letters.is_empty() { &text } else { after };
    let key = if letters.is_ascii() {
        letters.to_ascii_lowercase_smolstr()
    } else {
        letters.to_lowercase().into()
    };
    let word = Token {
        lists: Lists::of(&key),
        key,
        capital: letters.starts_with(char::is_uppercase),
        capitals: letters.chars().nth(1).is_some() && is_upper(letters),
        ..Token::default()
    };
    if marks.is_empty() {
        return word;
    }
    Token {
        // Two hyphens are a dash between whole words.
        cut_off: after.starts_with(HYPHENS) && !after.starts_with("--"),
        comma: marks.contains(','),
        full_stop: marks.contains(['!', ':', ';']) || marks.split(|c| c != '.').any(|s| s == "."),
        question: marks.contains('?'),
        dash: marks.contains(|c| ('\u{2012}'..='\u{2015}').contains(&c))
            || marks.contains("--")
            || marks.contains("..")
            || (letters.is_empty() && marks.starts_with(HYPHENS)),
        ..word
    }
}

/// Whether a word is only a comma, a dash or an ellipsis.
pub fn is_pause(text: &str) -> bool {
    all(text, |c| matches!(c, ',' | '-' | '\u{2010}'..='\u{2015}' | '\u{2026}'))
        || (text.len() > 1 && all(text, |c| c == '.'))
}

/// How many lines end in a gap, by any convention. A paragraph separator counts as two.
pub fn line_breaks(space: &str) -> usize {
    let ends = |(at, c): (usize, char)| match c {
        '\n' => usize::from(!space[..at].ends_with('\r')),
        '\r' | '\u{2028}' => 1,
        '\u{2029}' => 2,
        _ => 0,
    };
    space.char_indices().map(ends).sum()
}

/// Whether no slip can span the gap after a word: a blank line, or a speaker's name.
pub fn is_wall(text: &str, space_after: &str) -> bool {
    (text.ends_with(':') && !is_lower(text)) || line_breaks(space_after) > 1
}

/// Whether a word's own punctuation closes its sentence.
pub fn ends_sentence(text: &str) -> bool {
    let text = text.trim_end_matches(CLOSERS);
    let Some(stem) = text.strip_suffix('.').filter(|stem| !stem.ends_with('.')) else {
        return text.ends_with(['?', '!']);
    };
    let stem = &stem[edges(stem).before.len()..];
    let is_initial =
        |piece| split_first(piece).is_some_and(|(c, rest)| is_letter(c) && rest.is_empty());
    let is_abbreviation = ABBREVIATIONS.iter().any(|known| known.eq_ignore_ascii_case(stem));
    !is_abbreviation && !stem.split('.').all(is_initial)
}

/// The normalised spelling of each word of a text.
pub fn keys(text: &str) -> Vec<SmolStr> {
    super::characters::split(text).map(|word| tokenize(word).key).collect()
}
