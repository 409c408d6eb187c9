//! Every call against the rules' definitions, on random small problems.

use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::Itertools;
use linefree::avoid::{BoardSymmetry, Copies, Directions, Rule, parse_rules};
use linefree::stones::{self, StonesProblem};
use linefree::stones::{ListOptions, Method, SolveOptions, Status};
use linefree::{BigUint, Cell, Shape};

use crate::{ample, naive, problem, solve};

fn random_rule(shape: &Shape, rng: &mut Rng) -> Rule {
    let vector = |rng: &mut Rng| (0..shape.dimensions()).map(|_| rng.i32(-2..=2)).collect();
    let listed = Directions::Listed((0..rng.usize(1..4)).map(|_| vector(rng)).collect());
    let (k, directions) =
        (rng.usize(2..5), rng.choice([Directions::Axes, Directions::Queen, Directions::Any, listed]).unwrap());
    let drawing =
        rng.choice(["shape:OO/.O", "shape:OO/O.", "shape:OO./..O", "shape:OOO/O..", "shape:OO./.OO"]).unwrap();
    let copies = rng.choice([Copies::Moved, Copies::Turned, Copies::Scaled, Copies::Similar]);
    let cells = shape.cells().collect_vec();
    match rng.u32(..12) {
        0 | 1 => Rule::Row { k, directions },
        2 | 3 => Rule::Progression { k, directions },
        4 | 5 => Rule::Line { k, directions },
        6 | 7 => rng.choice([Rule::Square, Rule::AnySquare, Rule::Rectangle, Rule::RightIsosceles]).unwrap(),
        8 => Rule::Sets {
            sets: (0..12).map(|set| rng.choose_multiple(cells.iter().cloned(), 1 + set * 5 % 4 + set.min(1))).collect(),
        },
        _ => parse_rules(&[drawing], None, copies).unwrap().remove(0),
    }
}

pub fn random_problem(seed: u64) -> Option<StonesProblem> {
    let mut rng = Rng::with_seed(seed);
    let shape: Shape =
        rng.choice(["13", "3x3", "4x4", "4x4", "3x4", "5x3", "2x6", "1x9", "2x2x3", "2x2x2"])?.parse().ok()?;
    let rules = (0..1 + rng.usize(..4) / 3).map(|_| random_rule(&shape, &mut rng)).collect_vec();
    let mut problem = StonesProblem::avoiding(shape.clone(), rules).ok()?;
    // The definitions try steps up to 13, which is a whole turn of these tori.
    problem.torus = rng.u32(..3) == 0 && shape.dimensions() < 3 && shape.sides() != [5, 3];
    let symmetries = [BoardSymmetry::Mirror, BoardSymmetry::HalfTurn, BoardSymmetry::QuarterTurn, BoardSymmetry::All];
    problem.symmetry = rng.choice(symmetries).filter(|_| rng.u32(..3) == 0);
    let givens = rng.usize(..8).saturating_sub(3);
    for cell in rng.choose_multiple(shape.cells(), givens) {
        if rng.bool() { &mut problem.empty } else { &mut problem.fixed }.push(cell);
    }
    problem.validate().ok().map(|()| problem)
}

fn stones(problem: &StonesProblem, removed: &[Cell]) -> u32 {
    let all = (1 << problem.shape.volume().unwrap()) - 1;
    removed.iter().chain(&problem.empty).fold(all, |board, cell| board & !(1 << problem.shape.index(cell)))
}

