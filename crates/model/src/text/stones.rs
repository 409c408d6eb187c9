//! A board of stones as text: the verdict, the board as a stone grid or as points, its crystal and the reason for its bound.

use std::collections::HashMap;
use std::fmt;

use itertools::Itertools;

use super::grid::{MAX_DRAWN, grid, is_drawn};
use super::headline::rules_in_full;
use super::{crystal, points};
use crate::Cell;
use crate::stones::{Certificate, Focus, Proof, Status, StonesAnswer, StonesOptimum, StonesProblem};
use crate::words::{doubt, sentence};

/// The most cells of a board in a list.
const MAX_LISTED: usize = 1 << 16;

impl StonesAnswer {
    /// The sentence that comes first, if the bound does not meet the board.
    pub fn doubt(&self) -> Option<String> {
        let focus = self.focus();
        let sought = if focus.is_kept() { "the most stones to keep" } else { "the fewest stones to remove" };
        let [least, most] = focus.between(self.lower_bound.unwrap_or(0), self.removed.unwrap_or(0));
        doubt(&format!("{sought}{}", self.scope()), least, most)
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
        let certificate = self.certificate.as_ref().filter(|certificate| certificate.bound > 0);
        let bound = certificate.map(|own| self.bound_in_words(own));
        let weaker = certificate.and_then(|certificate| certificate.checkable.as_deref()).map(|weaker| {
            let focus = self.focus();
            let (end, count) = (if focus.is_kept() { "at most" } else { "at least" }, focus.count(weaker.bound));
            format!(
                "what can be checked without a search is {end} {count}: {}",
                self.problem.reason(weaker, None, focus)
            )
        });
        let boxes = certificate.map(|own| self.problem.reasons_of_boxes(own, self.focus())).unwrap_or_default();
        [window.or(copy), bound].into_iter().flatten().chain(boxes).chain(weaker).map(sentence).collect()
    }

    fn bound_in_words(&self, certificate: &Certificate) -> String {
        let (focus, scope) = (self.focus(), self.scope());
        let (count, reason) = (focus.count(certificate.bound), self.problem.reason(certificate, None, focus));
        let is_argued = !certificate.is_unrecorded() && !reason.starts_with(Certificate::UNSHOWN);
        match focus {
            Focus::Removed => format!("no board{scope} removes fewer than {count}: {reason}"),
            Focus::Kept { .. } if is_argued => format!("{reason}, so no board{scope} keeps more than {count}"),
            Focus::Kept { .. } => format!("no board{scope} keeps more than {count}: {reason}"),
        }
    }

    fn symmetries_in_words(&self) -> Option<String> {
        let wrapped = if self.problem.torus { " and modulo the sides" } else { "" };
        let maps = self.symmetries.iter().join(",\nand after ");
        (!maps.is_empty()).then(|| format!("With coordinates from 0{wrapped}, the board is the same after {maps}."))
    }

    fn standing(&self) -> &'static str {
        match self.status {
            Status::Optimal if !self.bounds_every_board() => "optimal only among the boards with this symmetry",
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
        if windows.is_empty() || windows.len().saturating_mul(k) > MAX_LISTED {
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
        let rules = format!("\n{}{}", problem.rule_in_words(), rules_in_full(problem));
        let listed = points::listed(self, MAX_DRAWN);
        let is_grid = listed.is_none() && is_drawn(&problem.shape);
        let (diagram, key) = (listed.unwrap_or_else(|| self.diagram(MAX_DRAWN)), is_grid.then(|| self.key()));
        if self.status == Status::Unsolvable {
            write!(f, "{problem}: unsolvable{rules}\n{}\n\n{diagram}", self.reasons().join("\n"))?;
            return key.map_or(Ok(()), |key| write!(f, "\n\n{key}"));
        }
        self.doubt().map_or(Ok(()), |doubt| writeln!(f, "{doubt}"))?;
        write!(f, "{}{rules}\n\n{diagram}", self.headline(self.standing()))?;
        let mut parts: Vec<String> = key.into_iter().chain(self.reasons()).collect();
        parts.extend(self.symmetries_in_words());
        let letters = is_grid.then(|| self.lettered_windows()).flatten();
        parts.extend(letters.map(|letters| format!("Each letter marks a window:\n\n{letters}")));
        if let Some(pattern) = self.crystal() {
            parts.extend(crystal::origin(pattern, f.alternate().then_some(&problem.shape)));
        }
        parts.iter().try_for_each(|part| write!(f, "\n\n{part}"))
    }
}

/// The verdict, the rule and the board. `{:#}` leaves out the rule in words, for the later boards of a list.
impl fmt::Display for StonesOptimum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let answer = &self.answer;
        let [least, most] = answer.focus().between(answer.lower_bound.unwrap_or(0), answer.removed.unwrap_or(0));
        let sought = if answer.focus().is_kept() { "the most to keep" } else { "the fewest" };
        let standing = match answer.status {
            Status::Feasible => format!("feasible, not proved: {sought} is between {least} and {most}"),
            _ => answer.standing().into(),
        };
        let class = self.class_size.map(|size| format!(", in a class of {size}")).unwrap_or_default();
        let (headline, rules) = (answer.headline(&standing), rules_in_full(&answer.problem));
        let in_words = if f.alternate() { String::new() } else { format!("\n{}", answer.problem.rule_in_words()) };
        let board = points::listed(answer, MAX_LISTED).unwrap_or_else(|| answer.diagram(MAX_LISTED));
        write!(f, "{headline}{class}{in_words}{rules}\n{board}")
    }
}
