//! The other ways in which recognisers write a hesitation.

use super::characters::{after_caseless, is_word};
use super::lexicon::Lists;
use super::words::Token;
use crate::prelude::*;

const NAMES: [&str; 7] = ["hesitation", "uh", "um", "ah", "eh", "er", "hm"];
/// Only the first few of those are written in brackets.
const BRACKETED: usize = 3;

/// Whether a word is a recogniser's sign for a hesitation: `%HESITATION`, `[UH]`.
pub fn is_tag(text: &str) -> bool {
    let is_bracketed = text.starts_with(['[', '<', '{']);
    if !is_bracketed && !text.starts_with('%') {
        return false;
    }
    let names = if is_bracketed { &NAMES[..BRACKETED] } else { &NAMES };
    let mut rests = names.iter().filter_map(|name| after_caseless(&text[1..], name));
    rests
        .any(|rest| !rest.contains(is_word) && (!is_bracketed || rest.starts_with([']', '>', '}'])))
}

/// The token of a tag or of a drawn-out `ummmm`, as the model knows it; any other as it is.
pub fn as_usually_spelled(text: &str, token: Token) -> Token {
    let spelled = |key: &str, token| Token { key: key.into(), lists: Lists::of(key), ..token };
    if is_tag(text) {
        return spelled("uh", Token { capital: false, capitals: false, ..token });
    }
    match drawn_out(&token.key) {
        Some(key) if !token.is_hesitation() => spelled(key, token),
        _ => token,
    }
}

fn drawn_out(key: &str) -> Option<&'static str> {
    if !key.bytes().all(|letter| b"aehmru".contains(&letter)) {
        return None;
    }
    let mut letters: Vec<u8> = key.into();
    letters.dedup();
    match letters.as_slice() {
        b"uh" => Some("uh"),
        b"um" | b"uhm" => Some("um"),
        b"erm" if key.starts_with("er") => Some("erm"),
        b"er" if key.starts_with("errr") => Some("er"),
        b"ah" => Some("ah"),
        b"eh" => Some("eh"),
        b"hm" => Some("hmm"),
        b"m" if key.len() > 2 => Some("mm"),
        _ => None,
    }
}
