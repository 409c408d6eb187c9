//! Rows, and the bound that weights on them prove.
//!
//! Let D be the denominator. Adding the rows with their weights gives
//!
//! ```text
//! D * cost of x  >=  sum of weight * need  +  sum over variables of (D * cost - load) * x
//! ```
//!
//! where a variable's load is the weight of the rows through it, and D * cost - load is its slack. The last sum is
//! least when an open variable is 1 exactly if its slack is negative. That makes any weights at all a valid bound;
//! good ones come from a linear program.

use std::collections::HashSet;

use itertools::Itertools;

/// What is decided of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assignment {
    /// Nothing yet.
    Open,
    /// It is 1.
    Removed,
    /// It is 0.
    Kept,
}

/// At least `need` of these variables are removed. One that comes twice counts twice.
pub(crate) struct Row {
    pub variables: Vec<usize>,
    pub need: u64,
}

/// A covering problem.
pub struct Rows {
    /// Row i is `variables[starts[i]..starts[i + 1]]`.
    starts: Vec<usize>,
    variables: Vec<u32>,
    needs: Vec<u64>,
    pub(super) costs: Vec<u32>,
}

impl Rows {
    /// The most that all variables together may cost, and the most entries that one weighing may read.
    /// With 32 bits for a weight and a denominator, they keep any sum of slacks within 64 bits.
    const MAX_COST: u64 = 1 << 30;
    const MAX_ENTRIES: usize = 1 << 31;

    /// Variables with these costs, and no rows yet.
    pub fn new(costs: Vec<u32>) -> Self {
        Self { starts: vec![0], variables: vec![], needs: vec![], costs: vec![] }.with_costs(costs)
    }

    pub(crate) fn with_costs(self, costs: Vec<u32>) -> Self {
        assert!(costs.iter().map(|&cost| u64::from(cost)).sum::<u64>() <= Self::MAX_COST);
        Self { costs, ..self }
    }

    /// Numbers from 0 the variables that some row holds, and gives their old numbers, which rise.
    pub(crate) fn renumber(&mut self) -> Vec<u32> {
        let mut held = self.variables.clone();
        held.sort_unstable();
        held.dedup();
        self.variables.iter_mut().for_each(|variable| *variable = held.partition_point(|old| old < variable) as u32);
        held
    }

    pub(crate) fn entries(&self) -> usize {
        self.variables.len()
    }

    /// Adds the row that at least `need` of these variables are removed.
    pub fn push(&mut self, variables: impl IntoIterator<Item = u32>, need: u64) {
        self.variables.extend(variables);
        self.starts.push(self.variables.len());
        self.needs.push(need);
    }

    pub(super) fn len(&self) -> usize {
        self.needs.len()
    }

    #[inline(always)]
    pub(super) fn get(&self, row: usize) -> (&[u32], u64) {
        (&self.variables[self.starts[row]..self.starts[row + 1]], self.needs[row])
    }

    /// D times the least that a solution with these assignments costs, as far as the weights show. Each comes after
    /// the number of its row, and their rows must have at most [`Self::MAX_ENTRIES`] in all.
    #[inline(always)]
    pub(super) fn weigh(
        &self,
        assignments: &[Assignment],
        denominator: u32,
        weights: &[(u32, u32)],
        slacks: &mut Vec<i64>,
    ) -> i128 {
        slacks.clear();
        slacks.extend(self.costs.iter().map(|&cost| i64::from(cost) * i64::from(denominator)));
        let (slacks, mut needed, mut entries) = (&mut slacks[..], 0, 0);
        for &(row, weight) in weights {
            let (variables, need) = self.get(row as usize);
            entries += variables.len();
            assert!(entries <= Self::MAX_ENTRIES, "too many weights");
            needed += i128::from(weight) * i128::from(need);
            variables.iter().for_each(|&variable| slacks[variable as usize] -= i64::from(weight));
        }
        let least = |(&assignment, &slack): (&Assignment, &i64)| {
            let is_one = (assignment == Assignment::Removed) | (assignment == Assignment::Open) & (slack < 0);
            if is_one { slack } else { 0 }
        };
        needed + i128::from(assignments.iter().zip(&*slacks).map(least).sum::<i64>())
    }

    /// The same problem with each row cut down to its open variables, and to what they still need.
    pub(crate) fn cut_down(&self, assignments: &[Assignment]) -> Self {
        let mut cut = Self::new(self.costs.clone());
        for (variables, need) in (0..self.len()).map(|row| self.get(row)) {
            let those = |wanted| variables.iter().copied().filter(move |&at| assignments[at as usize] == wanted);
            cut.push(those(Assignment::Open).sorted(), need.saturating_sub(those(Assignment::Removed).count() as u64));
        }
        cut
    }

    /// Whether each of these is a permutation of the variables that keeps every cost and assignment, and maps each
    /// row to a row. It then maps solutions to solutions. The rows must be sorted, as those cut down are.
    pub(crate) fn are_kept_by(&self, symmetries: &[Vec<u32>], assignments: &[Assignment]) -> bool {
        let mut is_symmetry = self.symmetry_test(assignments);
        symmetries.iter().all(|images| is_symmetry(images))
    }

    /// Those of the `maps` that pass the same test, with nothing decided.
    pub fn symmetries_among(&self, mut maps: Vec<Vec<u32>>) -> Vec<Vec<u32>> {
        let assignments = vec![Assignment::Open; self.costs.len()];
        let mut is_symmetry = self.symmetry_test(&assignments);
        maps.retain(|images| is_symmetry(images));
        maps
    }

    fn symmetry_test(&self, assignments: &[Assignment]) -> impl FnMut(&[u32]) -> bool {
        let rows: HashSet<(&[u32], u64)> = (0..self.len()).map(|row| self.get(row)).collect();
        let state = move |variable: usize| (assignments[variable], self.costs[variable]);
        let mut image = Vec::new();
        move |images| {
            images.iter().copied().sorted().eq(0..self.costs.len() as u32)
                && images.iter().enumerate().all(|(variable, &image)| state(variable) == state(image as usize))
                && rows.iter().all(|&(variables, need)| {
                    image.clear();
                    image.extend(variables.iter().map(|&variable| images[variable as usize]));
                    image.sort_unstable();
                    need == 0 || rows.contains(&(&image[..], need))
                })
        }
    }
}
