//! The vector layer: 512 or 256 bits at a time, on whatever the processor has.
//!
//! The types that wrap processor registers are private to this module, and only [`Simd::run`] names
//! them, after it has seen that the processor has their instructions.
#![allow(unsafe_code)]

mod lanes;
#[cfg(target_arch = "aarch64")]
pub(super) mod neon;
pub(super) mod plain;
mod simd;
#[cfg(target_arch = "x86_64")]
pub(super) mod x86;
#[cfg(target_arch = "x86_64")]
mod x86_lanes;

use std::array;

use super::transpose::three_rounds;

pub(super) use lanes::{Lanes, MOST_LANES};
pub use simd::Simd;

/// 256 bits in memory.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct Bits256(pub [u64; 4]);

/// 512 bits in memory, on a cache line of their own.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Bits512(pub [Bits256; 2]);

impl Bits512 {
    pub fn word(&mut self, word: usize) -> &mut u64 {
        &mut self.0[word / 4].0[word % 4]
    }
}

/// Bits in registers.
pub(super) trait Logic: Copy {
    type Memory: Default;
    fn load(memory: &Self::Memory) -> Self;
    fn stored(self) -> Self::Memory;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn any(self) -> bool;

    /// Exchanges the odd fields of `width` bits in `self` with the even ones in `other`. The width is a
    /// power of two up to 128, and a constant once this is inlined.
    fn exchange(self, other: Self, width: u32) -> (Self, Self);

    #[inline(always)]
    fn zero() -> Self {
        Self::load(&Self::Memory::default())
    }

    /// Transposes each square of eight by eight bytes.
    #[inline(always)]
    fn transpose_bytes(rows: [Self; 8]) -> [Self; 8] {
        three_rounds(rows, 8)
    }

    /// The same bits, worked out at this point. The compiler would otherwise load everything first, and run out of
    /// registers.
    #[inline(always)]
    fn settled(self) -> Self {
        self
    }

    /// Adds three bits in each lane, and gives the sum's low bit and its carry.
    #[inline(always)]
    fn add(self, second: Self, third: Self) -> (Self, Self) {
        let odd = second.xor(third);
        (self.xor(odd), second.and(third).or(self.and(odd)))
    }
}

/// 512 bits in registers.
pub(super) trait Vector: Logic<Memory = Bits512> {
    /// Whether there are registers of this width, and so enough of them for eight vectors and more.
    const IN_ONE_REGISTER: bool = false;
    type Vector256: Vector256;
    type Lanes: Lanes;

    /// Runs a job in a function of its own, so that its loops have all the registers.
    fn run_apart<J: Job>(job: J) -> J::Output;
}

/// 256 bits in registers.
pub(super) trait Vector256: Logic<Memory = Bits256> {
    /// The path whose vector is a pair of these.
    const SIMD: Simd;
    type Lanes: Lanes;

    #[inline(always)]
    fn from_halves(&[a, b]: &[u64; 2], &[c, d]: &[u64; 2]) -> Self {
        Self::load(&Bits256([a, b, c, d]))
    }

    /// Eight words, the first of them lowest.
    #[inline(always)]
    fn from_words(words: &[u32; 8]) -> Self {
        Self::load(&Bits256(array::from_fn(|pair| u64::from(words[2 * pair]) | u64::from(words[2 * pair + 1]) << 32)))
    }

    #[inline(always)]
    fn words(self) -> [u32; 8] {
        let Bits256(pairs) = self.stored();
        array::from_fn(|word| (pairs[word / 2] >> (32 * (word % 2))) as u32)
    }

    /// Eight bytes as words, each times 2 to the power `shift`.
    #[inline(always)]
    fn from_bytes(bytes: &[u8; 8], shift: u32) -> Self {
        Self::from_words(&bytes.map(|byte| u32::from(byte) << shift))
    }

