//! The words of a segment as they were written, and what a new hypothesis changes in them.

use alloc::borrow::Cow;

use smol_str::SmolStr;

use crate::Error;
use crate::prelude::*;
use crate::text::characters::{is_space, split};

/// Chinese and Thai have no spaces, so an hour of either can be one word.
const WORD_CHARACTERS: usize = 100_000;

/// A word with its times in seconds, as a recogniser gives it.
#[derive(Clone, Copy, Debug, Default)]
pub struct TimedWord<'a> {
    /// If it holds several words, each gets these times.
    pub text: &'a str,
    /// When it began.
    pub start: Option<f64>,
    /// When it ended.
    pub end: Option<f64>,
}

/// What a stream takes. A `&str` and a slice of [`TimedWord`] both convert to it.
#[derive(Clone, Copy, Debug)]
pub enum Speech<'a> {
    /// Words with whitespace between them.
    Text(&'a str),
    /// Words with their times.
    Timed(&'a [TimedWord<'a>]),
}

impl<'a> From<&'a str> for Speech<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<&'a [TimedWord<'a>]> for Speech<'a> {
    fn from(words: &'a [TimedWord<'a>]) -> Self {
        Self::Timed(words)
    }
}

pub type Times = (Option<f64>, Option<f64>);

/// A word with the whitespace before it, so that untouched text comes back the same.
#[derive(Debug, Default, PartialEq)]
pub struct Heard {
    pub space: SmolStr,
    pub text: SmolStr,
    pub times: Times,
}

/// Speech as one text, and the times of each of its words if it has any.
pub fn text_and_times(speech: Speech<'_>) -> Result<(Cow<'_, str>, Vec<Times>), Error> {
    let (text, times) = match speech {
        Speech::Text(text) => (Cow::Borrowed(text), Vec::new()),
        Speech::Timed(words) => {
            let (mut texts, mut times) = (Vec::new(), Vec::new());
            for &TimedWord { text, start, end } in words {
                if let Some(time) = start.into_iter().chain(end).find(|time| !time.is_finite()) {
                    return Err(Error::new(format!(
                        "'{text}' has the time {time}; give seconds, or none"
                    )));
                }
                times.extend(split(text).map(|_| (start, end)));
                texts.extend(split(text).next().map(|_| text.trim_matches(' ')));
            }
            (Cow::Owned(texts.join(" ")), times)
        }
    };
    Ok((text, times))
}

/// The words of a segment that have not been handed over.
#[derive(Default)]
pub struct Hypothesis {
    pub words: Vec<Arc<Heard>>,
    pub trailing_space: String,
    has_begun: bool,
    /// The words as one text, and where each ends in it.
    text: String,
    ends: Vec<usize>,
}

impl Hypothesis {
    /// The first few words, each with the whitespace before it.
    pub fn text(&self, count: usize) -> &str {
        &self.text[..self.ends[..count.min(self.ends.len())].last().copied().unwrap_or(0)]
    }

    /// Hold this text instead, and say how many of the first words are as they were.
    pub fn replace(&mut self, text: &str, times: &[Times]) -> Result<usize, Error> {
        let shared = self.shared_words(text);
        let retimed =
            self.words[..shared].iter().zip(times).position(|(word, new)| word.times != *new);
        let shared = retimed.unwrap_or(shared);
        let end = self.text(shared).len();
        check_words(&text[end..])?;
        self.words.truncate(shared);
        self.ends.truncate(shared);
        self.text.truncate(end);
        self.take(&text[end..], times.get(shared..).unwrap_or_default());
        Ok(shared)
    }

    /// Add words after those held, with a space if nothing else parts them.
    pub fn extend(&mut self, text: &str, times: &[Times]) -> Result<(), Error> {
        check_words(text)?;
        let mut joined = core::mem::take(&mut self.trailing_space) + text;
        if (self.has_begun || !self.words.is_empty()) && joined.starts_with(|c| !is_space(c)) {
            joined.insert(0, ' ');
        }
        self.take(&joined, times);
        Ok(())
    }

    /// Let go of the first few words.
    pub fn drop(&mut self, count: usize) {
        let end = self.text(count).len();
        self.words.drain(..count);
        self.ends.drain(..count);
        self.text.drain(..end);
        self.ends.iter_mut().for_each(|later| *later -= end);
        self.has_begun = true;
    }

    fn shared_words(&self, text: &str) -> usize {
        // Comparing chunks lets `memcmp` do nearly all of a long hypothesis.
        let (held, new) = (self.text.as_bytes(), text.as_bytes());
        let chunks = held.chunks_exact(256).zip(new.chunks_exact(256));
        let alike = 256 * chunks.take_while(|(old, new)| old == new).count();
        let alike =
            alike + held[alike..].iter().zip(&new[alike..]).take_while(|(a, b)| a == b).count();
        let count = self.ends.partition_point(|&end| end <= alike);
        let goes_on = count > 0 && text[self.ends[count - 1]..].starts_with(|c| !is_space(c));
        count - usize::from(goes_on)
    }

    fn take(&mut self, mut text: &str, times: &[Times]) {
        let mut times = times.iter().copied();
        while let Some(start) = text.find(|c| !is_space(c)) {
            let stop = text[start..].find(is_space).map_or(text.len(), |length| start + length);
            self.words.push(Arc::new(Heard {
                space: text[..start].into(),
                text: text[start..stop].into(),
                times: times.next().unwrap_or_default(),
            }));
            self.text += &text[..stop];
            self.ends.push(self.text.len());
            text = &text[stop..];
        }
        text.clone_into(&mut self.trailing_space);
    }
}

fn check_words(text: &str) -> Result<(), Error> {
    if text.len() > WORD_CHARACTERS
        && split(text).any(|word| word.chars().count() > WORD_CHARACTERS)
    {
        return Err(Error::new(
            "a word is over 100,000 characters; check that this is a transcript",
        ));
    }
    Ok(())
}
