//! How probabilities become labels and waits. A model file carries its own policy.

use crate::Error;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct Policy {
    /// The newest words, which can still change their labels.
    pub window_words: usize,
    /// Reparandum and interregnum win when their summed probability is above this.
    pub disfluent_threshold: f64,
    /// The first word whose wait probability is above this waits, with all that follow it.
    pub wait_threshold: f64,
    /// No word waits once this many follow it.
    pub max_wait_words: usize,
    /// A slip is cut only if the model is at least this sure of all of it.
    pub caution: f64,
}

/// Pairs of a waiting time on dev, rising, and the wait threshold that gave it.
pub type PatienceCurve = [(f64, f64)];

impl Policy {
    /// The policy with another patience or caution; `None` changes nothing.
    pub fn with(
        mut self,
        curve: &PatienceCurve,
        patience: Option<f64>,
        caution: Option<f64>,
    ) -> Result<Self, Error> {
        if let Some(words) = patience {
            self.wait_threshold = wait_threshold(curve, words)?;
        }
        if let Some(caution) = caution {
            if !(0.0..=1.0).contains(&caution) {
                return Err(Error::new(format!(
                    "the caution is {caution:?}; give a number from 0 to 1"
                )));
            }
            self.caution = caution;
        }
        Ok(self)
    }
}

/// The threshold under which a word waits about this long on average.
fn wait_threshold(curve: &PatienceCurve, words: f64) -> Result<f64, Error> {
    let Some(&(longest, last)) = curve.last() else {
        return Err(Error::new("this model has no patience curve; leave the patience unset"));
    };
    if !(0.0..=longest).contains(&words) {
        return Err(Error::new(format!(
            "the patience is {words:?}; give from 0 to {longest:?} words"
        )));
    }
    Ok(match curve.iter().position(|&(time, _)| time > words) {
        Some(0) => curve[0].1,
        Some(at) => {
            let ((start, from), (stop, to)) = (curve[at - 1], curve[at]);
            (to - from) / (stop - start) * (words - start) + from
        }
        None => last,
    })
}
