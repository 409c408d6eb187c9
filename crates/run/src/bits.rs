//! Words as sets of small numbers. All is inlined, so that it gets the instructions that its caller was compiled for.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// The positions of the set bits, the lowest first.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The numbers below 64 W. It has a fixed size, so that it is copied and never allocated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitSet<const W: usize>([u64; W]);

impl<const W: usize> BitSet<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline(always)]
    pub fn only(member: usize) -> Self {
        Self::EMPTY.with(member)
    }

    #[inline(always)]
    pub fn with(mut self, member: usize) -> Self {
        self.insert(member);
        self
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    #[inline(always)]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        (0..W).find(|&word| self.0[word] != 0).map(|word| 64 * word + self.0[word].trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn last(self) -> Option<usize> {
        (0..W).rfind(|&word| self.0[word] != 0).map(|word| 64 * word + self.0[word].ilog2() as usize)
    }

    /// Quicker than [`iter`](Self::iter) on a set of few words, since the loop over them is unrolled.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(64 * word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }

    /// The members, 64 to a word.
    pub fn words(self) -> [u64; W] {
        self.0
    }

    pub fn of_words(words: [u64; W]) -> Self {
        Self(words)
    }

    /// Takes out the first member.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let (at, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let member = 64 * at + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(member)
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        // By hand, since a `flat_map` over the words is far slower.
        let (mut at, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                at += 1;
                word = *self.0.get(at)?;
            }
            let member = 64 * at + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(member)
        })
    }
}

impl<const W: usize> FromIterator<usize> for BitSet<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $assigning:ident, $assign:ident, $word:expr) => {
        impl<const W: usize> $assigning for BitSet<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                (0..W).for_each(|word| self.0[word] = $word(self.0[word], other.0[word]));
            }
        }

        impl<const W: usize> $name for BitSet<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

operator!(BitAnd, bitand, BitAndAssign, bitand_assign, u64::bitand);
operator!(BitOr, bitor, BitOrAssign, bitor_assign, u64::bitor);
operator!(Sub, sub, SubAssign, sub_assign, |own: u64, other: u64| own & !other);
