//! NEON on 64-bit ARM, with its dot product and without. A register holds a quarter of a tile.

use core::arch::aarch64::*;
use core::arch::asm;
use core::mem::transmute;

use super::registers::vector;
use super::{Kernel, LANES, Layout, MOST_PANEL, Sums, Tile, cpu, steps};

vector! {
    Quads = [float32x4_t | int32x4_t; 4],
    splat: vdupq_n_f32,
    add: vaddq_f32,
    sub: vsubq_f32,
    mul: vmulq_f32,
    min: vminq_f32,
    max: vmaxq_f32,
    sum: sum,
    four_sums: four_sums,
    highest: |[a, b, c, d]: [_; 4]| vmaxvq_f32(vmaxq_f32(vmaxq_f32(a, c), vmaxq_f32(b, d))),
    from_sums: |sums, zero, totals| vcvtq_f32_s32(vmlsq_n_s32(sums, totals, zero)),
    into_exponent: |x| vreinterpretq_f32_s32(vshlq_n_s32::<23>(vreinterpretq_s32_f32(x))),
}

#[inline]
#[target_feature(enable = "neon")]
fn sum([a, b, c, d]: [float32x4_t; 4]) -> f32 {
    let four = vaddq_f32(vaddq_f32(a, c), vaddq_f32(b, d));
    vpadds_f32(vadd_f32(vget_low_f32(four), vget_high_f32(four)))
}

#[inline]
#[target_feature(enable = "neon")]
fn four_sums([a, b, c, d]: [[float32x4_t; 4]; 4]) -> float32x4_t {
    let four = |[a, b, c, d]: [_; 4]| vaddq_f32(vaddq_f32(a, c), vaddq_f32(b, d));
    let twos = |x, y| {
        let low = vcombine_f32(vget_low_f32(x), vget_low_f32(y));
        vaddq_f32(low, vcombine_f32(vget_high_f32(x), vget_high_f32(y)))
    };
    vpaddq_f32(twos(four(a), four(b)), twos(four(c), four(d)))
}

#[inline(always)]
fn low_bytes(rounded: Quads) -> [i8; LANES] {
    // SAFETY: every 64-bit ARM has NEON, and any bits are valid integers.
    unsafe {
        let [a, b, c, d] = transmute::<Quads, [int16x8_t; 4]>(rounded);
        let (low, high) =
            (vreinterpretq_s8_s16(vuzp1q_s16(a, b)), vreinterpretq_s8_s16(vuzp1q_s16(c, d)));
        transmute(vuzp1q_s8(low, high))
    }
}

#[derive(Clone, Copy)]
pub struct NeonDot(());

impl NeonDot {
    pub fn detect() -> Option<Self> {
        cpu::has_dot_product().then_some(Self(()))
    }
}

impl Kernel for NeonDot {
    const LAYOUT: Layout = Layout { panel: 1, adjacent: 4, packs_int4: true };
    const ROWS: usize = 4;
    type Activation = i8;
    type Vector = Quads;

    #[inline(always)]
    fn activations(rounded: Quads) -> [i8; LANES] {
        low_bytes(rounded)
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
    type Vector = Quads;

    #[inline(always)]
    fn activations(rounded: Quads) -> [i8; LANES] {
        low_bytes(rounded)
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
            for (tiles, x) in steps::<_, ROWS>(tiles, 4, x) {
                for pair in 0..2 {
                    let (first, second) =
                        (quarters(&tiles[2 * pair]), quarters(&tiles[2 * pair + 1]));
                    for row in 0..ROWS {
                        let groups: [i32; 4] = transmute(*x[row]);
                        let [a, b] =
                            [0, 1].map(|n| vreinterpretq_s8_s32(vdupq_n_s32(groups[2 * pair + n])));
                        for ((total, v), w) in totals[row].iter_mut().zip(first).zip(second) {
                            add_pairs(total, [v, w], [a, b]);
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

/// Add the products of two groups. Two are at most 2 × 128 × 127, which fits in 16 bits.
#[inline(always)]
fn add_pairs([low, high]: &mut [int32x4_t; 2], [v, w]: [int8x16_t; 2], [a, b]: [int8x16_t; 2]) {
    // SAFETY: it touches only these registers. From intrinsics, the compiler moves each high half
    // down first.
    unsafe {
        asm!(
            "smull {p:v}.8h, {v:v}.8b, {a:v}.8b",
            "smull2 {q:v}.8h, {v:v}.16b, {a:v}.16b",
            "smlal {p:v}.8h, {w:v}.8b, {b:v}.8b",
            "smlal2 {q:v}.8h, {w:v}.16b, {b:v}.16b",
            "sadalp {low:v}.4s, {p:v}.8h",
            "sadalp {high:v}.4s, {q:v}.8h",
            low = inout(vreg) *low,
            high = inout(vreg) *high,
            p = out(vreg) _,
            q = out(vreg) _,
            v = in(vreg) v,
            w = in(vreg) w,
            a = in(vreg) a,
            b = in(vreg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
}
