//! The join and the search against the audit, unit by unit, where whole counts would take too long.

use fastrand::Rng;
use linefree_run::{Budget, Result};

use linefree_count::counter::{Counter, Effort};
use linefree_count::cpu::{Method, Team, USUAL_MEMORY};
use linefree_count::layout::Layout;
use linefree_count::split::Plan;
use linefree_count::split::terms::{Choice, EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS, Terms};
use linefree_count::total::{Reach, Total};
use linefree_count::*;

fn assert_processor_meets_audit(terms: &Terms, memory: usize) -> u128 {
    let budget = Budget::default();
    let expected = audit::recount(terms, &budget).unwrap();
    for simd in Simd::available() {
        for method in [Method::Join, Method::Search] {
            let mut processor = Team::new(simd, memory, 1, 1).processor();
            processor.method = Some(method);
            let found = processor.sum_in_slices(terms, &budget).unwrap();
            assert_eq!(found, Some(expected), "{simd}, {method:?}, {terms:?}");
        }
    }
    expected
}

/// Every way to cut a small board.
pub(super) fn small_plans(sides: impl Iterator<Item = usize>) -> impl Iterator<Item = Plan> {
    sides.flat_map(|n| {
        let necklaces = (n % 2 == 0 && n >= 8).then(|| Plan::cut(n, Split::Second, true));
        [Plan::new(n, Split::First), Plan::new(n, Split::Second)].into_iter().chain(necklaces)
    })
}

/// A few of the terms of a random unit of a class, with at most so many sets on each axis.
pub(super) fn sliver(plan: &Plan, class: usize, most: [usize; 4], random: &mut Rng) -> Terms {
    let mut terms = plan.terms(random.u64(plan.classes[class].clone()));
    terms.necklaces = false;
    for (choices, most) in terms.axes.iter_mut().zip(most) {
        let start = random.usize(..=choices.len().saturating_sub(most));
        let alone = |(family, &choice)| Choice { family, swaps: false, images: 1, ..choice };
        *choices = (0..).zip(&choices[start..]).take(most).map(alone).collect();
    }
    // The audit knows the images of an odd board's sets by itself.
    for axis in [EVEN_ROWS, EVEN_COLUMNS].into_iter().filter(|_| plan.n % 2 == 1) {
        for choice in &mut terms.axes[axis] {
            choice.images = 1 + u32::from(choice.lines[0].reverse_bits() >> (32 - plan.n) != choice.lines[0]);
        }
    }
    terms
}

#[test]
fn every_unit_of_a_small_board_meets_the_audit() {
    for plan in small_plans(1..=12).chain([Plan::new(13, Split::Second), Plan::cut(14, Split::Second, true)]) {
        let boards = (0..plan.units()).map(|unit| assert_processor_meets_audit(&plan.terms(unit), USUAL_MEMORY)).sum();
        assert_eq!(Total { boards, reach: Reach::Board }, backtrack::count(plan.n, &Budget::default()).unwrap());
    }
}

#[test]
fn units_in_many_slices_meet_the_audit() {
    let mut random = Rng::with_seed(1);
    for plan in [15, 18].map(|n| Plan::new(n, Split::Second)) {
        for class in &plan.classes {
            assert_processor_meets_audit(&plan.terms(random.u64(class.clone())), 1);
        }
    }
}

#[test]
fn a_search_that_exceeds_the_memory_is_not_repeated_for_it() {
    let plan = Plan::new(32, Split::Second);
    let terms = sliver(&plan, plan.classes.len() - 1, [1, 2, 1, usize::MAX], &mut Rng::with_seed(1));
    let mut processor = Team::new(Simd::Plain, USUAL_MEMORY, 1, 1).processor();
    processor.method = Some(Method::Search);
    let slicing = processor.slicing(&terms);
    assert!(slicing.bytes > USUAL_MEMORY && slicing.parts == [1, 1], "{slicing:?}");
}

/// Large boards have long groups, and counters of many planes.
#[test]
fn slivers_of_large_boards_meet_the_audit() {
    assert_slivers_meet_audit(&[(21, 1), (24, 1), (25, 2), (26, 2), (28, 0)]);
}

#[test]
fn slivers_of_the_largest_boards_meet_the_audit() {
    assert_slivers_meet_audit(&[(28, 1), (29, 3), (31, 0), (32, 0), (32, 1)]);
}

fn assert_slivers_meet_audit(classes: &[(usize, usize)]) {
    let mut random = Rng::with_seed(1);
    for &(n, class) in classes {
        let plan = Plan::new(n, Split::Second);
        let boards = |_| assert_processor_meets_audit(&sliver(&plan, class, [1, 2, 2, 20], &mut random), USUAL_MEMORY);
        assert!((0..40).map(boards).any(|boards| boards > 0), "n = {n}: only empty slivers were tried");
    }
}

#[test]
fn columns_that_fill_several_lists_meet_the_audit() {
    let mut random = Rng::with_seed(1);
    for (n, class) in [(22, 0), (22, 1), (23, 0)] {
        let plan = Plan::new(n, Split::Second);
        let mut slivers = std::iter::repeat_with(|| sliver(&plan, class, [2, 2, 8, 300], &mut random));
        let terms =
            slivers.find(|terms| terms.axes[ODD_COLUMNS].len() == 300 && terms.axes[ODD_ROWS].len() == 2).unwrap();
        assert!(assert_processor_meets_audit(&terms, USUAL_MEMORY) > 0);
    }
}

#[test]
fn each_colour_may_be_crossed() {
    let (mut random, budget) = (Rng::with_seed(1), Budget::default());
    for (n, class) in [(13, 0), (17, 1), (19, 2), (21, 0), (23, 1)] {
        let plan = Plan::new(n, Split::Second);
        let slivers = std::iter::repeat_with(|| sliver(&plan, class, [3, 2, 11, 30], &mut random));
        let mut recounted = slivers.take(40).map(|terms| (audit::recount(&terms, &budget).unwrap(), terms));
        let (expected, terms) = recounted.find(|&(expected, _)| expected > 0).unwrap();
        for (simd, white, black) in itertools::iproduct!(Simd::available(), [false, true], [false, true]) {
            let mut processor = Team::new(simd, USUAL_MEMORY, 1, 1).processor();
            let sum = |slice| processor.sum(&Layout::new(&slice, [white, black]), &mut Effort::default(), &budget);
            let sums: Result<Option<u128>> = terms.slices([1, 2]).map(sum).sum();
            assert_eq!(sums.unwrap(), Some(expected), "n = {n}, {simd}, crossed {white} and {black}");
        }
    }
}

/// Whole units have trees of many leaves, and keep them from one to the next.
#[test]
fn every_path_counts_whole_boards_as_the_plain_one_does() {
    assert!(cfg!(not(target_arch = "aarch64")) || Simd::available().next() == Some(Simd::Neon));
    for (n, solutions) in [(15, 2_279_184), (17, 95_815_104), (18, 666_090_624)] {
        let (plan, budget) = (Plan::new(n, Split::Second), Budget::default());
        let by_unit = |simd: Simd| -> Vec<u128> {
            let mut processor = Team::new(simd, USUAL_MEMORY, 1, 1).processor();
            (0..plan.units()).map(|unit| processor.count(&plan, unit, &budget).unwrap().unwrap()).collect()
        };
        let plain = by_unit(Simd::Plain);
        assert_eq!(plain.iter().sum::<u128>(), solutions);
        for simd in Simd::available().filter(|&simd| simd != Simd::Plain) {
            assert_eq!(by_unit(simd), plain, "n = {n}, {simd}");
        }
    }
}
