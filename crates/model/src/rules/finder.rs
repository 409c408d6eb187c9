//! From a figure to its families on one board: shifted, turned, scaled or similar.
//!
//! On a torus, a rule of fixed size sees the tiled plane, so a copy may run through a cell twice. A rule whose copies
//! grow has some that shrink to a single cell there, so only its copies with all their cells apart count.

use std::collections::HashMap;

use itertools::Itertools;
use num_integer::Integer;

use super::family::{Family, Ground, ORIGIN, Point, difference, dot, extent, point, primitive, times};
use super::settings::Directions;
use crate::{Direction, Malformed};

/// The most vectors among which the points of a similar copy are looked for.
const MAX_VECTORS: i64 = 1 << 20;

/// So many steps pass between two questions whether to stop.
const UNWATCHED_STEPS: u64 = 1 << 14;

type Found = Result<(), Malformed>;

/// Takes the copies that a rule lists for one board.
pub struct Finder<'a> {
    pub(super) ground: &'a Ground,
    /// Takes each family, with the most stones that one of its sets may keep.
    pub(super) emit: &'a mut dyn FnMut(Family, usize) -> Found,
    pub(super) steps: &'a mut u64,
    pub(super) most_steps: u64,
    pub(super) is_stopped: &'a dyn Fn() -> bool,
    /// Whether only copies with all their cells apart count.
    pub(super) apart: bool,
    pub(super) declined: bool,
}

