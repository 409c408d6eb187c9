//! The rules that have an equation: their test against brute force, against their copies, and against a formula.

use std::ops::ControlFlow;

use fastrand::Rng;
use fixedbitset::FixedBitSet;
use itertools::Itertools;
use linefree_model::rules::{ForbiddenSets, Rule};
use linefree_model::stones::StonesProblem;
use linefree_model::{Cell, Shape, Violation};

type Point = Vec<i64>;

fn problem(board: &str, rule: &str) -> StonesProblem {
    let (shape, torus) = board.strip_suffix(" torus").map_or((board, false), |shape| (shape, true));
    StonesProblem::avoiding(shape.parse().unwrap(), [rule.parse().unwrap()]).unwrap().with_torus(torus)
}

fn point(cell: &Cell) -> Point {
    cell.iter().map(|&at| at as i64).collect()
}

/// The stones that the checker objects to, if only those at these positions stay.
fn objection(problem: &StonesProblem, stones: &[usize]) -> Option<Vec<Cell>> {
    let holes: FixedBitSet = (0..problem.shape.volume().unwrap()).filter(|cell| !stones.contains(cell)).collect();
    match problem.check_drawn(holes) {
        Ok(_) => None,
        Err(Violation::Copy { cells, .. }) => Some(cells),
        Err(other) => panic!("{problem}: {other}"),
    }
}

/// Walks over boards near the edge of validity: it adds a random stone, and after each objection drops one.
fn for_each_board(problem: &StonesProblem, steps: usize, mut visit: impl FnMut(&[usize], Option<&[Cell]>)) {
    let (mut rng, mut stones, mut objections) = (Rng::with_seed(steps as u64), vec![], 0);
    for _ in 0..steps {
        let new = rng.usize(..problem.shape.volume().unwrap());
        if stones.contains(&new) {
            continue;
        }
        stones.push(new);
        let objection = objection(problem, &stones);
        visit(&stones, objection.as_deref());
        if objection.is_some() {
            objections += 1;
            stones.pop();
            if rng.bool() {
                stones.swap_remove(rng.usize(..stones.len()));
            }
        }
    }
    assert!(objections > 3, "{problem} was hardly ever broken");
}

fn determinant(rows: &[Point], columns: &[usize]) -> i64 {
    let Some((first, rest)) = rows.split_first() else { return 1 };
    let term = |at: usize| first[columns[at]] * determinant(rest, &[&columns[..at], &columns[at + 1..]].concat());
    (0..columns.len()).map(|at| if at % 2 == 0 { term(at) } else { -term(at) }).sum()
}

/// Whether every determinant of so many differences, each followed by its squared length if `round`, is 0.
fn are_dependent(points: &[Point], rank: usize, round: bool) -> bool {
    let row = |point: &Point| {
        let step = point.iter().zip(&points[0]).map(|(to, from)| to - from).collect_vec();
        step.iter().copied().chain(round.then(|| step.iter().map(|by| by * by).sum())).collect_vec()
    };
    let rows = points[1..].iter().map(row).collect_vec();
    let vanish = |rows: Vec<Point>| (0..rows[0].len()).combinations(rank).all(|axes| determinant(&rows, &axes) == 0);
    rows.into_iter().combinations(rank).all(vanish)
}

/// The cells that so many equal steps from a point reach, on a torus round it.
fn run(problem: &StonesProblem, from: &Point, step: &[i64], length: usize) -> Vec<Point> {
    let wrapped = |at: i64, side: usize| if problem.torus { at.rem_euclid(side as i64) } else { at };
    let sides = problem.shape.sides();
    let at = |times: i64| (0..sides.len()).map(|axis| wrapped(from[axis] + times * step[axis], sides[axis])).collect();
    (0..length as i64).map(at).collect()
}

