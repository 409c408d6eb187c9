//! No false claim about a rule comes out as verified, however its result is changed.

use linefree::avoid::{BoardSymmetry, Copies, Directions, Rule, parse_rules};
use linefree::stones::{Block, Certificate, Lemma, Mirror, Part, Proof, Step, SubBox};
use linefree::stones::{StonesAnswer, StonesProblem};
use linefree::{Cell, Report};
use serde_json::json;

use crate::mutants::{tampered, to_json, verified};
use crate::{naive, problem, solve};

fn along_rows(shape: &str) -> StonesProblem {
    let rules = parse_rules(&["row:2"], Some(&Directions::Listed(vec![vec![0, 1]])), None).unwrap();
    StonesProblem::avoiding(shape.parse().unwrap(), rules).unwrap()
}

fn lemma(problem: &StonesProblem) -> Lemma {
    let Certificate { bound, proof, lemmas, .. } = solve(problem).certificate.unwrap();
    assert!(lemmas.is_empty());
    Lemma { shape: problem.shape.clone(), bound, proof }
}

/// The optimal board of a problem, with copies of one box for its bound.
fn packed(problem: &StonesProblem, lemma: Lemma, sides: &str, copies: &str, bound: u64) -> StonesAnswer {
    let first = SubBox { corner: Cell(vec![0, 0]), shape: sides.parse().unwrap(), lemma: 0 };
    let proof = Proof::Blocks(vec![Block { first, copies: copies.parse().unwrap() }]);
    StonesAnswer::new(
        problem.clone(),
        solve(problem).cells.unwrap(),
        Certificate { bound, lemmas: vec![lemma], proof, checkable: None },
    )
}

/// Optimal answers, with each kind of proof and each kind of problem among them.
fn answers() -> Vec<StonesAnswer> {
    let (mut torus, mut grid, mut symmetric) =
        (problem("3x4", "square"), problem("3x4", "line:3"), problem("4x3", "progression:3"));
    torus.torus = true;
    (grid.empty, grid.fixed) = (vec![Cell(vec![1, 1])], vec![Cell(vec![0, 3])]);
    (symmetric.symmetry, symmetric.empty) = (Some(BoardSymmetry::HalfTurn), vec![Cell(vec![0, 1])]);
    let moved = StonesProblem::avoiding(
        "3x4".parse().unwrap(),
        parse_rules(&["shape:OO/.O"], None, Some(Copies::Moved)).unwrap(),
    )
    .unwrap();
    let mut answers = [problem("3x3", "right-isosceles"), problem("3x4", "rectangle"), torus, grid, symmetric, moved]
        .iter()
        .map(solve)
        .collect::<Vec<_>>();
    answers.push(packed(&problem("3x2", "progression:3"), lemma(&problem("1x3", "progression:3")), "3x1", "1x2", 2));
    answers.push(packed(&along_rows("2x4"), lemma(&along_rows("1x2")), "1x2", "2x2", 4));
    let kinds = answers.iter().map(|answer| to_json(answer.clone())["certificate"].to_string()).collect::<String>();
    for kind in ["blocks", "weighted", "branching", "mirrors", "copy"] {
        assert!(kinds.contains(kind), "no answer has {kind}");
    }
    answers
}

#[test]
fn a_changed_result_that_is_still_verified_is_still_true() {
    let (mut mutants, mut survivors, mut of_other_problems) = (0, 0, 0);
    for answer in answers() {
        assert!(answer.check().unwrap().verified());
        let optimum = naive::optimum(&answer.problem);
        for changed in tampered(&to_json(answer.clone())) {
            mutants += 1;
            let claim = match verified(&changed) {
                Some(Report::StonesAnswer(claim)) => claim,
                Some(Report::StonesOptimum(line)) => line.answer,
                other => {
                    assert_eq!(other, None, "{changed}");
                    continue;
                }
            };
            let (is_same, is_small) = (claim.problem == answer.problem, claim.problem.shape.volume() <= Some(16));
            let truth = if is_same {
                optimum
            } else if is_small {
                naive::optimum(&claim.problem)
            } else {
                solve(&claim.problem).removed
            };
            assert_eq!((claim.removed, claim.lower_bound, claim.status), (truth, truth, answer.status), "{changed}");
            if is_small && (claim.cells != answer.cells || !is_same) {
                let mut grid = claim.problem.clone();
                grid.empty.extend(claim.cells.unwrap());
                assert_eq!(naive::optimum(&grid), Some(0), "{changed}");
            }
            (survivors, of_other_problems) = (survivors + 1, of_other_problems + usize::from(!is_same));
        }
    }
    assert!(
        survivors > 100 && of_other_problems > 10 && 2 * survivors < mutants,
        "{survivors} and {of_other_problems} of {mutants}"
    );
}

