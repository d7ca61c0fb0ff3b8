//! What a stream hands back.

use serde_json::{Value, json};

use crate::decoding::decisions::{Decision, Rule};
use crate::decoding::hypothesis::Heard;
use crate::guards::rules::Guard;
use crate::model::labels::Label;
use crate::prelude::*;
use crate::text::parts::Part;

/// How settled a word is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// The model wants more words before it answers.
    Waiting,
    /// Shown unless removed. Its label can still flip.
    Tentative,
    /// Only a rewrite by the recogniser can reopen it.
    Committed,
}

impl State {
    /// Its name in every language.
    pub fn name(self) -> &'static str {
        ["waiting", "tentative", "committed"][self as usize]
    }
}

/// One whitespace-separated word, as it was heard.
#[derive(Clone, Debug)]
pub struct Word {
    heard: Arc<Heard>,
    decision: Option<Decision>,
    state: State,
    parts: Option<Arc<[Word]>>,
}

impl Word {
    pub(crate) fn waiting(heard: &Arc<Heard>) -> Self {
        Self { heard: heard.clone(), decision: None, state: State::Waiting, parts: None }
    }

    /// A heard word with the decisions for its parts.
    pub(crate) fn decided(
        heard: &Arc<Heard>,
        parts: &[Part],
        decisions: &[Decision],
        state: State,
    ) -> Self {
        let piece = |(part, &decision): (&Part, _)| Self {
            heard: Arc::new(Heard { text: part.text.clone(), ..Heard::default() }),
            decision: Some(decision),
            state,
            parts: None,
        };
        let parts = (parts.len() > 1).then(|| parts.iter().zip(decisions).map(piece).collect());
        // A joined word speaks through its first part that stays.
        let decision = decisions.iter().copied().min_by_key(|decision| decision.removed);
        let surplus = || Decision {
            rule: Some(Rule::Loops),
            ..Decision::new(Label::Reparandum, 1.0, true, None)
        };
        Self {
            heard: heard.clone(),
            decision: Some(decision.unwrap_or_else(surplus)),
            state,
            parts,
        }
    }

    pub(crate) fn space(&self) -> &str {
        &self.heard.space
    }

    /// The pieces that are written one by one.
    pub(crate) fn read_as(&self) -> &[Self] {
        match &self.parts {
            Some(parts) if self.state == State::Tentative || !self.parts().is_empty() => parts,
            _ => core::slice::from_ref(self),
        }
    }

    /// The word, with its punctuation.
    pub fn text(&self) -> &str {
        &self.heard.text
    }

    /// The model's own label; `None` while the word waits.
    pub fn label(&self) -> Option<Label> {
        self.decision.map(|decision| decision.label)
    }

    /// The decision, after the level, the caution and any guard.
    pub fn removed(&self) -> bool {
        self.decision.is_some_and(|decision| decision.removed)
    }

    /// How settled it is.
    pub fn state(&self) -> State {
        self.state
    }

    /// The rule that kept the word, if it or its slip would have been removed.
    pub fn guard(&self) -> Option<Guard> {
        self.decision?.guard
    }

    /// The model's probability for its decision to cut the word or not; `None` while it waits.
    pub fn confidence(&self) -> Option<f64> {
        self.decision.map(|decision| f64::from(decision.thousandths) / 1000.0)
    }

    /// In seconds, if the recogniser gave it.
    pub fn start(&self) -> Option<f64> {
        self.heard.times.0
    }

    /// In seconds, if the recogniser gave it.
    pub fn end(&self) -> Option<f64> {
        self.heard.times.1
    }

    /// The user's own rule that removed the word, if one did.
    pub fn rule(&self) -> Option<Rule> {
        self.decision?.rule
    }

    /// The pieces of a joined word such as `we—we`, if any of them is removed.
    pub fn parts(&self) -> &[Self] {
        self.parts.as_deref().filter(|parts| parts.iter().any(Self::removed)).unwrap_or_default()
    }

