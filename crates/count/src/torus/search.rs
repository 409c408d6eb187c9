//! The solutions through one triple that hold none of an earlier orbit.
//!
//! On a torus every row, column and diagonal needs a queen. One pass over the open rows finds the lines that have no free
//! square or only one. Failing those, the search branches on the row with the fewest.

use itertools::Itertools;
use linefree_run::Budget;
use linefree_run::bits::ones;

use super::MAX_SIDE;
use super::triples::{Point, Triples};

/// The work is cut into at least this many tasks, for the threads and the progress bar.
const TASKS: usize = 2000;
/// The same past a side of 25, so that a crash costs a thread less than a minute.
const MANY_TASKS: usize = 50_000;
/// With more open rows than this, a node looks at the clock.
const FEW_ROWS: usize = 17;

type Rows = [u32; MAX_SIDE + 1];

#[derive(Clone, Copy)]
pub struct Node {
    /// The free columns of each row.
    free: Rows,
    /// A bit for each row with no queen.
    open: u32,
    queens: [Point; MAX_SIDE + 1],
    placed: usize,
}

impl Node {
    pub fn queens(&self) -> &[Point] {
        &self.queens[..self.placed]
    }
}

pub struct Search<'a> {
    triples: &'a Triples,
    rank: usize,
    budget: &'a Budget,
    n: usize,
    all: u32,
    /// For each square, the squares that a queen there leaves alone.
    spared: Vec<Rows>,
    /// For each step from a queen on (0, 0) to a second, the squares that would make a triple of an earlier orbit. The rows
    /// come twice over, so that a shift down is a slice.
    banned: Vec<[u32; 2 * (MAX_SIDE + 1)]>,
}

impl<'a> Search<'a> {
    pub fn new(triples: &'a Triples, rank: usize, budget: &'a Budget) -> Self {
        let n = triples.n;
        let squares = || (0..n as u8).cartesian_product(0..n as u8).map(<[u8; 2]>::from);
        let row_of = |row: usize, test: &dyn Fn(Point) -> bool| {
            (0..n).filter(|&column| test([row as u8, column as u8])).map(|column| 1 << column).sum()
        };
        let spares = |queen: Point, square: Point| {
            let [down, right] = triples.step(queen, square);
            down != 0 && right != 0 && down != right && usize::from(down + right) != n
        };
        let spared = |queen| std::array::from_fn(|row| if row < n { row_of(row, &|at| spares(queen, at)) } else { 0 });
        let banned = |step| {
            let rows =
                (0..n).map(|row| row_of(row, &|at| usize::from(triples.rank([0, 0], step, at)) < rank)).collect_vec();
            std::array::from_fn(|row| rows[row % n])
        };
        let (spared, banned) = (squares().map(spared).collect(), squares().map(banned).collect());
        Self { triples, rank, budget, n, all: (1 << n) - 1, spared, banned }
    }

    #[inline(always)]
    fn place(&self, node: &Node, queen: Point) -> Node {
        let (mut next, spared) = (*node, &self.spared[self.triples.index(queen)]);
        next.free.iter_mut().zip(spared).for_each(|(free, spared)| *free &= spared);
        if self.rank > 0 {
            let mut lost = [0; MAX_SIDE + 1];
            for &other in node.queens() {
                let banned = &self.banned[self.triples.index(self.triples.step(queen, other))];
                lost.iter_mut()
                    .zip(&banned[self.n - usize::from(queen[0])..][..MAX_SIDE + 1])
                    .for_each(|(lost, banned)| *lost |= banned);
            }
            let (left, right) = (u32::from(queen[1]), self.n as u32 - u32::from(queen[1]));
            next.free.iter_mut().zip(lost).for_each(|(free, lost)| *free &= !(lost << left | lost >> right));
        }
        (next.open, next.queens[node.placed], next.placed) = (node.open ^ 1 << queen[0], queen, node.placed + 1);
        next
    }

    /// A row, and the columns to try in it. There are none if some line can get no queen.
    #[inline(always)]
    fn choices(&self, node: &Node) -> (usize, u32) {
        let n = self.n;
        // The columns and the two kinds of diagonal of a row's squares.
        let lines = |row: usize| {
            let doubled = u64::from(node.free[row]) << n | u64::from(node.free[row]);
            [node.free[row], (doubled >> row) as u32 & self.all, (doubled >> (n - row)) as u32 & self.all]
        };
        let (mut once, mut twice, mut fewest) = ([0; 3], [0; 3], u32::MAX);
        for row in ones(node.open.into()) {
            fewest = fewest.min(node.free[row].count_ones() << 8 | row as u32);
            for (kind, lines) in lines(row).into_iter().enumerate() {
                twice[kind] |= once[kind] & lines;
                once[kind] |= lines;
            }
        }
        let row = fewest as usize & 0xff;
        if once.iter().any(|lines| lines.count_ones() < node.open.count_ones()) {
            return (row, 0);
        } else if fewest >> 8 > 1
            && let Some(kind) = (0..3).find(|&kind| once[kind] != twice[kind])
        {
            let line = (once[kind] ^ twice[kind]).trailing_zeros() as usize;
            let row = ones(node.open.into()).find(|&row| lines(row)[kind] >> line & 1 == 1).unwrap_or(row);
            return (row, 1 << ([line, line + row, line + n - row][kind] % n));
        }
        (row, node.free[row])
    }

    /// Subtrees that together make the whole search.
    pub fn tasks(&self) -> Vec<Node> {
        let empty = Node { free: [self.all; _], open: self.all, queens: [[0; 2]; _], placed: 0 };
        let mut tasks =
            vec![self.triples.orbits[self.rank].first.iter().fold(empty, |node, &queen| self.place(&node, queen))];
        let wanted = if self.n > 25 { MANY_TASKS } else { TASKS };
        while tasks.len() < wanted && tasks.first().is_some_and(|task| task.open != 0) {
            let children = |node: &Node| {
                let (row, columns) = self.choices(node);
                ones(columns.into()).map(|column| self.place(node, [row as u8, column as u8])).collect_vec()
            };
            tasks = tasks.iter().flat_map(children).collect();
        }
        tasks
    }

    /// Shows `meet` each solution below a node, unless the budget ends.
    pub fn run(&self, node: &Node, meet: &mut dyn FnMut(&Node)) {
        descend(self, node, meet);
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn descend(search: &Search, root: &Node, meet: &mut dyn FnMut(&Node)) {
    if root.open == 0 {
        return meet(root);
    }
    let mut path = [(*root, search.choices(root)); MAX_SIDE];
    let mut depth = 0;
    loop {
        let (node, (row, columns)) = &mut path[depth];
        if *columns == 0 {
            if depth == 0 || node.open.count_ones() as usize > FEW_ROWS && search.budget.exhausted() {
                return;
            }
            depth -= 1;
            continue;
        }
        let next = search.place(node, [*row as u8, columns.trailing_zeros() as u8]);
        *columns &= *columns - 1;
        if next.open == 0 {
            meet(&next);
        } else if let choices @ (_, 1..) = search.choices(&next) {
            depth += 1;
            path[depth] = (next, choices);
        }
    }
}
