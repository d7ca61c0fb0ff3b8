//! AVX-512 VNNI, whose one instruction multiplies a whole tile by four unsigned activations.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::{Kernel, LANES, Layout, MOST_PANEL as PANEL, Sums, Tile, cpu, steps};

#[derive(Clone, Copy)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        cpu::has_avx512_vnni().then_some(Self(()))
    }
}

impl Kernel for Avx512 {
    const LAYOUT: Layout = Layout { panel: PANEL, adjacent: 4 };
    const ROWS: usize = 4;
    const OFFSET: i32 = 128;
    type Activation = u8;

    #[inline(always)]
    fn activation(value: i16) -> u8 {
        value as u8 ^ 128
    }

    #[inline(always)]
    fn enter(self, work: impl FnOnce()) {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vnni")]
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
        x: &[[u8; LANES]],
        sums: &mut [[Sums; PANEL]; ROWS],
    ) {
        // SAFETY: `self` shows that the CPU has these instructions, and any bits are valid values.
        unsafe {
            let (mut totals, high) =
                ([[_mm512_setzero_si512(); PANEL]; ROWS], _mm512_set1_epi8(-16));
            for (tiles, x) in steps::<_, ROWS>(tiles, PANEL * if INT4 { 2 } else { 4 }, x) {
                for group in 0..4 {
                    for tile in 0..PANEL {
                        let bytes: __m512i =
                            transmute(tiles[(group >> u8::from(INT4)) * PANEL + tile]);
                        // A 4-bit weight is left in the top of its byte, sixteen times too large.
                        let weights = match (INT4, group % 2) {
                            (false, _) => bytes,
                            (true, 0) => _mm512_and_si512(_mm512_slli_epi16::<4>(bytes), high),
                            (true, _) => _mm512_and_si512(bytes, high),
                        };
                        for row in 0..ROWS {
                            let four =
                                _mm512_set1_epi32(i32::from_le_bytes(x[row].as_chunks().0[group]));
                            totals[row][tile] =
                                _mm512_dpbusd_epi32(totals[row][tile], four, weights);
                        }
                    }
                }
            }
            for (sums, &total) in sums.as_flattened_mut().iter_mut().zip(totals.as_flattened()) {
                *sums = transmute::<__m512i, Sums>(if INT4 {
                    _mm512_srai_epi32::<4>(total)
                } else {
                    total
                });
            }
        }
    }
}
