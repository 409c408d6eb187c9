//! The checker of queens, against the rules stated pair by pair.

use linefree_model::queens::{Placement, QueensProblem, Regions};
use linefree_model::{Report, Violation};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn attack(problem: &QueensProblem, a: (u32, u32), b: (u32, u32)) -> bool {
    let n = problem.n as u32;
    let gap = |a: u32, b: u32| if problem.torus { a.abs_diff(b).min(n - a.abs_diff(b)) } else { a.abs_diff(b) };
    let (rows, columns) = (gap(a.0, b.0), gap(a.1, b.1));
    let otherwise = match &problem.regions {
        Some(regions) => rows.max(columns) == 1 || regions.of(a.into(), problem.n) == regions.of(b.into(), problem.n),
        None => rows == columns,
    };
    rows == 0 || columns == 0 || otherwise
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_attack_is_named_exactly_when_there_is_one(
        n in 1..9_u32,
        torus: bool,
        regions: bool,
        squares in prop::collection::vec((0..840_u32, 0..840_u32), 0..5),
    ) {
        let mut problem = QueensProblem::new(n as usize).unwrap();
        let queens: Vec<_> = squares.iter().map(|(row, column)| (row % n, column % n)).collect();
        problem.torus = torus;
        problem.queens = queens.iter().map(|&queen| queen.into()).collect();
        problem.regions = regions.then(|| Regions {
            labels: (0..n).map(|label| label.to_string()).collect(),
            squares: (0..n * n).map(|at| (at / n * 2 + at) % n).collect(),
        });
        let any = queens.iter().any(|&a| queens.iter().any(|&b| a != b && attack(&problem, a, b)));
        match problem.check_given() {
            Err(Violation::Attack { first, second, .. }) => {
                prop_assert!(first < second && attack(&problem, first.into(), second.into()));
            }
            other => prop_assert!(other.is_ok() && !any),
        }
    }
}

#[test]
fn a_placement_must_fill_the_board_and_stay_on_it() {
    let problem = QueensProblem::new(4).unwrap();
    for columns in [vec![], vec![1, 3, 0], vec![1, 3, 0, 2, 4], vec![1, 3, 0, u32::MAX]] {
        assert!(problem.check(&Placement::new(columns)).is_err());
    }
}

#[test]
fn no_false_result_is_verified() {
    let outcome = |kind: &str, body: &str| {
        let report = Report::from_json(&format!(r#"{{"format":1,"kind":"queens-{kind}",{body}}}"#)).unwrap();
        report.check().map(|verdict| verdict.verified())
    };
    let solved =
        |problem: &str| outcome("solve", &format!(r#""problem":{problem},"status":"solved","columns":[1,3,0,2]"#));
    assert_eq!(solved(r#"{"n":4}"#), Ok(true));
    for problem in [
        r#"{"n":5}"#,
        r#"{"n":0}"#,
        r#"{"n":4,"torus":true}"#,
        r#"{"n":4,"queens":[[0,0]]}"#,
        r#"{"n":4,"queens":[[9,0]]}"#,
        r#"{"n":4,"blocked":[[3,2]]}"#,
        r#"{"n":4,"diagonals":[{"sum":1}]}"#,
        r#"{"n":4,"diagonals":[{"difference":5}]}"#,
        r#"{"n":4,"regions":{"labels":["a"],"squares":[7]}}"#,
    ] {
        assert!(solved(problem).is_err(), "{problem}");
    }
    let none = |rest: &str| outcome("solve", &format!(r#""status":"unsolvable","problem":{rest}"#));
    assert_eq!(none(r#"{"n":3}"#), Ok(true));
    assert_eq!(none(r#"{"n":9,"torus":true}"#), Ok(true));
    assert_eq!(none(r#"{"n":8,"queens":[[0,0],[1,1]]},"attack":[[0,0],[1,1]]"#), Ok(true));
    assert_eq!(none(r#"{"n":8,"queens":[[0,0]]}"#), Ok(false));
    for rest in [r#"{"n":4}"#, r#"{"n":8}"#, r#"{"n":7,"torus":true}"#, r#"{"n":3},"attack":[[0,0],[1,1]]"#] {
        assert!(none(rest).is_err(), "{rest}");
    }
    assert!(outcome("solve", r#""problem":{"n":4},"status":"solved""#).is_err());
    assert!(outcome("list", r#""problem":{"n":4},"columns":[1,3,0,2],"class_size":8"#).is_err());
}
