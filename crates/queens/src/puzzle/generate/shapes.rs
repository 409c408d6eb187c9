//! The shapes of regions: growing them round the stars, and judging whether a person might have drawn them.

use fastrand::Rng;
use itertools::Itertools;
use linefree_model::queens::Regions;
use linefree_run::bits::BitSet;

/// Regions, numbered in the order in which they first come.
pub fn numbered(regions: impl Iterator<Item = usize>) -> Vec<u8> {
    let mut order = vec![];
    let number = |region| {
        order.iter().position(|&known| known == region).unwrap_or_else(|| {
            order.push(region);
            order.len() - 1
        }) as u8
    };
    regions.map(number).collect()
}

/// The region of each square, such that every region is connected and holds `per_region` of the stars.
pub fn grow(n: usize, stars: &[usize], per_region: usize, random: &mut Rng) -> Option<Vec<usize>> {
    /// The tries at grouping the patches of single stars.
    const GROUPINGS: usize = 200;
    let mut patch = vec![usize::MAX; n * n];
    let mut edge = stars.iter().copied().zip(0..).collect_vec();
    edge.iter().for_each(|&(star, number)| patch[star] = number);
    while !edge.is_empty() {
        let chosen = random.usize(..edge.len());
        let (at, number) = edge[chosen];
        match random.choice(Regions::beside(at, n).filter(|&next| patch[next] == usize::MAX).collect_vec()) {
            Some(next) => {
                patch[next] = number;
                edge.push((next, number));
            }
            None => _ = edge.swap_remove(chosen),
        }
    }
    let mut neighbours = vec![vec![]; stars.len()];
    for (at, next) in (0..n * n).flat_map(|at| Regions::beside(at, n).map(move |next| (at, next))) {
        if patch[at] != patch[next] && !neighbours[patch[at]].contains(&patch[next]) {
            neighbours[patch[at]].push(patch[next]);
        }
    }
    let region = (0..GROUPINGS).find_map(|_| group(&neighbours, per_region, random))?;
    Some(patch.into_iter().map(|patch| region[patch]).collect())
}

/// Joins neighbouring patches into groups of one size. Those with the fewest loose neighbours go first, before they are shut in.
fn group(neighbours: &[Vec<usize>], size: usize, random: &mut Rng) -> Option<Vec<usize>> {
    let mut region: Vec<Option<usize>> = vec![None; neighbours.len()];
    for number in 0..neighbours.len() / size {
        let mut choices = (0..neighbours.len()).collect_vec();
        for member in 0..size {
            choices.retain(|&patch| region[patch].is_none());
            random.shuffle(&mut choices);
            let loose = |patch: &usize| neighbours[*patch].iter().filter(|&&next| region[next].is_none()).count();
            let patch = choices.iter().copied().min_by_key(loose)?;
            region[patch] = Some(number);
            if member == 0 {
                choices.clear();
            }
            choices.extend(&neighbours[patch]);
        }
    }
    region.into_iter().collect()
}

/// What counts in the look of one region.
#[derive(Clone, Copy)]
pub struct Shape {
    size: usize,
    /// The sides of its squares that face out.
    outline: usize,
    /// Whether it lies in one row or one column.
    is_straight: bool,
}

impl Shape {
    pub fn of<const W: usize>(region: BitSet<W>, n: usize) -> Self {
        let inner: usize =
            region.iter().map(|at| Regions::beside(at, n).filter(|&next| region.contains(next)).count()).sum();
        let is_straight = region.iter().map(|at| at / n).all_equal() || region.iter().map(|at| at % n).all_equal();
        Self { size: region.len(), outline: 4 * region.len() - inner, is_straight }
    }
}

/// How far regions are from looking drawn by hand: the faults that no puzzle may have, and the length of the outlines.
///
/// A fault is a square too few in a tiny region, one too many in a huge one or in a stripe, or a straight region too many.
pub fn judge(shapes: &[Shape], stars: usize) -> (usize, usize) {
    const LONGEST_STRIPE: usize = 4;
    let n = shapes.len();
    // A board of 4 or 5 has too few puzzles to do without regions of two squares.
    let (smallest, largest): (usize, _) = if n <= 5 { (2, 2 * n) } else { (3, 2 * n + n / 4) };
    let wrong_squares = |shape: &Shape| {
        let most = if shape.is_straight { LONGEST_STRIPE.max(2 * stars - 1) } else { largest };
        smallest.saturating_sub(shape.size) + shape.size.saturating_sub(most)
    };
    let stripes = shapes.iter().filter(|shape| shape.is_straight).count().saturating_sub((n / 4).max(2));
    (shapes.iter().map(wrong_squares).sum::<usize>() + stripes, shapes.iter().map(|shape| shape.outline).sum())
}
