//! The search that proves the most queens on a box.

use linefree_model::queens::MostProblem;
use linefree_run::{Budget, Scheduler};
use linefree_stones::most::{AttackGraph, Best, clique_search};

/// In a full run tabu search finds the optimum first, which would hide a search that prunes too much.
#[test]
fn the_clique_search_finds_the_optimum_with_no_help() {
    for (shape, most) in [("3x3", 2), ("9x9", 9), ("4x4x4", 7), ("5x5x5", 13), ("6x6x6", 21), ("3x3x3x3x3", 11)] {
        let (grid, budget) = (AttackGraph::new(MostProblem::new(shape.parse().unwrap()).unwrap()), Budget::default());
        let (mut best, mut scheduler) = (Best::new(&grid, &budget), Scheduler::default());
        scheduler.add_some(clique_search(&grid, &mut best));
        scheduler.run(&mut best, &budget).unwrap();
        let answer = best.answer().unwrap();
        assert_eq!((answer.placed, answer.upper_bound), (most, most), "{shape}");
    }
}
