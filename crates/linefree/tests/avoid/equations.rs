//! The rules by equation: their published terms, and boards whose copies are too many to list.

use linefree::stones::{self, SolveOptions, Status, StonesAnswer, StonesProblem};
use linefree::{Cell, Shape};
use serde_json::Value;

use crate::stopping::cancelled;
use crate::{problem, solve};

fn stones_left(answer: &StonesAnswer, removed: Option<u64>) -> u64 {
    (answer.problem.shape.volume().unwrap() - answer.problem.empty.len()) as u64 - removed.unwrap()
}

#[test]
fn the_quick_terms_of_the_records_are_proved() {
    let records: Vec<Value> = serde_json::from_str(include_str!("../known/records.json")).unwrap();
    for (board, rule, last) in [
        ("3^n --torus", "progression:3", 4),
        ("nxnxn", "line:3", 4),
        ("nxn", "circle:4", 5),
        ("nxnxn", "plane:4", 3),
        ("nxn", "isosceles", 7),
        ("nxnxn", "sphere:5", 3),
        ("nxn", "formula:dot(a-b,a-b) == dot(c-b,c-b) and det(a-b,c-b) != 0", 6),
        ("nxn", "rectangle", 7),
        ("3^n", "row:3", 3),
    ] {
        let record = records.iter().find(|record| record["board"] == board && record["rule"] == rule).unwrap();
        let terms = (record["offset"].as_u64().unwrap()..=last).zip(record["terms"].as_array().unwrap());
        for (n, term) in terms.filter(|&(n, _)| n > 0) {
            let shape = board.trim_end_matches(" --torus").replace('n', &n.to_string());
            let answer = solve(&problem(&shape, rule).with_torus(board.ends_with("torus")));
            let found = (answer.status, stones_left(&answer, answer.removed));
            assert_eq!(found, (Status::Optimal, term.as_u64().unwrap()), "{}", answer.problem);
        }
    }
}

fn at_once(problem: &StonesProblem) -> StonesAnswer {
    stones::solve(problem, &SolveOptions::default(), &cancelled()).unwrap()
}

#[test]
fn counting_bounds_a_large_board_with_a_certificate() {
    for (shape, rule, most) in [
        ("200x200", "line:3", 400),
        ("90x200", "circle:4", 270),
        ("11^3", "line:3", 242),
        ("30^3", "plane:4", 90),
        ("40^3", "sphere:5", 160),
    ] {
        let answer = at_once(&problem(shape, rule));
        assert_eq!(stones_left(&answer, answer.lower_bound), most, "{shape}");
        assert!(answer.check().unwrap().verified(), "{shape}");
    }
}

#[test]
fn given_cells_are_obeyed_with_no_list_of_copies() {
    let cells = |cells: &[[usize; 2]]| cells.iter().map(|cell| Cell(cell.to_vec())).collect::<Vec<_>>();
    let circles = problem("60x60", "circle:4");
    let on_a_circle = cells(&[[0, 5], [1, 2], [2, 9], [10, 5]]);
    let stuck = at_once(&circles.clone().with_fixed(on_a_circle.clone()));
    assert_eq!(stuck.status, Status::Unsolvable);
    assert!(stuck.check().unwrap().verified());

    let mut narrowed = circles.with_fixed(on_a_circle[..3].to_vec());
    narrowed.empty = Shape::new([1, 60]).unwrap().cells().filter(|cell| cell[1] != 5).collect();
    let answer = at_once(&narrowed);
    assert!(stones_left(&answer, answer.removed) >= 3 && answer.check().unwrap().verified());
    assert!(stones_left(&answer, answer.lower_bound) <= 180);
}
