//! Finding the slips in a window, and how sure the model is of each as a whole.
//!
//! A slip is what a speaker takes back, with its editing phrase. Half a cut is worse than none, so
//! a slip is judged as one run of words, together with the word on either side of it.

use core::ops::Range;

use super::window::Window;
use crate::model::labels::Label;
use crate::prelude::*;

/// A word that is this likely to be cut belongs to the run, even if its label says that it stays.
const DOUBTFUL: f64 = 0.25;
/// How many more words than a slip has are searched for one that says it again.
const ECHO_WORDS: usize = 2;
// The strictness of a slip with no editing phrase, if the repair says part of it again and if not.
const ECHOED: u32 = 2;
const UNECHOED: u32 = 4;

/// A run of the window's words.
pub struct Slip {
    pub run: Range<usize>,
    /// The places in the run of the words whose labels say that they go.
    pub cut: Vec<usize>,
    /// The probability that exactly these words should go.
    pub confidence: f64,
    pub has_editing_phrase: bool,
    /// The power of its confidence that must reach the caution.
    strictness: u32,
}

impl Slip {
    /// Whether the slip may be cut.
    pub fn is_sure(&self, caution: f64) -> bool {
        let power: f64 = (0..self.strictness).map(|_| self.confidence).product();
        self.confidence > 0.0 && power >= caution
    }
}

/// The slips from place `first` on. `after_cut` says that the word before that is removed.
pub fn find_slips(window: &Window, first: usize, after_cut: bool) -> Vec<Slip> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for at in first..window.parts.len() {
        let open = runs.last_mut().filter(|run| run.end == at);
        let belongs = window.cut_chance(at) > DOUBTFUL
            || window.labels[at].is_cut()
            || (open.is_some() && window.key(at).is_empty()) // A lone dash does not part a slip.
            || (window.is_hesitation(at) && is_in_burst(window, at));
        match open {
            Some(run) if belongs => run.end += 1,
            None if belongs => runs.push(at..at + 1),
            _ => {}
        }
    }
    runs.iter().map(|run| judged(window, run.clone(), after_cut && run.start == first)).collect()
}

fn judged(window: &Window, run: Range<usize>, after_cut: bool) -> Slip {
    let goes = |&at: &usize| window.labels[at].is_cut() || is_plain_hesitation(window, at);
    let cut: Vec<_> = run.clone().filter(goes).collect();
    let said: Vec<_> = cut.iter().copied().filter(|&at| is_said(window, at)).collect();
    let has = |label| said.iter().any(|&at| window.labels[at] == label);
    let has_editing_phrase = has(Label::Interregnum);
    let slip = Slip { run, cut, confidence: 0.0, has_editing_phrase, strictness: 1 };
    if is_incomplete(window, &slip.run)
        || (has_editing_phrase && !has(Label::Reparandum) && !after_cut)
    {
        return slip;
    }
    // The words that go are wrong together or right together, so the least sure stands for all.
    let chances =
        if said.is_empty() { &slip.cut } else { &said }.iter().map(|&at| window.cut_chance(at));
    let mut confidence = chances.reduce(f64::min).unwrap_or(0.0);
    for at in slip.run.start.saturating_sub(usize::from(!after_cut))..=slip.run.end {
        if !slip.cut.contains(&at) && !window.key(at).is_empty() {
            confidence *= 1.0 - window.cut_chance(at);
        }
    }
    let strictness =
        if has_editing_phrase || said.is_empty() { 1 } else { strictness(window, &slip, &said) };
    Slip { confidence: confidence.clamp(0.0, 1.0), strictness, ..slip }
}

/// Whether a word is neither a hesitation nor symbols alone.
fn is_said(window: &Window, at: usize) -> bool {
    !window.key(at).is_empty() && !window.is_hesitation(at)
}

/// The fewer signs a slip gives, the likelier it is fluent text that the model misread.
fn strictness(window: &Window, slip: &Slip, said: &[usize]) -> u32 {
    let after = (slip.run.end..window.parts.len()).filter(|&at| is_said(window, at));
    let repair = after.take(said.len() + ECHO_WORDS).map(|at| window.key(at));
    let is_echoed = |at: usize| repair.clone().any(|key| key == window.key(at));
    if !said.iter().any(|&at| window.parts[at].token.cut_off || is_echoed(at)) {
        UNECHOED
    } else if slip.cut.iter().any(|&at| window.is_hesitation(at)) {
        1
    } else {
        ECHOED
    }
}

/// Whether a sound goes although no one label says so.
fn is_plain_hesitation(window: &Window, at: usize) -> bool {
    window.is_hesitation(at) && (window.cut_chance(at) > 0.5 || is_in_burst(window, at))
}

/// Whether a word comes three times running. The model is lost in a long run of "uh".
fn is_in_burst(window: &Window, at: usize) -> bool {
    let is_same = |place| window.key(place) == window.key(at);
    (at.saturating_sub(2)..=at).any(|start| (start..start + 3).all(is_same))
}

/// Whether the slip may have begun before the window, or fills it and is still going on.
fn is_incomplete(window: &Window, run: &Range<usize>) -> bool {
    let fills = run.end == window.parts.len() && run.start <= 1 && window.is_full;
    (run.start == 0 && !window.opens) || (fills && !window.ended)
}

/// The groups of a slip's words that can go with no wording lost.
///
/// They are its hesitations, its cut-off fragments, and the first copy of each exact repeat. With
/// `trust_fragments`, a word that the next one completes is a fragment even with no hyphen.
pub fn wordless_cuts(window: &Window, slip: &Slip, trust_fragments: bool) -> Vec<Vec<usize>> {
    let (mut groups, mut spoken) = (Vec::new(), Vec::new());
    for at in slip.run.start..window.parts.len() {
        let (key, next) = (window.key(at), window.key(at + 1));
        let is_completed = !key.is_empty() && key != next && next.starts_with(key);
        let is_fragment = if window.parts[at].token.cut_off {
            // People also type a hyphen for a dash: "fine food- and cheap".
            is_completed || 1.0 - window.probability(at, Label::Fluent) > 0.5
        } else {
            is_completed && trust_fragments
        };
        if slip.cut.contains(&at) && (window.is_hesitation(at) || is_fragment) {
            groups.push(vec![at]);
        } else if is_said(window, at) {
            spoken.push(at);
        }
    }
    let mut rest = &spoken[..];
    while rest.first().is_some_and(|at| slip.run.contains(at)) {
        let most = rest.iter().take_while(|at| slip.cut.contains(at)).count().min(rest.len() / 2);
        let repeats =
            |&size: &usize| (0..size).all(|n| window.key(rest[n]) == window.key(rest[size + n]));
        let size = (1..=most).find(repeats);
        groups.extend(size.map(|size| rest[..size].to_vec()));
        rest = &rest[size.unwrap_or(1)..];
    }
    groups
}
