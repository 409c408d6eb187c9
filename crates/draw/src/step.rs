//! One step of an explanation, marked on its board.
//!
//! A step that places or excludes shows the free squares of the units that it is about. One that tries a queen shows her, the
//! queens that she forces in their order, and the unit that fails. If that takes many steps, each gets a panel of its own.

use std::collections::HashSet;

use itertools::Itertools;
use linefree_model::Verdict;
use linefree_model::queens::{Deduction, Known, QueensProblem, Square, Technique, Unit};
use linefree_run::Result;

use super::board::{Board, Room};
use super::canvas::Anchor;
use super::marks::{self, BLUE, Mark};
use super::panel::Panel;
use super::queens::{draw, spots};
use super::regions::as_shown;
use super::scene::{Checked, Scene};

/// A case of more steps than this is stepped through, in up to so many panels.
const SHORT_CASE: usize = 3;
const MAX_PARTS: usize = 24;

/// A board part of the way through an argument.
#[derive(Clone)]
struct Stage<'a> {
    problem: &'a QueensProblem,
    /// What holds in any case.
    settled: &'a Known,
    /// The queens that are tried, and what follows from them.
    tried: Vec<Square>,
    follows: Known,
    /// A move that is shown to be wrong.
    wrong: Vec<Square>,
    room: Room,
}

/// The board on which a step is taken. `name` is what the panels of its parts call it.
pub(super) fn scene(
    problem: &QueensProblem,
    known: &Known,
    step: &Deduction,
    name: &str,
    checked: Checked,
    room: Room,
) -> Result<Scene> {
    if checked.is_err() {
        return draw(problem, &problem.queens, [].into_iter(), checked, room);
    }
    let is_mistake = step.technique == Technique::WrongMove;
    // The reason for a mistake takes no notice of other wrong moves.
    let problem = if is_mistake && !step.steps.is_empty() { &problem.with_mistake(step) } else { problem };
    let wrong = if is_mistake { [&step.places[..], &step.excludes].concat() } else { vec![] };
    let stage = Stage { problem, settled: known, tried: vec![], follows: Known::default(), wrong, room };
    let mut scene = stage.scene(step)?;
    if step.steps.len() > SHORT_CASE || step.steps.iter().any(|inner| !inner.steps.is_empty()) {
        let (parts, shown) = (stage.parts(step), as_shown(problem));
        for (number, (stage, part)) in (1..).zip(parts.iter().take(MAX_PARTS)) {
            let caption = format!("{name}, part {number} of {}: {}", parts.len(), part.in_short(&shown));
            scene.beside.push(Panel { caption, ..Panel::of(&stage.scene(part)?.board) });
        }
        let note = format!("a case is drawn in at most {MAX_PARTS} parts; the page of the puzzle has all");
        scene.board.notes.extend((parts.len() > MAX_PARTS).then_some(note));
    }
    Ok(Scene { checked, ..scene })
}

impl<'a> Stage<'a> {
    /// The stage on which a step's own steps start.
    fn inside(&self, step: &Deduction) -> Self {
        let mut inside = self.clone();
        inside.tried.extend(step.excludes.iter().filter(|_| step.technique == Technique::Case));
        inside
    }