/// Whether these different points, which are as many as the rule counts, are forbidden.
fn are_forbidden(problem: &StonesProblem, points: &[Point]) -> bool {
    let is_within = |cells: Vec<Point>| points.iter().all(|point| cells.contains(point));
    let step = |from: &Point, to: &Point| to.iter().zip(from).map(|(to, from)| to - from).collect_vec();
    let distance = |from: &Point, to: &Point| step(from, to).iter().map(|by| by * by).sum::<i64>();
    let (shape, mut pairs) = (&problem.shape, points.iter().permutations(2));
    match problem.listed_rules()[0] {
        Rule::Line { .. } if problem.torus => {
            let longest = shape.sides().iter().copied().fold(1, num_integer::lcm);
            shape.cells().any(|step| is_within(run(problem, &points[0], &point(&step), longest)))
        }
        Rule::Line { .. } => are_dependent(points, 2, false),
        Rule::Plane { .. } => are_dependent(points, 3, false),
        Rule::Circle { .. } => are_dependent(points, 3, true),
        Rule::Sphere { .. } => are_dependent(points, 4, true),
        Rule::Progression { k, .. } => pairs.any(|pair| is_within(run(problem, pair[0], &step(pair[0], pair[1]), k))),
        Rule::Isosceles => !points.iter().tuple_combinations().map(|(a, b)| distance(a, b)).all_unique(),
        _ => unreachable!(),
    }
}

const CASES: [(&str, &str, usize); 25] = [
    ("7x6", "line:3", 3),
    ("5x5", "line:4", 4),
    ("3^3x2", "line:3", 3),
    ("9", "line:4", 4),
    ("5x5 torus", "line:3", 3),
    ("4x6 torus", "line:3", 3),
    ("4x2x4 torus", "line:4", 4),
    ("3x5 torus", "line:4", 4),
    ("7x6", "progression:3", 3),
    ("14", "progression:4", 4),
    ("3^3 torus", "progression:3", 3),
    ("4x6 torus", "progression:4", 4),
    ("7x7", "isosceles", 3),
    ("12", "isosceles", 3),
    ("3x2x4x2", "isosceles", 3),
    ("6x6", "circle:4", 4),
    ("5x4", "circle:5", 5),
    ("3x3x4", "circle:4", 4),
    ("1x9", "circle:4", 4),
    ("4x3x5", "plane:4", 4),
    ("3x3x3", "plane:6", 6),
    ("2x3x2x3", "plane:4", 4),
    ("3x3x4", "sphere:5", 5),
    ("1x3x4", "sphere:6", 6),
    ("2x2x2x3", "sphere:6", 6),
];

#[test]
fn a_test_agrees_with_brute_force_and_names_stones_that_are_forbidden() {
    for (board, rule, k) in CASES {
        let problem = problem(board, rule);
        for_each_board(&problem, 60, |stones, objection| {
            // The others were a valid board.
            let points = stones.iter().map(|&stone| point(&problem.shape.cell(stone))).collect_vec();
            let (new, others) = points.split_last().unwrap();
            let mut tuples = others.iter().cloned().combinations(k - 1).update(|tuple| tuple.push(new.clone()));
            assert_eq!(
                tuples.any(|tuple| are_forbidden(&problem, &tuple)),
                objection.is_some(),
                "{problem}: {points:?}"
            );
            if let Some(named) = objection.map(|cells| cells.iter().map(point).collect_vec()) {
                assert!(named.iter().all_unique() && named.iter().all(|stone| points.contains(stone)));
                assert!(named.len() == k && are_forbidden(&problem, &named), "{problem}: {named:?}");
            }
        });
    }
}

fn copies(problem: &StonesProblem) -> Vec<(Vec<usize>, usize)> {
    let mut copies = vec![];
    let sets = ForbiddenSets::new(&problem.listed_rules(), &problem.shape, problem.torus, 1e7).unwrap();
    let _ = sets.try_for_each(|set| {
        copies.push((set.cells.iter().map(|&cell| cell as usize).sorted().collect(), set.need as usize));
        ControlFlow::<()>::Continue(())
    });
    copies
}

