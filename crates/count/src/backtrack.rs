//! The plain count: backtracking row by row on three bit masks. It shares no code with the join.
//!
//! The queens on the four edges are placed first, and only one of each eight such frames that are
//! images of each other is searched. Partial boards advance in batches, so that the processor has no
//! branch to guess.

use linefree_run::notebook::{Notes, Parts, fingerprint};
use linefree_run::{Budget, Progress, Result, Spending};

use crate::total::{Reach, Total};

const BATCH: usize = 256;

/// The squares of the queens on the edges, sorted. A corner queen stands on two edges.
type Frame = Vec<(usize, usize)>;

#[derive(Clone, Copy, Default)]
struct Partial {
    columns: u32,
    rising: u32,
    falling: u32,
    untried: u32,
}

pub fn count(n: usize, budget: &Budget) -> Result<Total> {
    let frames = frames(n);
    let (notes, _) = Notes::open("count", &(n, "backtracking"), None, budget)?;
    let counter = || {
        let (frames, mut levels) = (&frames, vec![[Partial::default(); 2 * BATCH]; n]);
        move |part: usize| {
            let (frame, images) = &frames[part];
            let allowed = allowed_columns(n, frame);
            levels[0][0] = Partial { untried: allowed[0], ..Partial::default() };
            Some([(0, descend(&mut levels, 1, &allowed[1..], budget)? * images)].into())
        }
    };
    let report = |done: usize| budget.report(Progress::Work { done: done as u64, total: frames.len() as u64 });
    let parts = Parts::add_up((&notes, "frames"), (fingerprint(&frames), frames.len()), budget, counter, report);
    notes.close(false);
    let parts = parts?;
    let reach = if parts.done() == frames.len() { Reach::Board } else { Reach::Stopped };
    Ok(Total { boards: parts.sums.values().sum(), reach })
}

fn attack(a: (usize, usize), b: (usize, usize)) -> bool {
    a != b && (a.0 == b.0 || a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1))
}

/// The least frame of each symmetry class, with the size of the class.
fn frames(n: usize) -> Vec<(Frame, u128)> {
    let last = n - 1;
    let image = |frame: &Frame, symmetry: usize| {
        let mirror = |at: usize, flag: usize| if symmetry & flag == 0 { at } else { last - at };
        let turned = frame.iter().map(|&(row, column)| if symmetry & 4 == 0 { (row, column) } else { (column, row) });
        let mut image: Frame = turned.map(|(row, column)| (mirror(row, 1), mirror(column, 2))).collect();
        image.sort_unstable();
        image.dedup();
        image
    };
    let least = |code: usize| {
        let [top, bottom, left, right] = [0, 1, 2, 3].map(|digit| code / n.pow(digit) % n);
        let frame = image(&vec![(0, top), (last, bottom), (left, 0), (right, last)], 0);
        let peaceful = frame.iter().all(|&a| frame.iter().all(|&b| !attack(a, b)));
        (peaceful && (1..8).all(|symmetry| frame <= image(&frame, symmetry))).then(|| {
            let unchanged = (0..8).filter(|&symmetry| frame == image(&frame, symmetry)).count();
            (frame, 8 / unchanged as u128)
        })
    };
    (0..n.pow(4)).filter_map(least).collect()
}

fn allowed_columns(n: usize, frame: &Frame) -> Vec<u32> {
    let safe = |square: (usize, usize)| frame.iter().all(|&queen| !attack(queen, square));
    (0..n).map(|row| (0..n).filter(|&column| safe((row, column))).map(|column| 1 << column).sum()).collect()
}

/// Counts the completions of the first `waiting` boards of `levels[0]`. `below` has the allowed columns of later rows.
fn descend(levels: &mut [[Partial; 2 * BATCH]], mut waiting: usize, below: &[u32], budget: &Budget) -> Option<u128> {
    let (boards, deeper) = levels.split_first_mut()?;
    let Some((&allowed, further)) = below.split_first() else { return Some(waiting as u128) };
    let (mut found, mut children) = (0, 0);
    while waiting > 0 {
        let start = waiting.saturating_sub(BATCH);
        let mut kept = start;
        let next_row = &mut deeper[0];
        for index in start..waiting {
            let board = boards[index % (2 * BATCH)];
            let queen = board.untried & board.untried.wrapping_neg();
            let (columns, rising, falling) =
                (board.columns | queen, (board.rising | queen) >> 1, (board.falling | queen) << 1);
            let untried = allowed & !(columns | rising | falling);
            next_row[children % (2 * BATCH)] = Partial { columns, rising, falling, untried };
            children += usize::from(untried != 0);
            boards[kept % (2 * BATCH)] = Partial { untried: board.untried ^ queen, ..board };
            kept += usize::from(board.untried != queen);
        }
        waiting = kept;
        if children >= BATCH || waiting == 0 {
            if further.len() >= 7 && budget.exhausted() {
                return None;
            }
            found += descend(deeper, std::mem::take(&mut children), further, budget)?;
        }
    }
    Some(found)
}