#[test]
fn no_change_to_a_certificate_proves_too_much() {
    let mut tried = 0;
    for answer in answers() {
        let StonesAnswer { problem, certificate: Some(mut certificate), .. } = answer else { panic!() };
        // A board with nothing but its fixed stones is valid, so only the bound is false.
        let is_free = |cell: &Cell| !problem.empty.contains(cell) && !problem.fixed.contains(cell);
        let cells = problem.shape.cells().filter(is_free).collect();
        certificate.bound += 1;
        let mut lie = to_json(StonesAnswer::new(problem, cells, certificate));
        for certificate in tampered(&lie["certificate"]) {
            lie["certificate"] = certificate;
            assert_eq!(verified(&lie), None, "{lie}");
            tried += 1;
        }
    }
    assert!(tried > 1000, "{tried}");
}

#[test]
fn a_lemma_is_not_turned_where_the_rule_would_change() {
    let fault = packed(&along_rows("2x3"), lemma(&along_rows("1x2")), "2x1", "1x2", 2).check().unwrap_err();
    assert!(fault.to_string().contains("not the same on a box of 1x2 when it is turned to 2x1"), "{fault}");
}

#[test]
fn a_lemma_may_not_use_the_boards_own_sets() {
    let pair = Rule::Sets { sets: vec![vec![Cell(vec![0, 0]), Cell(vec![0, 1])]].into() };
    let board = StonesProblem::avoiding("2x2".parse().unwrap(), [pair]).unwrap();
    let proof = Proof::Weighted { denominator: 1, parts: vec![Part::Copy(vec![0, 1])], weights: vec![1] };
    let fault =
        packed(&board, Lemma { shape: "1x2".parse().unwrap(), bound: 1, proof }, "1x2", "1x1", 1).check().unwrap_err();
    assert!(fault.to_string().contains("lemma 0, for 1x2: no rule forbids"), "{fault}");
}

#[test]
fn a_mirror_of_the_box_is_tested_on_the_rule() {
    for (mirror, cause) in
        [(vec![2, 1], "a mirror is no symmetry of the rules"), (vec![-1, 2], "ends before every case")]
    {
        let mut answer = solve(&along_rows("3x3"));
        let steps = vec![Step::Split { cell: Cell(vec![0, 1]), mirrors: vec![Mirror(mirror)] }];
        answer.certificate.as_mut().unwrap().proof = Proof::Branching { parts: vec![], steps };
        assert!(answer.check().unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_box_that_overlaps_itself_says_nothing_of_a_torus() {
    let mut torus = problem("1x2", "progression:3");
    torus.torus = true;
    let certificate = Certificate {
        bound: 1,
        lemmas: vec![lemma(&problem("1x3", "progression:3"))],
        proof: Proof::Average { lemma: 0 },
        checkable: None,
    };
    let fault = StonesAnswer::new(torus, vec![Cell(vec![0, 0])], certificate).check().unwrap_err();
    assert!(fault.to_string().contains("overlaps itself"), "{fault}");
}

#[test]
fn an_unsolvable_claim_and_a_crystal_admit_no_false_change() {
    let mut stuck = problem("3x3", "line:3");
    stuck.fixed = [0, 1, 2].map(|at| Cell(vec![at, at])).into();
    let mut survivors = 0;
    for changed in tampered(&to_json(solve(&stuck))) {
        if let Some(Report::StonesAnswer(claim)) =
            verified(&changed).filter(|_| changed["problem"]["shape"] == json!([3, 3]))
        {
            assert_eq!(naive::optimum(&claim.problem), None, "{changed}");
            survivors += 1;
        }
    }
    assert!(survivors > 3, "{survivors}");
    survivors = 0;
    for changed in tampered(&to_json(solve(&problem("100000x100000", "shape:OO/OO")))) {
        if let Some(Report::StonesAnswer(claim)) = verified(&changed) {
            let (mut corner, board) = (claim.problem.clone(), claim.board().unwrap());
            corner.shape = "4x4".parse().unwrap();
            corner.empty = corner.shape.cells().filter(|cell| board.contains(cell)).collect();
            assert_eq!((naive::optimum(&corner), claim.removed), (Some(0), Some(2_500_000_000)), "{changed}");
            survivors += 1;
        }
    }
    assert!(survivors > 3, "{survivors}");
}
