//! What a puzzle asks, what a repair has changed, and a puzzle as an address of puzz.link.

use itertools::Itertools;

use crate::Malformed;
use crate::queens::{GeneratedPuzzle, Moved, QueensProblem, Unit};
use crate::words::{counted, number};

impl QueensProblem {
    /// The rules, as sentences for someone who is to solve it by hand.
    pub fn rules_in_words(&self) -> Vec<String> {
        let piece = self.piece();
        let count =
            if self.per_row() == 1 { format!("one {piece}") } else { format!("{} {piece}s", number(self.per_row())) };
        let units = if self.regions.is_some() { "row, column and region" } else { "row and column" };
        let apart = match self.forbids_touching() {
            true => "No two may touch, not even at a corner. Further apart, they may share a diagonal.",
            false => "No two may share a diagonal.",
        };
        let has_barred = !self.blocked.is_empty() || self.outside().next().is_some();
        let sentences = [
            Some(format!("Place {count} in each {units}.")),
            Some(apart.into()),
            self.torus.then(|| "Opposite edges are joined.".into()),
            has_barred.then(|| "Grey squares stay empty.".into()),
        ];
        sentences.into_iter().flatten().collect()
    }

    /// The address at which puzz.link plays this region puzzle, if it can state all of it.
    ///
    /// ```
    /// # use linefree_model::queens::{QueensProblem, Regions};
    /// let mut rows = QueensProblem::new(4)?;
    /// rows.regions = Some(Regions::between_walls(4, |first, second| second == first + 4));
    /// assert_eq!(rows.link()?, "https://puzz.link/p?starbattle/4/4/1/000vvo");
    /// # Ok::<(), linefree_model::Malformed>(())
    /// ```
    pub fn link(&self) -> Result<String, Malformed> {
        self.validate_link()?;
        let (n, regions) = (self.n, self.regions.as_ref().expect("that is validated"));
        if let Some(&(region, _)) = regions.in_pieces().first() {
            let region = Unit::Region(region).name(self);
            return Err(Malformed::new(format!("an address of puzz.link has only walls, and {region} is in pieces")));
        }
        let is_wall = |at: usize, step: usize| regions.squares[at] != regions.squares[at + step];
        let upright = (0..n * n).filter(|at| at % n + 1 < n).map(|at| is_wall(at, 1)).collect_vec();
        let level = (0..n * n - n).map(|at| is_wall(at, n)).collect_vec();
        let digit = |walls: &[bool]| {
            let value = walls.iter().zip([16, 8, 4, 2, 1]).map(|(&is_wall, worth)| u32::from(is_wall) * worth).sum();
            char::from_digit(value, 32).expect("five bits are a digit")
        };
        let data: String = upright.chunks(5).chain(level.chunks(5)).map(digit).collect();
        Ok(format!("https://puzz.link/p?starbattle/{n}/{n}/{}/{data}", self.per_row()))
    }

    /// Refuses what a [`link`](Self::link) cannot state, whichever way the regions run.
    pub fn validate_link(&self) -> Result<(), Malformed> {
        self.validate()?;
        let lost = match () {
            _ if self.regions.is_none() => "a puzzle without regions",
            _ if self.torus => "a torus",
            _ if !self.queens.is_empty() => "given queens",
            _ if !self.blocked.is_empty() || !self.diagonals.is_empty() => "blocked squares",
            _ if self.outside().next().is_some() => "squares in no region",
            _ => return Ok(()),
        };
        Err(Malformed::new(format!("an address of puzz.link cannot state {lost}")))
    }
}

impl GeneratedPuzzle {
    /// For a repair that has passed the checker, a sentence on the squares that it moved.
    pub fn moves_in_words(&self) -> Option<String> {
        self.moved.as_deref().map(|moved| moves_in_words(&self.problem, moved))
    }
}

/// The same, with the labels of `problem`.
pub fn moves_in_words(problem: &QueensProblem, moved: &[Moved]) -> String {
    let one_move = |&Moved { square, from }: &Moved| {
        let now = Unit::through(square, problem).last().map(|region| region.words(problem).1).unwrap_or_default();
        format!("{square} from {} to {now}", Unit::Region(from).name(problem))
    };
    match moved {
        [] => "No square is moved: the draft has one solution as it is.".into(),
        _ => format!("Moved {}: {}.", counted(moved.len(), "square"), moved.iter().map(one_move).join("; ")),
    }
}
