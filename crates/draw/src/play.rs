//! The page on which a puzzle is played. It holds the checked steps, and takes its hints from them.

use itertools::Itertools;
use linefree_model::queens::{Diagonal, Ending, PuzzleStep, QueensProblem, Square, Technique, Unit};
use serde_json::json;

use super::marks::{QUEEN_OUTLINE, STAR_OUTLINE, region_colour};
use super::{page, queens};

/// A self-contained HTML page on which a puzzle can be played, with the steps of its whole explanation as hints.
pub fn page_of_explanation(problem: &QueensProblem, mut steps: Vec<PuzzleStep>) -> String {
    let problem = steps.last().map_or(problem, |last| &last.problem).clone();
    let (status, grade) = steps.last().map_or((None, None), |last| (last.status, last.grade));
    let taken_back = steps.extract_if(.., |step| step.problem != problem);
    let mut body: String = taken_back.map(|step| page::note(&format!("{} It is taken back.", step.reason))).collect();
    body += &match status {
        Some(Ending::Unsolvable) => page::note("This puzzle has no solution."),
        Some(Ending::Several) => page::note("This puzzle has more than one solution."),
        _ => String::new(),
    };
    body += include_str!("page/play.html");

    let n = problem.n;
    let board = || (0..n as u32).cartesian_product(0..n as u32).map(Square::from);
    let numbers = |squares: &[Square]| squares.iter().map(|at| at.row as usize * n + at.column as usize).collect_vec();
    let covered = |units: &[Unit]| {
        board().positions(|at| Unit::through(at, &problem).any(|unit| units.contains(&unit))).collect_vec()
    };
    let is_barred = |at: Square| Diagonal::through(at, n).iter().any(|line| problem.diagonals.contains(line));
    let step = |PuzzleStep { reason, deduction: step, .. }: &PuzzleStep| {
        let (places, excludes) = (numbers(&step.places), numbers(&step.excludes));
        match step.technique {
            Technique::WrongMove => {
                json!({"reason": reason, "places": [], "excludes": [], "subject": excludes, "within": []})
            }
            _ => {
                json!({"reason": reason, "places": places, "excludes": excludes, "subject": covered(&step.units), "within": covered(&step.within)})
            }
        }
    };
    let data = json!({
        "n": n,
        "perRow": problem.per_row(),
        "torus": problem.torus,
        "touching": problem.forbids_touching(),
        "piece": problem.piece(),
        "outline": if problem.stars.is_some() { STAR_OUTLINE } else { QUEEN_OUTLINE },
        "regions": problem.regions,
        "colours": (0..n).map(region_colour).collect_vec(),
        "given": numbers(&problem.queens),
        "blocked": numbers(&problem.blocked).into_iter().chain(board().positions(is_barred)).collect_vec(),
        "solvable": status != Some(Ending::Unsolvable),
        "steps": steps.iter().map(step).collect_vec(),
    });
    let title = [Some(queens::title(&problem)), grade.map(|grade| grade.to_string())].into_iter().flatten().join(": ");
    page::assemble(&title, &body, &data, include_str!("page/play.js"))
}
