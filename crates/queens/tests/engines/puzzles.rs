//! Explanations against brute force, and generated puzzles against the search.

use fastrand::Rng;
use itertools::Itertools;
use linefree_model::Report;
use linefree_model::queens::{
    Deduction, Ending, GeneratedPuzzle, Level, Placement, PuzzleStep, QueensProblem, Regions, Square, StepChecker,
    Technique, Unit,
};
use linefree_queens::{GenerateOptions, ListOptions, explain, generate, list, solve};
use linefree_run::Budget;

use crate::complete::{brute_force, random_problem, random_star_problem, two_stars};

fn steps(problem: &QueensProblem) -> Vec<PuzzleStep> {
    explain(problem, &Budget::default().with_threads(1)).unwrap().map(Result::unwrap).collect()
}

fn solutions(problem: &QueensProblem, most: usize) -> Vec<Placement> {
    list(problem, &ListOptions::default(), &Budget::default()).unwrap().take(most).map(Result::unwrap).collect()
}

fn puzzles(
    n: usize,
    stars: Option<usize>,
    level: Option<Level>,
    count: usize,
    budget: &Budget,
) -> Vec<GeneratedPuzzle> {
    let mut options = GenerateOptions::default().with_count(count);
    options.stars = stars;
    options.level = level;
    generate(n, &options, budget).unwrap().map(Result::unwrap).collect()
}

/// Whether the step is true of every solution that its board has.
fn is_true(step: &PuzzleStep, all: &[Placement]) -> bool {
    let Deduction { places, excludes, .. } = &step.deduction;
    let agrees =
        |board: &Placement| places.iter().all(|&at| board.holds(at)) && !excludes.iter().any(|&at| board.holds(at));
    all.iter().all(agrees) && (step.status != Some(Ending::Unsolvable) || all.is_empty())
}

fn random_cases(rounds: usize) -> impl Iterator<Item = (QueensProblem, Vec<Placement>)> {
    let (mut random, star_boards) = (Rng::with_seed(3), [8, 9].map(|n| two_stars(n, vec![])));
    (0..rounds).map(move |round| match random_problem(&mut random) {
        _ if round % 5 == 0 => random_star_problem(&mut random, &star_boards),
        problem => (problem.clone(), brute_force(&problem, vec![])),
    })
}

#[test]
fn every_step_is_true_and_the_end_is_right() {
    let (mut techniques, mut reasons) = (vec![], vec![]);
    for (problem, all) in random_cases(1000) {
        let (steps, mut checker) = (steps(&problem), StepChecker::default());
        for step in &steps {
            let report = Report::from(step.clone());
            assert_eq!(Report::from_json(&serde_json::to_string(&report).unwrap()).unwrap(), report);
            assert!(checker.check(step).unwrap().verified(), "{step:?}");
            assert!(step.problem != problem || is_true(step, &all), "{step:?}");
            techniques.push(step.deduction.technique);
        }
        let last = steps.last().unwrap();
        assert_eq!(steps.iter().filter(|step| step.status.is_some()).count(), 1, "{problem:?}");
        assert!(last.problem == problem || all.is_empty());
        let ending = [Ending::Unsolvable, Ending::Solved, Ending::Several][solutions(&last.problem, 2).len()];
        assert_eq!(last.status, Some(ending), "{problem:?}");
        if all.is_empty() {
            reasons.push(Report::from(solve(&problem, &Budget::default()).unwrap()).check().unwrap().verified());
        }
    }
    assert_eq!(techniques.iter().unique().count(), 10, "{:?}", techniques.iter().counts());
    assert!(reasons.iter().filter(|is_verified| !**is_verified).count() < reasons.len() / 20);
}

#[test]
fn the_checker_passes_no_false_step() {
    let (mut random, mut false_steps) = (Rng::with_seed(4), 0);
    for (problem, all) in random_cases(600).filter(|(_, all)| !all.is_empty()) {
        let n = problem.n as u32;
        for step in steps(&problem).into_iter().flat_map(|step| vec![step; 30]) {
            let (mut changed, square) = (step.clone(), Square::from((random.u32(..n), random.u32(..n))));
            let (own, unit) = (&mut changed.deduction, Unit::at(random.usize(..3 * problem.n), problem.n));
            match random.u8(..7) {
                0 => own.places.push(square),
                1 => own.excludes.push(square),
                2 => own.excludes = vec![square],
                3 => (own.places, own.excludes) = (vec![square], vec![]),
                4 => (own.within, own.excludes) = ([&own.within[..], &[unit]].concat(), vec![square]),
                5 => (own.units, own.excludes) = ([&own.units[..], &own.units].concat(), vec![square]),
                _ => {
                    own.technique = [Technique::NoRoom, Technique::Crowded][random.usize(..2)];
                    (own.places, own.excludes, changed.status, changed.grade) =
                        (vec![], vec![], Some(Ending::Unsolvable), None);
                }
            }
            if !is_true(&changed, &all) {
                false_steps += 1;
                assert!(Report::from(changed.clone()).check().is_err(), "{changed:?}");
            }
        }
    }
    assert!(false_steps > 5000, "{false_steps}");
}