#[test]
fn a_test_agrees_with_the_listed_copies() {
    let formulas = [("5x4", "formula:dot(a-b, c-b) == 0", 3), ("4x4 torus", "formula:a + b == c + d", 4)];
    for (board, rule, _) in CASES.into_iter().chain(formulas) {
        let problem = problem(board, rule);
        let copies = copies(&problem);
        for_each_board(&problem, 100, |stones, objection| {
            let holes = |cells: &[usize]| cells.iter().filter(|cell| !stones.contains(cell)).count();
            let is_broken = copies.iter().any(|(cells, need)| holes(cells) < *need);
            assert_eq!(is_broken, objection.is_some(), "{problem}: {stones:?}");
        });
    }
}

#[test]
fn what_bars_a_gap_is_each_listed_copy_that_a_stone_there_would_complete() {
    let others = [
        ("5x4", "formula:dot(a-b, c-b) == 0", 3),
        ("4x4 torus", "formula:a + b == c + d", 4),
        ("4x5", "formula:a[0] + 2 * b[1] == 3 * c[0] + 5", 3),
        ("4x4", "any-square", 4),
    ];
    for (board, rule, _) in CASES.into_iter().chain(others) {
        let (problem, mut stones) = (problem(board, rule), vec![]);
        let mut cells = (0..problem.shape.volume().unwrap()).collect_vec();
        Rng::with_seed(2).shuffle(&mut cells);
        for &cell in &cells {
            stones.push(cell);
            stones.truncate(stones.len() - usize::from(objection(&problem, &stones).is_some()));
        }
        let (gaps, copies) = (cells.into_iter().filter(|cell| !stones.contains(cell)).collect_vec(), copies(&problem));
        let (all, few) = (problem.bars(&gaps, usize::MAX, &|| false), problem.bars(&gaps, 2, &|| false));
        assert_eq!(all.len(), gaps.len());
        for (all, few) in all.iter().zip(few) {
            let completed = copies.iter().filter(|(cells, _)| cells.contains(&all.gap)).filter_map(|(cells, need)| {
                let held = cells.iter().filter(|cell| stones.contains(cell)).map(|&cell| cell as u32).collect_vec();
                (held.len() + need == cells.len()).then_some(held)
            });
            let expected = completed.sorted().dedup().collect_vec();
            assert!(all.is_complete && !expected.is_empty());
            assert_eq!(all.copies.iter().cloned().sorted().collect_vec(), expected, "{problem}: {}", all.gap);
            assert_eq!((few.copies.len(), few.is_complete), (expected.len().min(2), expected.len() <= 2));
        }
        if problem.listed_rules()[0].definition().equation().is_some() {
            assert!(problem.bars(&gaps, 2, &|| true).iter().all(|bars| !bars.is_complete));
        }
    }
}

#[test]
fn the_checker_knows_a_copy_and_its_need_without_the_list() {
    let mut rng = Rng::with_seed(1);
    for (board, rule, k) in CASES {
        let problem = problem(board, rule);
        let (shape, rules) = (&problem.shape, vec![problem.listed_rules()[0].definition()]);
        let unlisted = ForbiddenSets::listed(rules, shape, problem.torus, 0.0).unwrap();
        assert!(!unlisted.is_complete());
        for (cells, need) in rng.choose_multiple(copies(&problem), 100) {
            assert_eq!(unlisted.need(&cells), Some(need), "{problem}: {cells:?}");
        }
        for _ in 0..100 {
            let cells = rng.choose_multiple(0..shape.volume().unwrap(), k).into_iter().sorted().collect_vec();
            let points = cells.iter().map(|&cell| point(&shape.cell(cell))).collect_vec();
            assert_eq!(unlisted.need(&cells), are_forbidden(&problem, &points).then_some(1), "{problem}: {points:?}");
        }
    }
}

