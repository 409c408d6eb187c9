//! The orderly search against the clique search, each alone and with no board to start from.

use std::sync::Arc;

use fastrand::Rng;
use linefree_cover::keep::{CLIQUES, ORDERLY};
use linefree_model::stones::{StonesAnswer, StonesProblem};
use linefree_run::{Budget, Scheduler};
use linefree_stones::covering::Covering;
use linefree_stones::grid::Grid;
use linefree_stones::provers::{Prover, Proving, Purpose, Setup};
use linefree_stones::task::Task;

fn problem(shape: &str, rule: &str, torus: bool) -> StonesProblem {
    StonesProblem::avoiding(shape.parse().unwrap(), [rule.parse().unwrap()]).unwrap().with_torus(torus)
}

/// The most stones that stay, or `None` if the prover declines.
fn most_kept(problem: &StonesProblem, name: &str, purpose: Purpose) -> Option<usize> {
    let task = &Task::new(problem).unwrap();
    let mut proving = Proving::new(&task.shape, Some(Arc::new(Covering::new(Arc::new(Grid::new(task))))));
    let setup = Setup { task, purpose, most_cases: 0, notes: Default::default() };
    let mut scheduler = Scheduler::default();
    scheduler.extend([(Prover::named(name).unwrap().start)(&setup, &mut proving).ok()?]);
    scheduler.run(&mut proving, &Budget::default().with_threads(2)).unwrap();
    let cells = proving.optimal.unwrap().written(&task.shape).cells.unwrap();
    let kept = task.shape.volume().unwrap() - problem.empty.len() - cells.len();
    StonesAnswer::new(problem.clone(), cells, proving.bounds.certificate()).check().unwrap();
    Some(kept)
}

#[test]
fn it_finds_the_optimum_whatever_symmetries_the_given_cells_leave() {
    let mut rng = Rng::with_seed(3);
    for (shape, rule, torus) in [
        ("5x5", "rectangle", false),
        ("4x6", "rectangle", false),
        ("2x3x4", "rectangle", false),
        ("6x5", "isosceles", false),
        ("2^5", "plane:4", false),
        ("3^3", "progression:3", true),
        ("2x4x4", "progression:4", true),
        ("41", "progression:3", true),
        ("6x6", "line:3", true),
        ("5x5", "line:4", true),
        ("5x5", "formula:a + b == c + d", true),
        ("6x6", "formula:a + b == c", true),
        ("5x6", "formula:a[0] == b[0] and b[1] == c[1]", false),
    ] {
        for givens in [0, 1, 1, 2, 3] {
            let mut problem = problem(shape, rule, torus);
            for (number, cell) in rng.choose_multiple(problem.shape.cells(), givens).into_iter().enumerate() {
                if number == 0 && rng.bool() { &mut problem.fixed } else { &mut problem.empty }.push(cell);
            }
            let [orderly, cliques] = [ORDERLY, CLIQUES].map(|name| most_kept(&problem, name, Purpose::Replay).unwrap());
            assert_eq!(orderly, cliques, "{problem:?}");
        }
    }
}

#[test]
fn it_is_started_where_a_rule_has_many_symmetries_however_it_is_stated() {
    let kept = |shape, rule, torus| most_kept(&problem(shape, rule, torus), ORDERLY, Purpose::Board);
    assert_eq!(kept("7x7", "rectangle", false), Some(21));
    assert_eq!(kept("5x5", "formula:a[0] == b[0] and c[0] == d[0] and a[1] == c[1] and b[1] == d[1]", false), Some(12));
    assert_eq!(kept("3^4", "formula:a + c == 2 * b", true), Some(20));
    assert_eq!(kept("7x7", "square", false), None);
}
