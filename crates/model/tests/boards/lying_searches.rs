//! Searches that lie, skip a case or claim a false symmetry: none of them gets a false bound past the checker.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use itertools::Itertools;
use linefree_model::cover::{Assignment, Case, Outline, Tree};
use linefree_model::stones::{Mirror, Part, StonesProblem};
use linefree_model::{Cell, Direction, Searched, Violation, Window};

struct Board {
    problem: StonesProblem,
    parts: Vec<Part>,
    optimum: u64,
}

impl Board {
    fn new(shape: &str, k: usize, empty: &[[usize; 2]], fixed: &[[usize; 2]]) -> Self {
        let mut problem = StonesProblem::new(shape.parse().unwrap(), k).unwrap();
        [problem.empty, problem.fixed] =
            [empty, fixed].map(|cells| cells.iter().map(|cell| Cell(cell.into())).collect());
        let shape = &problem.shape;
        let windows = shape.cells().collect_vec().into_iter().cartesian_product(Direction::all(2));
        let windows = windows.map(|(start, direction)| Window { start, direction });
        let bits = |cells: &[Cell]| cells.iter().map(|cell| 1_u32 << shape.index(cell)).sum::<u32>();
        let (parts, masks): (Vec<_>, Vec<_>) = windows
            .filter_map(|window| Some((Part::Window(window.clone()), bits(&window.cells(shape, k, false)?))))
            .unzip();
        let (empty, fixed) = (bits(&problem.empty), bits(&problem.fixed));
        let is_valid = |removed: &u32| removed & fixed == 0 && masks.iter().all(|mask| mask & (removed | empty) != 0);
        let optimum = (0..1 << shape.volume().unwrap()).filter(is_valid).map(u32::count_ones).min().unwrap().into();
        Self { problem, parts, optimum }
    }

    fn claim(&self, bound: u64) -> Searched {
        Searched::new(&self.problem, bound, "a test")
    }

    /// With each mirror of the box that the checker accepts.
    fn tree(&self, bound: u64) -> Tree {
        let (claim, shape) = (self.claim(bound), &self.problem.shape);
        let mirrors = Mirror::all(shape).filter_map(|mirror| mirror.images(shape));
        let accepted = mirrors.filter(|images| claim.tree(&self.parts, vec![images.clone()]).is_ok()).collect();
        claim.tree(&self.parts, accepted).unwrap()
    }
}

fn boards() -> [Board; 4] {
    [
        Board::new("3x3", 2, &[], &[]),
        Board::new("4x4", 3, &[], &[]),
        Board::new("3x4", 3, &[[0, 0], [2, 3]], &[]),
        Board::new("4x4", 3, &[[1, 1]], &[[0, 0], [3, 3]]),
    ]
}

/// Splits at random, also on what is decided, and hands in any weights. Gives the cases that it could not close.
fn search(tree: &Tree, mut open: Vec<Case>, rows: u32, rng: &mut Rng) -> Vec<Case> {
    let (mut stuck, mut slacks) = (vec![], vec![]);
    while let Some(case) = open.pop() {
        let (denominator, most) = *rng.choice(&[(1, 1), (4, 4), (0, 3), (1, u32::MAX), (u32::MAX, u32::MAX)]).unwrap();
        let weights = (0..rng.usize(..12)).map(|_| (rng.u32(..rows), rng.u32(..=most))).collect_vec();
        let case =
            tree.weigh(case, denominator, &weights, &mut slacks).and_then(|case| tree.weigh(case, 1, &[], &mut slacks));
        let Some(case) = case.and_then(|case| (0..rows).try_fold(case, |case, row| tree.force(case, row))) else {
            continue;
        };
        let cells = case.assignments();
        match rng.choice(cells.iter().positions(|&cell| cell == Assignment::Open).collect_vec()) {
            Some(cell) => {
                let cell = if rng.u32(..8) == 0 { rng.usize(..cells.len()) } else { cell };
                open.extend(tree.split(case, cell as u32).into_iter().flatten());
            }
            None => stuck.extend(
                tree.weigh(case, 1, &[], &mut slacks)
                    .and_then(|case| (0..rows).try_fold(case, |case, row| tree.force(case, row))),
            ),
        }
    }
    stuck
}

