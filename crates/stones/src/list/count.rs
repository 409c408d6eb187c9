//! How many lines a list has, counted so that a later run can go on.

use linefree_cover::keep::OpenNodes;
use linefree_model::stones::StonesProblem;
use linefree_model::{BigUint, Count, Problem};
use linefree_run::notebook::Notes;
use linefree_run::{Budget, Error, Result};
use serde::{Deserialize, Serialize};

use super::source::Source;
use super::{Lister, size_if_first};
use crate::options::{ListOptions, Method};
use crate::solve::tidied;
use crate::task::Task;

/// The fact that has the lines so far, and the place of their source.
const PLACE: &str = "optima";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Place {
    /// With the fingerprint of the diagram.
    Diagram(String, Vec<(u32, usize)>),
    Tree(Vec<String>),
    Kept(OpenNodes),
}

impl Lister {
    pub fn count(problem: &StonesProblem, options: &ListOptions, budget: &Budget) -> Result<Count> {
        if options.method == Method::Crystal {
            return Err(Error::Invalid("the method `crystal` finds only some boards, so it cannot count them".into()));
        }
        let (tidy, subject) = (tidied(problem), Problem::Stones(problem.clone()));
        let (task, things) =
            (Task::in_time(&tidy, budget)?, if options.unique { "optimal classes" } else { "optimal boards" });
        let (notes, budget) = Notes::open("count", &(&tidy, things), None, budget)?;
        let (mut removed, mut so_far) = (None, 0);
        let total = notes.result(|| {
            let mut lister = Self::new(&task, Some(&tidy), options, &notes, &budget)?.0;
            removed = lister.removed;
            Ok(lister.total(&notes, &mut so_far)?.map(|total| (lister.removed, total.to_u32_digits())))
        })?;
        let mut count = match total {
            Some((optimum, digits)) => {
                removed = optimum;
                Count::complete(subject, BigUint::new(digits))
            }
            None => Count::partial(subject, so_far),
        };
        (count.unique, count.removed) = (options.unique, removed);
        Ok(count)
    }

    /// `None` if it is stopped. The source has every board, so those that the proof came upon are not needed.
    fn total(&mut self, notes: &Notes, so_far: &mut u64) -> Result<Option<BigUint>> {
        let is_line = |board: &[u32]| self.symmetries.as_ref().is_none_or(|all| size_if_first(board, all).is_some());
        if self.source.is_over() {
            return Ok(Some(self.known.iter().filter(|board| is_line(board)).count().into()));
        }
        let noted = notes.fact::<(u64, Place)>(PLACE)?;
        let diagram = self.source.diagram_work();
        while let Source::Unswept(sweep, _) = &mut self.source {
            if matches!(noted, Some((_, Place::Tree(_)))) {
                self.source.give_up_diagram();
            } else if self.budget.exhausted() {
                sweep.pause();
                return Ok(None);
            } else {
                self.source.step(&self.budget)?;
                notes.save_if_due();
            }
        }
        if let (Source::Diagram(boards), None) = (&self.source, &self.symmetries) {
            return Ok(Some(boards.total()));
        }
        if let Some((lines, place)) = noted
            && self.source.resume(&diagram, place)
        {
            *so_far = lines;
        }
        while !self.source.is_over() {
            let is_stopped = self.budget.exhausted();
            if (is_stopped || notes.are_due())
                && let Some(place) = self.source.place(&diagram)
            {
                notes.set_fact(PLACE, &(*so_far, place));
                notes.save();
                if is_stopped {
                    return Ok(None);
                }
            }
            match self.source.step(&self.budget) {
                Err(Error::Stopped(_)) => return Ok(None),
                board => *so_far += u64::from(board?.is_some_and(|board| is_line(&self.grid.stones_of(&board)))),
            }
        }
        Ok(Some((*so_far).into()))
    }
}

impl Source {
    fn diagram_work(&self) -> String {
        if let Self::Unswept(diagram, _) = self { diagram.engine.work() } else { String::new() }
    }

    fn give_up_diagram(&mut self) {
        if let Self::Unswept(_, tree) = std::mem::replace(self, Self::Nothing) {
            *self = Self::Tree(tree);
        }
    }

    /// `None` while the boards of a dive are being handed out.
    fn place(&self, diagram: &str) -> Option<Place> {
        match self {
            Self::Diagram(boards) => Some(Place::Diagram(diagram.into(), boards.place())),
            Self::Tree(tree) => Some(Place::Tree(tree.1.open_optima())),
            Self::Kept(optima, batch) if batch.is_empty() => Some(Place::Kept(optima.open())),
            _ => None,
        }
    }

    /// Says whether the place is one of this source.
    fn resume(&mut self, diagram: &str, place: Place) -> bool {
        match (self, place) {
            (Self::Diagram(boards), Place::Diagram(work, path)) if work == diagram => boards.resume(path),
            (Self::Tree(tree), Place::Tree(open)) => tree.1.resume_optima(&mut tree.0, &open),
            (Self::Kept(optima, _), Place::Kept(open)) => return optima.resume(&open),
            _ => return false,
        }
        true
    }
}
