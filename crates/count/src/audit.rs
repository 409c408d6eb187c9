//! A second count of one unit, as plain as it can be. It shares no code with the join or the search.
//!
//! From the plan it takes only what the unit is: its sets, and the order among them. It works out the weights from
//! the sets themselves, and skips no term for its moments. Each colour is counted by backtracking, first on the given
//! columns of one parity and then on any of the other, and tallied by the columns so taken. No factor is used twice.

use std::sync::atomic::{AtomicUsize, Ordering};

use linefree_run::{Budget, Threads};

use crate::split::terms::{Choice, Terms};

struct Colour<'a> {
    n: usize,
    /// Each row with a queen, and the columns that are open to it.
    rows: Vec<(usize, u64)>,
    /// That of the columns that are not given.
    parity: usize,
    /// The placements on each set of those columns.
    counts: Vec<u64>,
    budget: &'a Budget,
}

/// The columns of one parity in a set, with the gaps between them closed.
fn index(columns: u64, parity: usize) -> usize {
    let mut packed = columns >> parity & 0x5555_5555;
    for (shift, mask) in [(1, 0x3333_3333), (2, 0x0F0F_0F0F), (4, 0x00FF_00FF), (8, 0xFFFF)] {
        packed = (packed | packed >> shift) & mask;
    }
    packed as usize
}

impl Colour<'_> {
    /// Counts the placements that take `given` columns in the rows `first`, and any of this parity in the rows `second`.
    fn count(&mut self, first: u32, given: u32, second: u32, parity: usize) -> Option<()> {
        let (n, others) = (self.n, 0x5555_5555 << parity & ((1 << self.n) - 1));
        let rows = |rows: u32, open: u64| (0..n).filter(move |row| rows >> row & 1 == 1).map(move |row| (row, open));
        (self.rows, self.parity) = (rows(first, given.into()).chain(rows(second, others)).collect(), parity);
        self.counts.clear();
        self.counts.resize(index(others, parity) + 1, 0);
        self.place(0, 0, 0, 0)
    }

    fn place(&mut self, placed: usize, columns: u64, sums: u64, differences: u64) -> Option<()> {
        let Some(&(row, open)) = self.rows.get(placed) else {
            self.counts[index(columns, self.parity)] += 1;
            return Some(());
        };
        if placed == 4 && self.rows.len() > 12 && self.budget.exhausted() {
            return None;
        }
        let mirrored = self.n - 1 - row;
        let mut free = open & !(columns | sums >> row | differences >> mirrored);
        while free != 0 {
            let queen = free & free.wrapping_neg();
            free ^= queen;
            self.place(placed + 1, columns | queen, sums | queen << row, differences | queen << mirrored)?;
        }
        Some(())
    }
}

/// The images of a term that bring another set to the front, if it is their turn to stand for all: the order of the
/// group, shared among those whose first key is the least.
fn share(n: usize, [a, b, c, d]: [u32; 4]) -> u32 {
    let images: &[[u32; 2]] = if n % 2 == 1 { &[[a, b], [c, d]] } else { &[[a, b], [b, a], [c, d], [d, c]] };
    let least = images.iter().map(|&[first, _]| first).fold(a, u32::min);
    let claims = images.iter().filter(|&&[first, _]| first == least);
    match claims.clone().count() {
        _ if a != least => 0,
        // Four does not divide by three, so the claim whose second key is greatest takes all.
        3 => 4 * u32::from(claims.map(|&[_, second]| second).max() == Some(b)),
        claims => (images.len() / claims) as u32,
    }
}

/// The images of a term under the symmetries that leave each set in its place.
fn mirror_images(Terms { n, necklaces, .. }: &Terms, [a, b, c]: [&Choice; 3]) -> u32 {
    let mirrored = |lines: u32| lines.reverse_bits() >> (32 - n);
    if n % 2 == 1 {
        return [a, c].iter().map(|set| 1 + u32::from(mirrored(set.lines[0]) != set.lines[0])).product();
    }
    // Exchanging the colours gives other terms, unless it leaves both necklaces of the rows as they are.
    let is_turn_of = |lines: u32, other: u32| {
        let twice = u64::from(lines) << n | u64::from(lines);
        (0..*n).any(|turn| twice >> turn & ((1 << n) - 1) == u64::from(other))
    };
    let keeps = |view: &dyn Fn(u32) -> u32| [a, b].iter().all(|set| is_turn_of(view(set.lines[0]), set.lines[1]));
    if *necklaces && (keeps(&|lines| lines) || keeps(&mirrored)) { 1 } else { 2 }
}

/// The solutions of some terms, or `None` if the budget ends first.
pub fn recount(terms: &Terms, budget: &Budget) -> Option<u128> {
    let [even_rows, odd_rows, even_columns, odd_columns] = &terms.axes;
    let [even_rows, even_columns] = [even_rows, even_columns].map(|sets| {
        sets.iter().flat_map(|set| (0..=usize::from(set.swaps)).map(move |swap| (set, swap))).collect::<Vec<_>>()
    });
    let next = AtomicUsize::new(0);
    let work = |_| {
        let colour = |()| Colour { n: terms.n, rows: vec![], parity: 0, counts: vec![], budget };
        let ([mut white, mut black], mut total) = ([(); 2].map(colour), 0);
        loop {
            let task = next.fetch_add(1, Ordering::Relaxed);
            let Some(&(c, column_swap)) = even_columns.get(task / even_rows.len()) else { return Some(total) };
            let (a, row_swap) = even_rows[task % even_rows.len()];
            for b in odd_rows.iter().filter(|b| b.key.min(c.key) >= a.key) {
                let (a_lines, b_lines) = (a.lines.map(|set| set << row_swap), b.lines.map(|set| set >> row_swap));
                white.count(a_lines[0], c.lines[0] << column_swap, b_lines[0], 1 - column_swap)?;
                black.count(b_lines[1], c.lines[1] << column_swap, a_lines[1], 1 - column_swap)?;
                let images = mirror_images(terms, [a, b, c]);
                for d in odd_columns {
                    let weight = images * share(terms.n, [a, b, c, d].map(|set| set.key));
                    let [on_white, on_black] = d.lines.map(|lines| index(lines.into(), 1));
                    total +=
                        u128::from(weight) * u128::from(white.counts[on_white]) * u128::from(black.counts[on_black]);
                }
                if budget.exhausted() {
                    return None;
                }
            }
        }
    };
    budget.on_each_thread(work).into_iter().sum()
}
