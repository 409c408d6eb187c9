//! Random motions of each kind. Whether a rule has a kind among its symmetries is not asked here.

use fastrand::Rng;
use itertools::Itertools;
use linefree_model::stones::{Mirror, Motion};
use num_integer::Integer;

use crate::ground::{Ground, Vector};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A turn or reflection of the box, about a point near its centre. On a torus, about the origin.
    Mirror,
    /// On a torus, an invertible matrix.
    Linear,
    /// The coordinates of each axis go round in cycles.
    Shuffle,
}

impl Kind {
    pub fn of(motion: &Motion) -> Self {
        let is_mirror = motion.matrix.iter().all(|row| row.iter().filter(|&&entry| entry != 0).count() == 1);
        match (motion.labels.is_empty(), is_mirror) {
            (false, _) => Self::Shuffle,
            (true, true) => Self::Mirror,
            (true, false) => Self::Linear,
        }
    }
}

/// `centre` is in half cells from that of the box. On a torus, any but 0 asks for a random shift. `None` where the draw is
/// no use.
pub fn random(kind: Kind, ground: &Ground, centre: &[i64], rng: &mut Rng) -> Option<Motion> {
    let mut motion = match kind {
        Kind::Mirror if !ground.torus => return mirror(ground, centre, rng),
        Kind::Mirror => Motion::of_mirror(&random_mirror(ground.shape.sides(), rng), &ground.shape),
        Kind::Linear => linear(ground, rng),
        Kind::Shuffle => return shuffle(ground, rng),
    };
    let is_shifted = centre.iter().any(|&at| at != 0) && rng.bool();
    motion.shift = ground.sides().iter().map(|&side| if is_shifted { rng.i64(0..side) } else { 0 }).collect();
    of_small_order(&motion, ground, rng)
}

/// A random turn and reflection of the axes that maps a box with these sides onto itself.
pub fn random_mirror(sides: &[usize], rng: &mut Rng) -> Mirror {
    let mut order: Vec<usize> = (0..sides.len()).collect();
    for _ in 0..rng.usize(..=sides.len()) {
        let (a, b) = (rng.usize(..sides.len()), rng.usize(..sides.len()));
        if sides[a] == sides[b] {
            order.swap(a, b);
        }
    }
    Mirror::new(&order, rng.u32(..))
}

fn mirror(ground: &Ground, centre: &[i64], rng: &mut Rng) -> Option<Motion> {
    let mirror = random_mirror(ground.shape.sides(), rng);
    let mut motion = Motion::of_mirror(&mirror, &ground.shape);
    for ((shift, at), image) in motion.shift.iter_mut().zip(centre).zip(mirror.turn(centre)) {
        // Only a whole shift keeps cells on cells.
        *shift += ((at - image) % 2 == 0).then_some((at - image) / 2)?;
    }
    Some(motion)
}

/// It is made by steps that can be undone. Only axes of equal length mix.
fn linear(ground: &Ground, rng: &mut Rng) -> Motion {
    let (sides, mut motion) = (ground.sides(), Motion::identity(ground.axes()));
    for _ in 0..4 * sides.len().pow(2) {
        let (row, other) = (rng.usize(..sides.len()), rng.usize(..sides.len()));
        let (side, times) = (sides[row], rng.i64(0..sides[row]));
        if sides[other] == side && (row != other || (times + 1).gcd(&side) == 1) {
            for column in 0..sides.len() {
                motion.matrix[row][column] = (motion.matrix[row][column] + times * motion.matrix[other][column]) % side;
            }
        }
    }
    motion
}

/// Cycles of neighbours stand for all others. A few coordinates may stay, or go round in shorter cycles.
fn shuffle(ground: &Ground, rng: &mut Rng) -> Option<Motion> {
    let longest = *ground.shape.sides().iter().max().unwrap_or(&1);
    let length = if rng.bool() { rng.usize(2..=7) } else { (longest - rng.usize(..longest.min(3))) / rng.usize(1..=3) };
    let is_alike = rng.bool();
    let seed = rng.u64(..);
    let labels = |&side: &usize| {
        let rng = &mut if is_alike { Rng::with_seed(seed) } else { rng.fork() };
        let mut labels = (0..side).collect_vec();
        let cycles = (side / length.max(1)).saturating_sub(usize::from(rng.u32(..4) == 0));
        let (long, rest) = labels.split_at_mut(cycles * length);
        let short = rng.choice((1..=length).filter(|short| length % short == 0).collect_vec()).unwrap_or(1);
        long.chunks_exact_mut(length.max(1)).chain(rest.chunks_exact_mut(short)).for_each(|cycle| cycle.rotate_left(1));
        labels
    };
    let labels = ground.shape.sides().iter().map(labels).collect_vec();
    let moves_most =
        |labels: &Vec<usize>| 2 * (0..).zip(labels).filter(|(at, label)| at != *label).count() > labels.len();
    labels.iter().any(moves_most).then(|| Motion { labels, ..Motion::identity(ground.axes()) })
}

/// A power of a motion of a torus. Most motions have so long orbits that each holds a copy.
fn of_small_order(motion: &Motion, ground: &Ground, rng: &mut Rng) -> Option<Motion> {
    // The cycles of two random cells nearly always tell the order.
    let order = (0..2)
        .map(|_| cycle(motion, ground, rng.u32(..ground.cells() as u32)))
        .fold(1, |order, length| length.lcm(&order));
    let most = 4 << rng.u32(..7);
    let wanted = rng.choice((2..=order.min(most)).filter(|wanted| order % wanted == 0).collect_vec())?;
    power(motion, order / wanted, ground)
}

fn cycle(motion: &Motion, ground: &Ground, cell: u32) -> u64 {
    let start = ground.between(0, cell);
    let next = |at: &Vector| {
        let mut next = Vector::default();
        for (axis, (row, side)) in motion.matrix.iter().zip(ground.sides()).enumerate() {
            next[axis] =
                (motion.shift[axis] + row.iter().zip(at).map(|(by, at)| by * at).sum::<i64>()).rem_euclid(*side);
        }
        (next != start).then_some(next)
    };
    std::iter::successors(Some(start), next).count() as u64
}

/// `None` for a motion with labels.
pub fn power(motion: &Motion, exponent: u64, ground: &Ground) -> Option<Motion> {
    let then = |first: &Motion, next: &Motion| first.then(next, &ground.shape, ground.torus);
    let mut power = Motion::identity(ground.axes());
    for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
        power = then(&power, &power)?;
        if exponent >> bit & 1 == 1 {
            power = then(&power, motion)?;
        }
    }
    Some(power)
}
