//! AVX2 and AVX-512.

use std::arch::asm;
use std::arch::x86_64::*;
use std::mem::transmute;

use super::x86_lanes::{EightLanes, SixteenLanes};
use super::{Bits256, Bits512, Job, Logic, Pair, Simd, Vector, Vector256, even_fields};

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

pub(super) fn has_avx512() -> bool {
    has_avx2()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512bw")
}

/// # Safety
/// The processor must pass [`has_avx2`].
#[inline(always)]
pub(in super::super) unsafe fn run_avx2<J: Job>(job: J) -> J::Output {
    job.run::<Pair<Avx2>>()
}

/// # Safety
/// The processor must pass [`has_avx512`].
#[inline(always)]
pub(in super::super) unsafe fn run_avx512<J: Job>(job: J) -> J::Output {
    job.run::<Avx512>()
}

/// Four rounds of interleaving take fewer instructions than three of exchanging. Each round has a pair of intrinsics.
macro_rules! transpose_bytes {
    ($rows:ident, [$low_8:ident, $high_8:ident], [$low_16:ident, $high_16:ident], [$low_32:ident, $high_32:ident],
     [$low_64:ident, $high_64:ident]) => {{
        let [a, b, c, d, e, f, g, h] = $rows.map(|row| row.0);
        let (a, b, c, d) = ($low_8(a, b), $high_8(a, b), $low_8(c, d), $high_8(c, d));
        let (e, f, g, h) = ($low_8(e, f), $high_8(e, f), $low_8(g, h), $high_8(g, h));
        let (a, b, c, d) = ($low_16(a, c), $high_16(a, c), $low_16(b, d), $high_16(b, d));
        let (e, f, g, h) = ($low_16(e, g), $high_16(e, g), $low_16(f, h), $high_16(f, h));
        let first = [$low_32(a, e), $high_32(a, e), $low_32(b, f), $high_32(b, f)];
        let second = [$low_32(c, g), $high_32(c, g), $low_32(d, h), $high_32(d, h)];
        let ([a, b, c, d], [e, f, g, h]) = (first, second);
        let (low, high) = ([$low_64(a, e), $low_64(b, f)], [$high_64(a, e), $high_64(b, f)]);
        [low[0], high[0], low[1], high[1], $low_64(c, g), $high_64(c, g), $low_64(d, h), $high_64(d, h)].map(Self)
    }};
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Logic for Avx2 {
    type Memory = Bits256;
    #[inline(always)]
    fn load(quad: &Bits256) -> Self {
        // SAFETY: both types are 32 bytes in which any pattern is valid.
        Self(unsafe { transmute::<Bits256, __m256i>(*quad) })
    }
    #[inline(always)]
    fn stored(self) -> Bits256 {
        // SAFETY: as in `load`.
        unsafe { transmute::<__m256i, Bits256>(self.0) }
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: only `run_avx2` and `run_avx512` use this type.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: as in `and`.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: as in `and`.
        Self(unsafe { _mm256_xor_si256(self.0, other.0) })
    }
    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: as in `and`.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }
    #[inline(always)]
    fn transpose_bytes(rows: [Self; 8]) -> [Self; 8] {
        // SAFETY: as in `and`.
        unsafe {
            transpose_bytes!(
                rows,
                [_mm256_unpacklo_epi8, _mm256_unpackhi_epi8],
                [_mm256_unpacklo_epi16, _mm256_unpackhi_epi16],
                [_mm256_unpacklo_epi32, _mm256_unpackhi_epi32],
                [_mm256_unpacklo_epi64, _mm256_unpackhi_epi64]
            )
        }
    }
    #[inline(always)]
    fn settled(self) -> Self {
        // SAFETY: as in `and`.
        Self(unsafe { settled(self.0) })
    }
    #[inline(always)]
    fn exchange(self, other: Self, width: u32) -> (Self, Self) {
        let (this, that) = (self.0, other.0);
        // SAFETY: as in `and`.
        let (this, that) = unsafe {
            let shift = _mm_cvtsi32_si128(width as i32);
            let (lowered, raised) = (_mm256_srl_epi64(this, shift), _mm256_sll_epi64(that, shift));
            match width {
                128 => (_mm256_permute2x128_si256::<0x20>(this, that), _mm256_permute2x128_si256::<0x31>(this, that)),
                64 => (_mm256_unpacklo_epi64(this, that), _mm256_unpackhi_epi64(this, that)),
                32 => (_mm256_blend_epi32::<0xAA>(this, raised), _mm256_blend_epi32::<0xAA>(lowered, that)),
                _ => {
                    let moved = Self(lowered).xor(other).and(Self::load(&Bits256([even_fields(width); 4])));
                    (_mm256_xor_si256(this, _mm256_sll_epi64(moved.0, shift)), other.xor(moved).0)
                }
            }
        };
        (Self(this), Self(that))
    }
}

impl Vector256 for Avx2 {
    const SIMD: Simd = Simd::Avx2;
    type Lanes = EightLanes;

