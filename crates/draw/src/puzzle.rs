//! Puzzles and their answers, with the steps of an explanation marked on the board.

use itertools::Itertools;
use linefree_model::queens::{
    Deduction, Ending, GeneratedPuzzle, Known, PuzzleStep, QueensAnswer, QueensProblem, QueensStatus, Square,
    Technique, Unit,
};
use linefree_model::text::sentence;
use linefree_run::Result;

use super::board::{Board, Room};
use super::canvas::clip;
use super::marks::{self, Mark};
use super::queens::{attack, draw, solution, spot};
use super::scene::{Checked, Scene};

/// The solution, or the last step of the proof that there is none.
pub(super) fn answer(answer: &QueensAnswer, checked: Checked, room: Room) -> Result<Scene> {
    let mut scene = match answer.refutation.split_last() {
        Some((last, before)) => {
            let mut known = Known::default();
            before.iter().for_each(|step| known.add(step));
            marked(&answer.problem, &known, last, checked, room)?
        }
        _ => solution(&answer.problem, answer.columns.as_ref(), checked, room)?,
    };
    if let (Some([first, second]), Ok(_)) = (answer.attack, &scene.checked) {
        attack(&mut scene.board, &answer.problem, first, second);
    }
    scene.outcome = match answer.status {
        QueensStatus::Solved => "solved",
        QueensStatus::Unsolvable => "no solution",
        QueensStatus::Unknown => "not settled",
    }
    .into();
    scene.reasons.extend(answer.reason.iter().map(|reason| sentence(clip(reason, 300))));
    Ok(scene)
}

/// The puzzle to be solved, without its solution.
pub(super) fn generated(puzzle: &GeneratedPuzzle, checked: Checked, room: Room) -> Result<Scene> {
    let (problem, room) = (&puzzle.problem, Room { is_written_on: true, ..room });
    Ok(Scene { outcome: puzzle.grade.to_string(), ..draw(problem, &problem.queens, [].into_iter(), checked, room)? })
}

pub(super) fn step(step: &PuzzleStep, checked: Checked, room: Room) -> Result<Scene> {
    let room = Room { is_written_on: true, ..room };
    let mut scene = marked(&step.problem, &step.known, &step.deduction, checked, room)?;
    scene.outcome = match step.status {
        Some(Ending::Solved) => format!("step {}, solved", step.step),
        Some(Ending::Unsolvable) => format!("step {}, no solution", step.step),
        _ => format!("step {}", step.step),
    };
    scene.caption = Some(clip(&step.reason, 600));
    Ok(scene)
}

/// The board on which a step is taken, with what the step is about and what it concludes.
fn marked(problem: &QueensProblem, known: &Known, step: &Deduction, checked: Checked, room: Room) -> Result<Scene> {
    let (is_sound, is_mistake) = (checked.is_ok(), step.technique == Technique::WrongMove);
    let places = if is_mistake { &[][..] } else { &step.places };
    let queens = known.placed.iter().chain(places).copied().filter(|_| is_sound);
    let mut scene = draw(problem, &problem.queens, queens, checked, room)?;
    if !is_sound {
        return Ok(scene);
    }
    let board = &mut scene.board;
    let spots =
        |board: &Board, squares: &[Square]| squares.iter().filter_map(|&square| spot(board, square)).collect_vec();
    outline(board, problem, &step.units, marks::SUBJECT, "in question");
    outline(board, problem, &step.within, marks::WITHIN, "confined to");
    board.stamp(marks::RULED_OUT, spots(board, &known.excluded), "excluded earlier");
    if is_mistake {
        board.fault(&spots(board, &[&step.places[..], &step.excludes].concat()), &[], "wrong");
    } else {
        board.stamp(marks::REMOVED, spots(board, &step.excludes), "excluded");
        board.stamp(marks::NEW, spots(board, places), "placed");
    }
    Ok(scene)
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
