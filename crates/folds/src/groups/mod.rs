//! Groups of symmetries by which a board may be folded. `breeder` thinks of new ones, from the `motions` of the rule.

mod breeder;
mod motions;

use std::hash::BuildHasher;

use itertools::Itertools;
use linefree_cover::{Lists, Watch};
use linefree_model::Orbits;
use linefree_model::stones::Motion;
use rustc_hash::FxBuildHasher;

pub use breeder::Breeder;
pub use motions::random_mirror;

use crate::ground::Ground;

/// What some motions, and those that the ground requires, do to the cells.
pub struct Group {
    pub generators: Vec<Motion>,
    pub orbits: Orbits,
    /// The cells of each orbit, in reading order.
    pub members: Lists,
    /// For each orbit, whether it stays in the box. Otherwise it is only a piece.
    pub is_whole: Vec<bool>,
}

impl Group {
    pub fn new(ground: &Ground, generators: Vec<Motion>) -> Self {
        let mut maps = ground.required.iter().chain(&generators).map(|motion| ground.images(motion)).collect_vec();
        let mut leaving = vec![];
        for (cell, image) in maps.iter_mut().flat_map(|images| (0..).zip(images)) {
            if *image == Motion::OUTSIDE {
                *image = cell;
                leaving.push(cell);
            }
        }
        let orbits = Orbits::new(ground.cells(), &maps);
        let mut is_whole = vec![true; orbits.sizes.len()];
        leaving.iter().for_each(|&cell| is_whole[orbits.orbit_of[cell as usize] as usize] = false);
        for images in maps.iter().filter(|_| !leaving.is_empty()) {
            for (&orbit, &image) in orbits.orbit_of.iter().zip(images) {
                is_whole[orbit as usize] &= orbits.orbit_of[image as usize] == orbit;
            }
        }
        let mut singles = Lists::default();
        orbits.orbit_of.iter().for_each(|&orbit| singles.push([orbit]));
        let members = Watch::unlimited(|watch| singles.transposed(orbits.sizes.len(), watch));
        Self { generators, orbits, members, is_whole }
    }

    /// About what making it and its keys took.
    pub fn ticks(&self, ground: &Ground) -> usize {
        2000 + ground.cells() * (15 + (1 + self.generators.len()) * (3 + ground.axes()))
    }

    /// The same for groups with the same orbits.
    pub fn key(&self) -> u64 {
        FxBuildHasher.hash_one((&self.orbits.orbit_of, &self.is_whole))
    }

    /// The same also for groups that a mirror of the box turns into each other, and seldom for others.
    pub fn key_of_class(&self, ground: &Ground) -> u64 {
        let mixed = |number: u64| fastrand::Rng::with_seed(number).u64(..);
        let of_orbit = |(cells, &is_whole): (&[u32], &bool)| {
            let first = ground.at(cells[0]);
            let (mut spread, mut ring) = (0_u64, 0_u64);
            for &cell in cells {
                let (mut apart, mut outward) = (0, 0);
                for ((&at, &from), side) in ground.at(cell).iter().zip(first).zip(ground.sides()) {
                    apart += i64::from(at - from).pow(2);
                    outward += (2 * i64::from(at) + 1 - side).pow(2);
                }
                spread = spread.wrapping_add(mixed(apart as u64));
                ring = ring.wrapping_add(mixed(!outward as u64));
            }
            if is_whole { mixed(spread ^ ring) } else { 0 }
        };
        self.members.iter().zip(&self.is_whole).map(of_orbit).fold(0, u64::wrapping_add)
    }
}
