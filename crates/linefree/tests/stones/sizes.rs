//! Every legal size gets a board that passes the checker, or the refusal that the manual gives for it.

use std::time::Duration;

use fastrand::Rng;
use linefree::stones::{self, SolveOptions, StonesProblem};
use linefree::{Budget, Error, Report, Shape};

use crate::problem;

fn solve_briefly(problem: &StonesProblem) -> linefree::Result<Option<u64>> {
    let budget = Budget::default().with_threads(1).with_time_limit(Duration::from_millis(10));
    let answer = stones::solve(problem, &SolveOptions::default(), &budget)?;
    assert!(answer.lower_bound <= answer.removed, "{problem:?}");
    Ok(answer.removed)
}

#[test]
fn a_torus_with_more_windows_than_any_period_gets_its_board() {
    for (shape, k) in [("40x40x40x40", 5), ("15x15x15x15x15", 5), ("4100x4100", 41)] {
        let mut torus = problem(shape, k);
        torus.torus = true;
        let volume = torus.shape.volume().unwrap() as u64;
        assert!((volume / k as u64..volume).contains(&solve_briefly(&torus).unwrap().unwrap()), "{shape}");
    }
}

#[test]
fn such_a_torus_is_checked_cell_by_cell_too() {
    let mut torus = problem("15x15x15x15x15", 5);
    torus.torus = true;
    let mut answer =
        stones::solve(&torus, &SolveOptions::default(), &Budget::default().with_time_limit(Duration::ZERO)).unwrap();
    answer.grown_from = None;
    assert!(Report::from(answer).check().is_ok());
}

/// A number from 1 to `most`, with each order of magnitude as likely as any other.
fn any_magnitude(most: f64, random: &mut Rng) -> usize {
    most.powf(random.f64()).round() as usize
}

#[test]
fn sampled_sizes_are_solved_or_refused_by_a_stated_limit() {
    let (mut random, mut solved) = (Rng::with_seed(13), 0);
    for sample in 0..160 {
        let (axes, torus) = (1 + sample % 8, sample / 8 % 2 == 1);
        let k = 1 + any_magnitude([8.0, 100.0, 999_999.0][random.usize(..3)], &mut random);
        let longest = [1e3, 1e7, 1e18_f64][random.usize(..3)].powf(1.0 / axes as f64);
        // Most tori are multiples of something small, or they would only be refused.
        let unit = if torus { [1, 2, 6, k.min(64)][random.usize(..4)] } else { 1 };
        let side = |_| match random.u32(..4) {
            0 => any_magnitude(longest, &mut random),
            _ => (longest * (1.0 - random.f64() / 2.0)) as usize,
        };
        let sides: Vec<usize> = (0..axes).map(side).map(|side| (side / unit).max(1) * unit).collect();
        let mut problem = StonesProblem::new(Shape::new(&sides[..]).unwrap(), k).unwrap();
        problem.torus = torus;
        let closes = (2..=64).any(|period| sides.iter().all(|side| side % period == 0));
        let is_legal =
            (closes || !torus) && problem.shape.volume().is_some_and(|cells| cells <= StonesProblem::MAX_CELLS);
        match solve_briefly(&problem) {
            Ok(_) => solved += 1,
            Err(Error::TooLarge(cause)) if !is_legal && cause.contains("the limit is") => {}
            Err(error) => panic!("{problem:?}: {error}"),
        }
    }
    assert!(solved > 120, "{solved}");
}