impl Finder<'_> {
    /// Says that the copies cannot be listed. The rule's own test then judges boards, and nothing that needs the copies runs.
    pub fn decline(&mut self) -> Result<(), Malformed> {
        self.declined = true;
        Ok(())
    }

    pub(super) fn spend(&mut self, steps: usize) -> Found {
        let before = *self.steps;
        *self.steps += steps as u64;
        if *self.steps / UNWATCHED_STEPS > before / UNWATCHED_STEPS {
            self.ensure_time()?;
        }
        self.foresee(0.0)
    }

    /// Gives up at once if about so many more steps would pass the limit.
    pub(super) fn foresee(&self, steps: f64) -> Found {
        if *self.steps as f64 + steps <= self.most_steps as f64 {
            return Ok(());
        }
        Err(Malformed::too_large(format!("finding them passes the limit of {} steps", self.most_steps)))
    }

    pub(super) fn ensure_time(&self) -> Found {
        if (self.is_stopped)() { Err(Malformed::too_large("there was no time to find them")) } else { Ok(()) }
    }

    /// Forbids every shift of these points.
    pub(super) fn shifts(&mut self, points: &[Point]) -> Found {
        self.shifts_that_fit(points).map(drop)
    }

    /// The same, and says whether they fit on the board.
    fn shifts_that_fit(&mut self, points: &[Point]) -> Result<bool, Malformed> {
        self.spend(8 * points.len() * if self.ground.torus { points.len() } else { 1 })?;
        if !self.ground.holds(&extent(points)) {
            return Ok(false);
        }
        let offsets = self.ground.form(points);
        if !self.apart || offsets.len() == points.len() {
            let most = offsets.len() - 1;
            (self.emit)(Family::Form(offsets), most)?;
        }
        Ok(true)
    }

    /// Forbids the points enlarged by every whole factor.
    pub(super) fn scaled(&mut self, points: &[Point]) -> Found {
        for factor in 1..if self.ground.torus { self.ground.full_turn() } else { i64::MAX } {
            if !self.shifts_that_fit(&points.iter().map(|point| times(point, factor)).collect_vec())? {
                break;
            }
        }
        Ok(())
    }

    /// Lays the first `axes` axes of the points along any of the board's, either way round.
    pub(super) fn turns(
        &mut self,
        points: &[Point],
        axes: usize,
        mut visit: impl FnMut(&mut Self, &[Point]) -> Found,
    ) -> Found {
        for targets in (0..self.ground.shape.dimensions()).permutations(axes) {
            for reversed in 0..1 << axes {
                let turn = |point: &Point| {
                    let mut image = ORIGIN;
                    for (axis, &target) in targets.iter().enumerate() {
                        image[target] = if reversed >> axis & 1 == 0 { point[axis] } else { -point[axis] };
                    }
                    image
                };
                visit(self, &points.iter().map(turn).collect_vec())?;
            }
        }
        Ok(())
    }

    /// For each axis, the longest step with which k cells fit. On a torus, longer ones repeat these.
    pub(super) fn longest_steps(&self, k: usize) -> Point {
        point(self.ground.sides().map(|side| if self.ground.torus { side / 2 } else { (side - 1) / (k as i64 - 1) }))
    }

    /// One of each two opposite vectors with steps up to `longest`.
    pub(super) fn vectors(&mut self, longest: Point, mut visit: impl FnMut(&mut Self, &Point) -> Found) -> Found {
        let axes = self.ground.shape.dimensions();
        for lead in (0..axes).rev() {
            let steps = (0..axes).map(|axis| match axis.cmp(&lead) {
                std::cmp::Ordering::Less => 0..=0,
                std::cmp::Ordering::Equal => 1..=longest[axis],
                std::cmp::Ordering::Greater => -longest[axis]..=longest[axis],
            });
            for vector in steps.multi_cartesian_product() {
                self.spend(16)?;
                visit(self, &point(vector))?;
            }
        }
        Ok(())
    }

    /// The step between neighbours on a line, for each slope.
    pub(super) fn slopes(
        &mut self,
        directions: &Directions,
        k: usize,
        mut visit: impl FnMut(&mut Self, &Point) -> Found,
    ) -> Found {
        let (axes, ground) = (self.ground.shape.dimensions(), self.ground);
        let steps: Vec<Point> = match directions {
            Directions::Any if ground.torus && axes > 1 => {
                // Whole turns round the torus can be added to a step to clear any factor that the sides do not share.
                let shared = ground.sides().fold(0, |divisor, side| side.gcd(&divisor));
                return self.vectors(self.longest_steps(k), |finder, step| {
                    if step.iter().fold(shared, |divisor, entry| entry.gcd(&divisor)) == 1 {
                        visit(finder, step)
                    } else {
                        Ok(())
                    }
                });
            }
            Directions::Any if self.longest_steps(k).iter().filter(|&&step| step > 0).count() > 1 => {
                return self.vectors(self.longest_steps(k), |finder, step| {
                    if primitive(step) == *step { visit(finder, step) } else { Ok(()) }
                });
            }
            Directions::Listed(vectors) => {
                vectors.iter().map(|vector| primitive(&point(vector.iter().map(|&step| step.into())))).collect()
            }
            Directions::Axes | Directions::Any | Directions::Queen => {
                let count = if *directions == Directions::Queen { usize::MAX } else { axes };
                let first = Direction::all(axes).into_iter().take(count);
                first.map(|direction| point(direction.steps().iter().map(|&step| step.into()))).collect()
            }
        };
        steps.iter().try_for_each(|step| visit(self, step))
    }

    /// Every figure whose distances are in the same proportions. The first point is the origin.
    pub(super) fn similar(&mut self, points: &[Point]) -> Found {
        if self.ground.torus && self.ground.shape.dimensions() > 2 {
            return self.similar_in_space(points);
        }
        let diameter = points.iter().tuple_combinations().map(|(a, b)| norm(&difference(a, b))).max().unwrap_or(1);
        let mut longest = point(self.ground.sides().map(|side| side - 1));
        if self.ground.torus {
            // In a plane, a copy is the shape times a complex number, whose parts need not pass half a turn.
            let radius = points.iter().map(norm).max().unwrap_or(1) as f64;
            longest = point(
                self.ground.sides().map(|_| (self.ground.full_turn() as f64 * (radius / 2.0).sqrt()).ceil() as i64),
            );
        } else if !points[1..].iter().map(primitive).all_equal() {
            // A triangle of cells has an area of at least 1/2, so a thin board holds only short copies of it.
            let across = longest.iter().sorted().rev().skip(1).fold(0_i64, |sum, &side| sum.saturating_add(side));
            longest = longest.map(|step| step.min(across.saturating_mul(2 * diameter)));
        }
        if longest.iter().fold(1_i64, |count, step| count.saturating_mul(2 * step + 1)) > MAX_VECTORS {
            return Err(Malformed::too_large(format!(
                "the steps between its cells pass the limit of {MAX_VECTORS} vectors"
            )));
        }
        let (mut by_norm, mut seconds) = (HashMap::<i64, Vec<Point>>::new(), Vec::new());
        self.vectors(longest, |_, vector| {
            let both = [*vector, times(vector, -1)];
            by_norm.entry(norm(vector)).or_default().extend(both);
            seconds.extend(both);
            Ok(())
        })?;
        seconds.into_iter().try_for_each(|second| self.extend(points, &mut vec![ORIGIN, second], &by_norm))
    }

    fn extend(&mut self, points: &[Point], images: &mut Vec<Point>, by_norm: &HashMap<i64, Vec<Point>>) -> Found {
        let Some(next) = points.get(images.len()) else { return self.shifts(images) };
        let (enlarged, original) = (i128::from(norm(&images[1])), i128::from(norm(&points[1])));
        let distance = |from: &Point| {
            let (distance, rest) = (i128::from(norm(&difference(next, from))) * enlarged).div_rem(&original);
            (rest == 0).then_some(distance as i64)
        };
        let Some(distances) = points[..images.len()].iter().map(distance).collect::<Option<Vec<i64>>>() else {
            return Ok(());
        };
        let candidates = by_norm.get(&distances[0]).map_or(&[][..], Vec::as_slice);
        self.spend(candidates.len() + 8 * images.len())?;
        for image in candidates {
            if images.iter().zip(&distances).skip(1).all(|(earlier, &far)| norm(&difference(image, earlier)) == far) {
                images.push(*image);
                if self.ground.holds(&extent(images)) {
                    self.extend(points, images, by_norm)?;
                }
                images.pop();
            }
        }
        Ok(())
    }
}

/// The square of the length.
fn norm(vector: &Point) -> i64 {
    dot(vector, vector)
}
