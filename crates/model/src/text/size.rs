//! The size of a 0-1 model as text, with the formulas behind it.

use std::fmt;

use itertools::Itertools;

use crate::stones::{ModelSize, StonesProblem};

impl fmt::Display for ModelSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.problem.spelled_k() {
            Some(k) => self.in_windows(k, f),
            None => self.in_copies(f),
        }
    }
}

impl ModelSize {
    fn in_windows(&self, k: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { problem, variables, directions, .. }, windows) = (self, self.windows.to_string());
        let StonesProblem { shape, torus, .. } = problem;
        writeln!(f, "{problem}: {variables} variables, {windows} windows, {directions} directions")?;
        writeln!(f, "{}\n", problem.rule_in_words())?;
        let width = windows.len().max("windows".len());
        writeln!(f, "coordinates changed  directions  {:>width$}", "windows")?;
        for kind in &self.types {
            writeln!(f, "{:>19}  {:>10}  {:>width$}", kind.axes, kind.directions, kind.windows)?;
        }
        writeln!(
            f,
            "\nEach cell is a variable, 1 if its stone is removed. A window is a line of {k} cells, and each is a"
        )?;
        writeln!(f, "constraint: it must lose a stone.\n")?;
        writeln!(
            f,
            "In d dimensions, C(d, j) * 2^(j-1) directions change j coordinates, which makes (3^d - 1)/2 in all."
        )?;
        if *torus {
            writeln!(f, "On a torus a window starts at every cell in every direction:\n")?;
            write!(f, "  windows = cells * (3^d - 1)/2 = {variables} * {directions} = {windows}")?;
            if shape.sides().iter().any(|&side| side <= k) {
                write!(
                    f,
                    "\n\nAlong a side of {k} or less, several of these may cover the same cells, and make one constraint."
                )?;
            }
            return Ok(());
        }
        writeln!(
            f,
            "Along a side of n, a window stands still in one of n places, or runs forwards or backwards in one of"
        )?;
        writeln!(f, "m = max(n - k + 1, 0). It must run along some side, and is the same window in reverse:\n")?;
        let factor = |&side: &usize| format!("({side} + 2*{})", side.saturating_sub(k.saturating_sub(1)));
        let (placed, still) = (shape.sides().iter().map(factor).join(" * "), shape.sides().iter().join(" * "));
        writeln!(f, "  windows = ((n1 + 2*m1) * ... * (nd + 2*md) - n1 * ... * nd) / 2")?;
        write!(f, "          = ({placed} - {still}) / 2 = {windows}")
    }

    fn in_copies(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (variables, copies) = (&self.variables, self.copies.to_string());
        let width = copies.len().max("copies".len());
        writeln!(f, "{}: {variables} variables, {copies} forbidden copies", self.problem)?;
        write!(f, "{}\n\n{:>width$}  rule", self.problem.rule_in_words(), "copies")?;
        self.by_rule
            .iter()
            .zip(self.problem.listed_rules().iter())
            .try_for_each(|(copies, rule)| write!(f, "\n{copies:>width$}  {rule}"))
    }
}
