//! Vectors of 32-bit words, each of two 16-bit fields, and their version in plain integers.

use std::array;

pub const MOST_LANES: usize = 16;

/// A set of lanes is a mask, with lane 0 in its lowest bit.
pub trait Lanes: Copy {
    const COUNT: usize;

    fn splat(word: u32) -> Self;
    /// The first words of a slice, which must have enough.
    fn load(words: &[u32]) -> Self;
    fn store(self, words: &mut [u32]);
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// The sum in each lane, which may wrap.
    fn plus(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    /// For each field, its lowest bit.
    fn lowest_bits(self) -> Self;
    fn raised(self, bits: u32) -> Self;
    fn lowered(self, bits: u32) -> Self;
    /// For each field, the low 16 bits of the product.
    fn low_products(self, other: Self) -> Self;
    /// For each field, the high 16 bits of the product.
    fn high_products(self, other: Self) -> Self;
    /// For each field, the smaller of the two.
    fn least_fields(self, other: Self) -> Self;
    /// The lanes that are zero.
    fn zeros(self) -> u32;
    /// The lanes in which neither field is zero.
    fn with_both_fields(self) -> u32;
    /// The lanes in which the two differ.
    fn unlike(self, other: Self) -> u32;
    /// These lanes moved to the front, and anything after them.
    fn packed(self, lanes: u32) -> Self;

    /// Copies one field of each word over the other.
    fn in_both_fields(self, field: usize) -> Self;

    /// Like `load`, with zero in the lanes past the end.
    #[inline(always)]
    fn load_or_zero(words: &[u32]) -> Self {
        if words.len() >= Self::COUNT {
            return Self::load(words);
        }
        let mut padded = [0; MOST_LANES];
        padded[..words.len()].copy_from_slice(words);
        Self::load(&padded)
    }
}

/// Few enough for the registers of any processor.
type Words = [u32; 4];

#[inline(always)]
fn by_fields(this: Words, that: Words, operation: impl Fn(u32, u32) -> u32) -> Words {
    let field =
        |lane: usize, shift: u32| operation(this[lane] >> shift & 0xffff, that[lane] >> shift & 0xffff) << shift;
    array::from_fn(|lane| field(lane, 0) | field(lane, 16))
}

#[inline(always)]
fn lanes_where(test: impl Fn(usize) -> bool) -> u32 {
    (0..Words::COUNT).map(|lane| u32::from(test(lane)) << lane).sum()
}

impl Lanes for Words {
    const COUNT: usize = 4;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        [word; 4]
    }
    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        *words.first_chunk().expect("there are enough")
    }
    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        words[..4].copy_from_slice(&self);
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        array::from_fn(|lane| self[lane] & other[lane])
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        array::from_fn(|lane| self[lane] | other[lane])
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        array::from_fn(|lane| self[lane] ^ other[lane])
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        array::from_fn(|lane| self[lane].wrapping_add(other[lane]))
    }
    #[inline(always)]
    fn zeros(self) -> u32 {
        lanes_where(|lane| self[lane] == 0)
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        array::from_fn(|lane| self[lane] & !other[lane])
    }
    #[inline(always)]
    fn lowest_bits(self) -> Self {
        by_fields(self, self, |field, _| field & field.wrapping_neg())
    }
    #[inline(always)]
    fn in_both_fields(self, field: usize) -> Self {
        self.map(|word| (word >> (16 * field) & 0xffff) * 0x1_0001)
    }
    #[inline(always)]
    fn raised(self, bits: u32) -> Self {
        self.map(|word| word << bits)
    }
    #[inline(always)]
    fn lowered(self, bits: u32) -> Self {
        self.map(|word| word >> bits)
    }
    #[inline(always)]
    fn low_products(self, other: Self) -> Self {
        by_fields(self, other, |this, that| (this * that) & 0xffff)
    }
    #[inline(always)]
    fn high_products(self, other: Self) -> Self {
        by_fields(self, other, |this, that| (this * that) >> 16)
    }
    #[inline(always)]
    fn least_fields(self, other: Self) -> Self {
        by_fields(self, other, u32::min)
    }
    #[inline(always)]
    fn with_both_fields(self) -> u32 {
        lanes_where(|lane| (self[lane] & 0xffff != 0) & (self[lane] >> 16 != 0))
    }
    #[inline(always)]
    fn unlike(self, other: Self) -> u32 {
        lanes_where(|lane| self[lane] != other[lane])
    }
    #[inline(always)]
    fn packed(self, lanes: u32) -> Self {
        forward_order::<4>(lanes).map(|lane| self[lane as usize % 4])
    }
}

/// The order of the lanes that brings a set of them to the front.
#[inline(always)]
pub(super) fn forward_order<const LANES: usize>(lanes: u32) -> &'static [u32; LANES] {
    #[repr(align(32))]
    struct Orders([[u32; 8]; 256]);
    static ORDERS: Orders = {
        let (mut orders, mut set) = ([[0; 8]; 256], 0);
        while set < 256 {
            let (mut lane, mut kept) = (0, 0);
            while lane < 8 {
                orders[set][kept] = lane;
                kept += set >> lane & 1;
                lane += 1;
            }
            set += 1;
        }
        Orders(orders)
    };
    ORDERS.0[lanes as usize % 256].first_chunk().expect("there are at most eight lanes")
}
