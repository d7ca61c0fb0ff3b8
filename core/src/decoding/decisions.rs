//! Which of a window's words are removed: the slips, the level and the guards have their say.

use super::slips::{Slip, find_slips, wordless_cuts};
use super::window::Window;
use crate::guards::rules::{Guard, Guards};
use crate::model::labels::{Label, Level};
use crate::prelude::*;
use crate::text::parts::Part;
use crate::text::phrases::Phrases;
use crate::text::words::is_pause;

/// The user's own rule that removed a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// It is listed in [`Options::remove`](crate::Options::remove).
    Remove,
    /// It is in a surplus copy, under [`Options::loops`](crate::Options::loops).
    Loops,
}

impl Rule {
    /// Its name in every language.
    pub fn name(self) -> &'static str {
        ["remove", "loops"][self as usize]
    }
}

/// What becomes of one part. `Word` explains the fields.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    pub label: Label,
    /// The confidence.
    pub thousandths: u16,
    pub removed: bool,
    pub guard: Option<Guard>,
    pub rule: Option<Rule>,
}

impl Decision {
    pub fn new(label: Label, confidence: f64, removed: bool, guard: Option<Guard>) -> Self {
        let thousandths = libm::rint(confidence.clamp(0.0, 1.0) * 1000.0) as u16;
        Self { label, thousandths, removed, guard, rule: None }
    }
}

/// A decision for each part of a window.
pub struct Verdict {
    pub decisions: Vec<Decision>,
    /// How many of them are fixed once the first is committed, since a slip is decided whole.
    pub bound: usize,
}

/// A cleaner's settings, applied to one window at a time. It remembers nothing.
pub struct Judge {
    pub level: Level,
    pub caution: f64,
    pub keep: Arc<Phrases>,
    pub remove: Phrases,
}

impl Judge {
    /// The first few parts keep their `fixed` decisions, under their newest labels.
    pub fn decide(&self, window: &Window, fixed: &[Decision]) -> Verdict {
        let (first, count) = (fixed.len(), window.parts.len());
        let decided = window.labels.iter().enumerate().map(|(at, &label)| match fixed.get(at) {
            Some(&decision) => Decision { label, ..decision },
            None => Decision::new(label, 1.0 - window.cut_chance(at), false, None),
        });
        let mut decisions: Vec<_> = decided.collect();
        let offset = window.first + count - window.near.len();
        let mut guards = Guards::new(window.near, offset, &self.keep);
        let mut bound = first.max(1);
        for slip in find_slips(window, first, fixed.last().is_some_and(|last| last.removed)) {
            self.decide_slip(window, &slip, &mut guards, &mut decisions);
            // The word before a slip shows where it starts, so both are committed together.
            if slip.run.start <= 1 {
                bound = slip.run.end;
            }
        }
        for at in (first..count).filter(|&at| window.labels[at] == Label::Marker) {
            if self.level == Level::All {
                let guard = guards.of(window.first + at, false);
                let confidence = window.probability(at, Label::Marker);
                decisions[at] = Decision::new(Label::Marker, confidence, guard.is_none(), guard);
            }
        }
        for at in self.listed_for_removal(window) {
            if !decisions[at].removed {
                let rule = Some(Rule::Remove);
                decisions[at] = Decision { removed: true, guard: None, rule, ..decisions[at] };
            }
        }
        follow_with_pauses(window, &mut decisions, first);
        Verdict { decisions, bound }
    }

    /// Cut all of it, or else only what loses no wording.
    fn decide_slip(
        &self,
        window: &Window,
        slip: &Slip,
        guards: &mut Guards,
        decisions: &mut [Decision],
    ) {
        let mut kept = vec![None; window.parts.len()];
        for &at in &slip.cut {
            kept[at] = guards.of(window.first + at, slip.has_editing_phrase);
        }
        let is_sure = slip.is_sure(self.caution);
        let confidence = if is_sure { slip.confidence } else { 1.0 - slip.confidence };
        let in_level = matches!(self.level, Level::Repairs | Level::All);
        // A guard that keeps one word of a slip keeps the rest with it.
        let guard =
            slip.cut.iter().filter(|&&at| !window.is_hesitation(at)).find_map(|&at| kept[at]);
        let whole = is_sure && in_level && guard.is_none();
        for &at in &slip.cut {
            decisions[at] =
                Decision::new(window.labels[at], confidence, whole, guard.filter(|_| in_level));
        }
        let groups = if self.level == Level::Fillers || whole {
            slip.cut.iter().filter(|&&at| window.is_hesitation(at)).map(|&at| vec![at]).collect()
        } else {
            wordless_cuts(window, slip, is_sure)
        };
        for group in groups {
            let guard = group.iter().find_map(|&at| kept[at]);
            for at in group {
                decisions[at] =
                    Decision::new(window.labels[at], window.cut_chance(at), guard.is_none(), guard);
            }
        }
    }

    /// The places of the user's phrases. One stays whole if `keep` has any word of it.
    fn listed_for_removal(&self, window: &Window) -> Vec<usize> {
        let (parts, shift) = (window.near, window.near.len() - window.parts.len());
        let mut listed = self.remove.found_in(parts.iter().map(Part::key));
        if !listed.is_empty() {
            let kept = self.keep.found_in(parts.iter().map(Part::key));
            listed.retain(|found| {
                kept.iter().all(|other| other.end <= found.start || found.end <= other.start)
                    && parts[found.start].sentence_start == parts[found.end - 1].sentence_start
            });
        }
        listed.into_iter().flatten().filter_map(|at| at.checked_sub(shift)).collect()
    }
}

/// A dash on its own goes with the word before it, as a comma does.
fn follow_with_pauses(window: &Window, decisions: &mut [Decision], first: usize) {
    for (at, part) in window.parts.iter().enumerate().skip(first) {
        if part.key().is_empty() && is_pause(&part.text) && !part.follows_line_break {
            let removed = if at > 0 {
                decisions[at - 1].removed
            } else {
                window.opens && decisions[0].removed
            };
            decisions[at] = Decision { removed, guard: None, ..decisions[at] };
        }
    }
}
