//! WebAssembly SIMD, whose one dot product takes pairs of 16-bit integers.

use core::arch::wasm32::*;
use core::mem::transmute;

use super::{Kernel, LANES, Layout, MOST_PANEL, Sums, Tile, steps};

#[derive(Clone, Copy)]
pub struct WasmSimd;

impl Kernel for WasmSimd {
    const LAYOUT: Layout = Layout { panel: 1, adjacent: 2 };
    const ROWS: usize = 2;
    type Activation = i16;

    #[inline(always)]
    fn activation(value: i16) -> i16 {
        value
    }

    #[inline(always)]
    fn multiply<const ROWS: usize, const INT4: bool>(
        self,
        tiles: &[Tile],
        x: &[[i16; LANES]],
        sums: &mut [[Sums; MOST_PANEL]; ROWS],
    ) {
        let mut totals = [[i32x4_splat(0); 4]; ROWS];
        for (tiles, x) in steps::<_, ROWS>(tiles, if INT4 { 2 } else { 4 }, x) {
            for pair in 0..8 {
                let eights = tiles[(pair / 2) >> u8::from(INT4)].0.as_chunks::<8>().0;
                // SAFETY: each pointer is to two 16-bit values, and need not be aligned.
                let x = x.map(|x| unsafe { v128_load32_splat(x[2 * pair..][..2].as_ptr().cast()) });
                for quarter in 0..4 {
                    // SAFETY: the pointer is to eight bytes.
                    let bytes =
                        unsafe { i16x8_load_extend_i8x8(eights[pair % 2 * 4 + quarter].as_ptr()) };
                    let weights = match (INT4, pair / 2 % 2) {
                        (false, _) => bytes,
                        (true, 0) => i16x8_shr(i16x8_shl(bytes, 12), 12),
                        (true, _) => i16x8_shr(bytes, 4),
                    };
                    for row in 0..ROWS {
                        totals[row][quarter] =
                            i32x4_add(totals[row][quarter], i32x4_dot_i16x8(weights, x[row]));
                    }
                }
            }
        }
        for row in 0..ROWS {
            // SAFETY: any bits are valid integers.
            sums[row][0] = unsafe { transmute::<[v128; 4], Sums>(totals[row]) };
        }
    }
}
