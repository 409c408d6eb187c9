//! The choice of the drawing for each kind of document.

use linefree_model::text::sentence;
use linefree_model::{Document, Problem, Report};
use linefree_run::Result;

use super::board::Room;
use super::panel::Topic;
use super::scene::{Checked, Scene, rejection};
use super::{DrawOptions, puzzle, queens, stones};

impl Scene {
    pub fn of_document(
        document: &Document,
        checked: Checked,
        room: Room,
        options: &DrawOptions,
    ) -> Result<Option<Self>> {
        match document {
            Document::Queens(problem) => queens::position(problem, room).map(Some),
            Document::Stones(problem) => Ok(Some(stones::grid(problem, checked, room))),
            Document::Report(report) => {
                Ok(Self::of_report(report, checked, room, options)?.map(Self::without_unsettled))
            }
        }
    }

    /// A picture must not repeat what a file claims, unless that is settled.
    fn without_unsettled(mut self) -> Self {
        let Some(verdict) = self.checked.as_ref().ok().filter(|verdict| !verdict.settled()) else { return self };
        self.reasons = verdict.unchecked.iter().map(|claim| sentence(format_args!("not confirmed: {claim}"))).collect();
        // What the board itself shows comes first, as in "12 removed, optimal".
        let shown = self.outcome.split_once(", ").map(|(shown, _)| shown);
        self.outcome = shown.map_or("unsettled".into(), |shown| format!("{shown}, unsettled"));
        self.beside.retain(|panel| panel.topic != Topic::Bound);
        (self.doubt, self.class_size, self.caption) = Default::default();
        self
    }

    pub fn of_problem(problem: &Problem, room: Room) -> Result<Option<Self>> {
        Ok(match problem {
            Problem::Queens(problem) => Some(queens::position(problem, room)?),
            Problem::Stones(problem) => {
                problem.validate()?;
                Some(stones::posed(problem, room))
            }
            _ => None,
        })
    }

    /// `None` for a result that holds no board.
    pub fn of_report(report: &Report, checked: Checked, room: Room, options: &DrawOptions) -> Result<Option<Self>> {
        let mut scene = match report {
            Report::QueensAnswer(answer) => puzzle::answer(answer, checked, room)?,
            Report::QueensSolution(solution) => Self {
                class_size: solution.class_size.map(|size| size as u64),
                ..queens::solution(&solution.problem, Some(&solution.columns), checked, room)?
            },
            Report::TraceStep(step) => Self { noun: "step", ..queens::step(step, checked, room)? },
            Report::PuzzleStep(step) => Self { noun: "step", ..puzzle::step(step, checked, room)? },
            Report::GeneratedPuzzle(generated) => puzzle::generated(generated, checked, room)?,
            Report::MostQueens(answer) => queens::most(answer, checked, room),
            Report::StonesAnswer(answer) => stones::answer(answer, checked, room, options)?,
            Report::StonesOptimum(line) => {
                Self { class_size: line.class_size, ..stones::answer(&line.answer, checked, room, options)? }
            }
            Report::CrystalCell(cell) => Self { noun: "cell", ..stones::cell(cell, checked, room, options)? },
            _ => return Ok(None),
        };
        // A picture must not repeat a claim that the checker refused.
        if let Err(fault) = &scene.checked {
            scene.outcome = rejection(fault);
            (scene.doubt, scene.reasons, scene.class_size, scene.caption) = Default::default();
        }
        Ok(Some(scene))
    }
}
