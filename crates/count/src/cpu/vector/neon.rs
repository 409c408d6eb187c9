//! NEON, which every 64-bit Arm processor has.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{Bits256, Job, Logic, Pair, Simd, Vector256, even_fields};

#[inline(always)]
pub(in super::super) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Pair<Neon>>()
}

#[derive(Clone, Copy)]
struct Neon(uint64x2_t, uint64x2_t);

impl Logic for Neon {
    type Memory = Bits256;
    #[inline(always)]
    fn load(quad: &Bits256) -> Self {
        // SAFETY: both types are 32 bytes in which any pattern is valid.
        let [low, high] = unsafe { transmute::<Bits256, [uint64x2_t; 2]>(*quad) };
        Self(low, high)
    }
    #[inline(always)]
    fn stored(self) -> Bits256 {
        // SAFETY: as in `load`.
        unsafe { transmute::<[uint64x2_t; 2], Bits256>([self.0, self.1]) }
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        unsafe { Self(vandq_u64(self.0, other.0), vandq_u64(self.1, other.1)) }
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        unsafe { Self(vorrq_u64(self.0, other.0), vorrq_u64(self.1, other.1)) }
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        unsafe { Self(veorq_u64(self.0, other.0), veorq_u64(self.1, other.1)) }
    }
    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: the target has NEON.
        unsafe { vmaxvq_u32(vreinterpretq_u32_u64(vorrq_u64(self.0, self.1))) != 0 }
    }
    #[inline(always)]
    fn exchange(self, other: Self, width: u32) -> (Self, Self) {
        if width == 128 {
            return (Self(self.0, other.0), Self(self.1, other.1));
        }
        // SAFETY: the target has NEON.
        let [low, high] = [(self.0, other.0), (self.1, other.1)].map(|(this, that)| unsafe {
            if width == 64 {
                return (vtrn1q_u64(this, that), vtrn2q_u64(this, that));
            }
            let (even, width) = (vdupq_n_u64(even_fields(width)), i64::from(width));
            let (raised, lowered) = (vshlq_u64(that, vdupq_n_s64(width)), vshlq_u64(this, vdupq_n_s64(-width)));
            (vbslq_u64(even, this, raised), vbslq_u64(even, lowered, that))
        });
        (Self(low.0, high.0), Self(low.1, high.1))
    }
}

impl Vector256 for Neon {
    const SIMD: Simd = Simd::Neon;
    type Lanes = [u32; 4];
}
