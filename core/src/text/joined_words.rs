//! Words that are written as one and were said as several: `we—we`, `b-b-bridge`.

use super::characters::{is_alnum, is_letter};
use super::lexicon::List;
use super::words::{HYPHENS, Token, tokenize};
use crate::prelude::*;

/// A longer chain is more likely a drawing or an identifier, and would fill the model's window.
const MOST_PARTS: usize = 8;
const LONGEST_WORD: usize = 200;
const NOT_SPEECH: [char; 8] = ['/', '\\', '@', '=', '_', '`', '<', '>'];
const DASHES: [&str; 5] = ["\u{2014}", "\u{2015}", "\u{2026}", "--", "..."];

/// A word's parts, each with the mark that follows it. Most words are one part.
pub fn split_joined(text: &str) -> Vec<&str> {
    if text.chars().all(is_alnum)
        || text.chars().count() > LONGEST_WORD
        || text.contains(NOT_SPEECH)
    {
        return vec![text];
    }
    let parts: Vec<_> =
        split_where(text, is_after_dash).into_iter().flat_map(split_hyphens).collect();
    if parts.len() <= MOST_PARTS { parts } else { vec![text] }
}

/// The pieces between the places that pass a test of the text before and the character after.
fn split_where(text: &str, parts: fn(&str, char) -> bool) -> Vec<&str> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (at, _) in text.char_indices().filter(|&(at, next)| parts(&text[..at], next)) {
        pieces.push(&text[start..at]);
        start = at;
    }
    pieces.push(&text[start..]);
    pieces
}

fn is_after_dash(before: &str, next: char) -> bool {
    let follows = |dash, class: fn(char) -> bool| {
        before.strip_suffix(dash).is_some_and(|word: &str| word.ends_with(class))
    };
    is_alnum(next)
        && (DASHES.iter().any(|&dash| follows(dash, is_alnum)) || follows("\u{2013}", is_letter))
}

fn is_after_hyphen(before: &str, next: char) -> bool {
    is_letter(next) && before.strip_suffix(HYPHENS).is_some_and(|word| word.ends_with(is_letter))
}

/// Hyphens mostly make one word, so they part only a stutter or a hesitation.
fn split_hyphens(text: &str) -> Vec<&str> {
    let mut pieces = split_where(text, is_after_hyphen);
    if pieces.len() == 1 || tokenize(text).is_in(List::Answers) {
        return vec![text];
    }
    let tokens: Vec<_> = pieces.iter().map(|piece| tokenize(piece)).collect();
    let inner = &tokens[1..tokens.len() - 1];
    if tokens.iter().all(Token::is_hesitation)
        || inner.iter().any(|t| t.key == "uh" || t.key == "um")
    {
        return pieces;
    }
    let tries = tokens.windows(2).take_while(|pair| pair[1].key.starts_with(&*pair[0].key)).count();
    if tries == 0 || !is_stutter(&tokens[..tries], &tokens[tries]) {
        return vec![text];
    }
    pieces.truncate(tries);
    pieces.push(&text[pieces.iter().map(|piece| piece.len()).sum()..]);
    pieces
}

/// `th-think` and `I-I` are; `re-read`, `t-test`, `so-so` and `ha-ha-ha` are not.
fn is_stutter(tries: &[Token], word: &Token) -> bool {
    if word.is_in(List::English) || List::English.has(word.stem()) {
        return !tries.iter().all(|token| token.is_in(List::SaidTwice));
    }
    let first = &tries[0];
    let is_fragment = match first.key.chars().count() {
        2 => true,
        3 => !first.key.contains(['a', 'e', 'i', 'o', 'u', 'y']),
        _ => false,
    };
    word.key != first.key && (tries.len() > 1 || (is_fragment && !first.is_in(List::Prefixes)))
}
