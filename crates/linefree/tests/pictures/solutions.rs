use std::time::Duration;

use linefree::queens::{CountOptions, Placement, QueensProblem, count, solutions};
use linefree::{BigUint, Budget};

use crate::known;

fn peaceful(board: &Placement) -> bool {
    board.squares().all(|a| {
        let mut above = board.squares().take(a.row as usize);
        above.all(|b| a.column != b.column && a.row - b.row != a.column.abs_diff(b.column))
    })
}

#[test]
fn the_count_of_the_torus_by_triples_matches_the_known_sequences() {
    let term = |id: &str, at: usize| BigUint::from(known(id)[at].1);
    for (n, threads) in [(5, 1), (7, 2), (11, 1), (13, 3), (17, 1), (19, 2)] {
        let mut problem = QueensProblem::new(n).unwrap();
        problem.torus = true;
        for (unique, expected) in [(false, term("A051906", n - 1)), (true, term("A053994", n / 2))] {
            let options = CountOptions::default().with_unique(unique);
            let by_triples = count(&problem, &options, &Budget::default().with_threads(threads)).unwrap();
            assert_eq!(by_triples.value(), Some(&expected), "{n}");
        }
    }
}

#[test]
fn lists_every_solution_once_and_in_order() {
    for (n, count) in known("A000170").into_iter().filter(|(n, _)| (1..=11).contains(n)) {
        let boards: Vec<_> = solutions(n).unwrap().collect();
        assert_eq!(boards.len() as u64, count, "n = {n}");
        assert!(boards.is_sorted_by(|a, b| a < b));
        assert!(boards.iter().all(|board| board.columns().len() == n && peaceful(board)));
    }
}

#[test]
fn lists_one_board_a_class() {
    for (n, count) in known("A002562").into_iter().filter(|(n, _)| (1..=12).contains(n)) {
        assert_eq!(solutions(n).unwrap().unique().count() as u64, count, "n = {n}");
    }
}

#[test]
fn resumes_after_every_solution() {
    let boards: Vec<_> = solutions(8).unwrap().collect();
    let classes: Vec<_> = solutions(8).unwrap().unique().collect();
    for (at, board) in boards.iter().enumerate() {
        let rest = solutions(8).unwrap().after(board).unwrap();
        assert!(rest.clone().eq(boards[at + 1..].iter().cloned()));
        assert!(rest.unique().eq(classes.iter().filter(|least| *least > board).cloned()));
    }
}

#[test]
fn resumes_on_the_widest_board() {
    let staircase = Placement::new((0..64).map(|row| (2 * row + 1) % 65).collect());
    let next = solutions(64).unwrap().after(&staircase).unwrap().next().unwrap();
    assert!(next > staircase && peaceful(&next));
}

#[test]
fn refuses_what_is_no_solution() {
    let cause = |columns: &[u32]| solutions(4).unwrap().after(&Placement::new(columns.into())).unwrap_err().to_string();
    assert!(cause(&[1, 3, 0]).contains("3 queens, not 4"));
    assert!(cause(&[1, 2, 0, 3]).contains("row 2 is attacked"));
    assert!(cause(&[1, 3, 0, 99]).contains("row 4 is off the board"));
    assert!(solutions(0).is_err() && solutions(65).is_err());
}

#[test]
fn a_stopped_list_says_so_and_loses_nothing() {
    let mut boards = solutions(12).unwrap().with_budget(Budget::default().with_time_limit(Duration::ZERO));
    let before = boards.by_ref().count();
    assert!(boards.stopped() && before < 14200);
    let mut boards = boards.with_budget(Budget::default());
    assert_eq!(before + boards.by_ref().count(), 14200);
    assert!(!boards.stopped());
}

#[test]
fn reaches_the_first_of_28_on_another_thread() {
    let mut boards = solutions(28).unwrap();
    let first = std::thread::spawn(move || boards.next()).join().unwrap().unwrap();
    assert!(peaceful(&first) && first.columns().starts_with(&[0, 2, 4, 1, 3]));
}
