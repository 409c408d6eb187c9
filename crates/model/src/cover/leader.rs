//! Looking at one of each set of symmetric solutions: lexicographic reduction in the order of branching, as in van Doornmalen
//! and Hojny, "A unified framework for symmetry handling".
//!
//! Read a solution along the variables on which a case's ancestors split, with "removed" before "kept". It is a *leader* in
//! that case if none of its images reads earlier. At the root every solution is one. If a case holds a leader, then so does
//! one of its two halves: of the images that read the same so far, take one that removes the next variable, if any does.
//! So a case may drop every solution that is no leader, whichever symmetries it tries.

use super::rows::Assignment::{self, Kept, Open, Removed};

#[derive(Clone)]
pub(super) struct Leader {
    splits: Vec<u32>,
    /// Each symmetry whose image may yet come first, and on how many of the splits it is known to agree.
    pub tied: Vec<(u32, u32)>,
}

impl Leader {
    pub fn new(symmetries: &[Vec<u32>]) -> Self {
        let moves = |images: &[u32]| (0..).zip(images).any(|(variable, &image)| variable != image);
        let tied = (0..).zip(symmetries).filter(|symmetry| moves(symmetry.1)).map(|(number, _)| (number, 0));
        Self { splits: vec![], tied: tied.collect() }
    }

    /// The variables on which a comparison waits, each once for every symmetry that does.
    pub fn awaited<'a>(&'a self, symmetries: &'a [Vec<u32>]) -> impl Iterator<Item = u32> {
        self.tied.iter().filter_map(|&(symmetry, agreed)| {
            Some(symmetries[symmetry as usize][*self.splits.get(agreed as usize)? as usize])
        })
    }

    /// Follows a split, and keeps each variable without which an image would come first. False if one does already.
    pub fn follow(&mut self, variable: u32, symmetries: &[Vec<u32>], assignments: &mut [Assignment]) -> bool {
        if self.tied.is_empty() {
            self.splits.clear();
            return true;
        }
        self.splits.push(variable);
        let mut leads = true;
        self.tied.retain_mut(|(symmetry, agreed)| {
            while let Some(&split) = self.splits.get(*agreed as usize) {
                let image = symmetries[*symmetry as usize][split as usize] as usize;
                match (assignments[split as usize], assignments[image]) {
                    (Removed, Open) => break,
                    (Removed, Kept) => return false,
                    (Kept, Open) => assignments[image] = Kept,
                    (Kept, Removed) => leads = false,
                    _ => {}
                }
                *agreed += 1;
            }
            true
        });
        leads
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use itertools::Itertools;

    use super::*;

    /// The solutions, as bits, at the leaves of a tree that splits on random cells.
    fn leaves(leader: &Leader, assignments: &[Assignment], group: &[Vec<u32>], rng: &mut Rng) -> Vec<u32> {
        let Some(cell) = rng.choice(assignments.iter().positions(|&cell| cell == Open).collect_vec()) else {
            return vec![assignments.iter().positions(|&cell| cell == Removed).map(|cell| 1 << cell).sum()];
        };
        let child = |assignment| {
            let (mut leader, mut assignments) = (leader.clone(), assignments.to_vec());
            assignments[cell] = assignment;
            leader.follow(cell as u32, group, &mut assignments).then(|| leaves(&leader, &assignments, group, rng))
        };
        [Removed, Kept].into_iter().filter_map(child).concat()
    }

    #[test]
    fn every_bracelet_is_reached_and_few_twice() {
        // A000029.
        for (beads, bracelets) in [(5u32, 8), (6, 13), (8, 30), (9, 46), (12, 224)] {
            let turned = |(step, shift)| (0..beads).map(|bead| (bead * step + shift) % beads).collect_vec();
            let group = [1, beads - 1].into_iter().cartesian_product(0..beads).map(turned).collect_vec();
            let least_image = |bits: &u32| {
                let image =
                    |images: &Vec<u32>| (0..beads).map(|bead| (bits >> bead & 1) << images[bead as usize]).sum();
                group.iter().map(image).min().unwrap_or(0u32)
            };
            for seed in 0..20 {
                let open = vec![Open; beads as usize];
                let reached = leaves(&Leader::new(&group), &open, &group, &mut Rng::with_seed(seed));
                assert_eq!(reached.iter().map(least_image).unique().count(), bracelets);
                assert!(reached.len() <= bracelets * 3 / 2, "{} leaves for {beads} beads", reached.len());
            }
        }
    }
}
