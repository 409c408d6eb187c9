//! Large problems under a budget that has ended already.

use linefree::avoid::{BoardSymmetry, Directions, Rule};
use linefree::stones::{self, SolveOptions, Status, StonesProblem};
use linefree::{Budget, Cancel, Cell, Error};

use crate::{problem, solve};

pub fn cancelled() -> Budget {
    let cancel = Cancel::default();
    cancel.cancel();
    Budget::default().with_threads(1).with_cancel(cancel)
}

fn lines_of_a_torus(shape: &str, directions: Directions) -> StonesProblem {
    StonesProblem::avoiding(shape.parse().unwrap(), [Rule::Line { k: 3, directions }]).unwrap().with_torus(true)
}

#[test]
fn a_search_that_is_stopped_before_its_model_is_built_has_a_valid_board() {
    for problem in [
        lines_of_a_torus("500x500", Directions::Queen),
        problem("700x700", "row:4").with_symmetry(BoardSymmetry::Mirror),
        problem("180x180", "square").with_fixed([Cell(vec![179, 179])]),
        problem("401x401", "row:5").with_torus(true),
    ] {
        let answer = stones::solve(&problem, &SolveOptions::default(), &cancelled()).unwrap();
        assert_eq!(answer.status, Status::Feasible, "{problem}");
        assert!(answer.check().unwrap().verified(), "{problem}");
    }
}

#[test]
fn the_search_for_copies_is_stopped_too() {
    // Left alone, this is refused after all the steps that the search may take.
    let problem = problem("23x23x23", "right-isosceles").with_torus(true);
    assert!(matches!(stones::solve(&problem, &SolveOptions::default(), &cancelled()), Err(Error::Stopped(_))));
    assert_eq!(stones::count(&problem, &cancelled()).unwrap().value(), None);
}

#[test]
fn a_long_ring_is_one_line() {
    let ring = lines_of_a_torus("65536x1", Directions::Any);
    // A line for each coset of each subgroup of four cells or more.
    assert_eq!(stones::info(&ring).unwrap().copies, 32_767_u32.into());
    let answer = solve(&ring);
    assert_eq!((answer.status, answer.removed), (Status::Optimal, Some(65_534)));
}
