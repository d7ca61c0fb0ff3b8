//! AVX2. Its byte product wants one side unsigned, so the weights take the activations' signs.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::registers::vector;
use super::{Kernel, LANES, MOST_PANEL, Sums, Tile, cpu, steps};

vector! {
    Ymm = [__m256 | __m256i; 2],
    splat: _mm256_set1_ps,
    add: _mm256_add_ps,
    sub: _mm256_sub_ps,
    mul: _mm256_mul_ps,
    min: _mm256_min_ps,
    max: _mm256_max_ps,
    sum: sum,
    four_sums: four_sums,
    highest: highest,
    from_sums: from_sums,
    into_exponent: into_exponent,
}

#[inline]
#[target_feature(enable = "avx2")]
fn by_halves(eight: __m256, combine: impl Fn(__m128, __m128) -> __m128) -> f32 {
    let four = combine(_mm256_castps256_ps128(eight), _mm256_extractf128_ps::<1>(eight));
    let two = combine(four, _mm_movehl_ps(four, four));
    _mm_cvtss_f32(combine(two, _mm_movehdup_ps(two)))
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn sum([low, high]: [__m256; 2]) -> f32 {
    by_halves(_mm256_add_ps(low, high), |a, b| _mm_add_ps(a, b))
}

#[inline]
#[target_feature(enable = "avx2")]
fn four_sums([a, b, c, d]: [[__m256; 2]; 4]) -> __m128 {
    let four = |[low, high]: [__m256; 2]| {
        let eight = _mm256_add_ps(low, high);
        _mm_add_ps(_mm256_castps256_ps128(eight), _mm256_extractf128_ps::<1>(eight))
    };
    let twos = |x, y| _mm_add_ps(_mm_movelh_ps(x, y), _mm_movehl_ps(y, x));
    _mm_hadd_ps(twos(four(a), four(b)), twos(four(c), four(d)))
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn highest([low, high]: [__m256; 2]) -> f32 {
    by_halves(_mm256_max_ps(low, high), |a, b| _mm_max_ps(a, b))
}

#[inline]
#[target_feature(enable = "avx2")]
fn from_sums(sums: __m256i, zero: i32, totals: __m256i) -> __m256 {
    _mm256_cvtepi32_ps(_mm256_sub_epi32(sums, _mm256_mullo_epi32(_mm256_set1_epi32(zero), totals)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn into_exponent(x: __m256) -> __m256 {
    _mm256_castsi256_ps(_mm256_slli_epi32::<23>(_mm256_castps_si256(x)))
}

#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        cpu::has_avx2().then_some(Self(()))
    }
}

impl Kernel for Avx2 {
    const ROWS: usize = 4;
    /// The bits of an `i8`.
    type Activation = u8;
    type Vector = Ymm;

    #[inline(always)]
    fn activations(Ymm([low, high]): Ymm) -> [u8; LANES] {
        // SAFETY: a `Ymm` shows that the CPU has these instructions.
        unsafe {
            let byte = _mm256_set1_epi32(255);
            let low = _mm256_and_si256(_mm256_castps_si256(low), byte);
            let high = _mm256_and_si256(_mm256_castps_si256(high), byte);
            // Packing works within each half of a register, so the middle quarters change places.
            let shorts = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi32(low, high));
            transmute(_mm_packus_epi16(
                _mm256_castsi256_si128(shorts),
                _mm256_extracti128_si256::<1>(shorts),
            ))
        }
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
            for (tiles, x) in steps::<_, ROWS>(tiles, 4, x) {
                for (group, &tile) in tiles.iter().enumerate() {
                    let halves: [__m256i; 2] = transmute(tile);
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
