//! Chess boards: queens, what the problem forbids, and the attack that a failed check names.

use std::collections::HashSet;

use linefree_model::queens::{
    AttackLine, Diagonal, MostQueens, MostStatus, Placement, QueensProblem, Square, TraceEvent, TraceStep,
};
use linefree_model::text::{counted, sentence};
use linefree_model::{Shape, Violation};
use linefree_run::Result;

use super::board::{Board, Room, Spot, pairs};
use super::marks::{self, Mark};
use super::regions;
use super::scene::{Checked, Scene};

/// A board from a file. Its queens count as given unless they fill it.
pub(super) fn position(problem: &QueensProblem, room: Room) -> Result<Scene> {
    // Several puzzles together are there to be solved.
    if problem.regions.is_some() && problem.is_posed() && !room.is_alone() {
        return super::puzzle::to_solve(problem, problem.check_given(), room);
    }
    let full = problem.queens.len() >= problem.n * problem.per_row();
    let (given, others) = if full { (&[][..], &problem.queens[..]) } else { (&problem.queens[..], &[][..]) };
    let mut scene = draw(problem, given, others.iter().copied(), problem.check_given(), room)?;
    if scene.checked.is_err() {
        scene.outcome = "invalid".into();
    }
    Ok(scene)
}

pub(super) fn solution(
    problem: &QueensProblem,
    columns: Option<&Placement>,
    checked: Checked,
    room: Room,
) -> Result<Scene> {
    draw(problem, &problem.queens, columns.into_iter().flat_map(Placement::squares), checked, room)
}

pub(super) fn step(step: &TraceStep, checked: Checked, room: Room) -> Result<Scene> {
    let mut scene = solution(&step.problem, Some(&step.columns), checked, room)?;
    if let TraceEvent::Conflict { attacker, .. } = step.event {
        attack(&mut scene.board, &step.problem, attacker, step.square());
    }
    Ok(Scene { outcome: format!("step {}", step.step), reasons: vec![sentence(step)], ..scene })
}

pub(super) fn most(answer: &MostQueens, checked: Checked, room: Room) -> Scene {
    let shape = &answer.problem.shape;
    let mut board = Board::new(shape, 44, room);
    chequer(&mut board);
    board.frames("stroke='#1c1c1c'");
    queens(&mut board, answer.cells.iter().map(|cell| &cell[..]).collect::<Vec<_>>(), marks::QUEEN, "");
    let sound = answer.certificate.verify(&answer.problem).is_ok() && answer.cells.iter().all(|at| shape.contains(at));
    if let Some((first, second)) = (checked.is_err() && sound).then(|| answer.clash()).flatten() {
        let spots: Vec<Spot> = [first, second].into_iter().filter_map(|cell| board.spot(cell)).collect();
        board.fault(&spots, &pairs(&spots), "attack");
    }
    let status = if answer.status == MostStatus::Optimal { "optimal" } else { "the best found" };
    Scene {
        outcome: format!("{} placed, {status}", answer.placed),
        reasons: vec![answer.bound_in_words()],
        doubt: answer.doubt().unwrap_or_default(),
        ..Scene::new(board, format!("Most queens on {shape}"), checked)
    }
}

pub(super) fn draw(
    problem: &QueensProblem,
    given: &[Square],
    others: impl Iterator<Item = Square>,
    checked: Checked,
    room: Room,
) -> Result<Scene> {
    problem.validate()?;
    let n = problem.n;
    let mut board = Board::new(&Shape::new([n, n])?, (720 / n).clamp(24, 48), room);
    match &problem.regions {
        Some(regions) => regions::paint(&mut board, regions, n),
        None => chequer(&mut board),
    }
    board.stamp(marks::BLOCKED, spots(&board, &problem.blocked), "blocked");
    exclude(&mut board, problem);
    board.frames("stroke='#1c1c1c'");

    let cell = |square: Square| [square.row as usize, square.column as usize];
    let visible = |square: &Square| spot(&board, *square).is_some();
    let others: Vec<Square> = others.filter(visible).collect();
    let [mark, given_mark] =
        if problem.stars.is_some() { [marks::STAR, marks::GIVEN_STAR] } else { [marks::QUEEN, marks::GIVEN_QUEEN] };
    let piece = problem.piece();
    queens(&mut board, others.iter().copied().map(cell).collect(), mark, if given.is_empty() { "" } else { piece });
    queens(&mut board, given.iter().copied().map(cell).collect(), given_mark, &format!("given {piece}"));
    match &checked {
        Err(Violation::Attack { first, second, .. }) => attack(&mut board, problem, *first, *second),
        Err(_) => ring_trespassers(&mut board, problem, others.iter().chain(given)),
        Ok(_) => {}
    }
    Ok(Scene::new(board, title(problem), checked))
}

