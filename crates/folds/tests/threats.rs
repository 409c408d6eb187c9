//! The figures and the counts of conflicts, against the checker's own test of each set of stones.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;
use linefree_folds::conflicts::{self, Revealed};
use linefree_folds::effort::Effort;
use linefree_folds::figures::{Arrival, Figures, Threats};
use linefree_folds::groups::Group;
use linefree_folds::{Given, Ground};
use linefree_model::Shape;
use linefree_model::rules::{ForbiddenSets, Rule};
use linefree_model::stones::{Mirror, Motion};
use linefree_run::Budget;

/// A board that ends in `t` is a torus.
const CASES: &[(&str, &str)] = &[
    ("7x6", "line:3"),
    ("3x4x3", "line:3"),
    ("5x5", "line:4"),
    ("4x3", "line:2"),
    ("6x6t", "line:3"),
    ("4x6t", "line:4"),
    ("7x8", "progression:3"),
    ("3x3x3x3t", "progression:3"),
    ("6x4t", "progression:3"),
    ("40t", "progression:3"),
    ("5x6", "progression:4"),
    ("6x4t", "progression:4"),
    ("5x3t", "progression:5"),
    ("40x35", "isosceles"),
    ("3x4x3", "isosceles"),
    ("30", "isosceles"),
    ("7x7", "circle:4"),
    ("4x5", "circle:5"),
    ("3x3x3", "circle:4"),
    ("5x7x6", "plane:4"),
    ("3x3x3", "plane:5"),
    ("2x3x2x2", "plane:4"),
    ("4x4x4", "sphere:5"),
    ("3x3x2", "sphere:6"),
    ("6x7", "formula:dot(a-b, c-b) == 0"),
    ("5x5", "formula:a + b == c + d"),
    ("4x5t", "formula:a + b == c + d"),
    ("2x2x2x2x2", "formula:dot(a-b, c-b) <= 0"),
    ("6x6", "formula:dot(a-b, a-b) == 5 or dot(a-b, a-b) % 7 == 3"),
    ("6x6", "formula:dot(a-b, a-b) == dot(c-b, c-b) and det(a-b, c-b) != 0"),
    ("6x6", "formula:a[0] == b[0] and c[1] == b[1] and c[0] - b[0] == a[1] - b[1]"),
    ("6x20", "formula:a[0] == b[0] and not (c[0] < 3 or c[1] > a[1])"),
    ("9x9", "formula:a[0] * a[1] * b[0] == b[1] * b[1] + 65536 * c[0] + 2"),
    ("7x5", "formula:a[0] % 3 + b[1] % 2 == c[0] % 4 + 2"),
    ("7x7", "formula:det(a-b, c-b) % 7 == 0"),
];

struct Case {
    ground: Arc<Ground>,
    figures: Arc<Figures>,
    sets: ForbiddenSets,
}

impl Case {
    fn new(board: &str, rule: &str) -> Self {
        let (shape, torus): (Shape, _) = (board.trim_end_matches('t').parse().unwrap(), board.ends_with('t'));
        let rule: Rule = rule.parse().unwrap();
        let ground = Arc::new(Ground::new(shape.clone(), torus, vec![Given::Free; shape.volume().unwrap()], vec![]));
        let figures = Arc::new(Figures::new(&[rule.definition().equation().unwrap()], &ground));
        Self { ground, figures, sets: ForbiddenSets::if_few(&[rule], &shape, torus, &|| true).unwrap() }
    }

    fn forbids(&self, stones: impl IntoIterator<Item = u32>) -> bool {
        let stones = stones.into_iter().map(|stone| stone as usize).sorted().collect_vec();
        self.sets.breaking_an_equation(&stones).unwrap().is_some()
    }
}

#[test]
fn threats_are_what_the_checker_forbids() {
    let (mut rng, budget) = (Rng::with_seed(1), Budget::default());
    for &(board, rule) in CASES {
        let (case, mut threats, mut all) = (Case::new(board, rule), Threats::default(), 0);
        let (cells, size) = (case.ground.cells() as u32, case.figures.most_stones());
        for _ in 0..if cells > 100 { 2 } else { 6 } {
            let mut stones = rng.choose_multiple(0..cells, if cells > 30 { 7 } else { 9 });
            rng.shuffle(&mut stones);
            let arrival = Arrival::among(stones[0], &stones[1..]);
            case.figures.find(arrival, &mut threats, &mut Effort::new(&budget, usize::MAX)).unwrap();
            let mut found = BTreeSet::new();
            for (given, cells) in threats.iter() {
                found.extend(cells.iter().map(|&cell| (given.iter().copied().sorted().collect_vec(), cell)));
            }
            let mut expected = BTreeSet::new();
            for others in stones[1..].iter().copied().combinations(size - 2) {
                let given = others.into_iter().chain([stones[0]]).sorted().collect_vec();
                let completes =
                    |cell: &u32| !given.contains(cell) && case.forbids(given.iter().copied().chain([*cell]));
                expected.extend((0..cells).filter(completes).map(|cell| (given.clone(), cell)));
            }
            assert_eq!(found, expected, "{rule} on {board}, with {stones:?}");
            all += found.len();
        }
        assert!(all > 0, "{rule} on {board} was not put to the test");
    }
}

