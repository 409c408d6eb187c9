//! Results as text and as JSON.

use linefree::draw::{DrawOptions, Drawing};
use linefree::read::{ReadOptions, Source, read_queens};
use linefree::stones::{self, Crystal, Lattice, ListOptions, SolveOptions, StonesProblem};
use linefree::{Budget, Error, Report};

#[test]
fn every_result_prints_and_has_its_json() {
    let (problem, budget) = (StonesProblem::new("6x7".parse().unwrap(), 5).unwrap(), Budget::default());
    let answer = stones::solve(&problem, &SolveOptions::default(), &budget).unwrap();
    assert_eq!(Report::from_json(&answer.to_json()).unwrap(), answer.clone().into());
    assert_eq!(Report::from(answer.clone()).to_string(), answer.to_string());
    let count = stones::count_optima(&problem, &ListOptions::default(), &budget).unwrap();
    assert_eq!((count.to_string().as_str(), count.to_json()), ("6", Report::from(count.clone()).to_json()));
}

#[test]
fn an_upright_crystal_is_the_same_and_no_smaller_box_repeats_it() {
    let mut rng = fastrand::Rng::with_seed(15);
    for _ in 0..200 {
        let (rows, columns) = (rng.usize(1..4), rng.usize(1..7));
        let lattice = Lattice::new(vec![vec![rows, rng.usize(..columns)], vec![0, columns]]).unwrap();
        let crystal = Crystal { cells: lattice.period().cells().filter(|_| rng.bool()).collect(), lattice };
        let removes = |Crystal { lattice, cells }: &Crystal, row: usize, column: usize| {
            cells.contains(&lattice.period().cell(lattice.index(&[row as i64, column as i64])))
        };
        let everywhere = |holds: &dyn Fn(usize, usize) -> bool| (0..400).all(|at| holds(at / 20, at % 20));
        let repeats =
            |down, right| everywhere(&|y, x| removes(&crystal, y, x) == removes(&crystal, y + down, x + right));
        let least = [(1..).find(|&down| repeats(down, 0)).unwrap(), (1..).find(|&right| repeats(0, right)).unwrap()];
        let upright = crystal.upright().unwrap();
        assert_eq!(upright.lattice.period().sides(), least);
        assert!(
            upright.lattice.is_rectangular() && everywhere(&|y, x| removes(&crystal, y, x) == removes(&upright, y, x))
        );
    }
}

#[test]
fn errors_name_no_flag_and_blame_no_one() {
    let doubt = read_queens(&Source::new("text", "246135"), &ReadOptions::default()).unwrap_err().to_string();
    assert!(doubt.contains("(layout=columns)") && !doubt.contains("--"), "{doubt}");
    let forged = Report::from_json(r#"{"format":1,"kind":"queens-list","problem":{"n":2},"columns":[0,1]}"#).unwrap();
    assert!(!Error::from(forged.check().unwrap_err()).to_string().contains("linefree"));
}

#[test]
fn paths_may_be_strings() {
    let folder = tempfile::tempdir().unwrap();
    let name = folder.path().join("a.svg").display().to_string();
    let board = linefree::Problem::Stones(StonesProblem::new("6x7".parse().unwrap(), 5).unwrap());
    let drawing = Drawing::of_problem(&board, &DrawOptions::default()).unwrap();
    drawing.save_as(&name).unwrap();
    assert_eq!(Source::from_path(name).unwrap().text(), drawing.svg());
}