/// With one queen to a unit: the simplest plain technique that settles a square, by trying every group of units and every square.
fn simplest_by_brute_force(step: &PuzzleStep) -> Option<(Technique, usize)> {
    let mut board = step.problem.clone();
    board.queens.extend(&step.known.placed);
    let n = board.n;
    let allows = |squares: &[Square]| {
        let mut more = board.clone();
        more.queens.extend(squares);
        more.check_given().is_ok()
    };
    let is_free = |at: &Square| !board.queens.contains(at) && !step.known.excluded.contains(at) && allows(&[*at]);
    let free = (0..n as u32).cartesian_product(0..n as u32).map(Square::from).filter(is_free).collect_vec();
    let unit = |at: Square, kind: usize| Unit::through(at, &board).nth(kind);
    let units =
        |kind| free.iter().filter_map(|&at| Some((unit(at, kind)?, at))).into_group_map().into_values().collect_vec();
    if (0..3).flat_map(units).any(|squares| squares.len() == 1) {
        return Some((Technique::OnlySquare, 1));
    }
    for (size, (inner, outer)) in (1..n).cartesian_product((0..3).cartesian_product(0..3)) {
        for own in units(inner).into_iter().combinations(size).map(|group| group.concat()) {
            let within = own.iter().filter_map(|&at| unit(at, outer)).unique().collect_vec();
            let is_in_the_way =
                |at: &Square| !own.contains(at) && unit(*at, outer).is_some_and(|unit| within.contains(&unit));
            if within.len() == size && free.iter().any(is_in_the_way) {
                return Some((Technique::Confined, size));
            }
        }
    }
    let empties = |squares: Vec<Square>| free.iter().any(|&at| squares.iter().all(|&own| !allows(&[at, own])));
    (0..3).flat_map(units).any(empties).then_some((Technique::WouldEmpty, 1))
}

#[test]
fn each_step_is_the_simplest() {
    for (n, stars) in [(7, Some(1)), (9, None)] {
        for puzzle in puzzles(n, stars, Some(Level::Hard), 6, &Budget::default()) {
            for step in steps(&puzzle.problem) {
                let own = Some((step.deduction.technique, step.deduction.units.len()));
                assert_eq!(own.filter(|own| own.0 != Technique::Case), simplest_by_brute_force(&step), "{step:?}");
            }
        }
    }
}

/// Regions are connected, none is tiny or huge, and few are straight.
fn check_regions(regions: &Regions, n: usize) {
    let mut straight = 0;
    for mut squares in (0..n * n).map(|at| (regions.squares[at], (at / n, at % n))).into_group_map().into_values() {
        assert!((3..=3 * n).contains(&squares.len()), "{regions:?}");
        straight += usize::from(squares.iter().map(|at| at.0).all_equal() || squares.iter().map(|at| at.1).all_equal());
        let mut edge = squares.split_off(squares.len() - 1);
        while let Some((row, column)) = edge.pop() {
            edge.extend(squares.extract_if(.., |at| at.0.abs_diff(row) + at.1.abs_diff(column) == 1));
        }
        assert!(squares.is_empty(), "{regions:?}");
    }
    assert!(straight <= n / 3, "{regions:?}");
}

#[test]
fn generated_puzzles_are_unique_and_of_their_level() {
    let sizes = [(6, Some(1)), (9, Some(1)), (12, Some(1)), (9, Some(2)), (8, None), (13, None), (20, None)];
    for ((n, stars), level) in sizes.into_iter().cartesian_product([Level::Easy, Level::Medium, Level::Hard]) {
        for puzzle in puzzles(n, stars, Some(level), 2, &Budget::default()) {
            assert_eq!(solutions(&puzzle.problem, 2), std::slice::from_ref(&puzzle.columns));
            assert_eq!((puzzle.grade, steps(&puzzle.problem).last().unwrap().grade), (level, Some(level)));
            for dropped in 0..puzzle.problem.queens.len() {
                let mut fewer = puzzle.problem.clone();
                fewer.queens.remove(dropped);
                assert_eq!(solutions(&fewer, 2).len(), 2, "{fewer:?}");
            }
            puzzle.problem.regions.iter().for_each(|regions| check_regions(regions, n));
            assert!(Report::from(puzzle).check().unwrap().verified());
        }
    }
}

#[test]
fn a_batch_depends_on_its_seed_alone_and_holds_no_images() {
    let batch = |seed, threads| puzzles(5, Some(1), None, 60, &Budget::default().with_seed(seed).with_threads(threads));
    let first = batch(1, 1);
    assert_eq!(first, batch(1, 3));
    assert_ne!(first[0], batch(2, 1)[0]);
    let mut seen = std::collections::HashSet::new();
    for puzzle in first {
        let mut squares = puzzle.problem.regions.unwrap().squares;
        // Which squares share a region, whatever it is called.
        let mut images = vec![];
        for turn in 0..8 {
            squares = (0..25)
                .map(|at| squares[if turn % 4 == 0 { at % 5 * 5 + at / 5 } else { (4 - at % 5) * 5 + at / 5 }])
                .collect();
            images.push(squares.iter().tuple_combinations().map(|(a, b)| a == b).collect_vec());
        }
        assert!(images.into_iter().unique().all(|image| seen.insert(image)));
    }
}

#[test]
fn cases_inside_cases_finish_a_puzzle_that_plain_ones_do_not() {
    let (mut problem, mut random) = (QueensProblem::new(14).unwrap(), Rng::with_seed(5));
    while let [first, second] = &solutions(&problem, 2)[..] {
        let differing = second.squares().filter(|&at| !first.holds(at)).collect_vec();
        problem.blocked.push(differing[random.usize(..differing.len())]);
    }
    let steps = steps(&problem);
    assert_eq!(steps.last().unwrap().status, Some(Ending::Solved));
    assert!(steps.iter().flat_map(|step| &step.deduction.steps).any(|inner| inner.technique == Technique::Case));
}
