//! Lanes of 32 bits with AVX2 and AVX-512.

use std::arch::asm;
use std::arch::x86_64::*;

use super::lanes::{Lanes, forward_order};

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
    fn lowest_bit(self) -> Self {
        // SAFETY: as in `splat`.
        self.and(Self(unsafe { _mm256_sub_epi32(Self::splat(0).0, self.0) }))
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
        Self(unsafe {
            let order = _mm_cvtsi64_si128(i64::from_le_bytes(forward_order(lanes)));
            _mm256_permutevar8x32_epi32(self.0, _mm256_cvtepu8_epi32(order))
        })
    }
    #[inline(always)]
    fn with_any_of(self, bits: Self) -> u32 {
        self.and(bits).zeros() ^ 0xff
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
    fn lowest_bit(self) -> Self {
        // SAFETY: as in `splat`.
        self.and(Self(unsafe { _mm512_sub_epi32(Self::splat(0).0, self.0) }))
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
    fn with_any_of(self, bits: Self) -> u32 {
        // SAFETY: as in `splat`.
        unsafe { _mm512_test_epi32_mask(self.0, bits.0).into() }
    }
    #[inline(always)]
    fn packed(self, lanes: u32) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm512_mask_compress_epi32(self.0, lanes as u16, self.0) })
    }
}

// The compiler takes the intrinsics for these two apart, hoists half of them out of the loop, and then spends
// seven instructions on each.

#[target_feature(enable = "avx2")]
#[inline]
fn high_products_256(this: __m256i, that: __m256i) -> __m256i {
    let products;
    // SAFETY: the instruction only reads and writes these registers.
    unsafe {
        asm!("vpmulhuw {}, {}, {}", lateout(ymm_reg) products, in(ymm_reg) this, in(ymm_reg) that, options(pure, nomem, nostack))
    };
    products
}

#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn high_products_512(this: __m512i, that: __m512i) -> __m512i {
    let products;
    // SAFETY: the instruction only reads and writes these registers.
    unsafe {
        asm!("vpmulhuw {}, {}, {}", lateout(zmm_reg) products, in(zmm_reg) this, in(zmm_reg) that, options(pure, nomem, nostack))
    };
    products
}