    /// The sum in each word, which may wrap.
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let (this, that) = (self.words(), other.words());
        Self::from_words(&array::from_fn(|word| this[word].wrapping_add(that[word])))
    }

    /// Writes the values whose flags are all clear to the start of `out`, and anything after that. Gives their number.
    #[inline(always)]
    fn keep_clear(values: [u64; 4], flags: [u64; 4], out: &mut [u64; 4]) -> usize {
        let mut count = 0;
        for (value, flags) in values.into_iter().zip(flags) {
            out[count % 4] = value;
            count += usize::from(flags == 0);
        }
        count
    }

    /// Starts to bring a value into the cache.
    #[inline(always)]
    fn prefetch<T>(_: &T) {}
}

/// Work that is written once for every kind of vector. `run` and all that it calls with `V` must be
/// `#[inline(always)]`, or they are compiled without the vector's instructions. [`routines!`] writes the other methods.
pub(super) trait Job {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;

    /// # Safety
    /// The processor must have [`Simd::Avx512`].
    #[cfg(target_arch = "x86_64")]
    unsafe fn on_avx512(self) -> Self::Output;

    /// # Safety
    /// The processor must have [`Simd::Avx2`].
    #[cfg(target_arch = "x86_64")]
    unsafe fn on_avx2(self) -> Self::Output;

    #[cfg(target_arch = "aarch64")]
    fn on_neon(self) -> Self::Output;

    fn on_plain(self) -> Self::Output;
}

/// Compiles a job for each path. One generic function would do, but a profiler would show all jobs under its name.
macro_rules! routines {
    () => {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512vl,avx512bw")]
        #[inline(never)]
        #[allow(unsafe_code)]
        unsafe fn on_avx512(self) -> Self::Output {
            // SAFETY: the caller has seen the instructions.
            unsafe { $crate::cpu::vector::x86::run_avx512(self) }
        }

        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        #[allow(unsafe_code)]
        unsafe fn on_avx2(self) -> Self::Output {
            // SAFETY: the caller has seen the instructions.
            unsafe { $crate::cpu::vector::x86::run_avx2(self) }
        }

        #[cfg(target_arch = "aarch64")]
        #[inline(never)]
        fn on_neon(self) -> Self::Output {
            $crate::cpu::vector::neon::run(self)
        }

        #[inline(never)]
        fn on_plain(self) -> Self::Output {
            $crate::cpu::vector::plain::run(self)
        }
    };
}
pub(super) use routines;

/// The even fields of `width` bits in a word.
const fn even_fields(width: u32) -> u64 {
    u64::MAX / ((1 << width) + 1)
}

/// A vector for processors whose registers are narrower.
#[derive(Clone, Copy)]
struct Pair<H>(H, H);

impl<H: Vector256> Vector for Pair<H> {
    type Vector256 = H;
    type Lanes = H::Lanes;

    #[inline(always)]
    fn run_apart<J: Job>(job: J) -> J::Output {
        H::SIMD.run(job)
    }
}

impl<H: Vector256> Logic for Pair<H> {
    type Memory = Bits512;
    #[inline(always)]
    fn load(bits: &Bits512) -> Self {
        Self(H::load(&bits.0[0]), H::load(&bits.0[1]))
    }
    #[inline(always)]
    fn stored(self) -> Bits512 {
        Bits512([self.0.stored(), self.1.stored()])
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0.and(other.0), self.1.and(other.1))
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0.or(other.0), self.1.or(other.1))
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0.xor(other.0), self.1.xor(other.1))
    }
    #[inline(always)]
    fn any(self) -> bool {
        self.0.or(self.1).any()
    }
    #[inline(always)]
    fn settled(self) -> Self {
        Self(self.0.settled(), self.1.settled())
    }
    #[inline(always)]
    fn add(self, second: Self, third: Self) -> (Self, Self) {
        let low = self.0.add(second.0, third.0);
        let low = (low.0.settled(), low.1.settled());
        let high = self.1.add(second.1, third.1);
        (Self(low.0, high.0.settled()), Self(low.1, high.1.settled()))
    }
    #[inline(always)]
    fn exchange(self, other: Self, width: u32) -> (Self, Self) {
        let (low, high) = (self.0.exchange(other.0, width), self.1.exchange(other.1, width));
        (Self(low.0, high.0), Self(low.1, high.1))
    }
}
