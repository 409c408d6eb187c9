//! The check of a board, listed or periodic, whatever the rule.

use std::collections::HashSet;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::board::{Frame, Pattern, Removed};
use crate::certificate::Space;
use crate::geometry::Lattice;
use crate::holes::Holes;
use crate::violation::ensure;
use crate::work::{Work, ensure_room};
use crate::{Cell, Violation};

/// A rule that can look for what it forbids.
pub(crate) trait Forbids: Space {
    /// Verifies the board on which the positions in `drawn`, `removed` and the problem's empty cells hold no stone.
    fn check_listed(&self, drawn: FixedBitSet, removed: &[Cell]) -> Result<(), Violation>;

    /// Verifies that the holes of one period, repeated for ever, leave nothing that is forbidden on this board.
    fn check_periodic(&self, lattice: &Lattice, holes: &Holes) -> Result<(), Violation>;

    /// Verifies that nothing forbidden stands on any of these stones.
    fn check_through(
        &self,
        stones: &[&Cell],
        is_stone: &dyn Fn(&[usize]) -> bool,
        work: &mut Work,
    ) -> Result<(), Violation>;

    /// What holds of a valid board, in words.
    fn obeyed(&self) -> String;
}

pub(crate) fn check_board(
    rule: &dyn Forbids,
    removed: u64,
    cells: Option<&[Cell]>,
    pattern: Option<&Pattern>,
    grown_from: Option<&Pattern>,
) -> Result<(), Violation> {
    let counted = match (cells, pattern, grown_from) {
        (Some(cells), None, origin) => check_cells(rule, cells, origin)?,
        (None, Some(pattern), None) => {
            let board = Removed::patterned(pattern, rule.frame().shape)?;
            check_givens(rule.frame(), |cell| board.contains(cell))?;
            check_pattern(rule, pattern, &board)?
        }
        _ => return Err(Violation::Claim("a board is given by either `cells` or `pattern`".into())),
    };
    ensure(counted == removed, || format!("the board removes {counted} stones, not {removed}"))
}

fn check_cells(rule: &dyn Forbids, cells: &[Cell], origin: Option<&Pattern>) -> Result<u64, Violation> {
    let shape = rule.frame().shape;
    if !cells.is_empty() {
        let holes = Holes::listed(shape, cells)?;
        check_givens(rule.frame(), |cell| holes.contains(shape.index(cell)))?;
    }
    let is_crop = |pattern: &Pattern| {
        let grown = Removed::patterned(pattern, shape)?;
        let same = check_pattern(rule, pattern, &grown)? == cells.len() as u64
            && cells.iter().all(|cell| grown.contains(cell));
        ensure(same, || "the cells are not those of the crystal that they are said to be grown from".into())
    };
    // The cells of a valid crop need no second look. Of any others, what stands on the board is named first.
    let as_crop = origin.map(is_crop);
    if as_crop != Some(Ok(())) {
        rule.check_listed(FixedBitSet::new(), cells)?;
    }
    as_crop.unwrap_or(Ok(())).map(|()| cells.len() as u64)
}

fn check_givens(frame: Frame, is_removed: impl Fn(&[usize]) -> bool) -> Result<(), Violation> {
    for (cells, fault) in [(frame.fixed, "must stay"), (frame.empty, "was empty already")] {
        if let Some(cell) = cells.iter().find(|cell| is_removed(cell)) {
            return Err(Violation::Claim(format!("cell {cell:#} is removed, but {fault}")));
        }
    }
    Ok(())
}

/// Verifies a crop and counts its removed stones. Where the crystal is valid, only a stone that was put back can spoil it.
fn check_pattern(rule: &dyn Forbids, pattern: &Pattern, removed: &Removed) -> Result<u64, Violation> {
    let (frame, lattice) = (rule.frame(), &pattern.crystal.lattice);
    let shape = frame.shape;
    frame.volume()?;
    for (axis, &side) in shape.sides().iter().enumerate().filter(|_| frame.torus) {
        let round: Vec<i64> =
            (0..shape.dimensions()).map(|other| if other == axis { side as i64 } else { 0 }).collect();
        ensure(lattice.index(&round) == 0, || format!("the crystal does not close round a torus of {shape}"))?;
    }
    ensure_room("the period", lattice.size(), pattern.crystal.cells.len())?;
    rule.check_periodic(lattice, &Holes::listed(lattice.period(), &pattern.crystal.cells)?)?;
    let empty: HashSet<&[usize]> = frame.empty.iter().map(|cell| &cell[..]).collect();
    let mut count = pattern.crystal.crops(shape)[lattice.period().index(&pattern.offset)];
    if removed.changes() < pattern.changed.len()
        && let Some(cell) = pattern.changed.iter().duplicates().next()
    {
        return Err(Violation::Claim(format!("cell {cell:#} is listed twice")));
    }
    let mut put_back = Vec::new();
    for cell in &pattern.changed {
        ensure(shape.contains(cell), || format!("cell {cell:#} is outside a board of {shape}"))?;
        if removed.contains(cell) {
            count += 1;
        } else {
            count -= 1;
            put_back.extend((!empty.contains(&cell[..])).then_some(cell));
        }
    }
    rule.check_through(&put_back, &|cell| !removed.contains(cell) && !empty.contains(cell), &mut Work::default())?;
    Ok(count)
}
