//! Sixteen floats at a time. Every vector in the engine is padded with zeros to a whole number.

use core::ops::{Add, Mul, Sub};

use crate::prelude::*;

pub const LANES: usize = 16;
/// Adding this rounds a small float to an integer, which is then in the sum's low bits.
pub const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

/// Sixteen floats in memory.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

/// The integer sums for sixteen outputs.
pub type Sums = [i32; LANES];

/// How many `Lanes` hold this many values.
pub fn lanes_for(values: usize) -> usize {
    values.div_ceil(LANES)
}

/// Rows of `width` values, each padded.
pub fn padded(values: &[f32], width: usize) -> Vec<Lanes> {
    let pad =
        |chunk: &[f32]| Lanes(core::array::from_fn(|at| chunk.get(at).copied().unwrap_or(0.0)));
    values.chunks(width).flat_map(|row| row.chunks(LANES)).map(pad).collect()
}

/// Sixteen floats in a kernel's registers.
pub trait Vector: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn load(lanes: &Lanes) -> Self;
    fn store(self) -> Lanes;
    fn splat(value: f32) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// The upper half is added to the lower, and so on down to one lane.
    fn sum(self) -> f32;
    /// The same bits as four calls of `sum`, in fewer instructions.
    fn four_sums(vectors: [Self; 4]) -> [f32; 4];
    fn highest(self) -> f32;
    /// `sums - zero * totals`, worked out in integers.
    fn from_sums(sums: &Sums, zero: i32, totals: &Sums) -> Self;
    /// The low nine bits of each lane, as the sign and exponent of a float.
    fn into_exponent(self) -> Self;

    /// e^x = 2^n e^r, with r small enough for six terms to be right to 3 parts in a million.
    #[inline(always)]
    fn exp(self) -> Self {
        let (x, rounder) =
            (self.max(Self::splat(-80.0)).min(Self::splat(80.0)), Self::splat(ROUNDER + 127.0));
        let biased = x * Self::splat(core::f32::consts::LOG2_E) + rounder;
        let r = x - (biased - rounder) * Self::splat(core::f32::consts::LN_2);
        let mut series = Self::splat(1.0 / 120.0);
        for factorial in [24.0, 6.0, 2.0, 1.0, 1.0] {
            series = series * r + Self::splat(1.0 / factorial);
        }
        series * biased.into_exponent()
    }

    #[inline(always)]
    fn dot(a: &[Lanes], b: &[Lanes]) -> f32 {
        Self::products(a, b).sum()
    }

    /// A dot product, with its lanes still to be summed.
    #[inline(always)]
    fn products(a: &[Lanes], b: &[Lanes]) -> Self {
        let mut sum = Self::load(&a[0]) * Self::load(&b[0]);
        for (a, b) in a.iter().zip(b).skip(1) {
            sum = sum + Self::load(a) * Self::load(b);
        }
        sum
    }

    /// `x += weight * row`
    #[inline(always)]
    fn add_scaled(x: &mut [Lanes], weight: f32, row: &[Lanes]) {
        for (x, row) in x.iter_mut().zip(row) {
            *x = (Self::load(x) + Self::splat(weight) * Self::load(row)).store();
        }
    }
}
