//! The choice of the drawing for each kind of document.

use super::board::Room;
use super::scene::{Scene, rejection};
use super::setting::{Setting, Solved};
use super::{DrawOptions, puzzle, queens, stones};
use crate::read::Document;
use crate::{Report, Result};

impl Scene {
    pub fn of_document(document: &Document, room: Room, options: &DrawOptions) -> Result<Option<Self>> {
        match document {
            Document::Queens(problem) => queens::position(problem, room).map(Some),
            Document::Stones(problem) => {
                Ok(Some(stones::grid(&Setting::of_rows(problem)?, problem.check_grid(), room)))
            }
            Document::Avoid(problem) => {
                Ok(Some(stones::grid(&Setting::of_rules(problem)?, problem.check_grid(), room)))
            }
            Document::Report(report) => Self::of_report(report, room, options),
        }
    }

    /// `None` for a result that holds no board.
    pub fn of_report(report: &Report, room: Room, options: &DrawOptions) -> Result<Option<Self>> {
        let checked = report.check();
        let class = |size: u64| format!("class of {size}");
        let mut scene = match report {
            Report::QueensAnswer(answer) => queens::answer(answer, checked, room)?,
            Report::QueensSolution(solution) => Self {
                tag: solution.class_size.map(|size| class(size as u64)),
                ..queens::solution(&solution.problem, Some(&solution.columns), checked, room)?
            },
            Report::TraceStep(step) => queens::step(step, checked, room)?,
            Report::PuzzleStep(step) => puzzle::step(step, checked, room)?,
            Report::GeneratedPuzzle(generated) => puzzle::generated(generated, checked, room)?,
            Report::MostQueens(answer) => queens::most(answer, checked, room),
            Report::StonesAnswer(answer) => stones::answer(Solved::of_rows(answer)?, checked, room, options),
            Report::AvoidAnswer(answer) => stones::answer(Solved::of_rules(answer)?, checked, room, options),
            Report::StonesOptimum(line) => Self {
                tag: line.class_size.map(class),
                ..stones::answer(Solved::of_rows(&line.answer)?, checked, room, options)
            },
            Report::AvoidOptimum(line) => Self {
                tag: line.class_size.map(class),
                ..stones::answer(Solved::of_rules(&line.answer)?, checked, room, options)
            },
            Report::CrystalCell(cell) => stones::crystal(cell, checked, room, options)?,
            _ => return Ok(None),
        };
        // A picture must not repeat a claim that the checker refused.
        if let Err(fault) = &scene.checked {
            (scene.outcome, scene.reasons, scene.tag, scene.caption) = (rejection(fault), vec![], None, None);
        }
        Ok(Some(scene))
    }
}