pub(super) fn title(problem: &QueensProblem) -> String {
    let (n, torus) = (problem.n, if problem.torus { " on a torus" } else { "" });
    let counted = |count: usize| counted(count, problem.piece());
    match (problem.stars, &problem.regions) {
        (Some(stars), Some(_)) => format!("{n}x{n}{torus}, {} to a row, column and region", counted(stars)),
        (Some(stars), None) => format!("{n}x{n}{torus}, {} to a row and column", counted(stars)),
        (None, Some(_)) => format!("{}{torus}, one to a region", counted(n)),
        (None, None) => format!("{}{torus}", counted(n)),
    }
}

pub(super) fn spot(board: &Board, square: Square) -> Option<Spot> {
    board.spot(&[square.row as usize, square.column as usize])
}

pub(super) fn spots<'a>(board: &Board, squares: impl IntoIterator<Item = &'a Square>) -> Vec<Spot> {
    squares.into_iter().filter_map(|&square| spot(board, square)).collect()
}

fn chequer(board: &mut Board) {
    board.frames("fill='#f7f1e3'");
    if !board.is_dense() {
        let dark = board.select(|cell| cell.iter().sum::<usize>() % 2 == 1);
        board.fill(dark, "#d3c09b");
    }
}

/// On a dense board queens are few, so each is a dot that may be wider than its square.
fn queens(board: &mut Board, cells: Vec<impl AsRef<[usize]>>, mark: Mark, meaning: &str) {
    let spots: Vec<Spot> = cells.iter().filter_map(|cell| board.spot(cell.as_ref())).collect();
    if let Some(colour) = mark.fill.filter(|_| board.is_dense() && board.layers.len() == 1) {
        let width = (board.rows as f64 / 250.0).max(1.0);
        board.repeat(&spots, "h.001", &format!("stroke='{colour}' stroke-width='{width:.1}'"));
    }
    board.stamp(mark, spots, meaning);
}

fn exclude(board: &mut Board, problem: &QueensProblem) {
    let (side, n, mut seen) = (board.rows as i64, problem.n as i64, HashSet::new());
    let line = |diagonal: &Diagonal| {
        // The line starts on the top or on a side, at a corner of its first square.
        let (shift, falls) = match *diagonal {
            Diagonal::Sum(sum) => (i64::from(sum) - (side - 1), false),
            Diagonal::Difference(difference) => (i64::from(difference) - (n - 1), true),
        };
        let (length, top, indent) = (side - shift.abs(), shift.max(0), (-shift).max(0));
        let (x, right) = if falls { (indent, length) } else { (side - indent, -length) };
        (length > 0).then(|| format!("M{x} {top}m-.5-.5l{right} {length}"))
    };
    let lines: String = problem.diagonals.iter().filter(|diagonal| seen.insert(**diagonal)).filter_map(line).collect();
    board.path(&lines, if board.is_dense() { "stroke='#85827c' stroke-width='.4'" } else { marks::EXCLUDED_LINE });
    board.explain(marks::EXCLUDED, if lines.is_empty() { "" } else { "excluded diagonal" });
}

pub(super) fn attack(board: &mut Board, problem: &QueensProblem, first: Square, second: Square) {
    let spots: Vec<Spot> = [first, second].into_iter().filter_map(|square| spot(board, square)).collect();
    let straight = first.row == second.row || AttackLine::between(first, second).is_some();
    board.fault(&spots, &if straight { pairs(&spots) } else { vec![] }, "attack");
    if let ([(x, y), (to_x, to_y)], true) = (&spots[..], problem.torus && !straight && !problem.forbids_touching()) {
        // The diagonal leaves by one side and comes back by the other.
        let (n, rows) = (problem.n, to_y.abs_diff(*y));
        let slope = if (x + rows) % n == *to_x { 1 } else { n - 1 };
        let between: Vec<Spot> = (1..rows).filter_map(|step| board.spot(&[y + step, (x + step * slope) % n])).collect();
        board.repeat(&between, "h.001", "stroke='#b83200' stroke-width='.25' class='fault'");
    }
}

fn ring_trespassers<'a>(board: &mut Board, problem: &QueensProblem, queens: impl Iterator<Item = &'a Square>) {
    let (blocked, excluded): (HashSet<_>, HashSet<_>) =
        (problem.blocked.iter().collect(), problem.diagonals.iter().collect());
    let barred = |queen: &&Square| {
        blocked.contains(queen)
            || spot(board, **queen).is_some() && problem.is_outside(**queen)
            || Diagonal::through(**queen, problem.n).iter().any(|line| excluded.contains(line))
    };
    let spots: Vec<Spot> = queens.filter(barred).filter_map(|&queen| spot(board, queen)).collect();
    board.fault(&spots, &[], "queen on a forbidden square");
}
