//! The definition of what the other kernels compute.

use core::array::from_fn;
use core::ops::{Add, Mul, Sub};

use super::{Kernel, LANES, Layout, MOST_PANEL, Sums, Tile, steps};
use crate::engine::lanes::{Lanes, Vector};

#[derive(Clone, Copy)]
pub struct Scalar;

impl Kernel for Scalar {
    const LAYOUT: Layout = Layout { panel: 1, adjacent: 1, packs_int4: false };
    const ROWS: usize = 2;
    type Activation = i8;
    type Vector = Lanes;

    fn activations(rounded: Lanes) -> [i8; LANES] {
        rounded.0.map(|lane| lane.to_bits() as i8)
    }

    fn multiply<const ROWS: usize, const INT4: bool>(
        self,
        tiles: &[Tile],
        x: &[[i8; LANES]],
        sums: &mut [[Sums; MOST_PANEL]; ROWS],
    ) {
        let mut totals = [[0_i32; LANES]; ROWS];
        for (tiles, x) in steps::<_, ROWS>(tiles, 4, x) {
            for input in 0..LANES {
                let weights = &tiles[input / 4].0[input % 4 * LANES..][..LANES];
                for row in 0..ROWS {
                    for (total, &weight) in totals[row].iter_mut().zip(weights) {
                        *total += i32::from(weight) * i32::from(x[row][input]);
                    }
                }
            }
        }
        for row in 0..ROWS {
            sums[row][0] = totals[row];
        }
    }
}

impl Lanes {
    #[inline]
    fn zip(self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        Self(from_fn(|at| combine(self.0[at], other.0[at])))
    }

    #[inline]
    fn by_halves(mut self, combine: impl Fn(f32, f32) -> f32) -> f32 {
        for half in [8, 4, 2, 1] {
            for at in 0..half {
                self.0[at] = combine(self.0[at], self.0[at + half]);
            }
        }
        self.0[0]
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.zip(other, $operator::$method)
            }
        }
    )*};
}

lane_by_lane!(Add add, Sub sub, Mul mul);

impl Vector for Lanes {
    fn load(lanes: &Lanes) -> Self {
        *lanes
    }

    fn store(self) -> Lanes {
        self
    }

    fn splat(value: f32) -> Self {
        Self([value; LANES])
    }

    fn min(self, other: Self) -> Self {
        self.zip(other, |a, b| if b < a { b } else { a })
    }

    fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| if a < b { b } else { a })
    }

    fn sum(self) -> f32 {
        self.by_halves(Add::add)
    }

    fn four_sums(vectors: [Self; 4]) -> [f32; 4] {
        vectors.map(Self::sum)
    }

    fn highest(self) -> f32 {
        self.by_halves(|a, b| if a < b { b } else { a })
    }

    fn from_sums(sums: &Sums, zero: i32, totals: &Sums) -> Self {
        Self(from_fn(|at| sums[at].wrapping_sub(zero.wrapping_mul(totals[at])) as f32))
    }

    fn into_exponent(self) -> Self {
        Self(self.0.map(|lane| f32::from_bits(lane.to_bits() << 23)))
    }
}
