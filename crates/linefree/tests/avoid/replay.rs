//! Replays of true and of forged claims, on random small problems with every kind of rule.

use linefree::read::Source;
use linefree::replay::{self, ReplayOptions};
use linefree::stones::{self, StonesAnswer};
use linefree::stones::{Certificate, ListOptions, Proof, Status};
use linefree::{Count, Report, Verdict, Violation};

use crate::brute_force::random_problem;
use crate::{ample, solve};

fn replayed(result: impl Into<Report>) -> Result<Verdict, Violation> {
    let source = Source::new("result", serde_json::to_string(&result.into()).unwrap());
    replay::check(&source, &ReplayOptions::default(), &ample()).unwrap().outcome
}

#[test]
fn a_true_bound_is_verified_and_one_more_is_refuted_with_a_board() {
    let mut refuted = 0;
    for (seed, problem) in (0..500).filter_map(|seed| Some((seed, random_problem(seed)?))) {
        let answer = solve(&problem);
        let (Status::Optimal, Some(cells)) = (answer.status, answer.cells) else { continue };
        let (optimum, method) =
            (cells.len() as u64, ["branch and bound", "sweep", "clique search", "?"][seed as usize % 4]);
        let claim = |cells, bound| {
            let certificate =
                Certificate { bound, lemmas: vec![], proof: Proof::Search(method.into()), checkable: None };
            StonesAnswer::new(answer.problem.clone(), cells, certificate)
        };
        assert!(replayed(claim(cells, optimum)).unwrap().verified(), "seed {seed}");
        let is_free = |cell: &_| !problem.empty.contains(cell) && !problem.fixed.contains(cell);
        let forged = claim(problem.shape.cells().filter(is_free).collect(), optimum + 1);
        if forged.check().is_ok() {
            let Err(Violation::Better { cells, .. }) = replayed(forged) else { panic!("seed {seed}") };
            assert!(claim(cells, optimum).check().is_ok(), "seed {seed}");
            refuted += 1;
        }
    }
    assert!(refuted > 200, "{refuted}");
}

#[test]
fn a_true_count_is_recomputed_by_two_methods_and_a_false_one_is_not() {
    for (seed, problem) in (0..300).filter_map(|seed| Some((seed, random_problem(seed)?))) {
        let count = match seed % 3 {
            0 => stones::count(&problem, &ample()),
            1 => stones::count_by_size(&problem, &ample()),
            _ => stones::count_optima(&problem, &ListOptions::default(), &ample()),
        };
        let count = count.unwrap();
        let verdict = replayed(count.clone()).unwrap();
        assert!(!verdict.verified() && verdict.unchecked.is_empty(), "seed {seed}");
        assert!(verdict.recomputed[0].contains("and by a plain transfer matrix"), "seed {seed}: {verdict:?}");
        let mut forged = Count::complete(count.problem.clone(), count.so_far() + 1_u8);
        forged.removed = count.removed;
        assert!(replayed(forged).is_err(), "seed {seed}");
    }
}
