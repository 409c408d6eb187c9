//! The images of a basis of two vectors, for one prime.
//!
//! Vectors u and v are such an image if u·u, u·v and v·v are in the proportions of the basis, which makes two quadratic
//! equations F = 0. Their entries are chosen digit by digit, one axis at a time. Where every axis is known modulo m or
//! better, further digits change F by its derivatives times those digits, and by a multiple of m². These changes form a
//! lattice of the plane. If F is not in it, no digits will do. If F is, and the lattice holds all multiples of m²/p, some
//! will, by Hensel's lemma. Otherwise more digits are tried.

use num_integer::Integer;

use super::{Images, MAX_MODULUS, too_intricate};
use crate::Malformed;
use crate::rules::family::{Point, dot, point};
use crate::rules::finder::Finder;

pub fn images(basis: [Point; 2], prime: i64, powers: &[i64], finder: &mut Finder) -> Result<Images, Malformed> {
    let axes = vec![Axis { u: 0, v: 0, modulus: 1 }; powers.len()];
    let mut search = Search { equations: equations(basis), prime, axes, finder };
    let mut images = Images::new();
    search.collect(powers, &mut images).map(|()| images)
}

/// The factors of u·u, u·v and v·v in each equation.
fn equations([u, v]: [Point; 2]) -> [[i128; 3]; 2] {
    let products = [dot(&u, &u), dot(&u, &v), dot(&v, &v)].map(i128::from);
    let divisor = products.iter().fold(0, |divisor, product| product.gcd(&divisor));
    let [uu, uv, vv] = products.map(|product| product / divisor);
    let shared = uu.extended_gcd(&uv);
    [[uv / shared.gcd, -uu / shared.gcd, 0], [vv * shared.x, vv * shared.y, -shared.gcd]]
}

/// The entries of both vectors along one axis, as far as they are chosen.
#[derive(Clone, Copy)]
struct Axis {
    u: i64,
    v: i64,
    modulus: i64,
}

/// Whether the digits so far lead to a solution. Of several choices, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lifts {
    No,
    Unknown,
    Yes,
}

struct Search<'a, 'b> {
    equations: [[i128; 3]; 2],
    prime: i64,
    axes: Vec<Axis>,
    finder: &'a mut Finder<'b>,
}

impl Search<'_, '_> {
    /// Chooses digits up to these powers, and keeps the choices that lead to a solution.
    fn collect(&mut self, powers: &[i64], images: &mut Images) -> Result<(), Malformed> {
        let open = (0..powers.len()).filter(|&axis| self.axes[axis].modulus < powers[axis]);
        let Some(axis) = open.min_by_key(|&axis| self.axes[axis].modulus) else {
            if self.has_solution()? {
                self.finder.spend(256)?;
                let (u, v) = (self.axes.iter().map(|axis| axis.u), self.axes.iter().map(|axis| axis.v));
                images.insert(vec![point(u), point(v)]);
            }
            return Ok(());
        };
        let before = self.axes[axis];
        for choice in self.next_digits(before) {
            self.axes[axis] = choice;
            if self.judge()? != Lifts::No {
                self.collect(powers, images)?;
            }
        }
        self.axes[axis] = before;
        Ok(())
    }

    /// Some choices stay unknown for ever, so it looks only one digit further at a time.
    fn has_solution(&mut self) -> Result<bool, Malformed> {
        let mut modulus = self.known_modulus();
        while modulus <= MAX_MODULUS {
            match self.look_ahead(modulus)? {
                Lifts::Unknown => modulus *= self.prime,
                settled => return Ok(settled == Lifts::Yes),
            }
        }
        Err(too_intricate())
    }

    fn look_ahead(&mut self, modulus: i64) -> Result<Lifts, Malformed> {
        let here = self.judge()?;
        let open = (0..self.axes.len()).filter(|&axis| self.axes[axis].modulus < modulus);
        let Some(axis) = open.min_by_key(|&axis| self.axes[axis].modulus).filter(|_| here == Lifts::Unknown) else {
            return Ok(here);
        };
        let (before, mut best) = (self.axes[axis], Lifts::No);
        for choice in self.next_digits(before) {
            self.axes[axis] = choice;
            best = best.max(self.look_ahead(modulus)?);
            if best == Lifts::Yes {
                break;
            }
        }
        self.axes[axis] = before;
        Ok(best)
    }

    fn next_digits(&self, Axis { u, v, modulus }: Axis) -> impl Iterator<Item = Axis> + use<> {
        let prime = self.prime;
        let with = move |a: i64, b: i64| Axis { u: u + a * modulus, v: v + b * modulus, modulus: modulus * prime };
        (0..prime).flat_map(move |a| (0..prime).map(move |b| with(a, b)))
    }

    fn known_modulus(&self) -> i64 {
        self.axes.iter().map(|axis| axis.modulus).min().unwrap_or(1)
    }

    fn judge(&mut self) -> Result<Lifts, Malformed> {
        self.finder.spend(2 * self.axes.len())?;
        let sum = |product: fn(&Axis) -> i64| i128::from(self.axes.iter().map(product).sum::<i64>());
        let (uu, uv, vv) = (sum(|axis| axis.u * axis.u), sum(|axis| axis.u * axis.v), sum(|axis| axis.v * axis.v));
        let (values, modulus) = (self.equations.map(|[a, b, c]| a * uu + b * uv + c * vv), self.known_modulus());
        if values == [0, 0] {
            return Ok(Lifts::Yes);
        } else if modulus == 1 {
            return Ok(Lifts::Unknown);
        } else if values.iter().any(|value| value % i128::from(modulus) != 0) {
            return Ok(Lifts::No);
        }
        self.finder.spend(16 * self.axes.len())?;
        let mut changes = PlaneLattice::of_multiples(modulus * modulus);
        for axis in &self.axes {
            let [u, v, step] = [axis.u, axis.v, axis.modulus].map(i128::from);
            changes.add(self.equations.map(|[a, b, _]| step * (2 * a * u + b * v)));
            changes.add(self.equations.map(|[_, b, c]| step * (b * u + 2 * c * v)));
        }
        let finer = i128::from(modulus * modulus / self.prime);
        Ok(match changes.holds(values) {
            true if changes.holds([finer, 0]) && changes.holds([0, finer]) => Lifts::Yes,
            true => Lifts::Unknown,
            false => Lifts::No,
        })
    }
}

/// The whole combinations of (across, slant) and (0, up), among which are all multiples of `modulus`.
struct PlaneLattice {
    across: i64,
    slant: i64,
    up: i64,
    modulus: i64,
}

impl PlaneLattice {
    fn of_multiples(modulus: i64) -> Self {
        Self { across: modulus, slant: 0, up: modulus, modulus }
    }

    fn reduced(&self, vector: [i128; 2]) -> [i64; 2] {
        vector.map(|entry| entry.rem_euclid(self.modulus.into()) as i64)
    }

    fn add(&mut self, vector: [i128; 2]) {
        let [x, y] = self.reduced(vector);
        let shared = self.across.extended_gcd(&x);
        self.up = self.up.gcd(&(x / shared.gcd * self.slant - self.across / shared.gcd * y));
        (self.across, self.slant) = (shared.gcd, (shared.x * self.slant + shared.y * y) % self.up);
    }

    fn holds(&self, vector: [i128; 2]) -> bool {
        let [x, y] = self.reduced(vector);
        x % self.across == 0 && (y - x / self.across * self.slant) % self.up == 0
    }
}
