//! The whole search, on one thread and for a fixed number of ticks, so that each seed repeats.

use fastrand::Rng;
use itertools::Itertools;
use linefree_folds::{Board, FoldSearch, Given, Ground};
use linefree_model::Shape;
use linefree_model::rules::{ForbiddenSets, Rule};
use linefree_model::stones::{Mirror, Motion};
use linefree_run::Budget;
use linefree_run::meter::{MILLION, Turn};

struct Case {
    shape: Shape,
    torus: bool,
    rule: Rule,
    sets: ForbiddenSets,
    given: Vec<Given>,
    required: Vec<Motion>,
}

impl Case {
    /// A board that ends in `t` is a torus.
    fn new(board: &str, rule: &str) -> Self {
        let (shape, torus): (Shape, _) = (board.trim_end_matches('t').parse().unwrap(), board.ends_with('t'));
        let rule: Rule = rule.parse().unwrap();
        let sets = ForbiddenSets::if_few(std::slice::from_ref(&rule), &shape, torus, &|| true).unwrap();
        Self { given: vec![Given::Free; shape.volume().unwrap()], shape, torus, rule, sets, required: vec![] }
    }

    fn allows(&self, stones: &[u32]) -> bool {
        let stones = stones.iter().map(|&stone| stone as usize).sorted().collect_vec();
        self.sets.breaking_an_equation(&stones).unwrap().is_none()
    }

    fn those(&self, wanted: Given) -> Vec<u32> {
        self.given.iter().positions(|&given| given == wanted).map(|cell| cell as u32).collect()
    }

    fn most_by_brute_force(&self, stones: &mut Vec<u32>, free: &[u32]) -> usize {
        let mut most = stones.len();
        for (place, &cell) in free.iter().enumerate() {
            stones.push(cell);
            if self.allows(stones) {
                most = most.max(self.most_by_brute_force(stones, &free[place + 1..]));
            }
            stones.pop();
        }
        most
    }

    fn search(&self, seed: u64) -> FoldSearch {
        let ground = Ground::new(self.shape.clone(), self.torus, self.given.clone(), self.required.clone());
        FoldSearch::new(ground, Some(&[self.rule.definition().equation().unwrap()]), None, seed, &Budget::default())
    }

    /// The best board within so many turns. Each on the way is checked.
    fn run(&self, search: &mut FoldSearch, turns: usize, ceiling: usize) -> Board {
        let (budget, mut best) = (Budget::default().with_threads(1), None);
        for board in (0..turns).filter_map(|_| search.advance(Turn { budget: &budget, ticks: 5 * MILLION }, ceiling)) {
            let has = |cell: &u32| board.stones.contains(cell);
            assert!(self.allows(&board.stones), "{} on {}: {board:?}", self.rule, self.shape);
            assert!(self.those(Given::Fixed).iter().all(has) && !self.those(Given::Empty).iter().any(has));
            let cells = board.stones.iter().map(|&stone| self.shape.cell(stone as usize)).collect_vec();
            assert!(self.required.iter().all(|motion| motion.keeps(&self.shape, self.torus, &cells)));
            best = Some(board);
        }
        best.unwrap()
    }
}

#[test]
fn small_boards_reach_the_optimum_of_brute_force_and_obey_their_given_cells() {
    let mut rng = Rng::with_seed(1);
    for (board, rule) in [
        ("4x4", "line:3"),
        ("4x4t", "line:3"),
        ("3x4", "line:4"),
        ("3x3x2t", "progression:3"),
        ("12", "progression:4"),
        ("4x5", "isosceles"),
        ("4x4", "circle:4"),
        ("2x2x3", "plane:4"),
        ("2x2x3", "sphere:5"),
        ("4x4", "formula:a + b == c + d"),
        ("4x4", "formula:a[0] + 1 == b[1] and dot(a-c, a-c) == 1"),
    ] {
        let mut case = Case::new(board, rule);
        for given in [Given::Free, Given::Empty, Given::Fixed] {
            let cell = rng.choice(case.those(Given::Free)).unwrap();
            case.given[cell as usize] = given;
            let most = case.most_by_brute_force(&mut case.those(Given::Fixed), &case.those(Given::Free));
            let best = case.run(&mut case.search(rng.u64(..)), 6, usize::MAX);
            assert_eq!(best.stones.len(), most, "{rule} on {board} with {:?}", case.given);
        }
    }
}

#[test]
fn published_boards_are_found() {
    for (board, rule, kept) in [
        ("3^7t", "progression:3", 236),
        ("21x21", "line:3", 42),
        ("27x27", "isosceles", 48),
        ("11x11", "circle:4", 21),
        ("7^3", "plane:4", 18),
        ("5^3", "sphere:5", 14),
    ] {
        let case = Case::new(board, rule);
        assert_eq!(case.run(&mut case.search(0), 2000, kept).stones.len(), kept, "{rule} on {board}");
    }
}

#[test]
fn a_required_symmetry_holds() {
    for (board, rule, mirror) in
        [("9x9", "line:3", [2, -1]), ("8x8", "circle:4", [-1, -2]), ("8x9", "isosceles", [1, -2])]
    {
        let mut case = Case::new(board, rule);
        case.required = vec![Motion::of_mirror(&Mirror(mirror.into()), &case.shape)];
        assert!(case.run(&mut case.search(0), 6, usize::MAX).stones.len() >= 12, "{rule} on {board}");
    }
}

/// Nearly all copies have their mirror images, so a sample takes the mirrors for symmetries.
#[test]
fn a_false_symmetry_gives_no_false_board() {
    let case = Case::new("10x10", "formula:det(a-b, c-b) == 0 or (a[0] == 0 and a[1] < 3 and b[0] + b[1] == 18)");
    for seed in 0..6 {
        assert!(case.run(&mut case.search(seed), 10, usize::MAX).stones.len() >= 18);
    }
}

#[test]
fn findings_carry_the_best_groups_over_and_those_of_another_board_do_no_harm() {
    let case = Case::new("3^7t", "progression:3");
    let mut first = case.search(0);
    case.run(&mut first, 2000, 236);
    let mut second = case.search(1);
    second.restore(first.findings());
    let generators =
        |search: &FoldSearch| search.findings().recipes.into_iter().map(|recipe| recipe.generators).collect_vec();
    assert_eq!(generators(&second), generators(&first));
    assert_eq!(second.findings().boards[0].stones.len(), 236);

    let other = Case::new("9x9", "line:3");
    let mut third = other.search(0);
    third.restore(first.findings());
    assert_eq!(other.run(&mut third, 100, 18).stones.len(), 18);
}
