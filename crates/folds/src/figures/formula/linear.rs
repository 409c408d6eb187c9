//! Linear equations, each of which gives one coordinate of the last stone, as those of `a + c == 2 * b` do.
//!
//! Each given stone has a *share* in each equation, and the sum of the shares tells the solutions. Neighbouring axes are
//! packed into one number, so the third point of a line in 3^8 takes two lookups.

use std::ops::Range;

use itertools::Itertools;
use linefree_cover::Lists;
use linefree_model::Shape;
use linefree_model::rules::{Comparison, Condition};
use num_integer::Integer;

use super::monomials::{Test, monomials};
use crate::ground::Ground;

pub struct Linear {
    /// The cells that the axes with no equation span.
    pub unsolved_cells: usize,
    packs: Vec<Pack>,
}

/// Some neighbouring axes.
struct Pack {
    /// For each given stone, its share on each cell.
    shares: Vec<Vec<u32>>,
    /// For each sum of shares, what these axes add to the position of each solution.
    offsets: Lists,
    /// The same where there is just one. It is [`NONE`] or [`MANY`] otherwise.
    only_offset: Vec<u64>,
}

/// In a sum over the packs, these stand clear of the position and of each other.
const MANY: u64 = 1 << 32;
const NONE: u64 = 1 << 48;

/// That `factor` times the last stone's coordinate, the `constant` and the given stones' `forms` add up to 0.
struct AxisEquation {
    factor: i64,
    constant: i64,
    forms: Vec<Vec<i64>>,
    test: Test,
}

impl Linear {
    /// Tables of this size stay in the first cache.
    const PACKED_SUMS: usize = 4096;
    const MAX_ENTRIES: usize = 1 << 24;

    /// With the numbers of the conditions that it solves. `None` if there are none.
    pub fn new(conditions: &[Condition], last: usize, ground: &Ground) -> Option<(Self, Vec<usize>)> {
        let mut equations: Vec<Option<(usize, AxisEquation)>> = ground.sides().iter().map(|_| None).collect();
        for (number, condition) in conditions.iter().enumerate() {
            if let Some((axis, equation)) = AxisEquation::new(condition, last, ground)
                && equation.sums(ground).saturating_mul(equation.most_solutions(ground, axis)) <= Self::MAX_ENTRIES
            {
                equations[axis].get_or_insert((number, equation));
            }
        }
        let used = equations.iter().flatten().map(|equation| equation.0).collect_vec();
        if used.is_empty() || ground.cells() * last > Self::MAX_ENTRIES {
            return None;
        }
        let (mut packs, mut unsolved_cells) = (Vec::<Pack>::new(), 1);
        for (axis, equation) in equations.into_iter().enumerate() {
            unsolved_cells *= if equation.is_none() { ground.sides()[axis] as usize } else { 1 };
            let pack = equation.map_or_else(|| AxisEquation::always(last), |equation| equation.1).pack(ground, axis);
            match packs.last_mut() {
                Some(before) if before.size() * pack.size() <= Self::PACKED_SUMS => *before = before.with(&pack),
                _ => packs.push(pack),
            }
        }
        Some((Self { unsolved_cells, packs }, used))
    }

    /// Adds the solutions other than the given stones, and tells the ticks.
    #[inline(always)]
    pub fn solve(&self, given: &[u32], cells: &mut Vec<u32>) -> usize {
        let mut cell = 0;
        for pack in &self.packs {
            cell += pack.only_offset[pack.sum(given)];
        }
        if let Ok(cell) = u32::try_from(cell) {
            if given.iter().all(|&stone| stone != cell) {
                cells.push(cell);
            }
        } else if cell < NONE {
            let before = cells.len();
            self.solve_from(0, 0, given, cells);
            return 15 + 5 * (cells.len() - before);
        }
        4 + 2 * self.packs.len()
    }

    fn solve_from(&self, pack: usize, cell: u32, given: &[u32], cells: &mut Vec<u32>) {
        match self.packs.get(pack) {
            Some(axes) => {
                let offsets = axes.offsets.get(axes.sum(given));
                offsets.iter().for_each(|offset| self.solve_from(pack + 1, cell + offset, given, cells));
            }
            None => cells.extend((!given.contains(&cell)).then_some(cell)),
        }
    }
}

impl Pack {
    fn new(shares: Vec<Vec<u32>>, offsets: Lists) -> Self {
        let only = |offsets: &[u32]| match *offsets {
            [] => NONE,
            [offset] => offset.into(),
            _ => MANY,
        };
        Self { shares, only_offset: offsets.iter().map(only).collect(), offsets }
    }

