//! Free MPS.
//!
//! MPS lists the matrix by columns, and the model comes by rows. So the rows are generated several
//! times, and each pass keeps only the entries of one block of columns.

use std::io::{self, Write};

use super::header;
use super::model::{Goal, Model, Sense};

/// A pass holds about this many entries, or more if that would take more than `MAX_PASSES`.
const PASS_ENTRIES: usize = 1 << 20;
const MAX_PASSES: usize = 32;

pub(super) fn mps(model: &Model, out: &mut dyn Write) -> io::Result<()> {
    header::write(model, out, "*", "")?;
    // `OBJSENSE` is an extension, which CBC ignores and GLPK refuses.
    let cost = if model.goal == Goal::Maximise { -1 } else { 1 };
    if cost < 0 {
        writeln!(out, "* MPS minimises, so the objective is minus the number of queens.")?;
    }
    writeln!(out, "NAME linefree\nROWS\n N  obj")?;
    let mut entries = 0;
    model.constraints(&mut |constraint| {
        entries += constraint.cells.len();
        let kind = match constraint.sense {
            Sense::AtMost => 'L',
            Sense::Exactly | Sense::Alike => 'E',
            Sense::AtLeast => 'G',
        };
        writeln!(out, " {kind}  {}", constraint.label)
    })?;
    writeln!(out, "COLUMNS\n    MARKER  'MARKER'  'INTORG'")?;
    let block = model.variables.div_ceil(entries.div_ceil(PASS_ENTRIES).clamp(1, MAX_PASSES) as u32);
    for first in (0..model.variables).step_by(block as usize) {
        let columns = first..model.variables.min(first + block);
        let mut kept = vec![];
        model.constraints(&mut |constraint| {
            let inside = constraint.cells.iter().filter(|cell| columns.contains(cell));
            let is_subtracted = |cell: u32| constraint.sense == Sense::Alike && cell != constraint.cells[0];
            kept.extend(inside.map(|&cell| (cell, constraint.label, is_subtracted(cell))));
            Ok(())
        })?;
        kept.sort_by_key(|entry| entry.0);
        let mut kept = kept.into_iter().peekable();
        for cell in columns {
            let name = model.name(cell).to_string();
            if model.goal != Goal::Satisfy {
                writeln!(out, "    {name}  obj  {cost}")?;
            }
            while let Some((_, label, is_subtracted)) = kept.next_if(|entry| entry.0 == cell) {
                writeln!(out, "    {name}  {label}  {}", if is_subtracted { -1 } else { 1 })?;
            }
        }
    }
    writeln!(out, "    MARKER  'MARKER'  'INTEND'\nRHS")?;
    model.constraints(&mut |constraint| match constraint.bound {
        0 => Ok(()),
        bound => writeln!(out, "    rhs  {}  {bound}", constraint.label),
    })?;
    writeln!(out, "BOUNDS")?;
    (0..model.variables).try_for_each(|cell| writeln!(out, " UP bound  {}  1", model.name(cell)))?;
    writeln!(out, "ENDATA")
}
