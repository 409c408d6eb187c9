//! `circle:K`, `plane:K` and `sphere:K`: no K stones on one. A copy is a whole circle, plane or sphere, which may keep K - 1.

use crate::rules::definition::{Board, Definition, Naming, Nature, Spelling, Test, Words};
use crate::rules::equation::Equation;
use crate::rules::finder::Finder;
use crate::rules::{figures, measured};
use crate::words::number;
use crate::{Malformed, Shape, Violation};

pub type Circle = Flat<0>;
pub type Plane = Flat<1>;
pub type Sphere = Flat<2>;

/// All that the three rules differ in.
struct Kind {
    name: &'static str,
    forms: &'static [&'static str],
    place: &'static str,
    least_k: usize,
    /// Of the smallest board that it suits.
    dimensions: usize,
    equation: fn(usize) -> Equation,
}

const KINDS: [Kind; 3] = [
    Kind {
        name: "circle",
        forms: &["circle:K"],
        place: "on a circle or a line",
        least_k: 4,
        dimensions: 2,
        equation: |k| Equation::Circle { k },
    },
    Kind {
        name: "plane",
        forms: &["plane:K"],
        place: "in a plane",
        least_k: 4,
        dimensions: 3,
        equation: |k| Equation::Plane { k },
    },
    Kind {
        name: "sphere",
        forms: &["sphere:K"],
        place: "on a sphere or in a plane",
        least_k: 5,
        dimensions: 3,
        equation: |k| Equation::Sphere { k },
    },
];

#[derive(Debug)]
pub struct Flat<const KIND: usize> {
    pub k: usize,
}

impl<const KIND: usize> Definition for Flat<KIND> {
    fn naming() -> Naming {
        Naming { name: KINDS[KIND].name, forms: KINDS[KIND].forms, takes: None }
    }

    fn parse(spelling: &Spelling) -> Result<Option<Self>, Malformed> {
        Ok(Some(Self { k: spelling.k_from(KINDS[KIND].least_k)? }))
    }

    fn words(&self) -> Words {
        let Kind { name, place, .. } = KINDS[KIND];
        Words::plain(format!("{name}:{}", self.k), format!("no {} stones {place}", number(self.k)))
    }

    fn validate(&self) -> Result<(), Malformed> {
        measured::validate(KINDS[KIND].name, self.k, KINDS[KIND].least_k)
    }

    fn validate_on(&self, shape: &Shape, torus: bool) -> Result<(), Malformed> {
        measured::validate_on(self, KINDS[KIND].dimensions, shape, torus)
    }

    fn nature(&self) -> Nature {
        Nature::GROWING_FIGURE
    }

    fn equation(&self) -> Option<Equation> {
        Some((KINDS[KIND].equation)(self.k))
    }

    fn test(&self, board: &Board) -> Result<Test, Violation> {
        figures::test(&(KINDS[KIND].equation)(self.k), board)
    }

    fn list_copies(&self, finder: &mut Finder) -> Result<(), Malformed> {
        figures::list(&(KINDS[KIND].equation)(self.k), finder)
    }
}
