//! A crystal by formula, for any k and any dimension.
//!
//! Take the axes in groups of g, and remove a cell if x + 2y + 4z + ... over some group is a multiple of
//! n <= k. A step changes the sum of some group, by less than 2^g, so if n has no factor that small, any n
//! cells in a row pass through every remainder. With g = 1 these are straight walls; with n = 5 and g = 2,
//! the knight's lattice.

use linefree_model::Shape;
use linefree_model::stones::{Crystal, Lattice};

use super::lattices::{along, spanned};

/// The most cells of the period, times the directions.
const MAX_WINDOWS: usize = 1 << 22;

/// The sparsest such crystal whose period divides each of `closing`, where 0 asks for nothing.
pub fn walls(k: usize, closing: &[usize]) -> Crystal {
    let axes = closing.len();
    let most_cells = (MAX_WINDOWS / (3_usize.pow(axes as u32) / 2)) as f64;
    let choices = (1..=axes).map(|group| {
        let groups = axes.div_ceil(group) as i32;
        let fits =
            |&n: &usize| (2..1 << group).all(|factor| n % factor != 0) && closing.iter().all(|side| side % n == 0);
        let modulus = (1..=k.min(most_cells.powf(1.0 / f64::from(groups)) as usize)).rfind(fits).unwrap_or(1);
        ((1.0 - 1.0 / modulus as f64).powi(groups), group, modulus)
    });
    let (_, group, modulus) = choices.max_by(|a, b| a.0.total_cmp(&b.0)).expect("a crystal has an axis");
    let vectors = (0..axes).filter(|axis| axis % group != 0).map(|axis| {
        let mut vector = along(axes, axis, 1);
        vector[axis - axis % group] = -(1 << (axis % group));
        vector
    });
    let lattice = spanned(axes, modulus, vectors).expect("the period is within the limit");
    let on_wall = |axes: &[usize]| axes.iter().enumerate().map(|(power, at)| at << power).sum::<usize>() % modulus == 0;
    let cells = lattice.period().cells().filter(|cell| cell.chunks(group).any(on_wall)).collect();
    Crystal { lattice, cells }
}

/// A first crystal for any rule whose sets span at most `reach`: single stones, too far apart to share one.
/// Where that does not close or is too large, it keeps no stone.
pub fn islands(reach: &[usize], closing: &[usize]) -> Crystal {
    let lattice = |sides: Vec<usize>| Lattice::rectangular(&Shape::new(sides).ok()?).ok();
    let closes =
        reach.iter().zip(closing).all(|(reach, side)| side % reach == 0) && reach.iter().any(|&reach| reach > 1);
    match lattice(reach.into()).filter(|lattice| closes && lattice.size() <= MAX_WINDOWS / 1000) {
        Some(lattice) => Crystal { cells: lattice.period().cells().skip(1).collect(), lattice },
        None => {
            let lattice = lattice(vec![1; reach.len()]).expect("one cell is within the limit");
            Crystal { cells: lattice.period().cells().collect(), lattice }
        }
    }
}
