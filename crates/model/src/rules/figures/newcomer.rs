//! What one more stone would complete on a board that obeys an equation. Only copies through it need to be looked for.

use std::iter::successors;

use itertools::Itertools;

use super::cycles::Cycles;
use super::spacings::mirrored;
use super::{Figure, Kind, Observer, Searched, Stop};
use crate::rules::equation::Equation;
use crate::rules::family::{Ground, ORIGIN, Point};
use crate::{Malformed, Shape};

/// A board on which one cell after another is tried.
pub(crate) struct Newcomer<'a> {
    figure: Figure,
    /// The positions of the stones, which rise.
    stones: &'a [usize],
    /// The cell that is tried, and then the stones.
    points: Vec<Point>,
    /// For each cell its number among the points, or 0 if it has no stone.
    numbers: Vec<usize>,
    cycles: Option<Cycles>,
    is_stopped: &'a dyn Fn() -> bool,
}

impl<'a> Newcomer<'a> {
    /// It takes memory for each cell of the board.
    pub fn new(
        equation: &Equation,
        shape: &Shape,
        torus: bool,
        stones: &'a [usize],
        is_stopped: &'a dyn Fn() -> bool,
    ) -> Option<Self> {
        let figure = Figure::of(equation, &Ground { shape: shape.clone(), torus }).ok()?;
        let cycles = match figure.kind {
            Kind::Cycle { .. } => Some(Cycles::new(&figure.ground, &mut Collector::new(0, is_stopped)).ok()?),
            _ => None,
        };
        let mut numbers = vec![0; shape.volume()?];
        (1..).zip(stones).for_each(|(number, &stone)| numbers[stone] = number);
        Some(Self {
            points: [vec![ORIGIN], figure.points(stones)].concat(),
            figure,
            stones,
            numbers,
            cycles,
            is_stopped,
        })
    }

    /// The other stones of up to so many copies through this empty cell, and whether those are all.
    pub fn copies_at(&mut self, position: usize, most_copies: usize) -> (Vec<Vec<usize>>, bool) {
        self.points[0] = self.figure.ground.point_at(position);
        let mut collector = Collector::new(most_copies, self.is_stopped);
        let is_complete = collector.spend(0).and_then(|()| self.search(&mut collector)).is_ok();
        let positions = |numbers: &Vec<usize>| numbers[1..].iter().map(|number| self.stones[number - 1]).collect();
        (collector.copies.iter().map(positions).collect(), is_complete)
    }

    fn search(&self, observer: &mut dyn Observer) -> Searched {
        let axes = self.figure.ground.shape.dimensions();
        match &self.figure.kind {
            Kind::Flat(flat) => flat.search_through_first(&self.points, axes, observer),
            Kind::Cycle { k } => self.lines_of_torus(*k, observer),
            Kind::Progression { k } => self.progressions(*k, observer),
            Kind::Isosceles => self.isosceles(axes, observer),
            Kind::Tuples(tuples) => tuples.search_through_first(&self.points, observer),
        }
    }

    fn lines_of_torus(&self, k: usize, observer: &mut dyn Observer) -> Searched {
        let (ground, cycles) = (&self.figure.ground, self.cycles.as_ref().expect("a line of a torus has cycles"));
        let step_to = |stone: usize| ground.position_round(&self.points[0], &self.points[stone]);
        let pairs = |stone: usize| cycles.through(step_to(stone)).map(move |cycle| (cycle, stone));
        let pairs = (1..self.points.len()).flat_map(pairs).sorted_unstable().collect_vec();
        for line in pairs.chunk_by(|a, b| a.0 == b.0).filter(|line| line.len() + 1 >= k) {
            observer.found(&line.iter().map(|pair| pair.1).chain([0]).collect_vec(), k - 1)?;
        }
        Ok(())
    }

    /// Each stone is tried as the neighbour of the new one, and the run of equal steps is followed both ways.
    fn progressions(&self, k: usize, observer: &mut dyn Observer) -> Searched {
        let next = |&(before, last): &(usize, usize)| {
            let position = mirrored(&self.figure.ground, &self.points[before], &self.points[last])?;
            Some((last, self.numbers[position])).filter(|&(_, next)| next != 0)
        };
        let run_from = |pair: (usize, usize)| successors(Some(pair), next).take(k).map(|(_, last)| last);
        let mut run = vec![];
        for neighbour in 1..self.points.len() {
            run.clear();
            run.extend(run_from((neighbour, 0)));
            run.reverse();
            run.extend(run_from((0, neighbour)).take(k - 1));
            // On a torus, the two ways may meet.
            for window in run.windows(k).filter(|window| window.iter().all_unique()) {
                observer.found(window, k - 1)?;
            }
        }
        Ok(())
    }

    /// The new stone is the apex, or as far from the apex as another.
    fn isosceles(&self, axes: usize, observer: &mut dyn Observer) -> Searched {
        let points = &self.points;
        let distance = |from: &Point, to: &Point| (0..axes).map(|axis| (to[axis] - from[axis]).pow(2)).sum::<i64>();
        let reaches = points.iter().map(|point| distance(point, &points[0])).collect_vec();
        for stone in 1..points.len() {
            for other in 1..points.len() {
                let is_apex = other < stone && reaches[other] == reaches[stone];
                if is_apex || distance(&points[stone], &points[other]) == reaches[stone] {
                    observer.found(&[0, stone, other], 2)?;
                }
            }
        }
        Ok(())
    }
}

/// Keeps each copy once, as its sorted numbers, and stops the search at one too many.
struct Collector<'a> {
    copies: Vec<Vec<usize>>,
    most_copies: usize,
    is_stopped: &'a dyn Fn() -> bool,
}

impl<'a> Collector<'a> {
    fn new(most_copies: usize, is_stopped: &'a dyn Fn() -> bool) -> Self {
        Self { copies: vec![], most_copies, is_stopped }
    }
}

impl Observer for Collector<'_> {
    fn spend(&mut self, _: usize) -> Searched {
        if (self.is_stopped)() { Err(Stop::Limit(Malformed::too_large("the time is up"))) } else { Ok(()) }
    }

    fn found(&mut self, stones: &[usize], _: usize) -> Searched {
        let copy = stones.iter().copied().sorted().collect_vec();
        if self.copies.contains(&copy) {
            return Ok(());
        } else if self.copies.len() == self.most_copies {
            return Err(Stop::Found(copy));
        }
        self.copies.push(copy);
        Ok(())
    }
}