    fn size(&self) -> usize {
        self.offsets.len().max(self.offsets.entries())
    }

    #[inline(always)]
    fn sum(&self, given: &[u32]) -> usize {
        self.shares.iter().zip(given).map(|(shares, &stone)| shares[stone as usize]).sum::<u32>() as usize
    }

    fn with(&self, next: &Self) -> Self {
        let (radix, mut offsets) = (next.offsets.len() as u32, Lists::default());
        for (high, low) in self.offsets.iter().flat_map(|high| next.offsets.iter().map(move |low| (high, low))) {
            offsets.push(high.iter().cartesian_product(low).map(|(high, low)| high + low));
        }
        let both = |(high, low): (&Vec<u32>, _)| high.iter().zip(low).map(|(high, low)| high * radix + low).collect();
        Self::new(self.shares.iter().zip(&next.shares).map(both).collect(), offsets)
    }
}

impl AxisEquation {
    fn always(last: usize) -> Self {
        Self { factor: 0, constant: 0, forms: vec![vec![]; last], test: Test::MultipleOf(1) }
    }

    /// With the one axis of the last stone that it speaks of.
    fn new(condition: &Condition, last: usize, ground: &Ground) -> Option<(usize, Self)> {
        let (monomials, test) = monomials(condition)?;
        let (mut constant, mut forms) = (0, vec![vec![0; ground.axes()]; last + 1]);
        for monomial in monomials {
            let powers = monomial.powers.as_flattened();
            match powers.iter().positions(|&power| power > 0).at_most_one().ok()? {
                None => constant += monomial.coefficient,
                Some(at) if powers[at] == 1 => {
                    forms[at / Shape::MAX_DIMENSIONS][at % Shape::MAX_DIMENSIONS] = monomial.coefficient
                }
                Some(_) => return None,
            }
        }
        let (axis, factor) = forms.pop()?.into_iter().enumerate().filter(|along| along.1 != 0).exactly_one().ok()?;
        let is_equation = matches!(test, Test::Compares(Comparison::Equal) | Test::MultipleOf(_));
        is_equation.then_some((axis, Self { factor, constant, forms, test }))
    }

    /// The values that a given stone's form can take.
    fn range(&self, form: &[i64], ground: &Ground) -> Range<i64> {
        let ends = || form.iter().zip(ground.sides()).map(|(by, side)| by * (side - 1));
        match self.test {
            Test::MultipleOf(modulus) => 0..modulus,
            Test::Compares(_) => ends().map(|end| end.min(0)).sum()..ends().map(|end| end.max(0)).sum::<i64>() + 1,
        }
    }

    fn sums(&self, ground: &Ground) -> usize {
        let widths = self.forms.iter().map(|form| self.range(form, ground)).map(|range| range.end - range.start - 1);
        widths.fold(1, i64::saturating_add) as usize
    }

    /// How far apart its solutions are.
    fn period(&self) -> i64 {
        if let Test::MultipleOf(modulus) = self.test { modulus / modulus.gcd(&self.factor) } else { i64::MAX }
    }

    fn most_solutions(&self, ground: &Ground, axis: usize) -> usize {
        (1 + (ground.sides()[axis] - 1) / self.period()) as usize
    }

    fn pack(&self, ground: &Ground, axis: usize) -> Pack {
        let reduced =
            |value: i64| if let Test::MultipleOf(modulus) = self.test { value.rem_euclid(modulus) } else { value };
        let shares = |form: &Vec<i64>| {
            let least = self.range(form, ground).start;
            let value = |cell| form.iter().zip(ground.at(cell)).map(|(by, &at)| by * i64::from(at)).sum();
            (0..ground.cells() as u32).map(|cell| (reduced(value(cell)) - least) as u32).collect()
        };
        let stride: i64 = ground.sides()[axis + 1..].iter().product();
        let balanced = |at: i64| (reduced(-self.factor * at - self.constant), (at * stride) as u32);
        let solutions = (0..ground.sides()[axis]).map(balanced).into_group_map();
        let least: i64 = self.forms.iter().map(|form| self.range(form, ground).start).sum();
        let mut offsets = Lists::default();
        for sum in (least..).take(self.sums(ground)) {
            offsets.push(solutions.get(&reduced(sum)).into_iter().flatten().copied());
        }
        Pack::new(self.forms.iter().map(shares).collect(), offsets)
    }
}
