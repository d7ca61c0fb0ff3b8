//! The guards. Each reads written words: the model's window, and about as many again before it.

use super::language::is_foreign;
use super::neighbourhood::Neighbourhood;
use super::patterns::{is_code, is_numeral, is_operator, is_quoted};
use crate::prelude::*;
use crate::text::characters::{
    are_upper, is_alnum, is_alpha, is_digit, is_lower, is_title, is_upper, split_first,
};
use crate::text::hesitations::is_tag;
use crate::text::lexicon::List;
use crate::text::parts::Part;
use crate::text::phrases::Phrases;
use crate::text::words::{Token, edges, is_pause};

const LONGEST_LABEL_WORDS: usize = 4;

/// A rule that keeps a word although the model would remove it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "docs/guards.md describes each")]
pub enum Guard {
    Keep,
    Language,
    Answer,
    Acronym,
    Verb,
    Unit,
    Number,
    Spelling,
    Code,
    Name,
    Note,
}

impl Guard {
    /// Its name in every language.
    pub fn name(self) -> &'static str {
        const NAMES: [&str; 11] = [
            "keep", "language", "answer", "acronym", "verb", "unit", "number", "spelling", "code",
            "name", "note",
        ];
        NAMES[self as usize]
    }
}

type Rules = &'static [(Guard, fn(&Neighbourhood) -> bool)];

const FOR_HESITATIONS: Rules = &[
    (Guard::Answer, answer),
    (Guard::Acronym, acronym),
    (Guard::Verb, verb),
    (Guard::Unit, unit),
    (Guard::Code, in_backticks),
    (Guard::Code, assigned),
    (Guard::Note, |near| is_quoted(near.word)),
];
const FOR_OTHER_WORDS: Rules = &[
    (Guard::Answer, answer),
    (Guard::Acronym, before_acronym),
    (Guard::Number, number),
    (Guard::Spelling, spelling),
    (Guard::Code, in_backticks),
    (Guard::Code, code),
    (Guard::Name, name),
    (Guard::Note, note),
];
/// The others tell a meant repeat from a slipped one, which an editing phrase has settled.
const FOR_CORRECTED_WORDS: Rules = &[(Guard::Code, in_backticks), (Guard::Note, note)];

/// The guards for some consecutive parts, the first of which has the place `offset`.
pub struct Guards<'a> {
    parts: &'a [Part],
    offset: usize,
    keep: &'a Phrases,
    /// The start of the last sentence that was asked about, and whether it is foreign.
    language: Option<(usize, bool)>,
}

impl<'a> Guards<'a> {
    pub fn new(parts: &'a [Part], offset: usize, keep: &'a Phrases) -> Self {
        Self { parts, offset, keep, language: None }
    }

    /// The first guard that keeps a part. `is_corrected`: an editing phrase takes it back.
    pub fn of(&mut self, place: usize, is_corrected: bool) -> Option<Guard> {
        let at = place - self.offset;
        let first = self.parts[at].sentence_start.saturating_sub(self.offset);
        let near = Neighbourhood::new(self.parts, first, at);
        let kept = self.keep.found_in(near.parts.iter().map(Part::key));
        if kept.iter().any(|found| found.contains(&near.at)) {
            return Some(Guard::Keep);
        }
        if near.token.is_hesitation() && is_tag(near.word) {
            return None;
        }
        self.language.take_if(|&mut (start, _)| start != first);
        if self.language.get_or_insert_with(|| (first, is_foreign(near.parts, near.earlier))).1 {
            return Some(Guard::Language);
        }
        let rules = match (near.token.is_hesitation(), is_corrected) {
            (true, _) => FOR_HESITATIONS,
            (false, true) => FOR_CORRECTED_WORDS,
            (false, false) => FOR_OTHER_WORDS,
        };
        rules.iter().find(|(_, rule)| rule(&near)).map(|&(guard, _)| guard)
    }
}

/// Whether a word is a number, in digits or in letters.
pub fn is_number(token: &Token) -> bool {
    if token.key.starts_with(is_digit) {
        return is_numeral(&token.key);
    }
    !token.cut_off && token.key.split('-').all(|piece| List::Numbers.has(piece))
}

/// Whether a word is one letter.
pub fn is_letter(token: &Token) -> bool {
    split_first(&token.key).is_some_and(|(first, rest)| rest.is_empty() && is_alpha(first))
}

/// `uh-huh`, also where a recogniser writes it as two words.
fn answer(near: &Neighbourhood) -> bool {
    // "mm mm" and "uh uh" are more often two hesitations.
    let is_pair = |first: &Token, second: &str| {
        !first.comma && first.key != second && List::Answers.has(&[&first.key, second].join("-"))
    };
    near.token.is_in(List::Answers)
        || is_pair(near.token, near.key_at(near.at + 1))
        || near.before().is_some_and(|before| is_pair(before, &near.token.key))
}

/// `the ER`, unless everything is in capitals, or commas set an UM or an UH apart.
fn acronym(near: &Neighbourhood) -> bool {
    let token = near.token;
    let is_apart = near.before().is_none_or(|before| before.comma) && (token.comma || token.dash);
    is_upper(near.word) && !(token.key.starts_with('u') && is_apart) && !is_all_capitals(near)
}

