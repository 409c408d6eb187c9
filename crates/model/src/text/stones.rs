//! A board of stones as text: the verdict, the board as a stone grid, its crystal and the reason for its bound.

use std::collections::HashMap;
use std::fmt;

use itertools::Itertools;

use super::crystal;
use super::grid::{MAX_DRAWN, grid, is_drawn};
use super::headline::rules_in_full;
use crate::Cell;
use crate::stones::{Certificate, Proof, Status, StonesAnswer, StonesOptimum, StonesProblem};
use crate::words::{doubt, sentence};

/// The most cells of a board in a list.
const MAX_LISTED: usize = 1 << 16;

impl StonesAnswer {
    /// The sentence that comes first, if the bound does not meet the board.
    pub fn doubt(&self) -> Option<String> {
        let sought = format!("the fewest stones to remove{}", self.scope());
        doubt(&sought, self.lower_bound.unwrap_or(0), self.removed.unwrap_or(0))
    }

    fn scope(&self) -> &'static str {
        if self.problem.symmetry.is_some() { " with this symmetry" } else { "" }
    }

    /// Sentences that say why no board does better, or why there is none.
    pub fn reasons(&self) -> Vec<String> {
        let k = self.problem.row_length();
        let window = self
            .window
            .as_ref()
            .map(|window| format!("{} stones that must stay stand in a row {window}", k.unwrap_or(0)));
        let copy = self.copy.as_deref().map(|cells| match cells {
            [cell] if self.problem.empty.contains(cell) => {
                format!("cell {cell:#} is empty, and its image is a stone that must stay")
            }
            _ => format!("the stones at {:#} must stay, and break a rule", cells.iter().format(", ")),
        });
        let argued =
            |certificate: &Certificate| format!("{}: {}", certificate.bound, self.problem.reason(certificate, None));
        let certificate = self.certificate.as_ref().filter(|certificate| certificate.bound > 0);
        let bound = certificate.map(|own| format!("no board{} removes fewer than {}", self.scope(), argued(own)));
        let weaker = certificate.and_then(|certificate| certificate.checkable.as_ref());
        let weaker =
            weaker.map(|weaker| format!("what can be checked without a search is at least {}", argued(weaker)));
        [window.or(copy), bound, weaker].into_iter().flatten().map(sentence).collect()
    }

    fn standing(&self) -> &'static str {
        match self.status {
            Status::Optimal if self.problem.symmetry.is_some() => "optimal only among the boards with this symmetry",
            Status::Optimal => "optimal",
            _ => "feasible, the best found",
        }
    }

    fn headline(&self, standing: &str) -> String {
        let (problem, removed) = (&self.problem, self.removed.unwrap_or(0));
        let kept = problem.kept(removed).map(|kept| format!(", keep {kept}")).unwrap_or_default();
        format!("{problem}: remove {removed}{kept} ({standing})")
    }

    fn key(&self) -> String {
        let fixed = if self.problem.fixed.is_empty() { "" } else { ", # is one that must stay" };
        let empty = if self.problem.empty.is_empty() { "" } else { " Those marked _ were empty from the start." };
        format!("O is a stone{fixed}, and . is a cell with none.{empty}")
    }

    fn diagram(&self, most_cells: usize) -> String {
        let StonesProblem { shape, empty, fixed, .. } = &self.problem;
        let given: HashMap<&Cell, char> =
            empty.iter().map(|cell| (cell, '_')).chain(fixed.iter().map(|cell| (cell, '#'))).collect();
        let removed = if self.status == Status::Unsolvable { Ok(None) } else { self.board().map(Some) };
        match removed {
            Err(fault) => format!("There is no board to show: {fault}."),
            Ok(_) if shape.volume().is_none_or(|volume| volume > most_cells) => {
                format!(
                    "The board has more than {most_cells} cells and is not drawn; its JSON and its picture have it."
                )
            }
            Ok(removed) => {
                let is_removed = |cell: &Cell| removed.as_ref().is_some_and(|removed| removed.contains(cell));
                grid(shape, |cell| given.get(cell).copied().unwrap_or(if is_removed(cell) { '.' } else { 'O' }))
            }
        }
    }

    /// Windows that share no cell, each in a letter of its own.
    fn lettered_windows(&self) -> Option<String> {
        let (StonesProblem { shape, torus, .. }, k) = (&self.problem, self.problem.row_length()?);
        let Proof::DisjointWindows(windows) = &self.certificate.as_ref()?.proof else { return None };
        if windows.is_empty() || !is_drawn(shape) || windows.len().saturating_mul(k) > MAX_LISTED {
            return None;
        }
        let mut letters = HashMap::new();
        for (window, letter) in windows.iter().zip(('a'..='z').chain('A'..='Z').cycle()) {
            letters.extend(window.cells(shape, k, *torus)?.into_iter().map(|cell| (cell, letter)));
        }
        Some(grid(shape, |cell| letters.get(cell).copied().unwrap_or('.')))
    }
}

/// The verdict, the board, the reason for the bound, and any crystal. `{:#}` adds the stones removed at each of its offsets.
impl fmt::Display for StonesAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let problem = &self.problem;
        let (rules, diagram) = (rules_in_full(problem), self.diagram(MAX_DRAWN));
        let key = is_drawn(&problem.shape).then(|| self.key());
        if self.status == Status::Unsolvable {
            write!(f, "{problem}: unsolvable{rules}\n{}\n\n{diagram}", self.reasons().join("\n"))?;
            return key.map_or(Ok(()), |key| write!(f, "\n\n{key}"));
        }
        self.doubt().map_or(Ok(()), |doubt| writeln!(f, "{doubt}"))?;
        write!(f, "{}{rules}\n\n{diagram}", self.headline(self.standing()))?;
        let mut parts: Vec<String> = key.into_iter().chain(self.reasons()).collect();
        parts.extend(self.lettered_windows().map(|letters| format!("Each letter marks a window:\n\n{letters}")));
        if let Some(pattern) = self.crystal() {
            parts.extend(crystal::origin(pattern, f.alternate().then_some(&problem.shape)));
        }
        parts.iter().try_for_each(|part| write!(f, "\n\n{part}"))
    }
}

impl fmt::Display for StonesOptimum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let answer = &self.answer;
        let (removed, bound) = (answer.removed.unwrap_or(0), answer.lower_bound.unwrap_or(0));
        let standing = match answer.status {
            Status::Feasible => format!("feasible, not proved: the fewest is between {bound} and {removed}"),
            _ => answer.standing().into(),
        };
        let class = self.class_size.map(|size| format!(", in a class of {size}")).unwrap_or_default();
        let (headline, rules) = (answer.headline(&standing), rules_in_full(&answer.problem));
        write!(f, "{headline}{class}{rules}\n{}", answer.diagram(MAX_LISTED))
    }
}
