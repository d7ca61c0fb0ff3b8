//! Sixteen floats at a time. Every vector in the engine is padded with zeros to a whole number.
//!
//! These are plain loops, which the compiler turns into each CPU's vector instructions once they
//! are inlined into a kernel's entry point.

use core::ops::{Add, Mul, Sub};

use crate::prelude::*;

pub const LANES: usize = 16;
/// Adding this rounds a small float to an integer, which is then in the sum's low bits.
pub const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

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

impl Lanes {
    #[inline(always)]
    pub fn splat(value: f32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub fn map(mut self, change: impl Fn(f32) -> f32) -> Self {
        for lane in &mut self.0 {
            *lane = change(*lane);
        }
        self
    }

    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for at in 0..LANES {
            self.0[at] = combine(self.0[at], other.0[at]);
        }
        self
    }

    /// Combine the lanes by halves.
    #[inline(always)]
    pub fn reduce(self, combine: impl Fn(f32, f32) -> f32) -> f32 {
        let mut lanes = self.0;
        for half in [8, 4, 2, 1] {
            for at in 0..half {
                lanes[at] = combine(lanes[at], lanes[at + half]);
            }
        }
        lanes[0]
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        self.reduce(Add::add)
    }
}

/// One instruction on x86 and in WebAssembly, which `f32::max` is not.
#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a < b { b } else { a }
}

#[inline(always)]
pub fn smaller(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

/// e^x = 2^n e^r, with r small enough for six terms of its series to be right to 3 parts in 10^6.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    let x = smaller(larger(x, -80.0), 80.0);
    let rounded = x * core::f32::consts::LOG2_E + ROUNDER;
    let r = x - (rounded - ROUNDER) * core::f32::consts::LN_2;
    let series =
        1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0)))));
    series * f32::from_bits(rounded.to_bits().wrapping_add(127) << 23)
}

#[inline(always)]
pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x))
}

#[inline(always)]
pub fn dot(a: &[Lanes], b: &[Lanes]) -> f32 {
    let mut sum = Lanes::default();
    for (&a, &b) in a.iter().zip(b) {
        sum = sum + a * b;
    }
    sum.sum()
}

/// `x += weight * row`
#[inline(always)]
pub fn add_scaled(x: &mut [Lanes], weight: f32, row: &[Lanes]) {
    for (x, &row) in x.iter_mut().zip(row) {
        *x = *x + Lanes::splat(weight) * row;
    }
}

macro_rules! lane_by_lane {
    ($operator:ident, $method:ident) => {
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $operator::$method)
            }
        }
    };
}

lane_by_lane!(Add, add);
lane_by_lane!(Sub, sub);
lane_by_lane!(Mul, mul);
