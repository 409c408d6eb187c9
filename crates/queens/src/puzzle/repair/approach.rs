//! The way from a layout with no solution to one that has some.
//!
//! Counting solutions gives no lead here. So place the stars by the other rules, give each to a region, and let it cost the
//! squares that the region would have to take to reach it. Annealing finds such a placement of low cost. One region then
//! takes a step toward its star, and the annealing goes on, until every star is in its region.

use std::collections::VecDeque;
use std::iter::repeat_n;

use fastrand::Rng;
use itertools::Itertools;
use linefree_model::queens::Regions;
use linefree_run::Budget;
use linefree_run::bits::BitSet;

use super::super::grid::Grid;
use super::layout::{Draft, Layout, Move};

/// The cost of two stars that touch, and that of a square which cannot be had.
const TOUCH: i32 = 3;
const BARRED: i32 = 1000;
/// The changes that are tried for each star, and the temperature at which they start: at first, and after each step.
const FIRST: (usize, f64) = (2000, 1.2);
const LATER: (usize, f64) = (300, 0.4);
/// The ticks of one such change.
const TICKS: usize = 100;

#[derive(Clone, Copy)]
struct Star {
    row: usize,
    column: usize,
    region: usize,
}

/// The stars that are not given. Every row, column and region has as many as it lacks.
struct Target {
    n: usize,
    stars: Vec<Star>,
    near: Vec<Vec<usize>>,
    /// For each square, the stars on it or next to it.
    crowds: Vec<i32>,
    /// For each region, what it costs to reach each square.
    costs: Vec<Vec<i32>>,
}

impl Target {
    fn new<const W: usize>(grid: &Grid<W>, given: BitSet<W>) -> Self {
        let (n, lack) = (grid.n, grid.position(given).lack);
        let lacking = |kind: usize| (0..n).flat_map(move |line| repeat_n(line, lack[kind * n + line].into()));
        let stars = itertools::izip!(lacking(0), lacking(1), lacking(2)).map(|(row, column, region)| Star {
            row,
            column,
            region,
        });
        let near = (0..n * n).map(|at| grid.taken_by(&[0; _], at).iter().collect()).collect();
        let mut target =
            Self { n, stars: stars.collect(), near, crowds: vec![0; n * n], costs: vec![vec![0; n * n]; n] };
        target.stars.clone().into_iter().for_each(|star| _ = target.put(star));
        target
    }

    fn square(&self, star: Star) -> usize {
        star.row * self.n + star.column
    }

    /// Adds a star to the crowds, and says what that costs.
    fn put(&mut self, star: Star) -> i32 {
        let at = self.square(star);
        let cost = self.costs[star.region][at] + TOUCH * self.crowds[at];
        self.near[at].iter().for_each(|&near| self.crowds[near] += 1);
        cost
    }

    /// Takes a star out of the crowds, and says what that saves.
    fn lift(&mut self, star: Star) -> i32 {
        let at = self.square(star);
        self.near[at].iter().for_each(|&near| self.crowds[near] -= 1);
        self.costs[star.region][at] + TOUCH * self.crowds[at]
    }

    fn replace(&mut self, old: [Star; 2], new: [Star; 2]) -> i32 {
        let saved = self.lift(old[0]) + self.lift(old[1]);
        self.put(new[0]) + self.put(new[1]) - saved
    }

    /// Two stars exchange their rows, their columns or their regions, while the temperature falls to nothing.
    fn anneal(&mut self, (changes, heat): (usize, f64), random: &mut Rng) {
        let count = self.stars.len();
        for left in (0..changes * count).rev() {
            let pair @ [first, second] = [(); 2].map(|()| random.usize(..count));
            let old @ [a, b] = pair.map(|star| self.stars[star]);
            let new = match random.u8(..3) {
                _ if first == second => continue,
                0 => [Star { row: b.row, ..a }, Star { row: a.row, ..b }],
                1 => [Star { column: b.column, ..a }, Star { column: a.column, ..b }],
                _ => [Star { region: b.region, ..a }, Star { region: a.region, ..b }],
            };
            let luck = f64::from(random.u64(..).leading_zeros()) + random.f64();
            if f64::from(self.replace(old, new)) <= luck * heat * left as f64 / (changes * count) as f64 {
                [self.stars[first], self.stars[second]] = new;
            } else {
                self.replace(new, old);
            }
        }
    }
}

/// For each square, the least sum of `prices` on a path to it from the squares `from`, which cost nothing.
fn distances(n: usize, from: impl Iterator<Item = usize>, prices: &[i32]) -> Vec<i32> {
    let (mut distances, mut waiting) = (vec![BARRED; n * n], from.collect::<VecDeque<_>>());
    waiting.iter().for_each(|&at| distances[at] = 0);
    while let Some(at) = waiting.pop_front() {
        for next in Regions::beside(at, n) {
            if distances[at] + prices[next] < distances[next] {
                distances[next] = distances[at] + prices[next];
                waiting.push_back(next);
            }
        }
    }
    distances
}

impl<const W: usize> Draft<W> {
    /// A layout near this one that has a solution, or else the last that was tried. With it come the ticks that it took.
    pub fn approach_solution(&mut self, mut layout: Layout, random: &mut Rng, budget: &Budget) -> (Layout, u64) {
        self.lay(&layout);
        let (n, mut target, mut ticks) = (self.grid.n, Target::new(&self.grid, self.given), 0);
        for effort in
            [FIRST].into_iter().chain(repeat_n(LATER, 3 * target.stars.len())).take_while(|_| !budget.exhausted())
        {
            let going = (0..n * n).map(|at| self.going_with(&layout, at)).collect_vec();
            let mut prices = going.iter().map(|going| going.map_or(BARRED, |going| going.len() as i32)).collect_vec();
            let free = self.grid.position(self.given).free;
            for (region, costs) in target.costs.iter_mut().enumerate() {
                *costs = distances(n, self.grid.region(region).iter(), &prices);
                (0..n * n).filter(|&at| !free.contains(at)).for_each(|at| costs[at] = BARRED);
            }
            target.anneal(effort, random);
            ticks += TICKS * (effort.0 * target.stars.len() + 10 * n * n);
            let is_astray = |star: &&Star| target.costs[star.region][target.square(**star)] > 0;
            let Some(&&star) = random.choice(&target.stars.iter().filter(is_astray).collect_vec()) else {
                if target.stars.iter().all(|&star| target.crowds[target.square(star)] == 1) {
                    break;
                }
                continue;
            };
            // The way should not lead over the other stars.
            let squares: BitSet<W> = target.stars.iter().map(|&star| target.square(star)).collect();
            (0..n * n).for_each(|at| prices[at] += TOUCH * going[at].map_or(0, |going| (going & squares).len() as i32));
            let (way, region) =
                (distances(n, [target.square(star)].into_iter(), &prices), self.grid.region(star.region));
            let border = region.iter().flat_map(|at| Regions::beside(at, n)).filter(|&at| !region.contains(at));
            if let Some(squares) = border.min_by_key(|&at| way[at]).and_then(|at| going[at]) {
                layout = layout.after(Move { squares, to: star.region as u8 });
                self.lay(&layout);
            }
        }
        (layout, ticks as u64)
    }
}
