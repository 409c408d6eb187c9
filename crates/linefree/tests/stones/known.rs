//! Published values, and the project's own results.

use std::path::Path;

use linefree::stones::{self, CellOptions, ListOptions, Method, SolveOptions, Status};
use linefree::{Cancel, Progress, Report};
use serde_json::Value;

use crate::{ample, problem, solve};

fn terms(id: &str) -> Vec<String> {
    let sequences: Vec<Value> = serde_json::from_str(include_str!("../known/sequences.json")).unwrap();
    serde_json::from_value(sequences.iter().find(|sequence| sequence["id"] == id).unwrap()["terms"].clone()).unwrap()
}

/// The rows and columns of a table that is flattened by antidiagonals.
fn table() -> impl Iterator<Item = String> {
    (2..).flat_map(|sum| (1..sum).map(move |rows| format!("{rows}x{}", sum - rows)))
}

/// A budget that ends once the board and the bound are both good enough.
fn until(good: impl Fn(u64, u64) -> bool + Send + Sync + 'static) -> linefree::Budget {
    let cancel = Cancel::default();
    ample().with_cancel(cancel.clone()).with_progress(move |progress| {
        if matches!(progress, Progress::Bounds { best, bound } if good(best, bound)) {
            cancel.cancel();
        }
    })
}

#[test]
fn every_known_board_is_reached_and_every_peer_bound_too() {
    for line in include_str!("../known/stones.csv").lines().skip(1) {
        let fields: Vec<&str> = line.split(',').collect();
        let number = |field: usize| fields[field].parse::<u64>().unwrap_or(0);
        let (board, best, proved) = (problem(fields[0], number(1) as usize), number(3), !fields[4].is_empty());
        assert_eq!(stones::info(&board).unwrap().windows, number(2).into());
        let wanted = if proved { best } else { number(6).max(number(8)) + 1 };
        let budget = until(move |board, bound| board <= best && bound >= wanted);
        let answer = stones::solve(&board, &SolveOptions::default(), &budget).unwrap();
        assert!(answer.removed <= Some(best) && answer.lower_bound >= Some(wanted), "{line}");
        assert!(!proved || answer.removed == Some(best), "{line}");
    }
}

#[test]
fn optima_and_their_classes_match_the_table() {
    let rows =
        include_str!("../known/README.md").split("## Optimal boards").nth(1).unwrap().split("## ").next().unwrap();
    let rows: Vec<Vec<&str>> = rows
        .lines()
        .filter(|line| line.starts_with('|'))
        .skip(2)
        .map(|line| line.split('|').map(str::trim).collect())
        .collect();
    assert_eq!(rows.len(), 11);
    for row in rows {
        for (unique, expected) in [(false, row[4]), (true, row[5])] {
            let options = ListOptions::default().with_unique(unique);
            let boards = stones::optima(&problem(row[1], row[2].parse().unwrap()), &options, &ample()).unwrap();
            let removed: Vec<String> = boards.map(|board| board.unwrap().answer.removed.unwrap().to_string()).collect();
            assert_eq!(removed, vec![row[3]; expected.parse().unwrap()], "{row:?}");
        }
    }
}

#[test]
fn the_papers_crops_fall_into_two_classes() {
    let options = ListOptions::default().with_method(Method::Crystal).with_unique(true);
    let crops: Vec<_> = stones::optima(&problem("13x17", 5), &options, &ample()).unwrap().map(Result::unwrap).collect();
    assert_eq!(
        crops.iter().map(|crop| (crop.answer.removed, crop.class_size)).collect::<Vec<_>>(),
        [(Some(44), Some(4)); 2]
    );
}

#[test]
fn counts_and_optima_for_three_in_a_row_match_the_oeis() {
    let count =
        |shape: &str| stones::count(&problem(shape, 3), &ample().with_threads(2)).unwrap().value().unwrap().to_string();
    table().zip(terms("A181224")).for_each(|(shape, term)| assert_eq!(count(&shape), term, "{shape}"));
    (1..).zip(terms("A181218")).for_each(|(n, term)| assert_eq!(count(&format!("{n}x{n}")), term, "{n}"));
    for (shape, term) in table().zip(terms("A181019")).take(78) {
        let (board, answer) = (problem(&shape, 3), solve(&problem(&shape, 3)));
        assert_eq!(answer.status, Status::Optimal);
        assert_eq!((board.shape.volume().unwrap() as u64 - answer.removed.unwrap()).to_string(), term, "{shape}");
    }
}

#[test]
fn counts_carry_past_any_word() {
    let mut tribonacci = [1_u8, 2, 4].map(linefree::BigUint::from);
    (2..1000).for_each(|_| tribonacci = [tribonacci[1].clone(), tribonacci[2].clone(), tribonacci.iter().sum()]);
    assert_eq!(stones::count(&problem("2x1000", 3), &ample()).unwrap().value(), Some(&tribonacci[2].pow(2)));
    assert_eq!(
        stones::count(&problem("16x16", 17), &ample()).unwrap().value(),
        Some(&(linefree::BigUint::from(1_u8) << 256))
    );
}

#[test]
fn every_rectangle_with_room_for_five_needs_a_fifth() {
    let sides = [5, 6, 7, 8, 9, 23, 1_000_000, 999_999_998];
    for (rows, columns) in sides.into_iter().flat_map(|rows| sides.map(|columns| (rows, columns))) {
        let answer = solve(&problem(&format!("{rows}x{columns}"), 5));
        assert_eq!((answer.status, answer.removed), (Status::Optimal, Some(rows * columns / 5)));
        assert!(answer.check().unwrap().verified());
        assert_eq!(answer.cells.is_some(), rows * columns / 5 <= 1_000_000);
    }
    assert_eq!(solve(&problem("4x9", 5)).removed, Some(4));
}

#[test]
fn the_known_crystal_densities_are_reached() {
    for (dimensions, k, removed, size) in
        [(2, 3, 1, 2), (2, 4, 1, 3), (2, 5, 1, 5), (2, 6, 1, 5), (2, 7, 1, 7), (3, 5, 37, 125), (4, 5, 225, 625)]
    {
        let reached = (0..12).any(|doublings| {
            let budget = ample().with_time_limit(std::time::Duration::from_millis(20 << doublings));
            let cell = stones::cell(&CellOptions::new(dimensions, k), &budget).unwrap();
            assert_eq!(cell.sparsest, cell.removed * k as u64 == cell.size);
            cell.removed * size <= removed * cell.size
        });
        assert!(reached, "{dimensions} dimensions, k = {k}");
    }
}

#[test]
fn the_stored_results_pass_the_checker() {
    let mut checked = 0;
    for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/results")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "json") {
            assert!(path.with_extension("cmd").is_file(), "{path:?} lacks its command");
            for line in std::fs::read_to_string(&path).unwrap().lines() {
                Report::from_json(line).unwrap().check().unwrap_or_else(|fault| panic!("{path:?}: {fault}"));
                checked += 1;
            }
        }
    }
    assert!(checked > 0);
}