#[test]
fn solving_listing_counting_and_checking_agree_with_the_definitions() {
    let (mut solved, mut unsolvable) = (0, 0);
    for (seed, problem) in (0..700).filter_map(|seed| Some((seed, random_problem(seed)?))) {
        let (boards, context) = (naive::boards(&problem), format!("seed {seed}: {problem:?}"));
        let most = boards.iter().map(|board| board.count_ones()).max();
        let sizes = (0..most.map_or(0, |most| most + 1))
            .map(|size| boards.iter().filter(|board| board.count_ones() == size).count());
        assert_eq!(
            stones::count_by_size(&problem, &ample()).unwrap().by_size,
            sizes.map(BigUint::from).collect_vec(),
            "{context}"
        );
        assert_eq!(stones::count(&problem, &ample()).unwrap().value(), Some(&boards.len().into()), "{context}");

        let usual = SolveOptions::default();
        let options = if seed % 3 == 0 { usual.with_max_cases(0).with_method(Method::Model) } else { usual };
        let answer = stones::solve(&problem, &options, &ample()).expect(&context);
        assert_eq!(answer.cells.as_ref().map(|cells| stones(&problem, cells).count_ones()), most, "{context}");
        assert_eq!(answer.status, if most.is_some() { Status::Optimal } else { Status::Unsolvable }, "{context}");
        assert!(seed % 3 == 0 || answer.check().unwrap().verified(), "{context}");
        (solved, unsolvable) = (solved + usize::from(most.is_some()), unsolvable + usize::from(most.is_none()));

        let best = boards.iter().copied().filter(|board| Some(board.count_ones()) == most).collect_vec();
        let mut listing = ListOptions::default();
        assert_eq!(
            stones::count_optima(&problem, &listing, &ample()).unwrap().value(),
            Some(&best.len().into()),
            "{context}"
        );
        if best.len() < 100 {
            let lines = stones::optima(&problem, &listing, &ample())
                .unwrap()
                .map(|line| line.expect(&context).answer.cells.unwrap());
            assert_eq!(lines.map(|cells| stones(&problem, &cells)).sorted().collect_vec(), best, "{context}");
            listing.unique = true;
            let classes = stones::optima(&problem, &listing, &ample())
                .unwrap()
                .map(|line| line.expect(&context).class_size.unwrap());
            assert_eq!(classes.sum::<u64>(), best.len() as u64, "{context}");
        }

        let mut bare = problem.clone();
        (bare.empty, bare.fixed) = (vec![], vec![]);
        let (valid, mut rng): (BTreeSet<u32>, _) = (naive::boards(&bare).into_iter().collect(), Rng::with_seed(seed));
        let cells = problem.shape.volume().unwrap();
        for board in rng.choose_multiple(valid.iter(), 10).into_iter().map(|board| board | 1 << rng.usize(..cells)) {
            bare.empty = (0..cells).filter(|cell| board >> cell & 1 == 0).map(|cell| bare.shape.cell(cell)).collect();
            assert_eq!(bare.check_grid().is_ok(), valid.contains(&board), "{context}: {board:b}");
        }
    }
    assert!(solved > 400 && unsolvable > 15, "{solved} and {unsolvable}");
}

#[test]
fn similar_copies_may_be_smaller_than_the_drawing() {
    let similar = |drawing: &str| {
        let rules = parse_rules(&[drawing], None, Some(Copies::Similar)).unwrap();
        stones::info(&StonesProblem::avoiding("5x6x3".parse().unwrap(), rules).unwrap()).unwrap().copies
    };
    let named = |rule: &str| stones::info(&problem("5x6x3", rule)).unwrap().copies;
    assert_eq!(similar("shape:.O../...O/O.../..O."), named("any-square"));
    assert_eq!(similar("shape:O...O/...../..O.."), named("right-isosceles"));
    assert_eq!(similar("shape:O..../..O../....O"), named("progression:3"));
}

#[test]
fn long_strips_and_lemmas_agree_with_a_sweep_of_the_whole() {
    let rules = [
        ("shape:OO/.O", Copies::Moved),
        ("shape:O../..O", Copies::Turned),
        ("shape:OO./.OO", Copies::Turned),
        ("shape:O.O/.O.", Copies::Moved),
    ];
    for (((drawing, copies), width), length) in rules.into_iter().cartesian_product([2, 3, 4]).zip(171..) {
        let shape = if length % 2 == 0 { [width, length] } else { [length, width] };
        let strip =
            StonesProblem::avoiding(Shape::new(shape).unwrap(), parse_rules(&[drawing], None, Some(copies)).unwrap())
                .unwrap();
        let (answer, most) = (solve(&strip), stones::count_by_size(&strip, &ample()).unwrap().by_size.len() - 1);
        assert_eq!((answer.status, answer.removed), (Status::Optimal, Some((width * length - most) as u64)), "{strip}");
    }
}
