//! Which symmetries a finished board has.

use itertools::Itertools;
use linefree_model::stones::{Mirror, Motion};
use linefree_model::{Cell, Orbits, Shape};

/// A cube of four dimensions has so many. Beyond that, only the search's own motions are tried.
const MOST_MIRRORS: usize = 384;

/// A few of the box's mirrors and of the search's `motions` that map the stones, which are in reading order, onto
/// themselves. None of the rest that does so joins any more of their orbits.
pub fn symmetries(shape: &Shape, torus: bool, stones: &[Cell], motions: Vec<Motion>) -> Vec<Motion> {
    let has_few_mirrors = Mirror::all(shape).nth(MOST_MIRRORS).is_none();
    let mirrors = Mirror::all(shape).take_while(|_| has_few_mirrors).map(|mirror| Motion::of_mirror(&mirror, shape));
    let with_images = |motion: Motion| {
        let image = |stone: &Cell| Some(stones.binary_search(&motion.apply(shape, torus, stone)?).ok()? as u32);
        let images: Vec<u32> = stones.iter().map(image).collect::<Option<_>>()?;
        images.iter().all_unique().then_some((motion, images))
    };
    let candidates = mirrors.chain(motions).filter_map(with_images).collect_vec();
    let (mut chosen, mut maps, mut orbits) = (vec![], vec![], stones.len());
    loop {
        let orbits_with =
            |images: &Vec<u32>| Orbits::new(stones.len(), &[&maps[..], std::slice::from_ref(images)].concat());
        let counted = candidates.iter().map(|candidate| (orbits_with(&candidate.1).sizes.len(), candidate));
        let Some((fewer, (motion, images))) = counted.filter(|best| best.0 < orbits).min_by_key(|best| best.0) else {
            return chosen;
        };
        chosen.push(motion.clone());
        maps.push(images.clone());
        orbits = fewer;
    }
}
