//! A rule that lists no copies, beside one that does.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use linefree_model::rules::{
    Board, Definition, Equation, Finder, ForbiddenSets, Naming, Nature, Rule, Spelling, Test, Words,
};
use linefree_model::stones::Mirror;
use linefree_model::{Holes, Malformed, Shape, Violation};

/// No stone on both the first and the last cell.
#[derive(Debug)]
struct Ends {
    tests_itself: bool,
}

impl Definition for Ends {
    fn naming() -> Naming {
        Naming { name: "ends", forms: &[], takes: None }
    }

    fn parse(_: &Spelling) -> Result<Option<Self>, Malformed> {
        Ok(None)
    }

    fn words(&self) -> Words {
        Words::plain("ends", "no stones on both ends")
    }

    fn validate(&self) -> Result<(), Malformed> {
        Ok(())
    }

    fn validate_on(&self, _: &Shape, _: bool) -> Result<(), Malformed> {
        Ok(())
    }

    fn nature(&self) -> Nature {
        Nature { has_fixed_size: false, is_shiftable: false, is_turnable: false }
    }

    fn equation(&self) -> Option<Equation> {
        None
    }

    fn test(&self, board: &Board) -> Result<Test, Violation> {
        let ends = [0, board.shape.volume().unwrap() - 1];
        Ok(if !self.tests_itself {
            Test::ByCopies
        } else if ends.iter().all(|&end| board.has_stone(end)) {
            Test::Broken(ends.map(|end| board.shape.cell(end)).into())
        } else {
            Test::Passed
        })
    }

    fn list_copies(&self, finder: &mut Finder) -> Result<(), Malformed> {
        finder.decline()
    }
}

fn shape() -> Shape {
    Shape::new([2, 3]).unwrap()
}

fn beside_squares(rule: Ends) -> ForbiddenSets {
    let rules = vec![Rule::Square.definition(), Arc::new(rule)];
    ForbiddenSets::listed(rules, &shape(), false, 1e6).unwrap()
}

fn check(sets: &ForbiddenSets, holes: &[usize]) -> Result<(), Violation> {
    let holes: FixedBitSet = holes.iter().copied().collect();
    sets.check_board(&Holes::new(&shape(), holes, []).unwrap())
}

#[test]
fn a_rule_that_lists_nothing_still_judges_boards() {
    let sets = beside_squares(Ends { tests_itself: true });
    assert_eq!(check(&sets, &[0, 1]), Ok(()));
    assert!(check(&sets, &[1]).unwrap_err().to_string().ends_with("break the rule ends"));
    assert!(check(&sets, &[0]).unwrap_err().to_string().ends_with("break the rule square"));
}

#[test]
fn nothing_is_concluded_from_copies_that_are_missing() {
    let sets = beside_squares(Ends { tests_itself: false });
    assert!(matches!(check(&sets, &[0, 1]), Err(Violation::Limit(_))));
    assert!(!sets.maps_into(&sets, &Mirror::new(&[0, 1], 1)));
    assert!(sets.complete().unwrap_err().is_too_large());
}
