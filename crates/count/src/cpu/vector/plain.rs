//! Plain 64-bit integers.

use super::{Bits256, Job, Logic, Pair, Simd, Vector256, even_fields};

#[inline(always)]
pub(in super::super) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Pair<Bits256>>()
}

impl Bits256 {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let (Self([a, b, c, d]), Self([e, f, g, h])) = (self, other);
        Self([operation(a, e), operation(b, f), operation(c, g), operation(d, h)])
    }
}

impl Logic for Bits256 {
    type Memory = Self;
    #[inline(always)]
    fn load(quad: &Self) -> Self {
        *quad
    }
    #[inline(always)]
    fn stored(self) -> Self {
        self
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |this, that| this & that)
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |this, that| this | that)
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |this, that| this ^ that)
    }
    #[inline(always)]
    fn any(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] != 0
    }
    #[inline(always)]
    fn exchange(self, other: Self, width: u32) -> (Self, Self) {
        let (Self([a, b, c, d]), Self([e, f, g, h])) = (self, other);
        match width {
            128 => (Self([a, b, e, f]), Self([c, d, g, h])),
            64 => (Self([a, e, c, g]), Self([b, f, d, h])),
            _ => {
                let moved = self.zip(other, |this, that| (this >> width ^ that) & even_fields(width));
                (self.zip(moved, |this, moved| this ^ moved << width), other.xor(moved))
            }
        }
    }
}

impl Vector256 for Bits256 {
    const SIMD: Simd = Simd::Plain;
    type Lanes = [u32; 4];
}
