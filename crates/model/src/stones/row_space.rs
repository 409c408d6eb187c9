//! The rule "no k in a row", as the checker asks about it. It is the same however a box is turned.

use std::borrow::Cow;

use fixedbitset::FixedBitSet;

use super::claim::Forbids;
use super::rows::check_line;
use crate::board::{Frame, StonesProblem};
use crate::certificate::{Part, Space, canonical_sides};
use crate::cover::Row;
use crate::geometry::{Lattice, Mirror};
use crate::holes::Holes;
use crate::violation::ensure;
use crate::work::{Work, ensure_room};
use crate::{Cell, Orbits, Searched, Shape, Violation};

/// A box, a torus, or one period of a sheared lattice.
pub(super) struct RowSpace<'a> {
    problem: Cow<'a, StonesProblem>,
    k: usize,
    sheared: Option<&'a Lattice>,
}

impl<'a> RowSpace<'a> {
    /// `k` is the problem's row length. With a lattice, the problem is the torus of its period.
    pub fn new(problem: &'a StonesProblem, k: usize, lattice: Option<&'a Lattice>) -> Self {
        Self { problem: Cow::Borrowed(problem), k, sheared: lattice.filter(|lattice| !lattice.is_rectangular()) }
    }
}

impl Space for RowSpace<'_> {
    fn frame(&self) -> Frame<'_> {
        self.problem.frame()
    }

    fn row_length(&self) -> Option<usize> {
        Some(self.k)
    }

    fn searched(&self, bound: u64, method: &str) -> Searched {
        Searched { lattice: self.sheared.cloned(), ..Searched::new(&self.problem, bound, method) }
    }

    fn ties(&self) -> Option<Orbits> {
        None
    }

    fn of_box(&self, shape: &Shape, _: &mut Work) -> Result<Box<dyn Space>, Violation> {
        let problem = Cow::Owned(StonesProblem::new(shape.clone(), self.k)?);
        Ok(Box::new(RowSpace { problem, k: self.k, sheared: None }))
    }

    fn row(&self, part: &Part, work: &mut Work) -> Result<Row, Violation> {
        let Part::Window(window) = part else {
            return Err(Violation::Claim("a proof about k in a row has windows, not copies".into()));
        };
        let (StonesProblem { shape, torus, .. }, k) = (&*self.problem, self.k);
        self.frame().volume()?;
        work.spend(k as u128 * 128)?;
        ensure_room("a window", k, 0)?;
        let steps = window.direction.steps();
        let off_board = || Violation::Claim(format!("the window {window} does not lie on a board of {shape}"));
        if !shape.contains(&window.start) || steps.len() != shape.dimensions() {
            return Err(off_board());
        }
        let (mut point, mut cell): (Vec<i64>, _) =
            (window.start.iter().map(|&at| at as i64).collect(), window.start.clone());
        let mut positions = Vec::new();
        for _ in 0..k {
            for ((wrapped, &at), &side) in cell.0.iter_mut().zip(&point).zip(shape.sides()) {
                *wrapped = at.rem_euclid(side as i64) as usize;
                if !torus && *wrapped as i64 != at {
                    return Err(off_board());
                }
            }
            positions.push(self.sheared.map_or_else(|| shape.index(&cell), |lattice| lattice.index(&point)));
            point.iter_mut().zip(steps).for_each(|(at, &step)| *at += i64::from(step));
        }
        // On a small torus a window runs through some cells more than once.
        positions.sort_unstable();
        positions.dedup();
        Ok(Row { variables: positions, need: 1 })
    }

    fn check_turned(&self, _: &Shape, _: &Shape, _: &mut Work) -> Result<(), Violation> {
        Ok(())
    }

    fn check_wrapped(&self, lemma: &Shape) -> Result<(), Violation> {
        ensure(canonical_sides(lemma).len() <= self.problem.shape.dimensions(), || {
            format!("an average over a box of {lemma} needs a torus with as many axes")
        })
    }

    fn check_mirror(&self, _: &Mirror, _: &mut Work) -> Result<(), Violation> {
        ensure(self.sheared.is_none(), || "a mirror is no symmetry of a sheared period".into())
    }
}

impl Forbids for RowSpace<'_> {
    fn check_listed(&self, drawn: FixedBitSet, removed: &[Cell]) -> Result<(), Violation> {
        let directions = self.problem.directions();
        if directions.is_empty() {
            return Ok(());
        }
        let holes = Holes::new(&self.problem.shape, drawn, self.problem.empty.iter().chain(removed))?;
        holes.check_rows(self.frame(), self.k, &directions)
    }

    fn check_periodic(&self, lattice: &Lattice, holes: &Holes) -> Result<(), Violation> {
        holes.check_cycles(lattice, self.k, &self.problem.directions())
    }

    fn check_through(
        &self,
        stones: &[&Cell],
        is_stone: &dyn Fn(&[usize]) -> bool,
        work: &mut Work,
    ) -> Result<(), Violation> {
        let directions = self.problem.directions();
        let mut lines = stones.iter().flat_map(|stone| directions.iter().map(move |direction| (stone, direction)));
        lines.try_for_each(|(stone, direction)| check_line(self.frame(), self.k, stone, direction, is_stone, work))
    }

    fn obeyed(&self) -> String {
        let board = if self.problem.torus { "torus" } else { "board" };
        format!("no {} stones stand in a row on the {} {board}", self.k, self.problem.shape)
    }
}
