//! Lattices from their generators, and maps of their periods.

use linefree_model::stones::{Lattice, Mirror};

/// The lattice of these vectors and of `modulus` steps along each axis, unless its period is past the limit.
pub fn spanned(dimensions: usize, modulus: usize, vectors: impl IntoIterator<Item = Vec<i64>>) -> Option<Lattice> {
    let modulus = modulus as i64;
    let mut basis: Vec<Vec<i64>> = (0..dimensions).map(|axis| along(dimensions, axis, modulus)).collect();
    let subtract = |from: &mut [i64], times: i64, vector: &[i64], axis: usize| {
        from[axis] -= times * vector[axis];
        (axis + 1..dimensions)
            .for_each(|later| from[later] = (from[later] - times * vector[later]).rem_euclid(modulus));
    };
    for mut vector in vectors {
        vector.iter_mut().for_each(|entry| *entry = entry.rem_euclid(modulus));
        for (axis, row) in basis.iter_mut().enumerate() {
            // Euclid's algorithm on this axis.
            while vector[axis] != 0 {
                let times = row[axis] / vector[axis];
                subtract(row, times, &vector, axis);
                std::mem::swap(row, &mut vector);
            }
        }
    }
    for axis in 1..dimensions {
        let (earlier, rest) = basis.split_at_mut(axis);
        for row in earlier {
            let times = row[axis] / rest[0][axis];
            subtract(row, times, &rest[0], axis);
        }
    }
    Lattice::new(basis.into_iter().map(|row| row.into_iter().map(|entry| entry as usize).collect()).collect()).ok()
}

pub fn along(dimensions: usize, axis: usize, length: i64) -> Vec<i64> {
    (0..dimensions).map(|other| if other == axis { length } else { 0 }).collect()
}

pub fn point(cell: &[usize]) -> Vec<i64> {
    cell.iter().map(|&at| at as i64).collect()
}

/// The smallest lattice that holds this one and that the mirrors map onto itself.
pub fn closed_under(mut lattice: Lattice, mirrors: &[Mirror]) -> Option<Lattice> {
    loop {
        let basis = lattice.basis().iter().map(|vector| point(vector));
        let images = basis.clone().flat_map(|vector| mirrors.iter().map(move |mirror| mirror.turn(&vector).collect()));
        let larger = spanned(lattice.basis().len(), lattice.size(), basis.chain(images))?;
        if larger == lattice {
            return Some(lattice);
        }
        lattice = larger;
    }
}

/// Where each cell of the period goes under a mirror of the lattice, followed by a shift.
pub fn images(lattice: &Lattice, mirror: &Mirror, shift: &[i64]) -> Vec<u32> {
    let image = |cell: linefree_model::Cell| {
        let moved: Vec<i64> = mirror.turn(&point(&cell)).zip(shift).map(|(at, shift)| at + shift).collect();
        lattice.index(&moved) as u32
    };
    lattice.period().cells().map(image).collect()
}