/// `the US`, `your IT`: read as the common word, the acronym would seem to start afresh.
fn before_acronym(near: &Neighbourhood) -> bool {
    let (token, after, key) = (near.token, near.letters(near.at + 1), near.key_at(near.at + 1));
    after.chars().count() > 1
        && is_upper(after)
        && !(token.comma || token.dash || token.cut_off)
        && List::English.has(key)
        && token.key != key
        && !is_all_capitals(near)
}

fn is_all_capitals(near: &Neighbourhood) -> bool {
    are_upper(near.earlier.iter().chain(near.parts).map(|part| part.text.as_str()))
}

/// `err`, unless punctuation sets it apart as a hesitation.
fn verb(near: &Neighbourhood) -> bool {
    near.token.key == "err" && !(near.token.comma || near.token.dash)
}

/// `6 mm`, `per mm`, `100 Ah`
fn unit(near: &Neighbourhood) -> bool {
    let measures = |before: &Token| is_number(before) || before.is_in(List::BeforeUnits);
    (near.token.key == "mm" || near.letters(near.at) == "Ah")
        && near.before().is_some_and(|before| !before.comma && measures(before))
}

/// `seven seven two`, `five oh five`, `4 4`
fn number(near: &Neighbourhood) -> bool {
    let run = near.run(|at, token| match token.key.as_str() {
        "oh" => at > 0 || !token.comma, // Not the "Oh," that opens an answer.
        _ => token.is_in(List::NumberJoiners) || is_number(token),
    });
    let [_, .., last] = run[..] else { return false };
    // "one one of them" repeats a pronoun.
    let is_pronoun =
        run.iter().all(|&at| near.key_at(at) == "one") && near.letters(last + 1) == "of";
    run.iter().any(|&at| is_number(&near.parts[at].token)) && !is_pronoun
}

/// `a n n a`, `B B seven`
fn spelling(near: &Neighbourhood) -> bool {
    if !is_letter(near.token) {
        return false;
    }
    let run = near.run(|_, token| is_letter(token) || is_number(token));
    let [_, .., last] = run[..] else { return false };
    // "a" and "I" are words, so they are letters only among others. A capital A is a letter.
    let is_spelled = |&&at: &&usize| {
        is_letter(&near.parts[at].token)
            && (!matches!(near.key_at(at), "a" | "i") || (at > 0 && near.letters(at) == "A"))
    };
    let mut letters = run.iter().filter(is_spelled).map(|&at| near.key_at(at));
    let Some(first) = letters.next() else { return false };
    // One letter again and again may be a stutter: "b b but", "I w- I".
    let is_stutter = (near.key_at(last + 1).starts_with(first) && is_lower(near.word))
        || run.iter().any(|&at| near.parts[at].token.cut_off);
    letters.any(|letter| letter != first) || !is_stutter
}

/// A symbol, or any word of a code span.
fn in_backticks(near: &Neighbourhood) -> bool {
    if !near.word.contains(is_alnum) {
        return !is_pause(near.word);
    }
    let count = |parts: &[Part]| parts.iter().flat_map(|part| part.text.matches('`')).count();
    near.word.contains('`')
        || (count(&near.parts[..near.at]) % 2 == 1 && count(&near.parts[near.at + 1..]) > 0)
}

/// `um = 3`
fn assigned(near: &Neighbourhood) -> bool {
    near.beside().iter().any(|part| part.text == "=")
}

/// A URL, a path, an identifier, or a word that one of those is built from.
fn code(near: &Neighbourhood) -> bool {
    let builds = |part: &Part| part.token.is_in(List::AddressWords) || is_operator(&part.text);
    !near.token.key.is_empty() && (is_code(near.word) || near.beside().iter().any(builds))
}

/// `Bora Bora`, `New York, New York`: capitalised words that come again with no hesitation.
fn name(near: &Neighbourhood) -> bool {
    if !near.token.capital || near.token.cut_off {
        return false;
    }
    let run = near.run(|at, token| is_title(near.letters(at)) && !token.is_in(List::English));
    run.iter().filter(|&&at| near.key_at(at) == near.token.key).count() > 1
        && run.windows(2).all(|pair| pair[0] + 1 == pair[1])
}

/// What was written and not said: `[laughs]`, or a speaker's label.
fn note(near: &Neighbourhood) -> bool {
    let (before, rest) = near.parts.split_at(near.at);
    if rest.iter().any(|part| part.text.contains(']')) {
        let mut opened: Vec<_> = before.iter().map(|part| part.text.as_str()).collect();
        opened.push(near.word.trim_end_matches([']', '.', ',']));
        if opened.concat().rmatches(['[', ']']).next() == Some("[") {
            return true;
        }
    }
    let words = rest.iter().take(LONGEST_LABEL_WORDS).map(|part| &part.text);
    words
        .take_while(|word| !edges(word).letters.starts_with(char::is_lowercase))
        .any(|word| word.ends_with(':'))
}
