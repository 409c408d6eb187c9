//! The page on which a puzzle is played. It holds the checked explanation, and its script works out the hints.

use itertools::Itertools;
use linefree_model::queens::{Deduction, Diagonal, Ending, Moved, PuzzleStep, QueensProblem, Square, Technique, Unit};
use linefree_model::text::{contradiction, moves_in_words};
use serde_json::{Value, json};

use super::canvas::{clip, escape};
use super::marks::{QUEEN_OUTLINE, STAR_OUTLINE, region_colour};
use super::regions::{are_numbered, as_shown};
use super::{page, queens};

/// Each file uses only those before it.
const SCRIPT: &str = concat!(
    include_str!("page/play/puzzle.js"),
    include_str!("page/play/position.js"),
    include_str!("page/play/confined.js"),
    include_str!("page/play/techniques.js"),
    include_str!("page/play/cases.js"),
    include_str!("page/play/search.js"),
    include_str!("page/play/words.js"),
    include_str!("page/play/hints.js"),
    include_str!("page/play/views.js"),
    include_str!("page/play/game.js"),
    include_str!("page/play/board.js"),
    include_str!("page/play/screen.js"),
    include_str!("page/play/input.js"),
);

/// A self-contained HTML page on which a puzzle can be played. `steps` are its whole explanation, and `moved` what a
/// repair has changed.
pub fn page_of_explanation(problem: &QueensProblem, mut steps: Vec<PuzzleStep>, moved: Option<&[Moved]>) -> String {
    let problem = steps.last().map_or(problem, |last| &last.problem).clone();
    let (status, grade) = steps.last().map_or((None, None), |last| (last.status, last.grade));
    let (n, shown) = (problem.n, as_shown(&problem));
    let taken_back = steps.extract_if(.., |step| step.problem != problem);
    let mut notes = taken_back.map(|step| format!("{} It is taken back.", in_words(&step))).collect_vec();
    notes.extend(moved.map(|moved| moves_in_words(&shown, moved)));
    notes.extend(match status {
        Some(Ending::Unsolvable) => Some("This puzzle has no solution.".into()),
        Some(Ending::Several) => Some("This puzzle has more than one solution.".into()),
        _ => None,
    });
    let notes: String = notes.iter().map(|note| page::note(note)).collect();
    let (rules, key) = (escape(&problem.rules_in_words().join(" ")), escape(&key(&problem)));
    let body =
        page::filled(include_str!("page/play/play.html"), [include_str!("page/play/play.css"), &notes, &rules, &key]);

    let is_barred = |at: &Square| Diagonal::through(*at, n).iter().any(|line| problem.diagonals.contains(line));
    let blocked = problem.blocked.iter().copied().chain(problem.squares().filter(is_barred)).chain(problem.outside());
    let placed = problem.queens.iter().chain(steps.iter().flat_map(|step| &step.deduction.places)).copied();
    let solutions = match (status, steps.last()) {
        (Some(Ending::Several), Some(last)) => {
            last.deduction.solutions.iter().map(|own| numbers(n, own.squares())).collect()
        }
        (Some(Ending::Solved), _) => vec![numbers(n, placed)],
        _ => vec![],
    };
    let data = json!({
        "n": n,
        "perRow": problem.per_row(),
        "torus": problem.torus,
        "touching": problem.forbids_touching(),
        "piece": problem.piece(),
        "outline": if problem.stars.is_some() { STAR_OUTLINE } else { QUEEN_OUTLINE },
        "regions": shown.regions,
        "colours": (0..n).map(region_colour).collect_vec(),
        "given": numbers(n, problem.queens.iter().copied()),
        "blocked": numbers(n, blocked),
        "moved": numbers(n, moved.into_iter().flatten().map(|moved| moved.square)),
        "solutions": solutions,
        "explanation": steps.iter().map(|step| told(n, &step.deduction, step.deduction.in_words(&shown))).collect_vec(),
        "refutation": (status == Some(Ending::Unsolvable)).then(|| refutation(&shown, &steps)),
    });
    let title = [Some(queens::title(&problem)), grade.map(|grade| grade.to_string())].into_iter().flatten().join(": ");
    page::assemble(&title, &body, &data, SCRIPT)
}

fn in_words(step: &PuzzleStep) -> String {
    step.deduction.in_words(&as_shown(&step.problem))
}

/// What the numbers of the regions stand for, if they are numbered.
fn key(problem: &QueensProblem) -> String {
    let Some(regions) = problem.regions.as_ref().filter(|regions| are_numbered(regions)) else { return String::new() };
    let meanings = (1..).zip(&regions.labels).map(|(number, label)| format!("{number} is {}", clip(label, 60)));
    format!("Regions: {}.", meanings.format(", "))
}

/// The script knows a square by its position in reading order, and a unit by its index.
fn numbers(n: usize, squares: impl IntoIterator<Item = Square>) -> Vec<usize> {
    squares.into_iter().map(|at| at.row as usize * n + at.column as usize).sorted().dedup().collect()
}

fn step(n: usize, own: &Deduction) -> Value {
    let indices = |units: &[Unit]| units.iter().map(|unit| unit.index(n)).collect_vec();
    let (places, excludes) = (numbers(n, own.places.iter().copied()), numbers(n, own.excludes.iter().copied()));
    if own.technique == Technique::WrongMove {
        return json!({"technique": own.technique, "wrong": ([places, excludes].concat())});
    }
    json!({
        "technique": own.technique,
        "units": indices(&own.units),
        "within": indices(&own.within),
        "excludes": if places.is_empty() { excludes } else { vec![] },
        "places": places,
        "steps": own.steps.iter().map(|inner| step(n, inner)).collect_vec(),
        "solutions": own.solutions.iter().map(|solution| numbers(n, solution.squares())).collect_vec(),
    })
}

fn told(n: usize, own: &Deduction, reason: String) -> Value {
    let mut step = step(n, own);
    step["reason"] = reason.into();
    step
}

/// All that shows a puzzle to have no solution, as one step.
fn refutation(shown: &QueensProblem, steps: &[PuzzleStep]) -> Value {
    let mut whole = Deduction::new(Technique::NoSolution, vec![]);
    whole.steps = steps.iter().map(|step| step.deduction.clone()).collect();
    match &whole.steps[..] {
        [first, _, ..] if first.technique != Technique::WrongMove => {
            told(shown.n, &whole, format!("There is no solution: {}.", contradiction(shown, &whole.steps)))
        }
        _ => told(shown.n, &whole.steps[0], in_words(&steps[0])),
    }
}
