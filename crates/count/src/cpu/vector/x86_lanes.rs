//! Lanes of 32 bits with AVX2 and AVX-512.

use std::arch::asm;
use std::arch::x86_64::*;

use super::lanes::{Lanes, MOST_LANES, forward_order};

/// For each field, the shuffle that puts its two bytes in both halves of every word.
const BYTES_OF_A_FIELD: [[u32; MOST_LANES]; 2] = {
    let (mut shuffles, mut word) = ([[0; MOST_LANES]; 2], 0);
    while word < MOST_LANES {
        shuffles[0][word] = 0x0100_0100 + 0x0404_0404 * (word as u32 % 4);
        shuffles[1][word] = shuffles[0][word] + 0x0202_0202;
        word += 1;
    }
    shuffles
};

#[derive(Clone, Copy)]
pub struct EightLanes(__m256i);

impl Lanes for EightLanes {
    const COUNT: usize = 8;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        // SAFETY: only `run_avx2` uses this type.
        Self(unsafe { _mm256_set1_epi32(word as i32) })
    }
    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        // SAFETY: as in `splat`, and the slice is long enough.
        Self(unsafe { _mm256_loadu_si256(words[..8].as_ptr().cast()) })
    }
    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        // SAFETY: as in `load`.
        unsafe { _mm256_storeu_si256(words[..8].as_mut_ptr().cast(), self.0) }
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm256_xor_si256(self.0, other.0) })
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm256_add_epi32(self.0, other.0) })
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }
    #[inline(always)]
    fn lowest_bits(self) -> Self {
        // SAFETY: as in `splat`.
        self.and(Self(unsafe { _mm256_sub_epi16(Self::splat(0).0, self.0) }))
    }
    #[inline(always)]
    fn in_both_fields(self, field: usize) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { shuffled_256(self.0, Self::load(&BYTES_OF_A_FIELD[field]).0) })
    }
    #[inline(always)]
    fn raised(self, bits: u32) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm256_sllv_epi32(self.0, Self::splat(bits).0) })
    }
    #[inline(always)]
    fn lowered(self, bits: u32) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm256_srlv_epi32(self.0, Self::splat(bits).0) })
    }
    #[inline(always)]
    fn low_products(self, other: Self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm256_mullo_epi16(self.0, other.0) })
    }
    #[inline(always)]
    fn high_products(self, other: Self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { high_products_256(self.0, other.0) })
    }
    #[inline(always)]
    fn least_fields(self, other: Self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm256_min_epu16(self.0, other.0) })
    }
    #[inline(always)]
    fn with_both_fields(self) -> u32 {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm256_cmpeq_epi16(self.0, Self::splat(0).0) }).zeros()
    }
    #[inline(always)]
    fn packed(self, lanes: u32) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm256_permutevar8x32_epi32(self.0, Self::load(forward_order::<8>(lanes)).0) })
    }
    #[inline(always)]
    fn unlike(self, other: Self) -> u32 {
        self.xor(other).zeros() ^ 0xff
    }
    #[inline(always)]
    fn zeros(self) -> u32 {
        // SAFETY: as in `splat`.
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, Self::splat(0).0))) as u32 }
    }
}

#[derive(Clone, Copy)]
pub struct SixteenLanes(__m512i);

impl Lanes for SixteenLanes {
    const COUNT: usize = 16;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        // SAFETY: only `run_avx512` uses this type.
        Self(unsafe { _mm512_set1_epi32(word as i32) })
    }
    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        // SAFETY: as in `splat`, and the slice is long enough.
        Self(unsafe { _mm512_loadu_si512(words[..16].as_ptr().cast()) })
    }
    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        // SAFETY: as in `load`.
        unsafe { _mm512_storeu_si512(words[..16].as_mut_ptr().cast(), self.0) }
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm512_and_si512(self.0, other.0) })
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm512_or_si512(self.0, other.0) })
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm512_xor_si512(self.0, other.0) })
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm512_add_epi32(self.0, other.0) })
    }
    #[inline(always)]
    fn zeros(self) -> u32 {
        // SAFETY: as in `splat`.
        unsafe { _mm512_testn_epi32_mask(self.0, self.0).into() }
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }
    #[inline(always)]
    fn lowest_bits(self) -> Self {
        // SAFETY: as in `splat`.
        self.and(Self(unsafe { _mm512_sub_epi16(Self::splat(0).0, self.0) }))
    }
    #[inline(always)]
    fn in_both_fields(self, field: usize) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { shuffled_512(self.0, Self::load(&BYTES_OF_A_FIELD[field]).0) })
    }
    #[inline(always)]
    fn raised(self, bits: u32) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm512_sllv_epi32(self.0, Self::splat(bits).0) })
    }
    #[inline(always)]
    fn lowered(self, bits: u32) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm512_srlv_epi32(self.0, Self::splat(bits).0) })
    }
    #[inline(always)]
    fn low_products(self, other: Self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm512_mullo_epi16(self.0, other.0) })
    }
    #[inline(always)]
    fn high_products(self, other: Self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { high_products_512(self.0, other.0) })
    }
    #[inline(always)]
    fn least_fields(self, other: Self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm512_min_epu16(self.0, other.0) })
    }
    #[inline(always)]
    fn with_both_fields(self) -> u32 {
        // SAFETY: as in `splat`.
        unsafe {
            let low = _mm512_test_epi32_mask(self.0, Self::splat(0xffff).0);
            _mm512_mask_test_epi32_mask(low, self.0, Self::splat(0xffff_0000).0).into()
        }
    }
    #[inline(always)]
    fn unlike(self, other: Self) -> u32 {
        // SAFETY: as in `splat`.
        unsafe { _mm512_cmpneq_epi32_mask(self.0, other.0).into() }
    }
    #[inline(always)]
    fn packed(self, lanes: u32) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm512_mask_compress_epi32(self.0, lanes as u16, self.0) })
    }
}

/// One instruction on two registers. The compiler would take its intrinsic apart, and spend up to seven on it.
macro_rules! instruction {
    ($name:ident, $text:literal, $vector:ty, $registers:ident, $features:literal) => {
        #[target_feature(enable = $features)]
        #[inline]
        fn $name(this: $vector, that: $vector) -> $vector {
            let result;
            // SAFETY: the instruction only reads and writes these registers.
            unsafe {
                asm!($text, lateout($registers) result, in($registers) this, in($registers) that, options(pure, nomem, nostack))
            };
            result
        }
    };
}

instruction!(high_products_256, "vpmulhuw {}, {}, {}", __m256i, ymm_reg, "avx2");
instruction!(high_products_512, "vpmulhuw {}, {}, {}", __m512i, zmm_reg, "avx512f,avx512bw");
instruction!(shuffled_256, "vpshufb {}, {}, {}", __m256i, ymm_reg, "avx2");
instruction!(shuffled_512, "vpshufb {}, {}, {}", __m512i, zmm_reg, "avx512f,avx512bw");
