//! One word's attention over the places that it sees.

use super::kernels::flat;
use super::lanes::{LANES, Lanes, Vector};
use super::weights::Layer;
use crate::text::repeats::{SAME, SIMILAR};

/// The score of a place with no word.
pub const MASKED: f32 = -1e4;

/// How a word stands to sixteen places.
#[derive(Clone, Copy, Default)]
pub struct Relations {
    same: Lanes,
    similar: Lanes,
    mask: Lanes,
}

/// Fill them in from the links to the places that have words, of which `absent` come first.
pub fn relate(relations: &mut [Relations], absent: usize, links: impl Iterator<Item = u8>) {
    relations.fill(Relations { mask: Lanes([MASKED; LANES]), ..Relations::default() });
    for (place, link) in (absent..).zip(links) {
        let (Relations { same, similar, mask }, lane) =
            (&mut relations[place / LANES], place % LANES);
        mask.0[lane] = 0.0;
        match link {
            SAME => same.0[lane] = 1.0,
            SIMILAR => similar.0[lane] = 1.0,
            _ => {}
        }
    }
}

/// What one word attends to.
pub struct Seen<'a> {
    /// For each place that has a word, its keys and then its values.
    pub rows: &'a [&'a [Lanes]],
    /// How many places before those have none.
    pub absent: usize,
    pub relations: &'a [Relations],
    /// Which of the layer's rows of biases is this word's.
    pub place: usize,
}

/// Each head's weighted sum of the values. `scores` is room for their weights.
#[inline(always)]
pub fn attend<V: Vector>(
    layer: &Layer,
    query: &[Lanes],
    seen: &Seen,
    scores: &mut [Lanes],
    out: &mut [Lanes],
) {
    // The loops are unrolled for a head of 32, which every bundled model has.
    match query.len() / layer.heads {
        2 => attend_by::<V, 2>(2, layer, query, seen, scores, out),
        size => attend_by::<V, 1>(size, layer, query, seen, scores, out),
    }
}

/// A head has `size` lanes, which are taken `AT_ONCE` at a time.
#[inline(always)]
fn attend_by<V: Vector, const AT_ONCE: usize>(
    size: usize,
    layer: &Layer,
    query: &[Lanes],
    seen: &Seen,
    scores: &mut [Lanes],
    out: &mut [Lanes],
) {
    let (bias, chunks, count) = (&layer.bias, query.len() / AT_ONCE, seen.relations.len());
    let rows = || seen.rows.iter().map(|row| row.as_chunks::<AT_ONCE>().0);
    let scores = &mut scores[..layer.heads * count];
    scores.fill(Lanes::default());
    for (chunk, own) in query.as_chunks::<AT_ONCE>().0.iter().enumerate() {
        let (own, first) = (*own, chunk * AT_ONCE / size * count * LANES + seen.absent);
        let (fours, rest) = flat(scores)[first..][..seen.rows.len()].as_chunks_mut::<4>();
        let (four_rows, other_rows) = seen.rows.as_chunks::<4>();
        let keys = chunk * AT_ONCE..(chunk + 1) * AT_ONCE;
        for (scores, [a, b, c, d]) in fours.iter_mut().zip(four_rows) {
            let products = V::four_sums([
                V::products(&own, &a[keys.clone()]),
                V::products(&own, &b[keys.clone()]),
                V::products(&own, &c[keys.clone()]),
                V::products(&own, &d[keys.clone()]),
            ]);
            *scores = core::array::from_fn(|at| {
                if size == AT_ONCE { products[at] } else { scores[at] + products[at] }
            });
        }
        for (score, row) in rest.iter_mut().zip(other_rows) {
            *score += V::dot(&own, &row[keys.clone()]);
        }
    }
    // Each stage takes every head in turn, so that the CPU overlaps their chains of arithmetic.
    for (head, scores) in scores.chunks_exact_mut(count).enumerate() {
        let fixed = &bias.fixed[(head * bias.places + seen.place) * count..];
        let [same, similar] = bias.by_link[head];
        for ((score, fixed), relations) in scores.iter_mut().zip(fixed).zip(seen.relations) {
            let linked = V::splat(same) * V::load(&relations.same)
                + V::splat(similar) * V::load(&relations.similar);
            *score = (V::load(score) + V::load(fixed) + linked + V::load(&relations.mask)).store();
        }
    }
    for scores in scores.chunks_exact_mut(count) {
        softmax::<V>(scores);
    }
    for (chunk, out) in out.as_chunks_mut::<AT_ONCE>().0.iter_mut().enumerate() {
        let (mut sums, first) =
            ([V::splat(0.0); AT_ONCE], chunk * AT_ONCE / size * count * LANES + seen.absent);
        for (&weight, row) in flat(scores)[first..].iter().zip(rows()) {
            for (sum, values) in sums.iter_mut().zip(&row[chunks + chunk]) {
                *sum = *sum + V::splat(weight) * V::load(values);
            }
        }
        for (out, sum) in out.iter_mut().zip(sums) {
            *out = sum.store();
        }
    }
}

#[inline(always)]
pub fn softmax<V: Vector>(scores: &mut [Lanes]) {
    let (mut top, mut sum) = (V::splat(f32::MIN), V::splat(0.0));
    for score in &*scores {
        top = top.max(V::load(score));
    }
    let top = V::splat(top.highest());
    for score in &mut *scores {
        let weight = (V::load(score) - top).exp();
        (*score, sum) = (weight.store(), sum + weight);
    }
    let share = V::splat(1.0 / sum.sum());
    for score in scores {
        *score = (V::load(score) * share).store();
    }
}
