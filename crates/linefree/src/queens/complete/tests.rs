//! Every engine against brute force, on seeded random problems of every variant.

use fastrand::Rng;
use linefree_model::queens::{Diagonal, Placement, QueensProblem, QueensStatus, Regions, Square};

use super::cover::Cover;
use super::open::OpenBoard;
use super::relax::is_hopeless;
use super::{ListOptions, SolveEngine, count_constrained, list, solve_with};
use crate::{BigUint, Budget};

fn random_problem(random: &mut Rng) -> QueensProblem {
    let n = random.u32(1..=7);
    let mut problem = QueensProblem::new(n as usize).unwrap();
    let squares = |random: &mut Rng, most: u32| -> Vec<Square> {
        (0..random.u32(..=most)).map(|_| (random.u32(..n), random.u32(..n)).into()).collect()
    };
    problem.torus = random.u8(..4) == 0;
    problem.queens = if random.bool() { squares(random, 2) } else { vec![] };
    problem.blocked = if random.bool() { squares(random, 2 * n) } else { vec![] };
    for _ in 0..random.u32(..6).saturating_sub(2) {
        problem.diagonals.push([Diagonal::Sum, Diagonal::Difference][random.usize(..2)](random.u32(..2 * n - 1)));
    }
    if random.u8(..3) == 0 {
        let mut squares: Vec<u32> = (0..n * n).map(|at| if at < n { at } else { random.u32(..n) }).collect();
        random.shuffle(&mut squares);
        problem.regions = Some(Regions { labels: (0..n).map(|label| label.to_string()).collect(), squares });
    }
    problem
}

/// Every permutation that the checker accepts, in lexicographic order.
fn brute_force(problem: &QueensProblem, start: Vec<u32>) -> Vec<Placement> {
    if start.len() == problem.n {
        return Some(Placement::new(start)).into_iter().filter(|board| problem.check(board).is_ok()).collect();
    }
    let unused = (0..problem.n as u32).filter(|column| !start.contains(column));
    unused.flat_map(|column| brute_force(problem, [&start[..], &[column]].concat())).collect()
}

fn listed(problem: &QueensProblem, after: Option<&Placement>, unique: bool, threads: usize) -> Vec<Placement> {
    let options = ListOptions { after: after.cloned(), unique };
    list(problem, &options, &Budget::default().with_threads(threads)).unwrap().map(Result::unwrap).collect()
}

fn counted(problem: &QueensProblem, unique: bool, threads: usize) -> BigUint {
    count_constrained(problem, unique, &Budget::default().with_threads(threads)).unwrap().value().unwrap().clone()
}

#[test]
fn every_engine_agrees_with_brute_force() {
    let budget = Budget::default().with_threads(1).with_time_limit(std::time::Duration::from_secs(60));
    let (mut random, mut solvable) = (Rng::with_seed(1), 0);
    for _ in 0..1000 {
        let problem = random_problem(&mut random);
        let all = brute_force(&problem, vec![]);
        assert_eq!(listed(&problem, None, false, 1), all, "{problem:?}");
        assert_eq!(counted(&problem, false, 1), all.len().into(), "{problem:?}");
        let status = if all.is_empty() { QueensStatus::Unsolvable } else { QueensStatus::Solved };
        let repairable = !all.is_empty() && problem.regions.is_none();
        let repair = repairable.then_some(SolveEngine::Repair);
        let engines = [SolveEngine::Auto, SolveEngine::Backtrack, SolveEngine::Sat].into_iter().chain(repair);
        for engine in engines.filter(|engine| engine.is_available()) {
            assert_eq!(solve_with(&problem, engine, &budget).unwrap().status, status, "{engine:?} {problem:?}");
        }
        if !all.is_empty() {
            solvable += 1;
            let at = random.usize(..all.len());
            assert_eq!(listed(&problem, Some(&all[at]), false, 1), all[at + 1..], "{problem:?}");
            let classes = listed(&problem, None, true, 1);
            assert_eq!(counted(&problem, true, 1), classes.len().into(), "{problem:?}");
            assert_eq!(classes.iter().map(|first| problem.class_size(first)).sum::<usize>(), all.len());
        }
    }
    assert!(solvable > 200, "{solvable}");
}

#[test]
fn long_searches_lose_nothing_on_any_number_of_threads() {
    let mut problem = QueensProblem::new(12).unwrap();
    problem.blocked.push((0, 0).into());
    let classic = crate::queens::solutions(12).unwrap();
    let expected: Vec<_> = classic.filter(|board| board.columns()[0] != 0).collect();
    for threads in [1, 2, 5] {
        assert_eq!(counted(&problem, false, threads), expected.len().into());
    }
    assert_eq!(listed(&problem, None, false, 3), expected);
}

#[test]
#[cfg_attr(any(not(feature = "sat"), target_env = "msvc"), ignore = "needs CaDiCaL")]
fn the_relaxation_refutes_only_what_sat_refutes() {
    let (mut random, budget, mut refuted) = (Rng::with_seed(2), Budget::default().with_threads(2), 0);
    for _ in 0..150 {
        let mut problem = QueensProblem::new(12).unwrap();
        let diagonal = |_| [Diagonal::Sum, Diagonal::Difference][random.usize(..2)](random.u32(..23));
        problem.diagonals = (0..12).map(diagonal).collect();
        let status = solve_with(&problem, SolveEngine::Sat, &budget).unwrap().status;
        assert_eq!(solve_with(&problem, SolveEngine::Backtrack, &budget).unwrap().status, status);
        if is_hopeless(&Cover::new(&OpenBoard::new(&problem, &budget).unwrap(), &budget).unwrap(), &budget) {
            refuted += 1;
            assert_eq!(status, QueensStatus::Unsolvable, "{problem:?}");
        }
    }
    assert!(refuted > 10, "{refuted}");
}

#[test]
fn torus_counts_match_the_known_sequences() {
    let known: serde_json::Value =
        serde_json::from_str(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/known/sequences.json")))
            .unwrap();
    let term = |id: &str, at: usize| -> BigUint {
        let sequence = known.as_array().unwrap().iter().find(|sequence| sequence["id"] == id).unwrap();
        sequence["terms"][at].as_str().unwrap().parse().unwrap()
    };
    for n in 1..=17 {
        let mut problem = QueensProblem::new(n).unwrap();
        problem.torus = true;
        assert_eq!(counted(&problem, false, 2), term("A051906", n - 1), "{n}");
        if n % 2 == 1 {
            assert_eq!(counted(&problem, true, 2), term("A053994", n / 2), "{n}");
        }
    }
}