    fn to_value(&self) -> Value {
        let mut plain = json!({
            "text": self.text(),
            "label": self.label().map(Label::name),
            "removed": self.removed(),
            "state": self.state.name(),
        });
        let parts = self.parts().iter().map(Self::to_value);
        let optional = [
            ("guard", self.guard().map(|guard| guard.name().into())),
            ("confidence", self.confidence().map(Value::from)),
            ("start", self.start().map(Value::from)),
            ("end", self.end().map(Value::from)),
            ("rule", self.rule().map(|rule| rule.name().into())),
            ("parts", (parts.len() > 0).then(|| parts.collect())),
        ];
        for (key, value) in optional.into_iter().filter_map(|(key, value)| Some((key, value?))) {
            plain[key] = value;
        }
        plain
    }
}

/// Consecutive words, and the clean text that they make.
#[derive(Clone, Default)]
pub(crate) struct Passage {
    pub words: Vec<Word>,
    pub text: String,
}

/// Committed words that a stream's results share.
pub(crate) struct Block {
    pub previous: Option<Arc<Block>>,
    pub index: usize,
    pub passage: Passage,
}

impl Drop for Block {
    /// One by one: a long chain would overflow the stack.
    fn drop(&mut self) {
        let mut next = self.previous.take();
        while let Some(mut block) = next.and_then(Arc::into_inner) {
            next = block.previous.take();
        }
    }
}

/// A segment's full blocks.
#[derive(Clone, Default)]
pub(crate) struct Blocks {
    pub newest: Option<Arc<Block>>,
    /// Their text again, in a few long parts, so that reading it does not walk the chain.
    pub texts: Arc<[Arc<str>]>,
}

/// The current segment at one moment, which is Python's `Result`. Later calls do not change it.
#[derive(Clone)]
pub struct Cleaned {
    pub(crate) blocks: Blocks,
    pub(crate) tail: Passage,
    pub(crate) open: Passage,
    pub(crate) is_final: bool,
    pub(crate) reopened_from: Option<usize>,
}

impl Cleaned {
    pub(crate) fn new(blocks: Blocks, tail: Passage, open: Passage) -> Self {
        Self { blocks, tail, open, is_final: false, reopened_from: None }
    }

    /// What to show now.
    pub fn text(&self) -> String {
        self.committed_and(&self.open.text)
    }

    /// The start of the text that is settled.
    pub fn committed(&self) -> String {
        self.committed_and("")
    }

    /// Every word heard, removed and waiting ones included.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = &Word> {
        self.settled().into_iter().chain([&self.open]).flat_map(|passage| &passage.words)
    }

    /// How many there are of those.
    pub fn word_count(&self) -> usize {
        let in_blocks = self
            .blocks
            .newest
            .as_ref()
            .map_or(0, |block| (block.index + 1) * block.passage.words.len());
        in_blocks + self.tail.words.len() + self.open.words.len()
    }

    /// Whether the segment has ended.
    pub fn is_final(&self) -> bool {
        self.is_final
    }

    /// If this hypothesis rewrote words so as to reopen committed ones: the first one's index.
    pub fn reopened_from(&self) -> Option<usize> {
        self.reopened_from
    }

    /// The result as `unfalter clean --json` writes it.
    pub fn to_json(&self) -> String {
        let words: Value = self.words().map(Word::to_value).collect();
        let mut plain =
            json!({"text": self.text(), "committed": self.committed(), "final": self.is_final});
        plain["words"] = words;
        if let Some(first) = self.reopened_from {
            plain["reopened_from"] = first.into();
        }
        format!("{plain}")
    }

    fn committed_and(&self, rest: &str) -> String {
        let texts = self.blocks.texts.iter().map(|text| &**text).chain([&self.tail.text, rest]);
        // The spare byte lets C add its NUL with no copy.
        let mut text = String::with_capacity(texts.clone().map(str::len).sum::<usize>() + 1);
        text.extend(texts);
        text
    }

    fn settled(&self) -> Vec<&Passage> {
        let blocks = core::iter::successors(self.blocks.newest.as_deref(), |block| {
            block.previous.as_deref()
        });
        let mut passages: Vec<_> =
            [&self.tail].into_iter().chain(blocks.map(|block| &block.passage)).collect();
        passages.reverse();
        passages
    }
}

impl core::fmt::Debug for Cleaned {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.write_str(&self.to_json())
    }
}