/// The larger boards have sums beyond what short floats hold.
#[test]
fn masks_count_as_many_threats_as_lists() {
    let (mut rng, budget, mut threats) = (Rng::with_seed(3), Budget::default(), Threats::default());
    let effort = &mut Effort::new(&budget, usize::MAX);
    let boards = [
        ("9x20", "circle:4"),
        ("48x48", "circle:4"),
        ("5x6x7", "plane:4"),
        ("4x5x4", "sphere:5"),
        ("40x2x30", "sphere:5"),
    ];
    for (board, rule) in boards {
        let Case { ground, figures, .. } = Case::new(board, rule);
        assert!(figures.masks().is_some(), "{rule} on {board}");
        let mut conflicts =
            conflicts::new(&ground, &figures, &Group::new(&ground, vec![]), true, effort).unwrap().unwrap();
        for _ in 0..60 {
            let cell = rng.u32(..ground.cells() as u32);
            match rng.choice(conflicts.kept().to_vec()).filter(|_| conflicts.kept().len() > 16) {
                Some(kept) => conflicts.remove(kept, effort).unwrap(),
                None if conflicts.kept().contains(&cell) => {}
                None => conflicts.add(cell, effort).unwrap(),
            }
        }
        let (kept, mut expected) = (conflicts.kept(), vec![0; ground.cells()]);
        for (before, &stone) in kept.iter().enumerate() {
            figures.find(Arrival::among(stone, &kept[..before]), &mut threats, effort).unwrap();
            threats.all_cells().iter().for_each(|&cell| expected[cell as usize] += 1);
        }
        for cell in (0..ground.cells()).filter(|&cell| !kept.contains(&(cell as u32))) {
            assert_eq!(conflicts.counts()[cell], expected[cell], "{rule} on {board}, at {cell}");
        }
    }
}

#[test]
fn conflicts_are_counted_where_the_checker_sees_a_copy() {
    let (mut rng, budget, mut broken) = (Rng::with_seed(2), Budget::default(), vec![]);
    let effort = &mut Effort::new(&budget, usize::MAX);
    for (&(board, rule), is_trusted) in CASES.iter().cartesian_product([true, false]) {
        let case = Case::new(board, rule);
        let Ground { shape, .. } = &*case.ground;
        let mirror = rng.choice(Mirror::all(shape).collect_vec()).unwrap();
        let group = Group::new(&case.ground, vec![Motion::of_mirror(&mirror, shape)]);
        // Formulas that name a coordinate have no mirror.
        let is_trusted = is_trusted && !rule.contains('[');
        let mut conflicts = conflicts::new(&case.ground, &case.figures, &group, is_trusted, effort).unwrap().unwrap();
        let variables = conflicts.fold().variables() as u32;
        for _ in 0..if variables > 0 { 60 } else { 0 } {
            let forbids = |conflicts: &dyn conflicts::Conflicts, more: Option<u32>, less: Option<usize>| {
                let kept = conflicts.kept().iter().enumerate().filter(|(place, _)| Some(*place) != less);
                let kept = kept.map(|(_, &variable)| variable).chain(more);
                case.forbids(kept.flat_map(|variable| conflicts.fold().cells(variable).to_vec()))
            };
            conflicts.broken(&mut broken);
            let is_broken = broken.iter().any(|&broken| broken > 0);
            assert_eq!(is_broken, forbids(&*conflicts, None, None), "{rule} on {board}");
            if is_broken {
                let place = rng.usize(..broken.len());
                assert_eq!(conflicts.is_to_blame(place), !forbids(&*conflicts, None, Some(place)), "{rule} on {board}");
                conflicts.remove(conflicts.kept()[place], effort).unwrap();
                continue;
            }
            let variable = rng.u32(..variables);
            if !conflicts.kept().contains(&variable) {
                let is_void = conflicts.reveal(variable, effort).unwrap() == Revealed::Void;
                let is_barred = is_void || conflicts.counts()[variable as usize] > 0;
                assert_eq!(is_barred, forbids(&*conflicts, Some(variable), None), "{rule} on {board}");
                if !is_void {
                    conflicts.add(variable, effort).unwrap();
                }
            }
        }
    }
}
