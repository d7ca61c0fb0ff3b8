//! The punctuation, spacing and capitals between two kept words, whatever was cut between them.

use unicode_titlecase::TitleCase;

use super::marks::{self, PAUSES};
use crate::model::labels::Label;
use crate::prelude::*;
use crate::text::characters::{all, is_alpha, is_lower, split_first};
use crate::text::hesitations::is_tag;
use crate::text::lexicon::List;
use crate::text::words::{Edges, Token, edges, ends_sentence, line_breaks, tokenize};

const GREETING_WORDS: usize = 4;

/// What the words removed since the last kept one leave behind.
#[derive(Clone, Default)]
struct Cut {
    space: String,
    first: Token,
    /// Whether the comma before them may only have marked a hesitation.
    paused_before: bool,
    last: String,
    /// Their quotes and brackets that are still open.
    openers: String,
    /// Whether they opened a sentence with a capital.
    capital: bool,
    /// Their ellipsis or full stop, which stays only if the sentence does not go on.
    ending: String,
    /// How many of them are a reparandum.
    taken_back: usize,
    /// Whether a comma opened a correction, so that another may close it.
    is_bracketed: bool,
}

/// All that is still unwritten after the last kept word's letters.
#[derive(Clone, Default)]
pub struct Seam {
    /// That word's closing punctuation, which a cut may still change.
    trail: String,
    token: Token,
    /// Whether a comma after it is its own: an opening "yes", a greeting, or a list's item.
    stands_alone: bool,
    sentence_has_words: bool,
    any_words: bool,
    /// How many more words may belong to a greeting.
    greeting_words: usize,
    /// How many more words may belong to a repair that a comma opened.
    repair_words: usize,
    cut: Option<Cut>,
}

impl Seam {
    /// Write the text up to a kept word's last letter.
    pub fn keep(&mut self, space: &str, text: &str, written: &mut String) {
        let (token, after, had_trail) = (tokenize(text), edges(text).after, !self.trail.is_empty());
        if let Some(cut) = self.cut.take() {
            self.write_across(&cut, space, text, &token, written);
            self.repair_words = if cut.is_bracketed { cut.taken_back + 3 } else { 0 };
        } else {
            if self.repair_words > 0 && self.trail == "," {
                if token.is_in(List::Continuations) {
                    self.trail.clear();
                }
                self.repair_words = 0;
            }
            written.extend([&self.trail, space, &text[..text.len() - after.len()]]);
        }
        if self.sentence_has_words {
            self.greeting_words = if had_trail { 0 } else { self.greeting_words.saturating_sub(1) };
            self.stands_alone = (self.greeting_words > 0 || self.trail.ends_with(','))
                && !token.is_in(List::LeadOn);
        } else {
            self.greeting_words = if token.is_in(List::Greetings) { GREETING_WORDS } else { 0 };
            self.stands_alone = token.is_in(List::Introductory) || token.key.ends_with("ly");
        }
        self.sentence_has_words = !ends_sentence(text);
        self.repair_words =
            if self.sentence_has_words { self.repair_words.saturating_sub(1) } else { 0 };
        after.clone_into(&mut self.trail);
        (self.token, self.any_words) = (token, true);
    }

    /// Join a kept word to the last one, over the words cut between them.
    fn write_across(
        &mut self,
        cut: &Cut,
        space: &str,
        text: &str,
        token: &Token,
        written: &mut String,
    ) {
        let Edges { before, letters, .. } = edges(text);
        let trails_off = token.capital && token.stem() != "i" && cut.taken_back == 0;
        if !cut.ending.is_empty() && (trails_off || line_breaks(space) > 1) {
            self.end_trail_with(&cut.ending);
        } else if cut.paused_before
            && self.trail.ends_with(',')
            && before.is_empty()
            && !self.owns_comma(cut, token)
        {
            self.trail.pop();
        }
        let space = if !self.any_words {
            &cut.space
        } else if cut.space.is_empty() {
            // The cut began inside a joined word, whose dash only marked the hesitation.
            if cut.taken_back == 0 {
                self.trail.truncate(marks::without_joining_mark(&self.trail).len());
            }
            if space.is_empty() && self.trail.is_empty() { " " } else { space }
        } else {
            marks::wider(&cut.space, space)
        };
        written.extend([&self.trail, space, &cut.openers, before]);
        if let Some((initial, rest)) = split_first(letters) {
            if cut.capital && is_lower(letters) {
                written.extend(TitleCase::to_titlecase(initial));
            } else if self.loses_capital(cut, letters, rest, space) {
                written.extend(initial.to_lowercase());
            } else {
                written.push(initial);
            }
            *written += rest;
        }
    }

    fn end_trail_with(&mut self, marks: &str) {
        self.trail.truncate(self.trail.trim_end_matches(PAUSES).len());
        self.trail += marks;
    }

    /// Whether the comma before a hesitation would be there without it.
    fn owns_comma(&self, cut: &Cut, next: &Token) -> bool {
        // Two commas are most often a pair around what was cut.
        let is_paired = cut.last.ends_with(',') || marks::ellipsis(&cut.last).is_some();
        self.stands_alone
            || (!self.token.is_in(List::LeadOn) && (!is_paired || next.is_in(List::ClauseOpeners)))
    }