#[test]
fn a_named_rule_agrees_with_its_formula() {
    let circle = "dot(a-d,a-d) * det(b-d,c-d) - dot(b-d,b-d) * det(a-d,c-d) + dot(c-d,c-d) * det(a-d,b-d) == 0";
    let sphere = "dot(a-e,a-e) * det(b-e,c-e,d-e) - dot(b-e,b-e) * det(a-e,c-e,d-e) \
        + dot(c-e,c-e) * det(a-e,b-e,d-e) - dot(d-e,d-e) * det(a-e,b-e,c-e) == 0";
    for (board, rule, formula) in [
        ("9x8", "line:3", "det(a - c, b - c) == 0"),
        ("9x8", "isosceles", "dot(a-b, a-b) == dot(c-b, c-b)"),
        ("3^4 torus", "progression:3", "a + c == 2 * b"),
        ("6x4 torus", "progression:4", "a + c == 2 * b and b + d == 2 * c"),
        ("8x8", "circle:4", circle),
        ("5^3", "plane:4", "det(a-d, b-d, c-d) == 0"),
        ("5^3", "sphere:5", sphere),
        ("6x6", "rectangle", "a[0] == b[0] and c[0] == d[0] and a[1] == c[1] and b[1] == d[1]"),
        ("6x6", "right-isosceles", "dot(a-b, c-b) == 0 and not dot(a-b, a-b) != dot(c-b, c-b)"),
    ] {
        let by_formula = problem(board, &format!("formula:{formula}"));
        for_each_board(&problem(board, rule), 70, |stones, named| {
            assert_eq!(objection(&by_formula, stones).is_some(), named.is_some(), "{by_formula}: {stones:?}");
        });
    }
}

#[test]
fn the_longest_sides_are_still_exact() {
    let shape = Shape::new([10_000; 3]).unwrap();
    let sets = ForbiddenSets::listed(vec![Rule::Sphere { k: 5 }.definition()], &shape, false, 0.0).unwrap();
    let mut corners = [[0, 0, 0], [0, 9999, 0], [9999, 0, 0], [9999, 0, 9999], [9999, 9999, 9999]];
    let positions = |cells: [[usize; 3]; 5]| cells.map(|cell| shape.index(&cell)).to_vec();
    assert_eq!(sets.breaking_an_equation(&positions(corners)), Ok(Some(positions(corners))));
    corners[4][2] -= 1;
    assert_eq!(sets.breaking_an_equation(&positions(corners)), Ok(None));
}

#[test]
fn a_dense_board_is_checked_by_its_copies() {
    // With every 40th stone gone, steps of 1 are harmless, and steps of 2 from an odd cell are not.
    let holes = |every: usize| (0..4000).step_by(every).collect::<FixedBitSet>();
    let Err(Violation::Copy { cells, .. }) = problem("4000", "progression:50").check_drawn(holes(40)) else { panic!() };
    assert!(cells.len() == 50 && cells.iter().all(|cell| cell[0] % 40 != 0));
    // Any 101 equal steps below 101 meet a multiple of that prime.
    assert!(problem("4000", "progression:101").check_drawn(holes(101)).is_ok());
}

#[test]
fn what_measures_lengths_needs_a_box_with_its_dimensions() {
    let refusal = |board: &str, rule: &str, torus: bool| {
        let mut problem = problem("3^3", rule).with_torus(torus);
        problem.shape = board.parse().unwrap();
        problem.validate().unwrap_err().0
    };
    for rule in ["isosceles", "circle:4", "plane:4", "sphere:5"] {
        assert!(refusal("3^3", rule, true).contains("needs a box"));
        assert!(refusal("3x3x10001", rule, false).contains("sides of up to 10000"));
    }
    assert!(refusal("9", "circle:4", false).contains("needs 2 dimensions"));
    assert!(refusal("9x9", "sphere:5", false).contains("needs 3 dimensions"));
    assert!("sphere:4".parse::<Rule>().unwrap_err().0.contains("takes 5 to 256 stones"));
}
