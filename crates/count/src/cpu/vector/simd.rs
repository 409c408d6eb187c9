//! The choice of instructions, at run time.

use linefree_run::choice;

use super::Job;

#[cfg(target_arch = "x86_64")]
use super::x86;

/// The instructions that the join runs on. Every choice gives the same count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    /// AVX-512 F, VL and BW: Skylake servers, Zen 4 and later.
    Avx512,
    /// AVX2 with BMI2: Haswell, Zen and later.
    Avx2,
    /// NEON on 64-bit Arm.
    Neon,
    /// Plain 64-bit integers.
    Plain,
}

impl Simd {
    const ALL: [Self; 4] = [Self::Avx512, Self::Avx2, Self::Neon, Self::Plain];

    /// Those that this processor has, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|simd| simd.is_available())
    }

    fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => x86::has_avx512(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => x86::has_avx2(),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => true,
            other => other == Self::Plain,
        }
    }

    pub(in super::super) fn run<J: Job>(self, job: J) -> J::Output {
        assert!(self.is_available(), "this processor has no {self}");
        match self {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the assertion above saw the instructions.
            Self::Avx512 => unsafe { job.on_avx512() },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the assertion above saw the instructions.
            Self::Avx2 => unsafe { job.on_avx2() },
            #[cfg(target_arch = "aarch64")]
            Self::Neon => job.on_neon(),
            _ => job.on_plain(),
        }
    }
}

choice!(Simd, "the vector path", Avx512 = "avx512", Avx2 = "avx2", Neon = "neon", Plain = "plain");
