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

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use linefree_model::queens::QueensProblem;
use linefree_model::{Count, Problem};
use linefree_run::{Budget, Progress, Result, Spending, Threads};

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
    let (n, triples) = (problem.n, Triples::new(problem.n));
    let (mut total, mut is_complete) = (0_u128, true);
    for (rank, orbit) in triples.orbits.iter().enumerate() {
        let search = Search::new(&triples, rank, budget);
        let (tasks, next) = (search.tasks(), AtomicUsize::new(0));
        let work = |_| {
            // For each m, the solutions that were met, times the symmetries that each has if classes are counted.
            let mut met: HashMap<usize, u128> = HashMap::new();
            let mut meet = |node: &Node| {
                if let Some(held) = triples.held_if_first(node.queens(), rank) {
                    *met.entry(held).or_default() += if unique { symmetries(node.queens(), n) } else { 1 };
                }
            };
            loop {
                let number = next.fetch_add(1, Ordering::Relaxed);
                let Some(task) = tasks.get(number).filter(|_| !budget.exhausted()) else { return met };
                budget.report(progress(rank, number as f64 / tasks.len() as f64));
                search.run(task, &mut meet);
            }
        };
        let met = budget.watching_threads(|budget| Ok(budget.on_each_thread(work)))?;
        let met = met.into_iter().flatten().into_grouping_map().sum();
        total += met.into_iter().map(|(held, solutions)| orbit.size * solutions / held as u128).sum::<u128>();
        if budget.exhausted() {
            is_complete = false;
            break;
        }
    }
    let (total, counted) = (if unique { total / (8 * n * n) as u128 } else { total }, Problem::Queens(problem.clone()));
    let mut count = if is_complete { Count::complete(counted, total) } else { Count::partial(counted, total) };
    count.unique = unique;
    Ok(count)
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
