//! From one window's probabilities to its labels, and to how many of its words wait.

use crate::model::labels::{LABELS, Label};
use crate::model::policy::Policy;

/// A word's label. The paper's positive class is decided first, as one class.
pub fn choose_label(probabilities: [f32; LABELS], threshold: f64) -> Label {
    let [fluent, reparandum, interregnum, filler, marker] = probabilities.map(f64::from);
    if reparandum + interregnum > threshold {
        if reparandum >= interregnum { Label::Reparandum } else { Label::Interregnum }
    } else if fluent >= filler && fluent >= marker {
        Label::Fluent
    } else if filler >= marker {
        Label::Filler
    } else {
        Label::Marker
    }
}

/// The paper's rule: the first word that asks to wait does, with all that follow it.
pub fn count_waiting(waits: &[f32], policy: &Policy) -> usize {
    let newest = &waits[waits.len().saturating_sub(policy.max_wait_words)..];
    newest.iter().skip_while(|&&wait| f64::from(wait) <= policy.wait_threshold).count()
}
