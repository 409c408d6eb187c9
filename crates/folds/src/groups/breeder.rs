//! New groups: from nothing, from a good one by a generator more or less, and subgroups.
//!
//! No rule tells its symmetries. A motion counts as one if it maps a sample of copies to copies.

use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;
use linefree_model::stones::Motion;

use super::Group;
use super::motions::{self, Kind};
use crate::ground::{Given, Ground};
use crate::rule::Rule;

pub struct Breeder {
    ground: Arc<Ground>,
    rule: Arc<Rule>,
    /// Mirrors, and the other kinds of which the rule has been seen to have one.
    kinds: Vec<Kind>,
    /// Whether the whole problem is the same in every mirror of the box.
    is_isotropic: bool,
}

impl Breeder {
    const MAX_GENERATORS: usize = 5;

    pub fn new(ground: &Arc<Ground>, rule: &Arc<Rule>, rng: &mut Rng) -> Self {
        /// A large board takes long to map, and has little use for other kinds.
        const MAX_CELLS: usize = 1 << 20;
        let centre = vec![0; ground.axes()];
        let has = |kind: &Kind| {
            let drawn = (0..12).filter_map(|_| motions::random(*kind, ground, &centre, rng));
            drawn.filter(|motion| rule.seems_kept_by(motion)).nth(2).is_some()
        };
        let others = [Kind::Linear, Kind::Shuffle].into_iter().filter(|&kind| ground.torus || kind != Kind::Linear);
        let kinds =
            [Kind::Mirror].into_iter().chain(others.filter(|_| ground.cells() <= MAX_CELLS).filter(has)).collect();
        let mut mirrors = (0..12).map(|_| motions::random_mirror(ground.shape.sides(), rng));
        let is_isotropic = ground.required.is_empty()
            && ground.given.iter().all(|&given| given == Given::Free)
            && mirrors.all(|mirror| rule.seems_kept_by(&Motion::of_mirror(&mirror, &ground.shape)));
        Self { ground: ground.clone(), rule: rule.clone(), kinds, is_isotropic }
    }

    /// The same for groups that serve equally well.
    pub fn key(&self, group: &Group) -> u64 {
        if self.is_isotropic && !self.ground.torus { group.key_of_class(&self.ground) } else { group.key() }
    }

    /// The generators of a new group: a child of the parent's, or else mostly of the same kind.
    pub fn draw(&self, parent: &[Motion], rng: &mut Rng) -> Vec<Motion> {
        let inherited = rng.choice(parent).map(Kind::of).filter(|kind| self.kinds.contains(kind) && rng.u32(..5) > 0);
        let kind = inherited.unwrap_or_else(|| self.kinds[rng.usize(..self.kinds.len())]);
        if parent.is_empty() || rng.bool() { self.fresh(kind, rng) } else { self.child(parent, kind, rng) }
    }

    fn fresh(&self, kind: Kind, rng: &mut Rng) -> Vec<Motion> {
        // Off the centre, the board is as one that is cut from a larger, or a smaller one with a margin.
        let is_off_centre = self.ground.required.is_empty() && rng.u32(..if self.ground.torus { 8 } else { 3 }) == 0;
        let far = if is_off_centre { rng.i64(1..=2) } else { 0 };
        let centre = (0..self.ground.axes()).map(|_| rng.i64(-far..=far)).collect_vec();
        (0..rng.u32(1..=3)).filter_map(|_| self.generator(kind, &centre, rng)).collect()
    }

    /// With a generator more, less or other.
    fn child(&self, parent: &[Motion], kind: Kind, rng: &mut Rng) -> Vec<Motion> {
        let is_cut = rng.f32() < 0.6 || parent.len() >= Self::MAX_GENERATORS;
        let mut child = if is_cut { self.subgroup(parent, rng) } else { parent.to_vec() };
        if !is_cut || rng.u32(..4) > 0 {
            child.extend(self.generator(kind, &vec![0; self.ground.axes()], rng));
        }
        child.truncate(Self::MAX_GENERATORS);
        child
    }

    /// With one generator dropped, squared or cubed, perhaps after some were multiplied. It may be the same group.
    pub fn subgroup(&self, generators: &[Motion], rng: &mut Rng) -> Vec<Motion> {
        let (ground, mut generators) = (&*self.ground, generators.to_vec());
        rng.shuffle(&mut generators);
        let Some(last) = generators.pop() else { return generators };
        for generator in &mut generators {
            if let Some(product) = generator.then(&last, &ground.shape, ground.torus).filter(|_| rng.u32(..3) == 0) {
                *generator = product;
            }
        }
        generators.extend(motions::power(&last, [0, 2, 2, 2, 3][rng.usize(..5)], ground));
        generators.retain(|generator| *generator != Motion::identity(ground.axes()) && generator.fits(&ground.shape));
        generators
    }

    fn generator(&self, kind: Kind, centre: &[i64], rng: &mut Rng) -> Option<Motion> {
        let mut drawn = (0..4).filter_map(|_| motions::random(kind, &self.ground, centre, rng));
        drawn.next().filter(|motion| *motion != Motion::identity(centre.len()) && self.rule.seems_kept_by(motion))
    }
}
