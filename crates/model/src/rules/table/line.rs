//! `line:K`: no K stones on a line, however they are spaced. A copy is a whole line, which may keep K - 1.

use std::collections::HashSet;

use num_integer::Integer;

use crate::rules::along_lines;
use crate::rules::definition::{Board, Definition, Naming, Nature, Spelling, Test, Words};
use crate::rules::equation::Equation;
use crate::rules::family::{Family, ORIGIN, Point, run, times};
use crate::rules::finder::Finder;
use crate::rules::settings::{Directions, Setting};
use crate::{Malformed, Shape, Violation};

const USUAL: Directions = Directions::Any;

#[derive(Debug)]
pub struct Line {
    pub k: usize,
    pub directions: Directions,
}

impl Definition for Line {
    fn naming() -> Naming {
        Naming { name: "line", forms: &["line:K"], takes: Some(Setting::Directions) }
    }

    fn parse(spelling: &Spelling) -> Result<Option<Self>, Malformed> {
        Ok(Some(Self { k: spelling.k()?, directions: spelling.settings.directions.clone().unwrap_or(USUAL) }))
    }

    fn words(&self) -> Words {
        along_lines::words(Self::naming().name, self.k, "stones", &self.directions, &USUAL)
    }

    fn validate(&self) -> Result<(), Malformed> {
        along_lines::validate(self.k, &self.directions)
    }

    fn validate_on(&self, shape: &Shape, _: bool) -> Result<(), Malformed> {
        along_lines::validate_on(&self.directions, shape)
    }

    fn nature(&self) -> Nature {
        Nature { has_fixed_size: false, is_shiftable: true, is_turnable: self.directions.are_turnable() }
    }

    fn equation(&self) -> Option<Equation> {
        (self.directions == Directions::Any).then_some(Equation::Line { k: self.k })
    }

    fn test(&self, board: &Board) -> Result<Test, Violation> {
        along_lines::test(self.equation(), self.k, board)
    }

    fn list_copies(&self, finder: &mut Finder) -> Result<(), Malformed> {
        if finder.ground.torus {
            let mut taken = HashSet::new();
            finder.slopes(&self.directions, self.k, |finder, step| cycles(finder, step, self.k, &mut taken))
        } else {
            finder.slopes(&self.directions, self.k, |finder, step| lines(finder, step, self.k))
        }
    }
}

fn lines(finder: &mut Finder, step: &Point, k: usize) -> Result<(), Malformed> {
    let fits = finder.ground.holds(&times(step, k as i64 - 1).map(i64::saturating_abs));
    if fits { (finder.emit)(Family::Lines(*step), k - 1) } else { Ok(()) }
}

/// Many steps run round the same line of a torus. Those of the lines so far are `taken`.
fn cycles(finder: &mut Finder, step: &Point, k: usize, taken: &mut HashSet<usize>) -> Result<(), Malformed> {
    let ground = finder.ground;
    let position = |vector: &Point| {
        ground.sides().zip(vector).fold(0, |position, (side, at)| position * side + at.rem_euclid(side)) as usize
    };
    if taken.contains(&position(step)) {
        return Ok(());
    }
    let length = step.iter().zip(ground.sides()).fold(1, |length, (step, side)| (side / side.gcd(step)).lcm(&length));
    finder.spend(64 * length as usize)?;
    taken.extend((1..length).filter(|along| along.gcd(&length) == 1).map(|along| position(&times(step, along))));
    // A line of a torus looks the same from each of its cells.
    let cycle = ground.seen_from(&run(step, length as usize), &ORIGIN);
    if cycle.len() >= k { (finder.emit)(Family::Form(cycle), k - 1) } else { Ok(()) }
}
