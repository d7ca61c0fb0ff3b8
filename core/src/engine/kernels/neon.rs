//! NEON on 64-bit ARM, with its dot product and without. A register holds a quarter of a tile.

use core::arch::aarch64::*;
use core::arch::asm;
use core::mem::transmute;

use super::{Kernel, LANES, MOST_PANEL, Sums, Tile, cpu, steps};

#[derive(Clone, Copy)]
pub struct NeonDot(());

impl NeonDot {
    pub fn detect() -> Option<Self> {
        cpu::has_dot_product().then_some(Self(()))
    }
}

impl Kernel for NeonDot {
    const ROWS: usize = 4;
    type Activation = i8;

    #[inline(always)]
    fn activation(value: i16) -> i8 {
        value as i8
    }

    #[inline(always)]
    fn enter(self, work: impl FnOnce()) {
        #[target_feature(enable = "dotprod")]
        fn compiled(work: impl FnOnce()) {
            work();
        }
        // SAFETY: `self` shows that the CPU has these instructions.
        unsafe { compiled(work) }
    }

    #[inline(always)]
    fn multiply<const ROWS: usize, const INT4: bool>(
        self,
        tiles: &[Tile],
        x: &[[i8; LANES]],
        sums: &mut [[Sums; MOST_PANEL]; ROWS],
    ) {
        // SAFETY: `self` shows that the CPU has these instructions, and any bits are valid values.
        unsafe {
            let mut totals = [[vdupq_n_s32(0); 4]; ROWS];
            for (tiles, x) in steps::<_, ROWS>(tiles, if INT4 { 2 } else { 4 }, x) {
                let x = x.map(|x| vld1q_s8(x.as_ptr()));
                add_group::<ROWS, INT4, 0>(&mut totals, tiles, x);
                add_group::<ROWS, INT4, 1>(&mut totals, tiles, x);
                add_group::<ROWS, INT4, 2>(&mut totals, tiles, x);
                add_group::<ROWS, INT4, 3>(&mut totals, tiles, x);
            }
            for row in 0..ROWS {
                let totals =
                    totals[row].map(|total| if INT4 { vshrq_n_s32::<4>(total) } else { total });
                sums[row][0] = transmute::<[int32x4_t; 4], Sums>(totals);
            }
        }
    }
}

/// Add the products for one group of four among sixteen inputs.
#[inline]
#[target_feature(enable = "dotprod")]
fn add_group<const ROWS: usize, const INT4: bool, const GROUP: usize>(
    totals: &mut [[int32x4_t; 4]; ROWS],
    tiles: &[Tile],
    x: [int8x16_t; ROWS],
) {
    for (quarter, bytes) in quarters(&tiles[GROUP >> u8::from(INT4)]).into_iter().enumerate() {
        // A 4-bit weight is left in the top of its byte, sixteen times too large.
        let weights = match (INT4, GROUP % 2) {
            (false, _) => bytes,
            (true, 0) => vshlq_n_s8::<4>(bytes),
            (true, _) => vandq_s8(bytes, vdupq_n_s8(-16)),
        };
        for row in 0..ROWS {
            // SAFETY: it touches only these registers. Stable Rust has no intrinsic for it.
            unsafe {
                asm!(
                    "sdot {total:v}.4s, {weights:v}.16b, {x:v}.4b[{group}]",
                    total = inout(vreg) totals[row][quarter],
                    weights = in(vreg) weights,
                    x = in(vreg) x[row],
                    group = const GROUP,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
        }
    }
}

#[inline(always)]
fn quarters(tile: &Tile) -> [int8x16_t; 4] {
    // SAFETY: every 64-bit ARM has NEON, and a tile is 64 bytes.
    let int8x16x4_t(a, b, c, d) = unsafe { vld1q_s8_x4(tile.0.as_ptr()) };
    [a, b, c, d]
}

#[derive(Clone, Copy)]
pub struct Neon;

impl Kernel for Neon {
    const ROWS: usize = 2;
    type Activation = i8;

    #[inline(always)]
    fn activation(value: i16) -> i8 {
        value as i8
    }

    #[inline(always)]
    fn multiply<const ROWS: usize, const INT4: bool>(
        self,
        tiles: &[Tile],
        x: &[[i8; LANES]],
        sums: &mut [[Sums; MOST_PANEL]; ROWS],
    ) {
        // SAFETY: every 64-bit ARM has NEON, and any bits are valid values.
        unsafe {
            // Each output has two neighbouring sums until the end.
            let mut totals = [[[vdupq_n_s32(0); 2]; 4]; ROWS];
            for (tiles, x) in steps::<_, ROWS>(tiles, if INT4 { 2 } else { 4 }, x) {
                for pair in 0..2 {
                    let (first, second) = if INT4 {
                        let bytes = quarters(&tiles[pair]);
                        (
                            bytes.map(|b| vshrq_n_s8::<4>(vshlq_n_s8::<4>(b))),
                            bytes.map(|b| vshrq_n_s8::<4>(b)),
                        )
                    } else {
                        (quarters(&tiles[2 * pair]), quarters(&tiles[2 * pair + 1]))
                    };
                    for row in 0..ROWS {
                        let groups: [i32; 4] = transmute(*x[row]);
                        let [a, b] =
                            [0, 1].map(|n| vreinterpretq_s8_s32(vdupq_n_s32(groups[2 * pair + n])));
                        for ((total, v), w) in totals[row].iter_mut().zip(first).zip(second) {
                            // Two products are at most 2 × 128 × 127, which fits in 16 bits.
                            let low = vmull_s8(vget_low_s8(v), vget_low_s8(a));
                            total[0] = vpadalq_s16(
                                total[0],
                                vmlal_s8(low, vget_low_s8(w), vget_low_s8(b)),
                            );
                            total[1] =
                                vpadalq_s16(total[1], vmlal_high_s8(vmull_high_s8(v, a), w, b));
                        }
                    }
                }
            }
            for row in 0..ROWS {
                let totals = totals[row].map(|[low, high]| vpaddq_s32(low, high));
                sums[row][0] = transmute::<[int32x4_t; 4], Sums>(totals);
            }
        }
    }
}
