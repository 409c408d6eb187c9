//! The join and the search against the audit, unit by unit, where whole counts would take too long.

use fastrand::Rng;
use linefree_run::{Budget, Error, Result};

use linefree_count::counter::{Counter, Effort, Slicing};
use linefree_count::cpu::{Method, Processor, Team, USUAL_MEMORY};
use linefree_count::crew::Crew;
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

/// Large boards have long groups, counters of many planes, and up to twelve queens in a quarter.
#[test]
fn slivers_of_large_boards_meet_the_audit() {
    let mut random = Rng::with_seed(1);
    for (n, class) in [(21, 1), (24, 1), (25, 2), (26, 2), (28, 1), (29, 3), (31, 0), (32, 0), (32, 1)] {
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

/// A device that counts one too many in every slice, and is found out after some.
struct Faulty {
    processor: Processor,
    unnoticed: usize,
}

impl Counter for Faulty {
    fn slicing(&self, terms: &Terms) -> Slicing {
        self.processor.slicing(terms)
    }

    fn sum(&mut self, layout: &Layout, effort: &mut Effort, budget: &Budget) -> Result<Option<u128>> {
        let caught = Error::Mismatch { device: "the faulty one".into(), mark: 7, found: 1, expected: 0 };
        self.unnoticed = self.unnoticed.checked_sub(1).ok_or(caught)?;
        Ok(self.processor.sum(layout, effort, budget)?.map(|sum| sum + 1))
    }
}

#[test]
fn a_device_that_is_found_wrong_loses_its_earlier_units() {
    let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::default());
    for split in [Split::First, Split::Second] {
        let checkpoint = folder.path().join(split.to_string());
        let options = CountOptions::default().with_checkpoint(checkpoint.clone()).with_split(split);
        let faulty = Faulty { processor: Team::new(Simd::Plain, USUAL_MEMORY, 1, 1).processor(), unnoticed: 5 };
        let mut crews = [Crew { mark: Some(7), counters: vec![Box::new(faulty)] }];
        let mut ledger = Ledger::with_options(12, &options, &budget).unwrap();
        assert!(matches!(units::complete(&mut ledger, &mut crews, &budget), Err(Error::Mismatch { mark: 7, .. })));
        assert!(ledger.finish().is_err());
        assert_eq!(std::fs::read_to_string(&checkpoint).unwrap().matches("device=00000007").count(), 5);

        let merged = merge(&[&checkpoint], &MergeOptions::default(), &budget).unwrap();
        assert_eq!(merged.count.unfinished[0].share_done, 0.0);
        let resumed = linefree_count::count_empty_board(12, &options, &budget).unwrap();
        assert_eq!(resumed.value(), Some(&14_200_u32.into()));
        assert_eq!(merge(&[&checkpoint], &MergeOptions::default(), &budget).unwrap().count.value(), resumed.value());
    }
}
