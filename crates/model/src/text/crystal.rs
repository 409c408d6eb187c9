//! Crystals as text: the cell, where a board is cut from it, and what each other cut would remove.

use std::collections::HashSet;
use std::fmt;

use itertools::Itertools;

use super::grid::{grid, is_drawn};
use super::headline::rules_in_full;
use crate::stones::{Crystal, CrystalCell, Focus, Lattice, Pattern, Proof, Status, StonesProblem};
use crate::words::{counted, doubt, sentence};
use crate::{Cell, Shape};

/// Steps along the axes in words, as in `0 rows and 2 columns`.
fn steps(vector: &[usize]) -> String {
    let (outer, flat) = vector.split_at(vector.len().saturating_sub(2));
    let layers = match outer {
        [] => None,
        [layers] => Some(counted(layers, "layer")),
        _ => Some(format!("({}) layers", outer.iter().join(", "))),
    };
    let flat = flat.iter().zip(&["row", "column"][2 - flat.len()..]).map(|(count, axis)| counted(count, axis));
    layers.into_iter().chain([flat.format(" and ").to_string()]).join(", ")
}

fn shifts(lattice: &Lattice) -> String {
    format!("shifts of {}", lattice.basis().iter().map(|vector| steps(vector)).join(", and of "))
}

impl Crystal {
    fn in_words(&self) -> String {
        let (period, size) = (self.lattice.period(), self.lattice.size());
        let shifts =
            if self.lattice.is_rectangular() { String::new() } else { format!(" by {}", shifts(&self.lattice)) };
        let focus = Focus::of(size as u64, self.cells.len() as u64);
        let (count, fate) = (focus.count(self.cells.len() as u64), focus.participle());
        format!("a cell of {period} with {count} of its {size} stones {fate}, repeated without end{shifts}")
    }

    fn diagram(&self) -> Option<String> {
        let (period, holes) = (self.lattice.period(), self.cells.iter().collect::<HashSet<_>>());
        is_drawn(period).then(|| grid(period, |cell| if holes.contains(cell) { '.' } else { 'O' }))
    }
}

impl Pattern {
    /// Sentences that say what the crystal is, and where the board is cut from it.
    pub fn in_words(&self) -> [String; 2] {
        let changes = match self.changed.len() {
            0 => String::new(),
            changed => format!(", and then differs from it in {}", counted(changed, "cell")),
        };
        [
            format!("The board is cut from a crystal: {}.", self.crystal.in_words()),
            format!("It starts at an offset of {} into the cell{changes}.", steps(&self.offset)),
        ]
    }
}

/// The paragraphs on a board's crystal. With the board's shape, they end with the table of offsets.
pub(super) fn origin(pattern: &Pattern, shape: Option<&Shape>) -> Vec<String> {
    let pattern = pattern.upright();
    let words = pattern.in_words().join("\n");
    let table = shape.and_then(|shape| offsets(&pattern, shape));
    [Some(words), pattern.crystal.diagram(), table].into_iter().flatten().collect()
}

fn offsets(pattern: &Pattern, shape: &Shape) -> Option<String> {
    let period = pattern.crystal.lattice.period();
    let removed = is_drawn(period).then(|| pattern.crystal.offsets(shape).ok())??;
    let (axes, columns) = (period.dimensions(), *period.sides().last()?);
    let width = removed.iter().map(|(_, removed)| *removed).chain([columns as u64]).max()?.to_string().len() + 2;
    let line = |name: String, entries: Vec<String>| {
        let entries: String = entries.iter().map(|entry| format!("{entry:>0$} ", width)).collect();
        format!("\n{name:<9}{}", entries.replace("* ", "*")).trim_end().to_string()
    };
    let entry = |(offset, removed): &(Cell, u64)| match *offset == pattern.offset {
        true => format!("{removed:>width$}*"),
        false => removed.to_string(),
    };
    let mut table = format!("The stones that a full board of {shape} loses at each offset (* is the one taken):");
    for row in removed.chunks(columns) {
        let (outer, down) = (&row[0].0[..axes.saturating_sub(2)], axes.checked_sub(2).map(|axis| row[0].0[axis]));
        if down.is_none_or(|rows| rows == 0) {
            table += &if outer.is_empty() { "\n".into() } else { format!("\n\nlayers {}", outer.iter().join(", ")) };
            table += &line("columns".into(), (0..columns).map(|at| at.to_string()).collect());
        }
        table += &line(down.map_or("removed".into(), |rows| format!("rows {rows}")), row.iter().map(entry).collect());
    }
    Some(table)
}

