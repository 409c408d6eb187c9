//! Looking at one of each set of symmetric solutions: lexicographic reduction in the order of branching, as in van Doornmalen
//! and Hojny, "A unified framework for symmetry handling".
//!
//! Read a solution along the variables on which a case's ancestors split, with "removed" before "kept". It is a *leader* in
//! that case if none of its images reads earlier. At the root every solution is one. If a case holds a leader, then so does
//! one of its two halves: of the images that read the same so far, take one that removes the next variable, if any does.
//! So a case may drop every solution that is no leader, whichever symmetries it tries.

use super::rows::Assignment::{self, Kept, Open, Removed};

/// How the splits so far compare with their images.
#[derive(Clone)]
pub struct Leader {
    splits: Vec<u32>,
    /// Each symmetry whose image may yet come first, and on how many of the splits it is known to agree.
    pub tied: Vec<(u32, u32)>,
}

impl Leader {
    /// Before any split. The symmetries are images of the variables.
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