    /// Whether a repair has its capital only from a break inside the slip.
    ///
    /// A repair is a word of the same kind as the one whose place it takes, and so has its case.
    fn loses_capital(&self, cut: &Cut, letters: &str, after_initial: &str, space: &str) -> bool {
        let is_moved = cut.taken_back > 0 && self.sentence_has_words && line_breaks(space) == 0;
        if !is_moved || cut.first.capital {
            return false;
        }
        let (first, last, repair) = (&cut.first, tokenize(&cut.last), tokenize(letters));
        // A name often takes the place of "him" or of "the manager".
        let may_be_name = first.is_in(List::English) || first.is_in(List::StandIns);
        (last.full_stop || last.question || last.dash)
            && after_initial == after_initial.to_lowercase()
            && !List::AlwaysCapitalised.has(repair.stem())
            && (repair.key == first.key
                || repair.is_in(List::English)
                || repair.is_in(List::Numbers)
                || (all(&first.key, is_alpha) && !may_be_name))
    }

    /// Cut this word out as well.
    pub fn remove(&mut self, space: &str, text: &str, label: Label) {
        let text = if is_tag(text) {
            marks::without_own_apostrophes(
                &["uh", edges(text).after.trim_start_matches([']', '>', '}'])].concat(),
            )
        } else {
            marks::without_own_apostrophes(text)
        };
        let (before, token) = (edges(&text).before, tokenize(&text));
        let passes_capital = self.passes_capital(space, &text, &token);
        let is_editing_word = label == Label::Interregnum && !token.is_hesitation();
        // A repair takes its reparandum's place, so the punctuation before that is meant for it.
        let is_aside = label != Label::Reparandum;
        let mut cut = self.cut.take().unwrap_or_else(|| Cut {
            space: space.into(),
            first: token,
            paused_before: self.trail.ends_with(',') && is_aside && before.is_empty(),
            ..Cut::default()
        });
        cut.taken_back += usize::from(!is_aside);
        cut.openers.extend(before.chars().filter(|&mark| marks::closer_of(mark).is_some()));
        self.take_marks(&mut cut, &text);
        if self.any_words && line_breaks(space) > line_breaks(&cut.space) {
            cut.space = space.into();
        }
        cut.capital |= passes_capital;
        cut.is_bracketed |= is_editing_word && cut.last.ends_with(',');
        self.cut = Some(Cut { last: text, ..cut });
    }

    /// Hand a removed word's closing punctuation to the last kept word, or to the cut.
    fn take_marks(&mut self, cut: &mut Cut, text: &str) {
        let (closes, is_taken_back) = (ends_sentence(text), cut.taken_back > 0);
        let is_in_sentence = self.sentence_has_words && !self.trail.ends_with(':');
        if closes && self.sentence_has_words && !is_taken_back {
            self.trail.truncate(marks::without_trailing_off(&self.trail).len());
        }
        cut.ending.clear();
        for mark in edges(text).after.chars() {
            let in_phrase = is_in_sentence && cut.openers.is_empty();
            let ends = matches!(mark, '.' | '?' | '!') && closes && in_phrase;
            if cut.openers.chars().next_back().and_then(marks::closer_of) == Some(mark) {
                cut.openers.pop();
            } else if marks::is_closer(mark) && self.any_words {
                self.end_trail_with(&core::mem::take(&mut cut.ending));
                self.trail.push(mark);
            } else if ends && is_taken_back {
                cut.ending.push(mark);
            } else if ends || (matches!(mark, ';' | ':') && in_phrase && !is_taken_back) {
                self.end_trail_with(mark.encode_utf8(&mut [0; 4]));
                self.sentence_has_words &= !ends;
            }
        }
        if let Some(ellipsis) = marks::ellipsis(text)
            && self.sentence_has_words
            && matches!(self.trail.as_str(), "" | ",")
        {
            cut.ending = ellipsis.into();
        }
    }

    /// Whether a removed word has a capital for its place's sake, and not its own.
    fn passes_capital(&self, space: &str, text: &str, token: &Token) -> bool {
        let Edges { before, letters, .. } = edges(text);
        if !letters.starts_with(char::is_uppercase)
            || self.cut.as_ref().is_some_and(|cut| cut.taken_back > 0)
        {
            return false;
        }
        if !self.sentence_has_words || !before.is_empty() || line_breaks(space) > 1 {
            return true;
        }
        // After a line break, a bullet, a label or "p.m.", a sentence may begin or may not.
        let may_open =
            line_breaks(space) > 0 || self.token.key.is_empty() || self.trail.ends_with([':', '.']);
        may_open && self.cut.is_none() && token.stem() != "i"
    }

    /// Pass a word of a loop's surplus copy. The kept copy ends as the last did.
    pub fn skip_copy(&mut self, text: &str) {
        if self.cut.is_none() {
            edges(text).after.clone_into(&mut self.trail);
            self.sentence_has_words = !ends_sentence(text);
        }
    }

    /// Write what ends the text if no more words are kept.
    pub fn close(&self, written: &mut String) {
        let Some(cut) = &self.cut else { return *written += &self.trail };
        let trail = if cut.space.is_empty() {
            marks::without_joining_mark(&self.trail)
        } else {
            &self.trail
        };
        written.extend([trail.strip_suffix(',').unwrap_or(trail), &cut.ending]);
    }
}