    /// The step's own steps, each with the stage on which it is taken. A case among them is one part.
    fn parts<'s>(&self, step: &'s Deduction) -> Vec<(Self, &'s Deduction)> {
        let mut stage = self.inside(step);
        let part = |part| {
            let before = stage.clone();
            stage.follows.add(part);
            (before, part)
        };
        step.steps.iter().map(part).collect()
    }

    /// For a step that has steps of its own, the end of those.
    fn scene(&self, step: &Deduction) -> Result<Scene> {
        if let Some((end, last)) = self.parts(step).pop() {
            return end.scene(last);
        }
        let problem = self.problem;
        let is_mistake = step.technique == Technique::WrongMove;
        let places = if is_mistake { &[][..] } else { &step.places };
        let is_supposed = !self.tried.is_empty() || !self.wrong.is_empty();
        let sure = self.settled.placed.iter().chain(places.iter().filter(|_| !is_supposed)).copied();
        let mut scene = draw(problem, &problem.queens, sure, Ok(Verdict::default()), self.room)?;
        let board = &mut scene.board;
        let is_failing = step.technique.is_contradiction();
        let (frame, meaning) = if is_failing { (marks::FAILING, "fails") } else { (marks::SUBJECT, "in question") };
        outline(board, problem, &step.units, frame, meaning);
        outline(board, problem, &step.within, marks::WITHIN, "confined to");
        if !is_mistake && step.technique != Technique::NoSolution && board.shown.sides()[0] == problem.n {
            self.mark_squares(board, step);
        }
        if is_supposed {
            self.mark_supposed(board, places);
        }
        board.fault(&spots(board, &self.wrong), &[], "wrong");
        // What a new queen attacks is plain to see, and crosses there would hide the choices.
        if places.is_empty() && !is_mistake {
            board.stamp(marks::REMOVED, spots(board, &step.excludes), "excluded");
        }
        board.stamp(marks::NEW, spots(board, places), "placed");
        Ok(scene)
    }

    /// Marks the squares that are gone, and the free ones that the step is about.
    fn mark_squares(&self, board: &mut Board, step: &Deduction) {
        let (problem, mut all) = (self.problem, self.settled.clone());
        all.placed.extend(self.tried.iter().chain(&self.follows.placed));
        all.excluded.extend(&self.follows.excluded);
        let [free_before, free]: [HashSet<Square>; 2] =
            [self.settled, &all].map(|known| problem.free_squares(known).into_iter().collect());
        let taken: HashSet<&Square> = problem.queens.iter().chain(&problem.blocked).chain(&all.placed).collect();
        let bare =
            problem.squares().filter(|square| !taken.contains(square) && !problem.is_outside(*square)).collect_vec();
        let mut stamp = |mark: Mark, meaning: &str, test: &dyn Fn(&Square) -> bool| {
            board.stamp(mark, spots(board, bare.iter().filter(|square| test(square))), meaning);
        };
        stamp(marks::RULED_OUT, "excluded earlier", &|square| !free_before.contains(square));
        stamp(marks::LOST, "lost in this case", &|square| free_before.contains(square) && !free.contains(square));
        let is_in_question = |square: &Square| Unit::through(*square, problem).any(|unit| step.units.contains(&unit));
        let is_decided =
            |square: &Square| step.places.contains(square) || step.places.is_empty() && step.excludes.contains(square);
        stamp(marks::CHOICE, "still free there", &|square| {
            free.contains(square) && is_in_question(square) && !is_decided(square)
        });
    }

    fn mark_supposed(&self, board: &mut Board, places: &[Square]) {
        let mark = if self.problem.stars.is_some() { marks::SUPPOSED_STAR } else { marks::SUPPOSED_QUEEN };
        let forced =
            self.follows.placed.iter().chain(places).zip(1..).map(|(square, order)| (square, format!("{order}")));
        let all = self.tried.iter().map(|square| (square, "?".into())).chain(forced).collect_vec();
        board.stamp(
            mark,
            spots(board, all.iter().map(|(square, _)| *square)),
            "what would stand there, numbered in order",
        );
        board.stamp(marks::TRIED, spots(board, &self.tried), "tried");
        for (square, text) in all {
            for spot in spots(board, [square]) {
                board.label(text.clone(), spot, (0.46, -0.29), Anchor::End, (board.pitch as f64 / 3.0).max(9.0), BLUE);
            }
        }
    }
}

/// Draws a line along the edge of some units. `mark` is a square in that line.
fn outline(board: &mut Board, problem: &QueensProblem, units: &[Unit], mark: Mark, meaning: &str) {
    if units.is_empty() {
        return;
    }
    let is_inside = |cell: &[usize]| {
        let mut through = Unit::through(Square { row: cell[0] as u32, column: cell[1] as u32 }, problem);
        through.any(|unit| units.contains(&unit))
    };
    board.outline(|cell| cell.iter().all(|&at| at < problem.n) && is_inside(cell), mark.paths[0].1);
    board.explain(mark, meaning);
}
