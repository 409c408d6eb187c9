//! No false claim comes out as verified, however its result is changed.

use linefree::Report;
use linefree::stones::{self, CellOptions, StonesAnswer};
use linefree::{Cell, Violation};
use serde_json::json;

use crate::mutants::{tampered, to_json, verified};
use crate::{ample, problem, solve};

/// Optimal answers, one for each kind of proof.
fn answers() -> Vec<StonesAnswer> {
    let (mut torus, mut grid) = (problem("5x5", 5), problem("5x6", 3));
    torus.torus = true;
    (grid.empty, grid.fixed) = (vec![Cell(vec![2, 2])], vec![Cell(vec![0, 3]), Cell(vec![4, 1])]);
    let mut large_torus = problem("10x15", 5);
    large_torus.torus = true;
    let problems = [
        problem("6x7", 5),
        problem("7x8", 5),
        problem("13x12", 5),
        problem("3x3x3", 3),
        problem("5x5", 4),
        torus,
        grid,
    ];
    let mut answers: Vec<StonesAnswer> = problems.iter().map(solve).collect();
    let mut averaged = solve(&large_torus);
    let row = stones::Lemma {
        shape: "5".parse().unwrap(),
        bound: 1,
        proof: solve(&problem("5", 5)).certificate.unwrap().proof,
    };
    averaged.certificate = Some(stones::Certificate {
        bound: 30,
        lemmas: vec![row],
        proof: stones::Proof::Average { lemma: 0 },
        checkable: None,
    });
    answers.push(averaged);
    let kinds = answers.iter().map(|answer| to_json(answer.clone())["certificate"].to_string()).collect::<String>();
    for kind in ["disjoint_windows", "blocks", "weighted", "branching", "mirrors", "average"] {
        assert!(kinds.contains(kind), "no answer has {kind}");
    }
    answers
}

#[test]
fn a_changed_result_that_is_still_verified_is_still_true() {
    let mut survivors = 0;
    for answer in answers() {
        let optimum = answer.removed;
        for changed in tampered(&to_json(answer.clone())) {
            let claim = match verified(&changed) {
                Some(Report::StonesAnswer(claim)) => claim,
                Some(Report::StonesOptimum(line)) => line.answer,
                _ => continue,
            };
            let truth = if claim.problem == answer.problem { optimum } else { solve(&claim.problem).removed };
            assert_eq!((claim.removed, claim.lower_bound, claim.status), (truth, truth, answer.status), "{changed}");
            let mut grid = claim.problem.clone();
            grid.empty.extend(claim.cells.unwrap());
            assert!(grid.check_grid().is_ok(), "{changed}");
            survivors += 1;
        }
    }
    assert!(survivors > 100, "only {survivors} changed results were verified");
}

#[test]
fn no_change_to_a_certificate_proves_one_stone_too_many() {
    for mut answer in answers() {
        let (mut cells, mut certificate) = (answer.cells.take().unwrap(), answer.certificate.take().unwrap());
        let is_spare = |cell: &Cell| {
            [&cells, &answer.problem.empty, &answer.problem.fixed].iter().all(|list| !list.contains(cell))
        };
        cells.extend(answer.problem.shape.cells().find(is_spare));
        certificate.bound += 1;
        let mut lie = to_json(StonesAnswer::new(answer.problem, cells, certificate));
        assert_eq!((&lie["status"], verified(&lie)), (&json!("optimal"), None));
        for certificate in tampered(&lie["certificate"]) {
            lie["certificate"] = certificate;
            assert_eq!(verified(&lie), None);
        }
    }
}

#[test]
fn a_split_may_not_lean_on_a_false_mirror() {
    let mut answer = solve(&problem("3x3x3", 3));
    let Some(stones::Proof::Branching { steps, .. }) =
        answer.certificate.as_mut().map(|certificate| &mut certificate.proof)
    else {
        panic!()
    };
    let split = |at: [usize; 3], mirrors| stones::Step::Split { cell: Cell(at.into()), mirrors };
    steps.splice(..0, [split([0, 0, 0], vec![]), split([0, 0, 1], vec![stones::Mirror(vec![-1, 2, 3])])]);
    assert!(answer.check().unwrap_err().to_string().contains("step 1 of the branching: a mirror is no symmetry"));
}

#[test]
fn patterns_and_cells_admit_no_false_change() {
    let huge = solve(&problem("1000002x1000003", 5));
    for changed in tampered(&to_json(huge.clone())) {
        if let Some(Report::StonesAnswer(claim)) = verified(&changed) {
            assert_eq!(
                (claim.problem.row_length().unwrap(), claim.removed),
                (5, Some(claim.problem.shape.volume().unwrap() as u64 / 5)),
                "{changed}"
            );
            let board = claim.board().unwrap();
            assert!(
                (0..5).all(|row| (0..5).filter(|&column| board.contains(&[row, column])).count() == 1),
                "{changed}"
            );
        }
    }
    let cell = stones::cell(&CellOptions::new(2, 5), &ample()).unwrap();
    for changed in tampered(&to_json(cell)) {
        if let Some(Report::CrystalCell(claim)) = verified(&changed) {
            assert_eq!(
                (claim.problem.row_length().unwrap(), claim.removed, claim.size, claim.cells.len(), claim.sparsest),
                (5, 1, 5, 1, true)
            );
            assert!([2, 3].contains(&claim.lattice.basis()[0][1]), "{changed}");
        }
    }
}

#[test]
fn a_search_is_never_verified_and_says_so() {
    let mut answer = solve(&problem("13x12", 5));
    answer.certificate.as_mut().unwrap().lemmas.last_mut().unwrap().proof = stones::Proof::Search("sweep".into());
    assert!(answer.check().unwrap().unchecked[0].contains("exhaustive search"));
}

#[test]
fn an_unsolvable_claim_needs_a_whole_window_of_fixed_stones() {
    let mut row = problem("7", 3);
    row.fixed = [2, 3, 4].map(|at| Cell(vec![at])).into();
    let honest = to_json(solve(&row));
    assert!(honest["status"] == "unsolvable" && verified(&honest).is_some());
    for changed in tampered(&honest) {
        if let Some(Report::StonesAnswer(claim)) = verified(&changed) {
            assert_eq!(
                stones::count(
                    &{
                        let mut small = claim.problem;
                        small.shape = "9".parse().unwrap();
                        small
                    },
                    &ample()
                )
                .unwrap()
                .value(),
                Some(&0_u8.into())
            );
        }
    }
}

#[test]
fn a_small_file_cannot_ask_for_endless_work() {
    let cube = json!({"box": {"corner": [0, 0, 0], "shape": [256, 256, 256], "lemma": 0}});
    let lemma = json!({"shape": [256, 256, 256], "bound": 0, "proof": {"disjoint_windows": []}});
    let proof = json!({"weighted": {"denominator": 1, "parts": vec![cube; 1000], "weights": vec![1; 1000]}});
    let mut result = to_json(solve(&problem("256x256x256", 300)));
    result["certificate"] = json!({"bound": 0, "lemmas": [lemma], "proof": proof});
    let fault = Report::from_json(&result.to_string()).unwrap().check();
    assert!(matches!(fault, Err(Violation::Limit(cause)) if cause.contains("limit")));
}
