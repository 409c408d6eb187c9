//! Puzzles as they are posed, solved and explained, and drafts with their rival solutions.

use itertools::Itertools;
use linefree_model::Verdict;
use linefree_model::queens::{
    Ending, GeneratedPuzzle, Known, Placement, PuzzleStep, QueensAnswer, QueensProblem, QueensStatus,
};
use linefree_model::text::{counted, moves_in_words, sentence};
use linefree_run::Result;

use super::board::Room;
use super::canvas::clip;
use super::panel::Panel;
use super::queens::{attack, draw, solution, spots};
use super::regions::as_shown;
use super::scene::{Checked, Scene};
use super::{marks, step};

/// The solution, or the last step of the proof that there is none.
pub(super) fn answer(answer: &QueensAnswer, checked: Checked, room: Room) -> Result<Scene> {
    let mut scene = match answer.refutation.split_last() {
        Some((last, before)) => {
            let mut known = Known::default();
            before.iter().for_each(|step| known.add(step));
            step::scene(&answer.problem, &known, last, "", checked, room)?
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

/// A puzzle to hand out, with its rules.
pub(super) fn to_solve(problem: &QueensProblem, checked: Checked, room: Room) -> Result<Scene> {
    let scene = draw(problem, &problem.queens, [].into_iter(), checked, Room { is_written_on: true, ..room })?;
    Ok(Scene { legend: problem.rules_in_words(), noun: Scene::PUZZLE, ..scene })
}

/// The puzzle without its solution, and with any squares that a repair has moved.
pub(super) fn generated(puzzle: &GeneratedPuzzle, checked: Checked, room: Room) -> Result<Scene> {
    let mut scene = Scene { outcome: puzzle.grade.to_string(), ..to_solve(&puzzle.problem, checked, room)? };
    if let Some(moved) = puzzle.moved.as_ref().filter(|_| scene.checked.is_ok()) {
        let squares = spots(&scene.board, moved.iter().map(|moved| &moved.square));
        scene.board.stamp(marks::MOVED, squares, "moved to this region");
        scene.reasons.push(moves_in_words(&as_shown(&puzzle.problem), moved));
    }
    Ok(scene)
}

pub(super) fn step(step: &PuzzleStep, checked: Checked, room: Room) -> Result<Scene> {
    let (room, name) = (Room { is_written_on: true, ..room }, format!("Step {}", step.step));
    let mut scene = step::scene(&step.problem, &step.known, &step.deduction, &name, checked, room)?;
    scene.outcome = match step.status {
        Some(Ending::Solved) => format!("step {}, solved", step.step),
        Some(Ending::Unsolvable) => format!("step {}, no solution", step.step),
        _ => format!("step {}", step.step),
    };
    if scene.checked.is_ok() {
        scene.caption = Some(step.deduction.in_words(&as_shown(&step.problem)));
        if let [first, second, ..] = &step.deduction.solutions[..] {
            scene.beside.extend(rivals(&step.problem, [first, second], room)?);
        }
    }
    Ok(scene)
}

/// A draft, with two of its solutions beside it.
pub(super) fn draft(problem: &QueensProblem, solutions: [&Placement; 2], room: Room) -> Result<Scene> {
    let scene = draw(problem, &problem.queens, [].into_iter(), Ok(Verdict::default()), room)?;
    let rows = solutions[0].rows().zip(solutions[1].rows()).filter(|(first, second)| first != second).count();
    Ok(Scene {
        outcome: "more than one solution".into(),
        reasons: vec![format!("These two differ in {}.", counted(rows, "row"))],
        // Smaller, so that the two stand side by side.
        beside: rivals(problem, solutions, Room { boards: 3, is_written_on: true, ..room })?,
        ..scene
    })
}

fn rivals(problem: &QueensProblem, [first, second]: [&Placement; 2], room: Room) -> Result<Vec<Panel>> {
    let panel = |(title, own, other): (&str, &Placement, &Placement)| {
        let mut scene = solution(problem, Some(own), Ok(Verdict::default()), room)?;
        ring_differences(&mut scene, own, other);
        Ok(Panel { title: title.into(), ..Panel::of(&scene.board) })
    };
    [("One solution", first, second), ("Another solution", second, first)].into_iter().map(panel).collect()
}

/// Rings the queens of a solution that its rival lacks.
pub(super) fn ring_differences(scene: &mut Scene, own: &Placement, other: &Placement) {
    let differing = own.squares().filter(|&queen| !other.holds(queen)).collect_vec();
    scene.board.stamp(marks::DIFFERING, spots(&scene.board, &differing), "not in the other solution");
}
