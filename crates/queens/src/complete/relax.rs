//! Fractional queens, which show a dead end long before a line runs out of squares.
//!
//! Give each line a weight, and each free square the product of its lines' weights. Scaling one
//! line after another, so that an exact line sums to 1 and a loose one to at most 1, converges if
//! fractional queens can fill the board. The fractions then say which squares are promising. If
//! they cannot, the weights drift steadily, and the drift of their logarithms is a proof: a price
//! for each line, never negative on a loose one, such that the cheapest squares of the rows
//! together cost more than all lines do. A real solution pays for each exact line once and for
//! each loose one at most once, so there is none. Any prices are sound, however they were found.
//! A line that lacks several stars sums to that many, and is paid for that many times.

use linefree_run::Budget;

use super::cover::Cover;

/// A proof must hold by this much, which is far above the rounding of its sums.
const MARGIN: f64 = 1e-6;
/// The rounds spent on the whole board, where a proof saves the whole search.
const ROOT_ROUNDS: usize = 50;
/// Weights stay in this range, so that no product overflows.
const WEIGHTS: (f64, f64) = (1e-30, 1e30);

#[derive(Default)]
pub(super) struct Relaxation {
    /// The lines that have a free square, each with where its squares end in `members`, and the queens that it lacks.
    lines: Vec<(usize, usize, f64)>,
    members: Vec<u32>,
    earlier: Vec<f64>,
    prices: Vec<f64>,
    /// The fraction of a queen on each free square.
    pub fractions: Vec<f64>,
    /// The squares visited so far.
    pub visits: u64,
}

/// Whether not even fractional queens can fill the board.
pub fn is_hopeless(cover: &Cover, budget: &Budget) -> bool {
    let (mut relaxation, mut weights) = (Relaxation::default(), vec![1.0; cover.lines.len()]);
    let mut rounds = (0..ROOT_ROUNDS).take_while(|_| !budget.exhausted());
    cover.lines.iter().zip(&cover.demands).any(|(line, &demand)| line.len() < demand.into())
        || rounds.any(|_| relaxation.refutes(cover, |_| true, &cover.demands, &mut weights, 1))
}

impl Relaxation {
    /// Improves `weights` for the free squares, and tells whether they prove that there is no
    /// solution. Every exact line must have its queens or a free square. A line past the end of `lacks` takes one queen.
    pub fn refutes(
        &mut self,
        cover: &Cover,
        is_free: impl Fn(u32) -> bool,
        lacks: &[u8],
        weights: &mut [f64],
        rounds: usize,
    ) -> bool {
        self.fractions.resize(cover.squares.len(), 0.0);
        self.fractions.fill(1.0);
        self.prices.resize(cover.squares.len(), 0.0);
        self.lines.clear();
        self.members.clear();
        for (line, squares) in cover.lines.iter().enumerate() {
            let start = self.members.len();
            self.members.extend(squares.iter().filter(|&&square| is_free(square)));
            self.members[start..].iter().for_each(|&square| self.fractions[square as usize] *= weights[line]);
            if self.members.len() > start {
                self.lines.push((line, self.members.len(), lacks.get(line).map_or(1.0, |&lack| lack.into())));
            }
        }
        self.visits += 4 * cover.squares.len() as u64;
        (0..rounds).any(|_| {
            (0..3).for_each(|_| self.scale(cover, weights));
            self.earlier.clear();
            self.earlier.extend_from_slice(weights);
            (0..2).for_each(|_| self.scale(cover, weights));
            self.drift_refutes(cover, weights)
        })
    }

    fn scale(&mut self, cover: &Cover, weights: &mut [f64]) {
        let mut start = 0;
        for &(line, end, lack) in &self.lines {
            let members = &self.members[std::mem::replace(&mut start, end)..end];
            let sum: f64 = members.iter().map(|&square| self.fractions[square as usize]).sum();
            let most = if line < cover.exact() { WEIGHTS.1 } else { 1.0 };
            let weight = (weights[line] * lack / sum).clamp(WEIGHTS.0, most);
            if weight != weights[line] {
                let factor = weight / std::mem::replace(&mut weights[line], weight);
                members.iter().for_each(|&square| self.fractions[square as usize] *= factor);
            }
        }
        self.visits += 2 * self.members.len() as u64;
    }

    fn drift_refutes(&mut self, cover: &Cover, weights: &[f64]) -> bool {
        self.members.iter().for_each(|&square| self.prices[square as usize] = 0.0);
        let (mut start, mut spare) = (0, 0.0);
        for &(line, end, lack) in &self.lines {
            let drift = (self.earlier[line] / weights[line]).ln();
            let price = if line < cover.exact() { drift } else { drift.max(0.0) };
            let members = &self.members[std::mem::replace(&mut start, end)..end];
            members.iter().for_each(|&square| self.prices[square as usize] += price);
            spare += lack * price;
        }
        start = 0;
        for &(_, end, lack) in self.lines.iter().take_while(|(line, ..)| *line < cover.rows) {
            let members = &self.members[std::mem::replace(&mut start, end)..end];
            spare -= lack * members.iter().map(|&square| self.prices[square as usize]).fold(f64::INFINITY, f64::min);
        }
        self.visits += 4 * self.members.len() as u64;
        spare < -MARGIN
    }
}
