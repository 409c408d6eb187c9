//! Published values, huge boards, and limits.

use linefree::avoid::{BoardSymmetry, Directions, parse_rules};
use linefree::stones::{self, StonesProblem};
use linefree::stones::{Method, SolveOptions, Status};
use linefree::{Cancel, Progress};
use serde_json::Value;

use crate::{ample, problem, solve};

/// The terms from n = 1 to `last`.
fn terms(id: &str, last: usize) -> Vec<(usize, String)> {
    let sequences: Vec<Value> = serde_json::from_str(include_str!("../known/patterns.json")).unwrap();
    let sequence = sequences.iter().find(|sequence| sequence["id"] == id).unwrap();
    let term = |n: usize| sequence["terms"][n - sequence["offset"].as_u64().unwrap() as usize].as_str().unwrap().into();
    (1..=last).map(|n| (n, term(n))).collect()
}

fn kept(problem: &StonesProblem) -> String {
    let options = SolveOptions::default().with_max_cases(20);
    let answer = stones::solve(problem, &options, &ample().with_threads(2)).unwrap();
    assert_eq!(answer.status, Status::Optimal, "{problem}");
    (problem.shape.volume().unwrap() as u64 - answer.removed.unwrap()).to_string()
}

#[test]
fn optima_match_the_oeis() {
    let squares = [
        ("A227133", "square", 8),
        ("A240443", "any-square", 7),
        ("A271906", "right-isosceles", 9),
        ("A300131", "progression:3", 8),
        ("A272651", "line:3", 12),
    ];
    for (id, rule, last) in squares {
        terms(id, last)
            .into_iter()
            .for_each(|(n, term)| assert_eq!(kept(&problem(&format!("{n}x{n}"), rule)), term, "{id}({n})"));
    }
    for (n, term) in terms("A003002", 60) {
        assert_eq!(kept(&problem(&n.to_string(), "progression:3")), term, "A003002({n})");
    }
    for (n, term) in terms("A261212", 24) {
        let mut symmetric = problem(&format!("{n}x{n}"), "row:3");
        symmetric.symmetry = Some(BoardSymmetry::All);
        assert_eq!(kept(&symmetric), term, "A261212({n})");
    }
}

#[test]
fn counts_match_the_oeis() {
    for (n, term) in terms("A141243", 9) {
        let count = stones::count(&problem(&format!("{n}x{n}"), "shape:O../..O"), &ample()).unwrap();
        assert_eq!(count.value().unwrap().to_string(), term);
    }
}

#[test]
fn the_cap_sets_of_small_spaces_are_found() {
    for (shape, most) in [("3x3", "4"), ("3x3x3", "9")] {
        let mut space = problem(shape, "progression:3");
        space.torus = true;
        assert_eq!(kept(&space), most);
    }
}

#[test]
fn good_boards_are_reached() {
    for (shape, rule, most_removed) in [("20x20", "square", 400 - 211), ("15x15", "right-isosceles", 225 - 39)] {
        let cancel = Cancel::default();
        let budget = ample().with_cancel(cancel.clone()).with_progress(move |progress| {
            if matches!(progress, Progress::Bounds { best, .. } if best <= most_removed) {
                cancel.cancel();
            }
        });
        let answer = stones::solve(&problem(shape, rule), &SolveOptions::default(), &budget).unwrap();
        assert!(answer.removed.unwrap() <= most_removed, "{rule}");
    }
}

#[test]
fn huge_boards_get_a_crystal_and_a_bound_that_meets_it() {
    let three_ways =
        parse_rules(&["row:3"], Some(&Directions::Listed(vec![vec![1, 0], vec![0, 1], vec![1, 1]])), None).unwrap();
    let mut torus = problem("600000x600000", "shape:OO/OO");
    torus.torus = true;
    let cases = [
        (problem("600000x600000", "shape:OO/.O"), 2),
        (StonesProblem::avoiding(torus.shape.clone(), three_ways).unwrap(), 3),
        (torus, 4),
    ];
    for (problem, one_in) in cases {
        let answer = solve(&problem);
        assert_eq!((answer.status, answer.removed), (Status::Optimal, Some(360_000_000_000 / one_in)), "{problem}");
        assert!(answer.pattern.is_some() && answer.check().unwrap().verified());
    }
}

#[test]
fn too_many_copies_are_refused_by_a_limit() {
    let rules = ["square", "any-square", "rectangle", "right-isosceles", "progression:3", "line:3"];
    let with_model = SolveOptions::default().with_method(Method::Model);
    for (rule, shape) in rules
        .into_iter()
        .flat_map(|rule| ["3000x3000", "1000000000x1000000000", "40x40x40x40x40"].map(|shape| (rule, shape)))
    {
        for torus in [false, true] {
            let mut problem = problem(shape, rule);
            problem.torus = torus;
            let refusal = stones::solve(&problem, &with_model, &ample()).unwrap_err().to_string();
            assert!(refusal.contains("too many copies") && refusal.contains("limit"), "{refusal}");
        }
    }
    assert_eq!(stones::info(&problem("2x1000000", "any-square")).unwrap().copies, 999_999_u32.into());
}
