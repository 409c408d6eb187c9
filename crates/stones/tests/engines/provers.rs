//! The tree and the sweep, each alone, against each other on boards too large for brute force.

use std::sync::Arc;

use linefree_cover::branch::Explorer;
use linefree_cover::frontier_dp::{Diagram, Sweep, Tally};
use linefree_model::stones::{StonesAnswer, StonesProblem};
use linefree_run::meter::Turn;
use linefree_run::{Budget, Scheduler};
use linefree_stones::covering::Covering;
use linefree_stones::grid::Grid;
use linefree_stones::provers::{Proving, Purpose, Setup, start_all};
use linefree_stones::task::Task;

fn problems() -> impl Iterator<Item = StonesProblem> {
    let boards = [
        ("6x6", 3, false),
        ("7x7", 4, false),
        ("8x6", 5, false),
        ("3x3x4", 3, false),
        ("5x5", 3, true),
        ("6x4", 4, true),
        ("7x7", 2, false),
    ];
    boards.into_iter().cycle().zip(0..28).map(|((shape, k, torus), seed)| {
        let (mut problem, mut rng) =
            (StonesProblem::new(shape.parse().unwrap(), k).unwrap(), fastrand::Rng::with_seed(seed));
        problem.torus = torus;
        // Givens that come in mirrored pairs leave a symmetry for the tree to use.
        let cells: Vec<_> = problem.shape.cells().collect();
        for at in rng.choose_multiple(0..cells.len() / 2, seed as usize / 7) {
            let list = if k == 2 || rng.bool() { &mut problem.empty } else { &mut problem.fixed };
            list.extend([cells[at].clone(), cells[cells.len() - 1 - at].clone()]);
        }
        problem
    })
}

#[test]
fn trees_and_sweeps_agree_on_the_optimum_and_its_boards() {
    let budget = Budget::default().with_threads(2);
    let turn = Turn { budget: &budget, ticks: 3_000_000 };
    for problem in problems() {
        let grid = Arc::new(Grid::new(&Task::new(&problem).unwrap()));
        if grid.repair(&mut vec![false; grid.given.len()]).is_err() {
            continue;
        }
        let covering = Arc::new(Covering::new(grid));
        let mut sweep = <dyn Sweep>::new(covering.plan().unwrap(), Tally::Fewest);
        while sweep.result().is_none() {
            assert!(sweep.advance(turn, 1 << 30).is_ok());
        }
        let optimum = *sweep.fewest().last().unwrap();

        for most_cases in [0, 100_000] {
            let setup =
                Setup { task: &covering.grid.task, purpose: Purpose::Part, most_cases, notes: Default::default() };
            let (mut proving, mut scheduler) =
                (Proving::new(&problem.shape, Some(covering.clone())), Scheduler::default());
            scheduler.extend(start_all(&setup, &mut proving));
            let board =
                (0..10_000).find_map(|_| scheduler.round(turn, &mut proving).map(|()| proving.optimal.take()).unwrap());
            let (cells, bounds) = (board.unwrap().written(&problem.shape).cells.unwrap(), proving.bounds);
            assert_eq!((cells.len() as u64, bounds.best.value), (optimum, optimum), "{problem:?}");
            let verdict = StonesAnswer::new(problem.clone(), cells, bounds.certificate()).check().unwrap();
            assert!(most_cases == 0 || verdict.verified(), "{problem:?}");
        }

        let mut meter = Turn { ticks: u64::MAX, ..turn }.meter();
        let diagram = <dyn Diagram>::new(covering.plan().unwrap()).advance(&mut meter, 1 << 30);
        let swept: Vec<Vec<u32>> = diagram.ok().flatten().unwrap().collect();
        let ((decision, mut explorer), mut branched) = (Explorer::of_optima(covering.cover.clone(), optimum), vec![]);
        while !explorer.stack.is_empty() {
            branched.extend(explorer.step(&decision, &mut meter));
        }
        let [swept, branched] = [swept, branched].map(|mut boards| {
            boards.iter_mut().for_each(|board| board.sort_unstable());
            boards.sort();
            boards
        });
        assert!(swept == branched, "{problem:?}: {} and {} boards", swept.len(), branched.len());
    }
}
