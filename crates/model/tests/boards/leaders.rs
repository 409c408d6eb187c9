//! Skipping mirror images loses no class of solutions.

use fastrand::Rng;
use itertools::Itertools;

use linefree_model::cover::Assignment::{self, Kept, Open, Removed};
use linefree_model::cover::Leader;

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
            let image = |images: &Vec<u32>| (0..beads).map(|bead| (bits >> bead & 1) << images[bead as usize]).sum();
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
