//! Repairs of seeded drafts, against brute force.

use fastrand::Rng;
use itertools::Itertools;
use linefree_model::queens::{GeneratedPuzzle, Level, QueensProblem, Regions};
use linefree_queens::{ListOptions, RepairOptions, list, repair};
use linefree_run::Budget;

use crate::complete::brute_force;

/// Regions that spread at random from random squares.
fn grown(n: usize, stars: usize, random: &mut Rng) -> QueensProblem {
    let mut squares = vec![Regions::OUTSIDE; n * n];
    random.choose_multiple(0..n * n, n).into_iter().zip(0..).for_each(|(at, region)| squares[at] = region);
    while squares.contains(&Regions::OUTSIDE) {
        let at = random.usize(..n * n);
        if squares[at] == Regions::OUTSIDE {
            squares[at] = squares[random.choice(Regions::beside(at, n).collect_vec()).unwrap()];
        }
    }
    let mut draft = QueensProblem::new(n).unwrap();
    draft.regions = Some(Regions { labels: (0..n).map(|label| label.to_string()).collect(), squares });
    draft.set_stars(stars);
    draft
}

fn squares(problem: &QueensProblem) -> &[u32] {
    &problem.regions.as_ref().unwrap().squares
}

fn is_whole(problem: &QueensProblem) -> bool {
    problem.validate().is_ok() && problem.regions.as_ref().unwrap().in_pieces().is_empty()
}

/// Asserts all that a repair promises, and gives it with the number of its moves.
fn repaired(draft: &QueensProblem, options: &RepairOptions) -> (GeneratedPuzzle, usize) {
    let puzzle = repair(draft, options, &Budget::default()).unwrap();
    let solutions = list(&puzzle.problem, &ListOptions::default(), &Budget::default()).unwrap().take(2);
    assert_eq!(solutions.map(Result::unwrap).collect_vec(), std::slice::from_ref(&puzzle.columns));
    assert!(is_whole(&puzzle.problem), "{draft:?}");
    let (mut undone, moved) = (puzzle.problem.clone(), puzzle.moved.clone().unwrap());
    for moved in &moved {
        undone.regions.as_mut().unwrap().squares[moved.square.row as usize * draft.n + moved.square.column as usize] =
            moved.from;
    }
    assert_eq!(undone, *draft);
    (puzzle, moved.len())
}

/// Whether giving so many squares from `first` on to any other regions makes a puzzle.
fn can_do_with(draft: &QueensProblem, moves: usize, first: usize) -> bool {
    if moves == 0 {
        return is_whole(draft) && brute_force(draft, vec![]).len() == 1;
    }
    let changes = (first..draft.n.pow(2)).cartesian_product(0..draft.n as u32);
    changes.filter(|&(at, region)| squares(draft)[at] != region).any(|(at, region)| {
        let mut changed = draft.clone();
        changed.regions.as_mut().unwrap().squares[at] = region;
        can_do_with(&changed, moves - 1, at + 1)
    })
}

#[test]
fn small_drafts_get_the_fewest_moves_there_are() {
    let random = &mut Rng::with_seed(1);
    let drafts = (0..12).map(|_| grown(5, 1, random));
    let moves = drafts.map(|draft| {
        let moves = repaired(&draft, &RepairOptions::default()).1;
        assert!((0..moves.min(3)).all(|fewer| !can_do_with(&draft, fewer, 0)), "{moves} for {draft:?}");
        moves
    });
    assert!(moves.max() >= Some(2));
}

#[test]
fn every_kind_of_draft_is_repaired() {
    let random = &mut Rng::with_seed(2);
    let mut drafts = [(9, 1), (9, 2), (7, 1), (7, 1), (7, 1), (7, 1)].map(|(n, stars)| grown(n, stars, random));
    drafts[2].torus = true;
    (drafts[3].queens, drafts[3].blocked) = (vec![(3, 3).into()], vec![(0, 0).into(), (5, 1).into()]);
    drafts[4].regions.as_mut().unwrap().squares[48] = Regions::OUTSIDE;
    drafts[5].regions.as_mut().unwrap().squares.swap(0, 48);
    assert!(!is_whole(&drafts[5]));
    for draft in &drafts {
        let (puzzle, moves) = repaired(draft, &RepairOptions::default());
        assert!(moves <= 2 * draft.n, "{moves} for {draft:?}");
        assert_eq!(repaired(&puzzle.problem, &RepairOptions::default()).1, 0);
    }
}

#[test]
fn a_level_is_met_and_a_seed_repeats() {
    let draft = grown(7, 1, &mut Rng::with_seed(3));
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        let options = RepairOptions::default().with_level(level);
        let (puzzle, _) = repaired(&draft, &options);
        assert_eq!(puzzle.grade, level);
        assert_eq!(repair(&draft, &options, &Budget::default().with_threads(1)).unwrap(), puzzle);
    }
}
