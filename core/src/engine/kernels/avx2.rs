//! AVX2. Its byte product wants one side unsigned, so the weights take the activations' signs.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::{Kernel, LANES, MOST_PANEL, Sums, Tile, cpu, steps};

#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        cpu::has_avx2().then_some(Self(()))
    }
}

impl Kernel for Avx2 {
    const ROWS: usize = 4;
    type Activation = u8;

    #[inline(always)]
    fn activation(value: i16) -> u8 {
        value as u8
    }

    #[inline(always)]
    fn enter(self, work: impl FnOnce()) {
        #[target_feature(enable = "avx2")]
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
        sums: &mut [[Sums; MOST_PANEL]; ROWS],
    ) {
        // SAFETY: `self` shows that the CPU has these instructions, and any bits are valid values.
        unsafe {
            let (mut totals, ones) = ([[_mm256_setzero_si256(); 2]; ROWS], _mm256_set1_epi16(1));
            let signed = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                0, 1, 2, 3, 4, 5, 6, 7, -8, -7, -6, -5, -4, -3, -2, -1,
            ));
            for (tiles, x) in steps::<_, ROWS>(tiles, if INT4 { 2 } else { 4 }, x) {
                for group in 0..4 {
                    let mut halves: [__m256i; 2] = transmute(tiles[group >> u8::from(INT4)]);
                    for half in halves.iter_mut().filter(|_| INT4) {
                        let bytes =
                            if group % 2 == 0 { *half } else { _mm256_srli_epi16::<4>(*half) };
                        *half = _mm256_shuffle_epi8(
                            signed,
                            _mm256_and_si256(bytes, _mm256_set1_epi8(15)),
                        );
                    }
                    for row in 0..ROWS {
                        let four =
                            _mm256_set1_epi32(i32::from_le_bytes(x[row].as_chunks().0[group]));
                        for (total, weights) in totals[row].iter_mut().zip(halves) {
                            // Two products are at most 2 × 128 × 127, so nothing saturates.
                            let pairs = _mm256_maddubs_epi16(
                                _mm256_abs_epi8(four),
                                _mm256_sign_epi8(weights, four),
                            );
                            *total = _mm256_add_epi32(*total, _mm256_madd_epi16(pairs, ones));
                        }
                    }
                }
            }
            for row in 0..ROWS {
                sums[row][0] = transmute::<[__m256i; 2], Sums>(totals[row]);
            }
        }
    }
}
