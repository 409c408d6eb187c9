//! Every engine against brute force, on seeded random problems of every variant.

use fastrand::Rng;
use linefree_model::BigUint;
use linefree_model::queens::{Diagonal, Placement, QueensProblem, QueensStatus, Regions, Square};
use linefree_queens::complete::{Cover, OpenBoard, is_hopeless};
use linefree_queens::{ListOptions, SolveEngine, count_constrained, list, solve_with};
use linefree_run::Budget;

pub(crate) fn random_problem(random: &mut Rng) -> QueensProblem {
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
        squares.iter_mut().skip(n as usize).take(random.usize(..3)).for_each(|region| *region = Regions::OUTSIDE);
        random.shuffle(&mut squares);
        problem.regions = Some(Regions { labels: (0..n).map(|label| label.to_string()).collect(), squares });
    }
    if random.u8(..8) == 0 {
        problem.stars = Some(1);
    }
    problem
}

/// Two stars on a side of 8 or 9, with givens and regions that often fit one of the boards with none.
pub(crate) fn random_star_problem(random: &mut Rng, boards: &[Vec<Placement>; 2]) -> (QueensProblem, Vec<Placement>) {
    let boards = &boards[usize::from(random.u8(..4) > 0)];
    let planted: Vec<Square> = boards[random.usize(..boards.len())].squares().collect();
    let n = planted.len() as u32 / 2;
    let mut problem = QueensProblem::new(n as usize).unwrap();
    let square = |random: &mut Rng| Square::from((random.u32(..n), random.u32(..n)));
    (problem.stars, problem.torus) = (Some(2), random.u8(..6) == 0);
    problem.queens = (0..random.u8(..3)).map(|_| planted[random.usize(..planted.len())]).collect();
    problem.queens.extend((random.u8(..5) == 0).then(|| square(random)));
    problem.blocked = (0..random.u8(..3)).map(|_| square(random)).collect();
    if random.bool() {
        let owners: Vec<u32> = (0..2 * n).map(|star| star / 2).collect();
        let nearest = |at: u32| {
            let far = |star: &Square| star.row.abs_diff(at / n) + star.column.abs_diff(at % n);
            owners[(0..planted.len()).min_by_key(|&star| 4 * far(&planted[star]) + random.u32(..4)).unwrap()]
        };
        let squares = (0..n * n).map(nearest).collect();
        problem.regions = Some(Regions { labels: (0..n).map(|label| label.to_string()).collect(), squares });
    }
    let all = boards.iter().filter(|board| problem.check(board).is_ok()).cloned().collect();
    (problem, all)
}

/// Every way to put two stars in each row and column with none touching, in lexicographic order, with no help from the checker.
pub(crate) fn two_stars(n: u32, start: Vec<u32>) -> Vec<Placement> {
    if start.len() == 2 * n as usize {
        return vec![Placement::of_stars(2, start)];
    }
    let above = &start[start.len().saturating_sub(2)..];
    let fits = |column: &u32| {
        above.iter().all(|other| other.abs_diff(*column) > 1)
            && start.iter().filter(|&other| other == column).count() < 2
    };
    let pairs = (0..n).filter(fits).flat_map(|left| (left + 2..n).filter(fits).map(move |right| [left, right]));
    pairs.flat_map(|pair| two_stars(n, [&start[..], &pair].concat())).collect()
}

/// Every permutation that the checker accepts, in lexicographic order.
pub(crate) fn brute_force(problem: &QueensProblem, start: Vec<u32>) -> Vec<Placement> {
    if start.len() == problem.n {
        return Some(Placement::new(start)).into_iter().filter(|board| problem.check(board).is_ok()).collect();
    }
    let unused = (0..problem.n as u32).filter(|column| !start.contains(column));
    unused.flat_map(|column| brute_force(problem, [&start[..], &[column]].concat())).collect()
}

fn listed(problem: &QueensProblem, after: Option<&Placement>, unique: bool, threads: usize) -> Vec<Placement> {
    let mut options = ListOptions::default().with_unique(unique);
    options.after = after.cloned();
    list(problem, &options, &Budget::default().with_threads(threads)).unwrap().map(Result::unwrap).collect()
}

fn counted(problem: &QueensProblem, unique: bool, threads: usize) -> BigUint {
    count_constrained(problem, unique, &Budget::default().with_threads(threads)).unwrap().value().unwrap().clone()
}

#[test]
fn every_engine_agrees_with_brute_force() {
    let budget = Budget::default().with_threads(1).with_time_limit(std::time::Duration::from_secs(60));
    let (mut random, mut solvable, star_boards) = (Rng::with_seed(1), 0, [8, 9].map(|n| two_stars(n, vec![])));
    assert_eq!(star_boards.each_ref().map(Vec::len), [2, 664]);
    for round in 0..1200 {
        let problem = random_problem(&mut random);
        let (problem, all) = match round % 6 {
            0 => random_star_problem(&mut random, &star_boards),
            _ => (problem.clone(), brute_force(&problem, vec![])),
        };
        let budget = budget.clone().with_seed(round % 5);
        assert_eq!(listed(&problem, None, false, 1), all, "{problem:?}");
        assert_eq!(counted(&problem, false, 1), all.len().into(), "{problem:?}");
        let status = if all.is_empty() { QueensStatus::Unsolvable } else { QueensStatus::Solved };
        let repairable = !all.is_empty() && !problem.forbids_touching();
        let repair = repairable.then_some(SolveEngine::Repair);
        let engines = [SolveEngine::Auto, SolveEngine::Backtrack, SolveEngine::Sat].into_iter().chain(repair);
        for engine in engines {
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
    let classic = linefree_queens::solutions(12).unwrap();
    let expected: Vec<_> = classic.filter(|board| board.columns()[0] != 0).collect();
    for threads in [1, 2, 5] {
        assert_eq!(counted(&problem, false, threads), expected.len().into());
    }
    assert_eq!(listed(&problem, None, false, 3), expected);
    let mut stars = QueensProblem::new(10).unwrap();
    stars.stars = Some(2);
    for threads in [1, 4] {
        assert_eq!(counted(&stars, false, threads), 146_510_u32.into());
    }
}

#[test]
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
    let known: serde_json::Value = serde_json::from_str(include_str!("../known/sequences.json")).unwrap();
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

#[test]
fn seeds_choose_different_boards_and_repeat() {
    for (n, torus, stars) in [(10, false, None), (200, false, None), (101, true, None), (10, false, Some(2))] {
        let mut problem = QueensProblem::new(n).unwrap();
        (problem.torus, problem.stars) = (torus, stars);
        let solve =
            |seed| solve_with(&problem, SolveEngine::Auto, &Budget::default().with_threads(1).with_seed(seed)).unwrap();
        let boards: std::collections::HashSet<_> = (0..20).map(|seed| solve(seed).columns.unwrap()).collect();
        assert!(boards.len() >= 18, "{problem:?}: {}", boards.len());
        assert_eq!(solve(7), solve(7));
    }
}
