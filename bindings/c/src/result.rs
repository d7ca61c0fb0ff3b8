//! A result, whose C strings and words are made when they are first read.

use std::ffi::{CString, c_char};
use std::ptr::null;
use std::sync::OnceLock;

use unfalter::{Cleaned, Guard, Label, Rule, Word};

use crate::boundary::{c_string, free};

/// Reading the newest words, as a live screen does, converts only this many.
const NEWEST_WORDS: usize = 64;

/// The segment at one moment. Later calls do not change it, and any thread can read it.
pub struct UnfalterResult {
    cleaned: Cleaned,
    text: OnceLock<CString>,
    committed: OnceLock<CString>,
    json: OnceLock<CString>,
    newest: OnceLock<Words>,
    all: OnceLock<Words>,
}

/// One whitespace-separated word, as it was heard. docs/usage.md explains the names.
#[repr(C)]
pub struct UnfalterWord {
    /// With its punctuation.
    pub text: *const c_char,
    /// "fluent", "reparandum", "interregnum", "filler" or "marker"; null while the word waits.
    pub label: *const c_char,
    /// The decision, after the level, the caution and any guard.
    pub removed: bool,
    /// "waiting", "tentative" or "committed".
    pub state: *const c_char,
    /// The rule that kept the word, such as "number", or null.
    pub guard: *const c_char,
    /// "remove" or "loops" if one of those options removed it, or null.
    pub rule: *const c_char,
    /// The model's probability for its decision; NAN while the word waits.
    pub confidence: f64,
    /// In seconds, or NAN.
    pub start: f64,
    /// In seconds, or NAN.
    pub end: f64,
    /// The pieces of a joined word such as "we--we", if any of them is removed.
    pub parts: *const UnfalterWord,
    /// How many there are of those.
    pub part_count: usize,
}

/// Words, with all that they point to.
#[derive(Default)]
struct Words {
    words: Vec<UnfalterWord>,
    texts: Vec<CString>,
    parts: Vec<Words>,
}

impl Words {
    fn of<'a>(words: impl Iterator<Item = &'a Word>) -> Self {
        let mut all = Self::default();
        for word in words {
            let mut hold = |text: Option<&str>| {
                all.texts.extend(text.map(c_string));
                text.and(all.texts.last()).map_or(null(), |held| held.as_ptr())
            };
            let parts = Self::of(word.parts().iter());
            all.words.push(UnfalterWord {
                text: hold(Some(word.text())),
                label: hold(word.label().map(Label::name)),
                removed: word.removed(),
                state: hold(Some(word.state().name())),
                guard: hold(word.guard().map(Guard::name)),
                rule: hold(word.rule().map(Rule::name)),
                confidence: word.confidence().unwrap_or(f64::NAN),
                start: word.start().unwrap_or(f64::NAN),
                end: word.end().unwrap_or(f64::NAN),
                parts: if parts.words.is_empty() { null() } else { parts.words.as_ptr() },
                part_count: parts.words.len(),
            });
            all.parts.extend(Some(parts).filter(|parts| !parts.words.is_empty()));
        }
        all
    }
}

impl From<Cleaned> for UnfalterResult {
    fn from(cleaned: Cleaned) -> Self {
        let (text, committed, json, newest, all) = Default::default();
        Self { cleaned, text, committed, json, newest, all }
    }
}

/// What to show now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_result_text(result: *const UnfalterResult) -> *const c_char {
    result
        .as_ref()
        .map_or(null(), |it| it.text.get_or_init(|| c_string(it.cleaned.text())).as_ptr())
}

/// The start of the text that is settled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_result_committed(result: *const UnfalterResult) -> *const c_char {
    result
        .as_ref()
        .map_or(null(), |it| it.committed.get_or_init(|| c_string(it.cleaned.committed())).as_ptr())
}

/// All of the result, with the keys that `unfalter clean --json` writes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_result_json(result: *const UnfalterResult) -> *const c_char {
    result
        .as_ref()
        .map_or(null(), |it| it.json.get_or_init(|| c_string(it.cleaned.to_json())).as_ptr())
}

/// Whether the segment has ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_result_is_final(result: *const UnfalterResult) -> bool {
    result.as_ref().is_some_and(|it| it.cleaned.is_final())
}

/// If this hypothesis reopened committed words, the first one's index. Otherwise -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_result_reopened_from(result: *const UnfalterResult) -> isize {
    result.as_ref().and_then(|it| it.cleaned.reopened_from()).map_or(-1, |at| at as isize)
}

/// How many words were heard, removed and waiting ones included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_result_word_count(result: *const UnfalterResult) -> usize {
    result.as_ref().map_or(0, |it| it.cleaned.word_count())
}

/// One of them, or null beyond the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_result_word(
    result: *const UnfalterResult,
    index: usize,
) -> *const UnfalterWord {
    let Some(it) = result.as_ref().filter(|it| index < it.cleaned.word_count()) else {
        return null();
    };
    let from_end = it.cleaned.word_count() - 1 - index;
    let (held, count) =
        if from_end < NEWEST_WORDS { (&it.newest, NEWEST_WORDS) } else { (&it.all, usize::MAX) };
    &held.get_or_init(|| Words::of(it.cleaned.words().rev().take(count))).words[from_end]
}

/// This also frees the strings and words that were read from it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unfalter_result_free(result: *mut UnfalterResult) {
    free(result);
}
