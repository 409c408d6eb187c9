//! Orbits: the classes of cells that some symmetries make alike.

/// The classes into which some permutations part the numbers below `count`, numbered by their least members.
#[derive(Clone, Debug)]
pub struct Orbits {
    /// For each number, its class.
    pub orbit_of: Vec<u32>,
    /// For each class, how many members it has.
    pub sizes: Vec<u32>,
    /// For each class, its least member.
    pub firsts: Vec<u32>,
}

impl Orbits {
    /// Each permutation lists the images of the numbers below `count`.
    pub fn new(count: usize, permutations: &[Vec<u32>]) -> Self {
        let mut orbits = Self { orbit_of: vec![u32::MAX; count], sizes: vec![], firsts: vec![] };
        let mut reached = vec![];
        for first in 0..count as u32 {
            if orbits.orbit_of[first as usize] != u32::MAX {
                continue;
            }
            let (orbit, mut size) = (orbits.sizes.len() as u32, 0);
            orbits.orbit_of[first as usize] = orbit;
            reached.push(first);
            while let Some(member) = reached.pop() {
                size += 1;
                for image in permutations.iter().map(|images| images[member as usize]) {
                    if orbits.orbit_of[image as usize] == u32::MAX {
                        orbits.orbit_of[image as usize] = orbit;
                        reached.push(image);
                    }
                }
            }
            orbits.sizes.push(size);
            orbits.firsts.push(first);
        }
        orbits
    }

    /// Whether a permutation maps each orbit onto an orbit.
    pub fn are_kept_by(&self, images: &[u32]) -> bool {
        let lands_in = |member: u32| self.orbit_of[images[member as usize] as usize];
        (0..).zip(&self.orbit_of).all(|(member, &orbit)| lands_in(member) == lands_in(self.firsts[orbit as usize]))
    }

    /// The members of the `chosen` orbits, in rising order.
    pub fn unfolded(&self, chosen: &[u32]) -> Vec<u32> {
        let mut is_chosen = vec![false; self.sizes.len()];
        chosen.iter().for_each(|&orbit| is_chosen[orbit as usize] = true);
        (0..).zip(&self.orbit_of).filter(|(_, orbit)| is_chosen[**orbit as usize]).map(|(member, _)| member).collect()
    }
}
