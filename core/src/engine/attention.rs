//! One query's attention over some rows of keys and values.

use super::lanes::{LANES, Lanes, dot, exp, lanes_for, larger};

/// The score of a place with no word.
pub const MASKED: f32 = -1e4;

/// For one head, whose keys start at these places in `rows`, with its values `to_values` later.
///
/// `scores` comes with each row's bias, and `MASKED` after them.
#[inline(always)]
pub fn attend(
    query: &[Lanes],
    rows: &[Lanes],
    keys: impl ExactSizeIterator<Item = usize> + Clone,
    to_values: usize,
    scores: &mut [Lanes],
    out: &mut [Lanes],
) {
    let scores = &mut scores[..lanes_for(keys.len())];
    for (at, key) in keys.clone().enumerate() {
        scores[at / LANES].0[at % LANES] += dot(query, &rows[key..][..query.len()]);
    }
    let share = Lanes::splat(1.0 / exponentiate(scores));
    for (lane, out) in out.iter_mut().enumerate() {
        let mut sum = Lanes::default();
        for (at, key) in keys.clone().enumerate() {
            sum =
                sum + Lanes::splat(scores[at / LANES].0[at % LANES]) * rows[key + to_values + lane];
        }
        *out = sum * share;
    }
}

/// A softmax, less its division by the sum, which is returned.
#[inline(always)]
pub fn exponentiate(scores: &mut [Lanes]) -> f32 {
    let (mut top, mut sum) = (scores[0], Lanes::default());
    for &score in &*scores {
        top = top.zip(score, larger);
    }
    let top = Lanes::splat(top.reduce(larger));
    for score in scores {
        *score = (*score - top).map(exp);
        sum = sum + *score;
    }
    sum.sum()
}
