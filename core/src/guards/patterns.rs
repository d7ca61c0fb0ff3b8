//! The shapes of words that the guards look for. Python has each as a regular expression.

use crate::prelude::*;
use crate::text::characters::{all, is_digit, is_word};

/// `3.5`, `10:30`
pub fn is_numeral(key: &str) -> bool {
    key.starts_with(is_digit) && all(key, |c| is_digit(c) || ",.:/-".contains(c))
}

/// `+=`, `);`
pub fn is_operator(word: &str) -> bool {
    let sign = word.trim_start_matches(['%', '!', ':']);
    all(sign, |c| "=+*/<>|&^~%!:".contains(c)) || all(word, |c| "(){}[];".contains(c))
}

/// `ann@example.org`, `f(x)`, `--all`
pub fn is_code(word: &str) -> bool {
    // Only marks that join may stand between two letters. An underscore is both.
    let (mut after_letter, mut after_joiner) = (false, false);
    let has_joint = word.chars().any(|c| {
        let completes = after_joiner && is_word(c);
        after_joiner = (after_letter || after_joiner) && "@/\\_=+<>|([".contains(c);
        after_letter = is_word(c);
        completes
    });
    let characters: Vec<char> = if word.contains('.') { word.chars().collect() } else { vec![] };
    let has_dot = characters
        .windows(5)
        .any(|five| five[2] == '.' && [0, 1, 3, 4].iter().all(|&at| is_word(five[at])));
    let is_prefixed = ["--", "-", "/", "\\", "@", "#", "~", "./"]
        .iter()
        .filter_map(|prefix| word.strip_prefix(prefix))
        .any(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic()));
    has_joint
        || has_dot
        || is_prefixed
        || ["://", "::", "()"].iter().any(|sign| word.contains(sign))
}

/// `"um"`, `'uh,'`
pub fn is_quoted(word: &str) -> bool {
    let inside = word.strip_prefix(['"', '\'', '\u{2018}', '\u{201c}']);
    inside.filter(|inside| inside.starts_with(is_word)).is_some_and(|inside| {
        let rest = inside.trim_start_matches(is_word);
        let rest = rest.strip_prefix([',', '.']).unwrap_or(rest);
        rest.starts_with(['"', '\'', '\u{2019}', '\u{201d}'])
    })
}
