//! Counting on the empty torus, by its symmetries.
//!
//! A solution stays one when it is shifted, when both coordinates are multiplied by a number coprime to n, when it is
//! turned or mirrored, and when (r, c) becomes (r + c, r - c), which swaps rows and columns with diagonals. For n = 23
//! those are 93,104 maps. They sort the triples of peaceful queens into orbits (`triples`), which are put in order.
//!
//! Count each solution under the first orbit of which it holds a triple. If it holds m of them, it is met m times among
//! the solutions through each triple of that orbit, so let it count 1/m. All triples of an orbit then give the same sum,
//! and only one is searched (`search`). A solution has so many triples that few miss even the first orbits, and the
//! search for the later ones ends near its root.
//!
//! The shifts, turns and mirrors that make a class are a normal subgroup. So the images of a solution have classes
//! of one size, and classes are counted by giving each solution the weight 1/size.

mod search;
mod triples;

use std::collections::BTreeMap;

use itertools::Itertools;
use linefree_model::queens::QueensProblem;
use linefree_model::{Count, Problem};
use linefree_run::notebook::{Notes, Parts, fingerprint};
use linefree_run::{Budget, Progress, Result, Spending};

use search::{Node, Search};
use triples::Triples;

/// A row is a word of 32 bits. The next side with a solution, 35, is far out of reach.
const MAX_SIDE: usize = 31;

/// Whether [`count_torus`] takes this problem.
pub fn is_counted_by_triples(problem: &QueensProblem) -> bool {
    problem.torus && (5..=MAX_SIDE).contains(&problem.n) && problem.is_empty_board() && !problem.is_impossible_torus()
}

/// Counts the solutions, or with `unique` their classes, of a problem that [is counted by triples](is_counted_by_triples).
pub fn count_torus(problem: &QueensProblem, unique: bool, budget: &Budget) -> Result<Count> {
    let (n, things) = (problem.n, if unique { "classes" } else { "solutions" });
    let (notes, _) = Notes::open("count", &(n, "torus", things), None, budget)?;
    let mut total = 0;
    let whole = notes.result(|| {
        let triples = Triples::new(n);
        for (rank, orbit) in triples.orbits.iter().enumerate() {
            let (met, is_complete) = search_orbit(&triples, rank, unique, &notes, budget)?;
            total += met.into_iter().map(|(held, solutions)| orbit.size * solutions / held as u128).sum::<u128>();
            if !is_complete {
                return Ok(None);
            }
        }
        Ok(Some(total))
    })?;
    let (total, is_complete) = (whole.unwrap_or(total), whole.is_some());
    let (total, counted) = (if unique { total / (8 * n * n) as u128 } else { total }, Problem::Queens(problem.clone()));
    let mut count = if is_complete { Count::complete(counted, total) } else { Count::partial(counted, total) };
    count.unique = unique;
    Ok(count)
}

/// For each m, the solutions that were met, times the symmetries that each has if classes are counted. Also whether that is all.
fn search_orbit(
    triples: &Triples,
    rank: usize,
    unique: bool,
    notes: &Notes,
    budget: &Budget,
) -> Result<(BTreeMap<usize, u128>, bool)> {
    let search = Search::new(triples, rank, budget);
    let tasks = search.tasks();
    let count = |task: usize| {
        let mut met = BTreeMap::new();
        search.run(&tasks[task], &mut |node: &Node| {
            if let Some(held) = triples.held_if_first(node.queens(), rank) {
                *met.entry(held).or_default() += if unique { symmetries(node.queens(), triples.n) } else { 1 };
            }
        });
        (!budget.exhausted()).then_some(met)
    };
    let report = |done: usize| budget.report(progress(rank, done as f64 / tasks.len() as f64));
    let cut = fingerprint(&tasks.iter().map(Node::queens).collect_vec());
    let parts = Parts::add_up((notes, &format!("orbit:{rank}")), (cut, tasks.len()), budget, || count, report)?;
    let is_complete = parts.done() == tasks.len();
    Ok((parts.sums, is_complete))
}

/// Each orbit takes roughly this share of the work that is left.
fn progress(rank: usize, share: f64) -> Progress {
    const SHARE: f64 = 0.3;
    const TOTAL: u64 = 1_000_000;
    let left = (1.0 - SHARE).powi(rank as i32) * (1.0 - SHARE * share);
    Progress::Work { done: ((1.0 - left) * TOTAL as f64) as u64, total: TOTAL }
}

/// How many of the shifts, turns and mirrors map a solution onto itself.
fn symmetries(queens: &[[u8; 2]], n: usize) -> u128 {
    let mut columns = [0; MAX_SIDE];
    queens.iter().for_each(|&[row, column]| columns[usize::from(row)] = usize::from(column));
    let keeps = |&(turn, anchor): &(u8, usize)| {
        // The first queen is on (0, 0), and is taken to the queen of the row `anchor`.
        queens.iter().all(|&[row, column]| {
            let mirror = |at: u8, bit: u8| if turn & bit == 0 { usize::from(at) } else { n - usize::from(at) };
            let (row, column) =
                if turn & 4 == 0 { (mirror(row, 1), mirror(column, 2)) } else { (mirror(column, 1), mirror(row, 2)) };
            columns[(row + anchor) % n] == (column + columns[anchor]) % n
        })
    };
    (0..8).cartesian_product(0..n).filter(keeps).count() as u128
}
