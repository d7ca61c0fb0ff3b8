//! The decode loop: it moves the model's window over the parts, and commits those that leave it.

use super::decisions::{Decision, Judge, Verdict};
use super::labelling::{choose_label, count_waiting};
use super::recent::Recent;
use super::window::Window;
use crate::model::cache::Cache;
use crate::model::policy::Policy;
use crate::prelude::*;
use crate::text::parts::Part;

/// Decides the parts of one segment. Its state depends on the parts, not on how they came.
pub struct Decoder {
    pub cache: Cache,
    policy: Policy,
    judge: Arc<Judge>,
    parts: Recent<Part>,
    committed: Recent<Decision>,
    /// For each committed part, the decisions after it that were fixed along with it.
    bound: Recent<Box<[Decision]>>,
    /// No rewind reopens the parts before this one.
    locked: usize,
    /// For the parts as they stand, with how many of the newest wait.
    latest: Option<(Verdict, usize)>,
}

impl Decoder {
    pub fn new(cache: Cache, policy: Policy, judge: Arc<Judge>) -> Self {
        let (parts, committed, bound) = Default::default();
        Self { cache, policy, judge, parts, committed, bound, locked: 0, latest: None }
    }

    /// Start another segment.
    pub fn reset(&mut self) {
        (self.parts, self.committed, self.bound, self.locked, self.latest) = Default::default();
        self.cache.rewind(0);
    }

    pub fn parts(&self) -> &Recent<Part> {
        &self.parts
    }

    pub fn window_words(&self) -> usize {
        self.policy.window_words
    }

    /// How many parts have left the window, or belong to an utterance that has ended.
    pub fn committed_parts(&self) -> usize {
        self.committed.len()
    }

    fn open_parts(&self) -> usize {
        self.parts.len() - self.committed.len()
    }

    /// Take the next part.
    pub fn push(&mut self, part: Part) {
        if part.utterance_start == self.parts.len() {
            self.end();
        } else if self.open_parts() == self.policy.window_words {
            let (Verdict { decisions, bound }, _) = self.open();
            self.committed.push(decisions[0]);
            self.bound.push(decisions[1..bound].into());
        }
        self.parts.push(part);
        self.latest = None;
    }

    /// Close the utterance and commit its parts.
    pub fn end(&mut self) {
        let count = self.open_parts();
        if count == 0 {
            return;
        }
        let mut fixed = self.fixed();
        if count == self.policy.window_words {
            // Its oldest part is decided as if another followed, which a rewrite may bring about.
            let (Verdict { decisions, bound }, _) = self.open();
            fixed = decisions[..bound].to_vec();
        }
        let decisions = self.score(true, &fixed).0.decisions;
        for &decision in &decisions[decisions.len() - count..] {
            self.committed.push(decision);
            self.bound.push(Box::default());
        }
        self.latest = None;
    }

    /// The decisions for the parts from `start` on, and how many of the newest wait.
    pub fn decisions(&mut self, start: usize) -> (Vec<Decision>, usize) {
        let (mut decisions, count) = (self.committed.since(start).to_vec(), self.open_parts());
        if count == 0 {
            return (decisions, 0);
        }
        let (verdict, waiting) = self.open();
        decisions.extend(&verdict.decisions[verdict.decisions.len() - count..]);
        self.latest = Some((verdict, waiting));
        (decisions, waiting.min(count))
    }

    /// Go back to the state after the first `position` parts.
    pub fn rewind(&mut self, position: usize) {
        self.parts.truncate(position);
        self.cache.rewind(position);
        let kept = self.first().max(self.locked);
        self.committed.truncate(kept);
        self.bound.truncate(kept);
        if let Some(bound) = self.bound.last_mut().filter(|_| kept == self.locked) {
            *bound = bound[..bound.len().min(position - kept)].into();
        }
        self.latest = None;
    }

    /// Make the first `count` decisions final, and free all that no later word needs.
    pub fn lock(&mut self, count: usize) {
        self.locked = count;
        let needed =
            count.saturating_sub(self.cache.history_words() + 2 * self.policy.window_words);
        self.parts.forget_before(needed);
        self.committed.forget_before(needed);
        self.bound.forget_before(needed);
    }

    /// The window is scored only when it is read, or when a part leaves it.
    fn open(&mut self) -> (Verdict, usize) {
        self.latest.take().unwrap_or_else(|| self.score(false, &self.fixed()))
    }

    fn utterance_start(&self) -> usize {
        self.parts.last().map_or(0, |part| part.utterance_start)
    }

    /// The window's oldest part.
    fn first(&self) -> usize {
        self.utterance_start().max(self.parts.len().saturating_sub(self.policy.window_words))
    }

    /// Committed parts are in the window only if a rewrite came after they were locked.
    fn fixed(&self) -> Vec<Decision> {
        let bound = self.bound.last().map_or(&[][..], |bound| bound);
        [self.committed.since(self.first()), bound].concat()
    }

    fn score(&mut self, ended: bool, fixed: &[Decision]) -> (Verdict, usize) {
        let (policy, start, first) = (&self.policy, self.utterance_start(), self.first());
        let scores = self.cache.tag(&self.parts, start, ended);
        let label = |&row| choose_label(row, policy.disfluent_threshold);
        let labels: Vec<_> = scores.labels.iter().map(label).collect();
        let window = Window {
            first,
            parts: self.parts.since(first),
            probabilities: &scores.labels,
            labels: &labels,
            opens: first == start,
            ended,
            is_full: labels.len() == policy.window_words,
            near: self.parts.since(first.saturating_sub(policy.window_words - 1)),
        };
        (self.judge.decide(&window, fixed), count_waiting(&scores.wait, policy))
    }
}
