//! WebAssembly SIMD, whose one dot product takes pairs of 16-bit integers.

use core::arch::wasm32::*;
use core::mem::transmute;

use super::registers::vector;
use super::{Kernel, LANES, Layout, MOST_PANEL, Sums, Tile};

vector! {
    Quads = [v128 | v128; 4],
    splat: f32x4_splat,
    add: f32x4_add,
    sub: f32x4_sub,
    mul: f32x4_mul,
    min: f32x4_pmin,
    max: f32x4_pmax,
    sum: |x| by_halves(x, |a, b| f32x4_add(a, b)),
    four_sums: |x: [_; 4]| x.map(|x| by_halves(x, |a, b| f32x4_add(a, b))),
    highest: |x| by_halves(x, |a, b| f32x4_pmax(a, b)),
    from_sums: |sums, zero, totals| f32x4_convert_i32x4(i32x4_sub(sums, i32x4_mul(i32x4_splat(zero), totals))),
    into_exponent: |x| i32x4_shl(x, 23),
}

#[inline(always)]
fn by_halves([a, b, c, d]: [v128; 4], combine: impl Fn(v128, v128) -> v128) -> f32 {
    let four = combine(combine(a, c), combine(b, d));
    let two = combine(four, i32x4_shuffle::<2, 3, 0, 1>(four, four));
    f32x4_extract_lane::<0>(combine(two, i32x4_shuffle::<1, 0, 3, 2>(two, two)))
}

#[derive(Clone, Copy)]
pub struct WasmSimd;

impl Kernel for WasmSimd {
    const LAYOUT: Layout = Layout { panel: 1, adjacent: 2, packs_int4: false };
    const ROWS: usize = 2;
    type Activation = i16;
    type Vector = Quads;

    #[inline(always)]
    fn activations(Quads([a, b, c, d]): Quads) -> [i16; LANES] {
        let evens = i16x8_shuffle::<0, 2, 4, 6, 8, 10, 12, 14>;
        // SAFETY: any bits are valid integers.
        unsafe { transmute([evens(a, b), evens(c, d)]) }
    }

    #[inline(always)]
    fn multiply<const ROWS: usize, const INT4: bool>(
        self,
        tiles: &[Tile],
        x: &[[i16; LANES]],
        sums: &mut [[Sums; MOST_PANEL]; ROWS],
    ) {
        // V8 does all of a loop's loads first, so a turn takes no more than its registers hold.
        let pairs_a_turn = if ROWS == 1 { 2 } else { 1 };
        let (mut totals, length) = ([[i32x4_splat(0); 4]; ROWS], x.len() / ROWS * LANES);
        assert_eq!(size_of_val(tiles), length * LANES);
        let (mut weights, mut inputs) = (tiles.as_ptr().cast::<i8>(), x.as_ptr().cast::<i16>());
        // SAFETY: the loop passes once over `length` inputs in each row, and their weights.
        unsafe {
            let end = inputs.add(length);
            while inputs != end {
                for _ in 0..pairs_a_turn {
                    for quarter in 0..4 {
                        let eight = i16x8_load_extend_i8x8(weights.add(8 * quarter));
                        for (row, totals) in totals.iter_mut().enumerate() {
                            let pair = v128_load32_splat(inputs.add(row * length).cast());
                            totals[quarter] =
                                i32x4_add(totals[quarter], i32x4_dot_i16x8(eight, pair));
                        }
                    }
                    (weights, inputs) = (weights.add(2 * LANES), inputs.add(2));
                }
            }
            for row in 0..ROWS {
                sums[row][0] = transmute::<[v128; 4], Sums>(totals[row]);
            }
        }
    }
}