#[test]
fn any_weights_and_splits_close_a_true_bound_and_never_a_false_one() {
    for board in boards() {
        for (seed, bound) in (0..60).cartesian_product([board.optimum, board.optimum + 1]) {
            let mut tree = board.tree(bound);
            let root = tree.restart();
            search(&tree, vec![root], board.parts.len() as u32, &mut Rng::with_seed(seed));
            assert_eq!(tree.outline() == Outline::Closed, bound == board.optimum, "seed {seed}: {:?}", board.problem);
        }
    }
}

#[test]
fn a_skipped_case_stays_open_until_someone_closes_it() {
    for (board, seed) in boards().iter().cartesian_product(0..20) {
        let (mut tree, mut rng, rows) = (board.tree(board.optimum), Rng::with_seed(seed), board.parts.len() as u32);
        let mut open = vec![tree.restart()];
        for cell in [1, 4, 6] {
            open = open.into_iter().flat_map(|case| tree.split(case, cell)).flatten().collect();
        }
        let skipped = open.swap_remove(rng.usize(..open.len())).path();
        search(&tree, open, rows, &mut rng);
        let mut known: Outline = tree.outline().to_string().parse().unwrap();
        assert_eq!(known.open_cases(&[]), std::slice::from_ref(&skipped));

        let rest = tree.restart_at(&[skipped]).unwrap();
        search(&tree, rest, rows, &mut rng);
        known.add(tree.outline().since(&known));
        assert_eq!(known, Outline::Closed);
    }
}

#[test]
fn outlines_that_split_differently_do_not_add_up_to_a_proof() {
    let outline = |text: &str| text.parse::<Outline>().unwrap();
    for (first, second, sum) in
        [("1,x,?", "1,?,x", "x"), ("1,x,?", "2,?,x", "1,x,?"), ("1,2,x,?,x", "1,3,?,x,?", "1,2,x,?,x")]
    {
        let mut known = outline(first);
        known.add(outline(second));
        assert_eq!(known.to_string(), sum);
    }
    for damaged in ["", "1,x", "x,x", "1,x,?,", "-1,x,?", &"1,x,".repeat(5000)] {
        assert!(damaged.parse::<Outline>().is_err());
    }
}

#[test]
fn a_false_symmetry_or_row_is_refused() {
    let [_, full, _, given] = boards();
    let refuses = |board: &Board, images: Vec<u32>| board.claim(1).tree(&board.parts, vec![images]).is_err();
    let (half_turn, shift) = ((0..16).rev().collect_vec(), (0..16).map(|cell| (cell + 4) % 16).collect());
    assert!(!refuses(&full, half_turn.clone()) && refuses(&given, half_turn.clone()));
    let swap = [1, 0].into_iter().chain(2..16).collect();
    for images in [shift, swap, vec![0; 16], (0..15).collect(), (1..17).collect()] {
        assert!(refuses(&full, images));
    }
    // A mirror of the board is none of only some of its rows.
    assert!(full.claim(1).tree(&full.parts[1..], vec![half_turn]).is_err());
    let off_board = Window { start: Cell(vec![3, 3]), direction: Direction::all(2).remove(0) };
    assert!(full.claim(1).tree(&[Part::Window(off_board)], vec![]).is_err());
}

#[test]
fn the_cases_of_an_easier_claim_close_nothing() {
    let [board, ..] = boards();
    let (mut easy, mut hard) = (board.tree(0), board.tree(board.optimum + 1));
    let root = hard.restart();
    easy.restart();
    assert!(catch_unwind(AssertUnwindSafe(|| easy.weigh(root, 1, &[], &mut vec![]))).is_err());
    assert_eq!(hard.outline(), Outline::Open);
}

#[test]
fn only_a_valid_board_below_the_bound_refutes_it() {
    let [board, ..] = boards();
    let cells = |cells: &[[usize; 2]]| cells.iter().map(|cell| Cell(cell.into())).collect_vec();
    let cross = [[0, 1], [1, 0], [1, 1], [1, 2], [2, 1]];
    assert!(matches!(board.claim(6).refutation(cells(&cross)), Ok(Violation::Better { bound: 6, .. })));
    assert!(
        board.claim(5).refutation(cells(&cross)).is_err() && board.claim(5).refutation(cells(&cross[1..])).is_err()
    );
}
