//! Sets of squares, of a fixed size so that they are copied and never allocated. Generating a puzzle makes millions.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A square is its place in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Squares<const W: usize>([u64; W]);

impl<const W: usize> Squares<W> {
    pub const NONE: Self = Self([0; W]);

    pub fn only(square: usize) -> Self {
        let mut set = Self::NONE;
        set.insert(square);
        set
    }

    pub fn insert(&mut self, square: usize) {
        self.0[square / 64] |= 1 << (square % 64);
    }

    pub fn remove(&mut self, square: usize) {
        self.0[square / 64] &= !(1 << (square % 64));
    }

    pub fn contains(&self, square: usize) -> bool {
        self.0[square / 64] >> (square % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Takes out the first square.
    pub fn pop(&mut self) -> Option<usize> {
        let (at, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let square = 64 * at + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(square)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        // By hand, since a `flat_map` over the words is far slower.
        let (mut at, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                at += 1;
                word = *self.0.get(at)?;
            }
            let square = 64 * at + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(square)
        })
    }
}

impl<const W: usize> FromIterator<usize> for Squares<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(squares: I) -> Self {
        let mut set = Self::NONE;
        squares.into_iter().for_each(|square| set.insert(square));
        set
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $assigning:ident, $assign:ident, $word:expr) => {
        impl<const W: usize> $assigning for Squares<W> {
            fn $assign(&mut self, other: Self) {
                self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own = $word(*own, other));
            }
        }

        impl<const W: usize> $name for Squares<W> {
            type Output = Self;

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
