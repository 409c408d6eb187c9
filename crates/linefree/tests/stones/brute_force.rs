//! Every command and the checker against a look at all boards, on small random problems.

use std::collections::BTreeSet;

use fastrand::Rng;
use linefree::stones::{
    self, Certificate, Crystal, Lattice, ListOptions, Method, Pattern, Proof, SolveOptions, Status, StonesAnswer,
    StonesProblem,
};
use linefree::{Cell, Direction, Shape, Violation, Window};

use crate::{ample, problem};

fn random_shape(rng: &mut Rng, most_cells: usize) -> Shape {
    loop {
        let axes = rng.usize(1..=4);
        let shape =
            Shape::new((0..axes).map(|_| rng.usize(1..=most_cells.min(24) / axes)).collect::<Vec<_>>()).unwrap();
        if shape.volume().unwrap() <= most_cells {
            return shape;
        }
    }
}

fn random_problem(rng: &mut Rng) -> StonesProblem {
    let mut problem = StonesProblem::new(random_shape(rng, 16), rng.usize(2..=4)).unwrap();
    problem.torus = rng.u8(..4) == 0;
    let odds = if rng.bool() { 7 } else { 200 };
    for cell in problem.shape.clone().cells() {
        match rng.u8(..odds) {
            0 => problem.empty.push(cell),
            1 | 2 => problem.fixed.push(cell),
            _ => {}
        }
    }
    problem
}

fn windows(problem: &StonesProblem) -> Vec<Vec<Cell>> {
    let directions = Direction::all(problem.shape.dimensions());
    let all = problem.shape.cells().flat_map(|start| {
        directions.iter().map(move |direction| Window { start: start.clone(), direction: direction.clone() })
    });
    all.filter_map(|window| window.cells(&problem.shape, problem.row_length().unwrap(), problem.torus)).collect()
}

fn mask(shape: &Shape, cells: &[Cell]) -> u32 {
    cells.iter().fold(0, |mask, cell| mask | 1 << shape.index(cell))
}

/// The removed cells of every board with no row.
fn all_boards(problem: &StonesProblem) -> Vec<u32> {
    let shape = &problem.shape;
    let (empty, fixed) = (mask(shape, &problem.empty), mask(shape, &problem.fixed));
    let rows: Vec<u32> = windows(problem).iter().map(|cells| mask(shape, cells)).collect();
    let valid = |removed: &u32| removed & (empty | fixed) == 0 && rows.iter().all(|row| row & (removed | empty) != 0);
    (0..1 << shape.volume().unwrap()).filter(valid).collect()
}

#[test]
fn solve_count_list_and_info_agree_with_brute_force() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..400 {
        let problem = random_problem(&mut rng);
        let boards = all_boards(&problem);
        assert_eq!(stones::count(&problem, &ample()).unwrap().value(), Some(&boards.len().into()), "{problem:?}");
        assert_eq!(stones::info(&problem).unwrap().windows, windows(&problem).len().into());

        let fewest = boards.iter().map(|board| board.count_ones()).min();
        let options = SolveOptions::default().with_method(if rng.bool() { Method::Auto } else { Method::Model });
        let answer = stones::solve(&problem, &options, &ample()).unwrap();
        assert_eq!(answer.removed, fewest.map(u64::from), "{problem:?}");
        assert_eq!(answer.status, if fewest.is_some() { Status::Optimal } else { Status::Unsolvable });
        assert!(answer.check().unwrap().verified(), "{problem:?}");

        let list = |unique: bool| {
            let options = ListOptions::default().with_unique(unique);
            stones::optima(&problem, &options, &ample()).unwrap().map(Result::unwrap)
        };
        let mut listed: Vec<u32> = list(false).map(|line| mask(&problem.shape, &line.answer.cells.unwrap())).collect();
        listed.sort_unstable();
        assert_eq!(listed, boards.into_iter().filter(|board| Some(board.count_ones()) == fewest).collect::<Vec<_>>());
        assert_eq!(list(true).map(|line| line.class_size.unwrap()).sum::<u64>(), listed.len() as u64, "{problem:?}");
    }
}

#[test]
fn the_checker_finds_a_row_exactly_when_there_is_one() {
    let (mut rng, mut outcomes) = (Rng::with_seed(2), BTreeSet::new());
    for _ in 0..1500 {
        let mut grid = StonesProblem::new(random_shape(&mut rng, 80), rng.usize(2..=5)).unwrap();
        grid.torus = rng.u8(..4) == 0;
        // Empty every window but about one, so that a direction or a line that the checker skips would show.
        let (all, mut empty) = (windows(&grid), BTreeSet::new());
        let spared = rng.choice(&all).filter(|_| rng.bool()).cloned().unwrap_or_default();
        for window in &all {
            empty.extend(rng.choice(window.iter().filter(|cell| !spared.contains(cell)).collect::<Vec<_>>()).cloned());
        }
        let is_row = |cells: &Vec<Cell>| cells.iter().all(|cell| !empty.contains(cell));
        grid.empty = empty.iter().cloned().collect();
        match grid.check_grid() {
            Ok(_) => assert!(!all.iter().any(is_row), "{grid:?}"),
            Err(Violation::Row { window, k }) => assert!(is_row(&window.cells(&grid.shape, k, grid.torus).unwrap())),
            Err(other) => panic!("{other}"),
        }
        outcomes.insert(grid.check_grid().is_ok());
    }
    assert_eq!(outcomes.len(), 2);
}

#[test]
fn a_pattern_is_counted_and_checked_as_its_cells_would_be() {
    let (mut rng, mut outcomes) = (Rng::with_seed(3), BTreeSet::new());
    let nothing = Certificate { bound: 0, lemmas: vec![], proof: Proof::DisjointWindows(vec![]), checkable: None };
    let cell = |at: [usize; 2]| Cell(at.into());
    // (x + 2y) mod 5 breaks every row of five, whichever further cells go.
    let lattice = Lattice::new(vec![vec![2, 4], vec![0, 10]]).unwrap();
    for _ in 0..500 {
        let board = problem(&format!("{}x{}", rng.usize(1..25), rng.usize(1..25)), 5);
        let cells =
            lattice.period().cells().filter(|cell| (2 * cell[0] + 4 * cell[1]) % 5 == 0 || rng.u8(..4) == 0).collect();
        let changed = rng.choose_multiple(board.shape.cells(), 3);
        let pattern = Pattern {
            crystal: Crystal { lattice: lattice.clone(), cells },
            offset: cell([rng.usize(..2), rng.usize(..10)]),
            changed,
        };
        let in_crystal = |at: &Cell| {
            let (row, column) = (at[0] + pattern.offset[0], at[1] + pattern.offset[1]);
            pattern.crystal.cells.contains(&cell([row % 2, (column + 6 * (row / 2)) % 10]))
        };
        let removed: Vec<Cell> =
            board.shape.cells().filter(|at| in_crystal(at) != pattern.changed.contains(at)).collect();
        let claim = |count: usize| {
            StonesAnswer::patterned(board.clone(), pattern.clone(), count as u64, nothing.clone()).check().is_ok()
        };
        let valid = StonesAnswer::new(board.clone(), removed.clone(), nothing.clone()).check().is_ok();
        assert_eq!((claim(removed.len()), claim(removed.len() + 1)), (valid, false), "{board:?} {pattern:?}");
        outcomes.insert(valid);
    }
    assert_eq!(outcomes.len(), 2);
}
