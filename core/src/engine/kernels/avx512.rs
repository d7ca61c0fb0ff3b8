//! AVX-512 VNNI, whose one instruction multiplies a whole tile by four unsigned activations.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::avx2;
use super::registers::vector;
use super::{Kernel, LANES, Layout, MOST_PANEL as PANEL, Sums, Tile, cpu, steps};

vector! {
    Zmm = [__m512 | __m512i; 1],
    splat: _mm512_set1_ps,
    add: _mm512_add_ps,
    sub: _mm512_sub_ps,
    mul: _mm512_mul_ps,
    min: _mm512_min_ps,
    max: _mm512_max_ps,
    sum: sum,
    four_sums: four_sums,
    highest: highest,
    from_sums: from_sums,
    into_exponent: into_exponent,
}

#[inline]
#[target_feature(enable = "avx512f")]
fn halves([x]: [__m512; 1]) -> [__m256; 2] {
    [_mm512_castps512_ps256(x), _mm256_castpd_ps(_mm512_extractf64x4_pd::<1>(_mm512_castps_pd(x)))]
}

#[inline]
#[target_feature(enable = "avx512f")]
fn sum(x: [__m512; 1]) -> f32 {
    avx2::sum(halves(x))
}

#[inline]
#[target_feature(enable = "avx512f")]
fn four_sums([[a], [b], [c], [d]]: [[__m512; 1]; 4]) -> __m128 {
    let eights = |x, y| {
        _mm512_add_ps(_mm512_shuffle_f32x4::<0x44>(x, y), _mm512_shuffle_f32x4::<0xee>(x, y))
    };
    let (x, y) = (eights(a, b), eights(c, d));
    let fours =
        _mm512_add_ps(_mm512_shuffle_f32x4::<0x88>(x, y), _mm512_shuffle_f32x4::<0xdd>(x, y));
    // Each quarter is one vector's. Gather their first lanes, their second, and so on.
    let order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    let [low, high] = halves([_mm512_permutexvar_ps(order, fours)]);
    let twos = _mm256_add_ps(low, high);
    _mm_add_ps(_mm256_castps256_ps128(twos), _mm256_extractf128_ps::<1>(twos))
}

#[inline]
#[target_feature(enable = "avx512f")]
fn highest(x: [__m512; 1]) -> f32 {
    avx2::highest(halves(x))
}

#[inline]
#[target_feature(enable = "avx512f")]
fn from_sums(sums: __m512i, zero: i32, totals: __m512i) -> __m512 {
    _mm512_cvtepi32_ps(_mm512_sub_epi32(sums, _mm512_mullo_epi32(_mm512_set1_epi32(zero), totals)))
}

#[inline]
#[target_feature(enable = "avx512f")]
fn into_exponent(x: __m512) -> __m512 {
    _mm512_castsi512_ps(_mm512_slli_epi32::<23>(_mm512_castps_si512(x)))
}

#[derive(Clone, Copy)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        cpu::has_avx512_vnni().then_some(Self(()))
    }
}

impl Kernel for Avx512 {
    const LAYOUT: Layout = Layout { panel: PANEL, adjacent: 4, packs_int4: true };
    const ROWS: usize = 4;
    const LEAST_ACTIVATION: i16 = 0;
    type Activation = u8;
    type Vector = Zmm;

    #[inline(always)]
    fn activations(Zmm([rounded]): Zmm) -> [u8; LANES] {
        // SAFETY: a `Zmm` shows that the CPU has these instructions.
        unsafe { transmute(_mm512_cvtepi32_epi8(_mm512_castps_si512(rounded))) }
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
                // After a ReLU most activations are zero, and their weights need not be read.
                if ROWS == 1 && *x[0] == [0; LANES] {
                    continue;
                }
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
