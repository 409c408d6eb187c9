//! The terms of one unit, and the weight of each.
//!
//! A term names the even rows, odd rows, even columns and odd columns that hold a queen on a white
//! square. The black queens take the rest. A unit has some choices for each of the four, in every combination.

use std::array;

/// The sets of a term, in this order.
pub const EVEN_ROWS: usize = 0;
pub const ODD_ROWS: usize = 1;
pub const EVEN_COLUMNS: usize = 2;
pub const ODD_COLUMNS: usize = 3;

/// One set that an axis can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The rows or columns, as bits, of the white queens and of the black ones.
    pub lines: [u32; 2],
    /// A term counts only if no key is less than that of its even rows.
    pub key: u32,
    /// How many images it stands for.
    pub images: u32,
    /// Whether its terms come twice, the second time with the even and the odd lines exchanged.
    pub swaps: bool,
    /// Neighbours that have the same number share factors, and must be counted together.
    pub family: u32,
}

#[derive(Clone, Debug)]
pub struct Terms {
    pub n: usize,
    /// The choices of each axis, by falling key. No axis is empty.
    pub axes: [Vec<Choice>; 4],
    /// Whether the axes hold whole necklaces. One whose even sets do not swap is closed under the mirror too.
    pub necklaces: bool,
    /// How many units in a row differ from these terms in their odd rows alone.
    pub run: u64,
}

impl Terms {
    /// The queens of a colour on the lines of an axis.
    pub fn queens(&self, axis: usize, colour: usize) -> u32 {
        self.axes[axis][0].lines[colour].count_ones()
    }

    /// How many terms a term stands for, apart from the images of its sets. `ties` says whether its odd
    /// rows, its even columns and its odd columns have the key of its even rows.
    pub fn weight(&self, ties: [bool; 3]) -> u32 {
        let all = match (self.necklaces, self.n % 2) {
            (true, _) => 4,
            (false, 0) => 8,
            (false, _) => 2,
        };
        match ties {
            // Three images have equal claims, and the weight does not divide by three. In just one of them
            // the odd rows are the set that differs, so that one takes it all.
            [false, true, true] => all,
            [true, true, false] | [true, false, true] => 0,
            _ => all / (1 + ties.into_iter().map(u32::from).sum::<u32>()),
        }
    }

    /// The stretches of an axis that cannot be parted.
    pub fn families(&self, axis: usize) -> impl Iterator<Item = &[Choice]> {
        self.axes[axis].chunk_by(|a, b| a.family == b.family)
    }

    /// The same terms in slices: the even and the odd columns are each cut into at most so many even parts.
    pub fn slices(&self, parts: [usize; 2]) -> impl Iterator<Item = Self> {
        let [even, odd] = array::from_fn(|side| {
            let families: Vec<_> = self.families(EVEN_COLUMNS + side).collect();
            families.chunks(families.len().div_ceil(parts[side])).map(<[_]>::concat).collect::<Vec<_>>()
        });
        (0..even.len() * odd.len()).map(move |slice| {
            let [even_rows, odd_rows] = [EVEN_ROWS, ODD_ROWS].map(|axis| self.axes[axis].clone());
            let axes = [even_rows, odd_rows, even[slice / odd.len()].clone(), odd[slice % odd.len()].clone()];
            Self { axes, ..*self }
        })
    }
}

/// The choices, with those that swap counted twice.
pub fn arrangements(choices: &[Choice]) -> u64 {
    choices.iter().map(|choice| 1 + u64::from(choice.swaps)).sum()
}

/// The leading choices whose key is at least `key`.
pub fn reaching(choices: &[Choice], key: u32) -> &[Choice] {
    &choices[..choices.partition_point(|choice| choice.key >= key)]
}

/// Roughly how many ways there are to put `queens` on given rows and columns of a quarter. The cuts rest on it.
pub fn placements_in_a_group(n: usize, queens: u32) -> f64 {
    let peaceful_pair = (1.0 - 3.0 / n as f64).max(0.5);
    (0..queens).fold(1.0, |ways, placed| (0..placed).fold(ways * f64::from(placed + 1), |ways, _| ways * peaceful_pair))
}
