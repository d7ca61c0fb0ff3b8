//! Whether a few words are in a language other than English.

use crate::text::characters::is_alpha;
use crate::text::lexicon::List;
use crate::text::parts::Part;
use crate::text::pieces::Vocabulary;
use crate::text::words::Token;

/// What one common word of another language counts.
const ENOUGH: i32 = 20;

/// Whether a sentence is not English. One too short to tell follows the words before it.
pub fn is_foreign(sentence: &[Part], earlier: &[Part]) -> bool {
    let own = total(sentence);
    if own.abs() >= ENOUGH {
        return own > 0;
    }
    // A few words that English shares must not outweigh one that it does not have.
    let has_foreign_word = sentence.iter().any(|part| part.token.is_in(List::OtherLanguages));
    own + total(earlier) >= if has_foreign_word { 1 } else { ENOUGH }
}

/// The evidence against English, less that for it. Of a repeated word, the last counts.
fn total(parts: &[Part]) -> i32 {
    let is_last = |at: &usize| parts[at + 1..].iter().all(|later| later.key() != parts[*at].key());
    (0..parts.len()).filter(is_last).map(|at| parts[at].foreignness).sum()
}

/// One word's evidence against English.
pub fn foreignness(token: &Token, known: &Vocabulary) -> i32 {
    let key = token.key.as_str();
    let mut letters = key.chars().filter(|c| !matches!(c, '\'' | '-')).peekable();
    if token.is_hesitation() {
        // "um", "er" and "eh" are words elsewhere, which is the whole danger.
        -ENOUGH * i32::from(key == "uh")
    } else if token.cut_off || letters.peek().is_none() || !letters.all(is_alpha) {
        // Scripts such as Devanagari have marks that are not letters.
        ENOUGH * i32::from(!key.is_ascii())
    } else if token.is_in(List::Shared) {
        -6
    } else if token.is_in(List::English) {
        -30
    } else if token.is_in(List::OtherLanguages) {
        ENOUGH
    } else if key.len() < 3 && key.is_ascii() {
        0
    } else if known.contains(key) {
        -15
    } else {
        // A name says little about the language around it, and few English words end in these.
        let points = if token.capital { 4 } else { 10 };
        points * if !key.is_ascii() || key.ends_with(['a', 'i', 'o', 'u']) { 2 } else { 1 }
    }
}