impl CrystalCell {
    /// The crystal as it is shown: upright, unless it is so already.
    pub fn shown(&self) -> Crystal {
        let own = Crystal { lattice: self.lattice.clone(), cells: self.cells.clone() };
        (!self.lattice.is_rectangular()).then(|| own.upright()).flatten().unwrap_or(own)
    }

    /// The sentence that comes first, if the bound for its period does not meet the cell.
    pub fn doubt(&self) -> Option<String> {
        let sought = format!("with this period, the fewest stones to remove of every {}", self.size);
        doubt(&sought, self.lower_bound, self.removed)
    }

    /// What the crystal is. Its bound is for its own period, which may be smaller than the cell that is shown.
    pub fn in_words(&self) -> String {
        let shown = self.shown();
        let own = (shown.lattice != self.lattice && !self.sparsest).then(|| {
            format!(" Its period is {} cells, since it also repeats by {}.", self.size, shifts(&self.lattice))
        });
        format!("The crystal is {}.{}", shown.in_words(), own.unwrap_or_default())
    }

    /// Sentences that say how far it is known that no crystal does better.
    pub fn reasons(&self) -> Vec<String> {
        let Self { size, lower_bound, density_bound: least, .. } = self;
        let (needed, volume) = (least.certificate.bound, least.shape.volume().unwrap_or(usize::MAX));
        let own = (!self.sparsest).then(|| {
            let reason = self.problem.reason(&self.certificate, Some(&self.lattice), Focus::Removed);
            format!("no crystal with this period removes fewer than {lower_bound} of every {size}: {reason}")
        });
        let reason = StonesProblem::full(least.shape.clone(), self.problem.rules.clone()).reason(
            &least.certificate,
            None,
            Focus::Removed,
        );
        let reason = match least.certificate.proof {
            Proof::DisjointWindows(_) if needed == 1 && Some(volume) == self.problem.row_length() => reason,
            _ => format!("every box of {} must lose {needed}: {reason}", least.shape),
        };
        let share = needed as f64 / volume as f64;
        let any = format!(
            "no crystal of any period removes less than {needed}/{volume} = {share:.4} of the stones, since {reason}"
        );
        own.into_iter().chain((needed > 0).then_some(any)).map(sentence).collect()
    }
}

/// The density, the cell and both bounds. `{:#}` is the short form for a list: the headline and the cell.
impl fmt::Display for CrystalCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { problem, removed, size, .. }, shown) = (self, self.shown());
        let diagram = shown.diagram().unwrap_or("The cell is too large to draw; its JSON has it.".into());
        let standing = match self.status {
            Status::Optimal if self.sparsest && !f.alternate() => "optimal, and no period can do better",
            Status::Optimal => "optimal for this period",
            _ => "feasible, the best found",
        };
        self.doubt().map_or(Ok(()), |doubt| writeln!(f, "{doubt}"))?;
        let (axes, density) = (problem.shape.dimensions(), *removed as f64 / *size as f64);
        let (rules, in_full) = (problem.rules_in_short(), rules_in_full(problem));
        write!(f, "{axes}-D crystal, {rules}: remove {removed} of every {size}")?;
        if f.alternate() {
            let sheared =
                (!self.lattice.is_rectangular()).then(|| format!("It repeats by {}.\n", shifts(&self.lattice)));
            return write!(f, " ({standing}){in_full}\n{}{diagram}", sheared.unwrap_or_default());
        }
        writeln!(f, ", a density of {density:.4} ({standing})")?;
        // A crystal is endless, though it is solved as a torus.
        writeln!(f, "{}{in_full}", problem.clone().with_torus(false).rule_in_words())?;
        write!(f, "\n{}\n\n{diagram}\n\n{}", self.in_words(), self.reasons().join("\n\n"))
    }
}
