//! Each prover alone, begun anew from its checkpoint after every turn. One that forgot anything would never end.

use std::path::Path;
use std::sync::Arc;

use linefree_cover::keep::{CLIQUES, DOLLS};
use linefree_model::stones::StonesProblem;
use linefree_run::Budget;
use linefree_run::meter::{MILLION, Turn};
use linefree_run::notebook::Notes;
use linefree_stones::covering::Covering;
use linefree_stones::grid::Grid;
use linefree_stones::provers::{PROVERS, Prover, Proving, Purpose, SWEEP, Setup};
use linefree_stones::solve::answer;
use linefree_stones::task::Task;

fn avoiding(shape: &str, rule: &str) -> StonesProblem {
    StonesProblem::avoiding(shape.parse().unwrap(), [rule.parse().unwrap()]).unwrap()
}

/// The fewest removals, checked with a board, and the runs that they took.
fn in_runs(prover: &Prover, problem: &StonesProblem, ticks: u64, path: &Path) -> (u64, usize) {
    let task = &Task::new(problem).unwrap();
    let covering = Arc::new(Covering::new(Arc::new(Grid::new(task))));
    for run in 1..200 {
        let budget = Budget::default().with_threads(if run > 2 { 2 } else { 1 });
        let (notes, _) = Notes::open("test", problem, Some(path), &budget).unwrap();
        let mut proving = Proving::new(&task.shape, Some(covering.clone()));
        let setup = Setup { task, purpose: Purpose::Replay, most_cases: 0, notes: notes.clone() };
        let mut engine = (prover.start)(&setup, &mut proving).unwrap();
        // The first turn of a sweep only plans it.
        for ticks in [0, ticks] {
            engine.advance(Turn { budget: &budget, ticks }, &mut proving).unwrap();
        }
        engine.pause();
        notes.close(proving.optimal.is_some());
        if let Some(board) = proving.optimal {
            let outcome = Ok((board.written(&task.shape), proving.bounds.certificate()));
            let answer = answer(problem, outcome).unwrap();
            assert_eq!(answer.removed, answer.lower_bound);
            return (board.removed, run);
        }
    }
    panic!("{} never ends", prover.name);
}

#[test]
fn every_prover_goes_on_from_its_checkpoint() {
    let [strip, sweep] = PROVERS.iter().filter(|prover| prover.name == SWEEP).collect::<Vec<_>>()[..] else { panic!() };
    for (prover, problem, ticks, removed) in [
        (Prover::named(CLIQUES).unwrap(), avoiding("9x10", "right-isosceles"), 25 * MILLION, 90 - 22),
        (Prover::named(DOLLS).unwrap(), avoiding("66x1", "progression:3"), 25 * MILLION, 66 - 20),
        (sweep, avoiding("8x8", "row:3"), 3 * MILLION, 64 - 36),
        (strip, avoiding("1000x4", "row:3"), MILLION / 2, 1899),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (found, runs) = in_runs(prover, &problem, ticks, &folder.path().join("c"));
        assert!(found == removed && runs > 2, "{}: {found} in {runs} runs", prover.name);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1, "a snapshot outlasts its work");
    }
}