    #[inline(always)]
    fn from_halves(low: &[u64; 2], high: &[u64; 2]) -> Self {
        // SAFETY: as in `and`, and each half has 16 bytes.
        Self(unsafe { _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()) }).settled()
    }
    #[inline(always)]
    fn from_words(words: &[u32; 8]) -> Self {
        // SAFETY: as in `load`.
        Self(unsafe { transmute::<[u32; 8], __m256i>(*words) })
    }
    #[inline(always)]
    fn words(self) -> [u32; 8] {
        // SAFETY: as in `load`.
        unsafe { transmute::<__m256i, [u32; 8]>(self.0) }
    }
    #[inline(always)]
    fn from_bytes(bytes: &[u8; 8], shift: u32) -> Self {
        // SAFETY: as in `and`.
        Self(unsafe {
            _mm256_sllv_epi32(
                _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(*bytes))),
                _mm256_set1_epi32(shift as i32),
            )
        })
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        // SAFETY: as in `and`.
        Self(unsafe { _mm256_add_epi32(self.0, other.0) })
    }
    #[inline(always)]
    fn keep_clear(values: [u64; 4], flags: [u64; 4], out: &mut [u64; 4]) -> usize {
        // SAFETY: as in `and`, and each transmute is between plain 32-byte values.
        unsafe {
            let clear = _mm256_cmpeq_epi64(transmute::<[u64; 4], __m256i>(flags), _mm256_setzero_si256());
            let kept = _mm256_movemask_pd(_mm256_castsi256_pd(clear)) as usize;
            let values = _mm256_permutevar8x32_epi32(transmute::<[u64; 4], __m256i>(values), FORWARD[kept % 16]);
            *out = transmute::<__m256i, [u64; 4]>(values);
            kept.count_ones() as usize
        }
    }
    #[inline(always)]
    fn prefetch<T>(value: &T) {
        for line in 0..size_of::<T>().div_ceil(64) {
            // SAFETY: every x86-64 processor has it, and it reads nothing.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast::<i8>().wrapping_add(64 * line)) }
        }
    }
}

#[target_feature(enable = "avx2")]
#[inline]
fn settled(mut bits: __m256i) -> __m256i {
    // SAFETY: there is no instruction.
    unsafe { asm!("/* {} */", inout(ymm_reg) bits, options(nostack, preserves_flags)) };
    bits
}

/// For each set of the four 64-bit words of a vector, the order of their halves that brings them to the front.
const FORWARD: [__m256i; 16] = {
    let (mut orders, mut set) = ([[0_u32; 8]; 16], 0);
    while set < 16 {
        let (mut half, mut kept) = (0, 0);
        while half < 8 {
            orders[set][kept] = half;
            kept += set >> (half / 2) & 1;
            half += 1;
        }
        set += 1;
    }
    // SAFETY: both types are 512 bytes in which any pattern is valid.
    unsafe { transmute::<[[u32; 8]; 16], [__m256i; 16]>(orders) }
};

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Vector for Avx512 {
    const IN_ONE_REGISTER: bool = true;
    type Vector256 = Avx2;
    type Lanes = SixteenLanes;

    #[inline(always)]
    fn run_apart<J: Job>(job: J) -> J::Output {
        Simd::Avx512.run(job)
    }
}

impl Logic for Avx512 {
    type Memory = Bits512;
    #[inline(always)]
    fn load(bits: &Bits512) -> Self {
        // SAFETY: both types are 64 bytes in which any pattern is valid.
        Self(unsafe { transmute::<Bits512, __m512i>(*bits) })
    }
    #[inline(always)]
    fn stored(self) -> Bits512 {
        // SAFETY: as in `load`.
        unsafe { transmute::<__m512i, Bits512>(self.0) }
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: only `run_avx512` uses this type.
        Self(unsafe { _mm512_and_si512(self.0, other.0) })
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: only `run_avx512` uses this type.
        Self(unsafe { _mm512_or_si512(self.0, other.0) })
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: only `run_avx512` uses this type.
        Self(unsafe { _mm512_xor_si512(self.0, other.0) })
    }
    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: only `run_avx512` uses this type.
        unsafe { _mm512_test_epi32_mask(self.0, self.0) != 0 }
    }
    #[inline(always)]
    fn exchange(self, other: Self, width: u32) -> (Self, Self) {
        /// The second operand where the first has a one, and the third elsewhere.
        const SELECT: i32 = 0xCA;
        let (this, that) = (self.0, other.0);
        // SAFETY: only `run_avx512` uses this type.
        let (this, that) = unsafe {
            match width {
                128 => (
                    _mm512_mask_permutex_epi64::<0x4E>(this, 0xCC, that),
                    _mm512_mask_permutex_epi64::<0x4E>(that, 0x33, this),
                ),
                64 => (_mm512_unpacklo_epi64(this, that), _mm512_unpackhi_epi64(this, that)),
                _ => {
                    let (even, shift) = (_mm512_set1_epi64(even_fields(width) as i64), _mm_cvtsi32_si128(width as i32));
                    let (lowered, raised) = (_mm512_srl_epi64(this, shift), _mm512_sll_epi64(that, shift));
                    (
                        _mm512_ternarylogic_epi64::<SELECT>(even, this, raised),
                        _mm512_ternarylogic_epi64::<SELECT>(even, lowered, that),
                    )
                }
            }
        };
        (Self(this), Self(that))
    }
    #[inline(always)]
    fn transpose_bytes(rows: [Self; 8]) -> [Self; 8] {
        // SAFETY: only `run_avx512` uses this type.
        unsafe {
            transpose_bytes!(
                rows,
                [_mm512_unpacklo_epi8, _mm512_unpackhi_epi8],
                [_mm512_unpacklo_epi16, _mm512_unpackhi_epi16],
                [_mm512_unpacklo_epi32, _mm512_unpackhi_epi32],
                [_mm512_unpacklo_epi64, _mm512_unpackhi_epi64]
            )
        }
    }
    #[inline(always)]
    fn add(self, second: Self, third: Self) -> (Self, Self) {
        const PARITY: i32 = 0x96;
        /// The majority of three bits, from two of them and the parity. This order saves a register copy.
        const CARRY: i32 = 0xD4;
        // SAFETY: only `run_avx512` uses this type.
        unsafe {
            let low = _mm512_ternarylogic_epi64::<PARITY>(self.0, second.0, third.0);
            (Self(low), Self(_mm512_ternarylogic_epi64::<CARRY>(second.0, third.0, low)))
        }
    }
}
