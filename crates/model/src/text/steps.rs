//! The steps of a puzzle as sentences, with rows and columns counted from 1.
//!
//! The page on which a puzzle is played has the same words, in `words.js`.

use itertools::Itertools;

use crate::queens::{Deduction, QueensProblem, Square, Technique, Unit};
use crate::words::sentence;

/// A sentence tells this many steps that lead to a contradiction, and counts the others.
const TOLD_STEPS: usize = 6;

/// `a`, `a and b`, or `a, b and c`.
fn series(items: impl IntoIterator<Item = String>, joint: &str) -> String {
    match &items.into_iter().collect_vec()[..] {
        [first @ .., last] if !first.is_empty() => format!("{} {joint} {last}", first.join(", ")),
        few => few.concat(),
    }
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// `(row 1, columns 2 and 4 to 8) and (row 2, column 1)`, or by columns where that takes fewer brackets.
fn squares(squares: &[Square], joint: &str) -> String {
    let is_by_columns =
        squares.iter().unique_by(|at| at.column).count() < squares.iter().unique_by(|at| at.row).count();
    let pairs = squares.iter().map(|at| if is_by_columns { (at.column, at.row) } else { (at.row, at.column) });
    let pairs = pairs.sorted().collect_vec();
    let bracket = |line: &[(u32, u32)]| {
        let (own, s) = (line[0].0 + 1, if joint == "or" { "" } else { plural(line.len()) });
        let run = |run: &[(u32, u32)]| match run {
            [(_, first), _, _, .., (_, last)] => vec![format!("{} to {}", first + 1, last + 1)],
            few => few.iter().map(|(_, other)| (other + 1).to_string()).collect(),
        };
        let others = series(line.chunk_by(|a, b| a.1 + 1 == b.1).flat_map(run), joint);
        if is_by_columns {
            format!("(row{s} {others}, column {own})")
        } else {
            format!("(row {own}, column{s} {others})")
        }
    };
    series(pairs.chunk_by(|a, b| a.0 == b.0).map(bracket), joint)
}

struct Teller<'a>(&'a QueensProblem);

impl Teller<'_> {
    /// `regions A and B`
    fn units(&self, units: &[Unit]) -> String {
        let kind = units.first().map_or("", |unit| unit.words(self.0).0);
        format!("{kind}{} {}", plural(units.len()), series(units.iter().map(|unit| unit.words(self.0).1), "and"))
    }

    fn has_several(&self) -> bool {
        self.0.per_row() > 1
    }

    fn no_room(&self) -> &'static str {
        if self.has_several() { "too little room for its stars" } else { "no free square" }
    }

    /// A step as a clause, among others that lead to a contradiction.
    fn clause(&self, step: &Deduction) -> String {
        let (units, within, count) = (self.units(&step.units), self.units(&step.within), step.units.len());
        let (piece, verb) = (self.0.piece(), if count == 1 { "s" } else { "" });
        match step.technique {
            Technique::OnlySquare => format!("{units} must use {}", squares(&step.places, "and")),
            Technique::Confined => format!("{units} take{verb} up {within}"),
            Technique::WouldEmpty => format!("{units} rules out {}", squares(&step.excludes, "and")),
            Technique::Case => format!("a {piece} on {} fails too", squares(&step.excludes, "and")),
            Technique::Crowded if self.has_several() => {
                format!("{units} can use only {within}, where too few stars are missing")
            }
            Technique::Crowded if count == 2 => format!("{units} both need {within}"),
            Technique::Crowded => format!("{units} need {count} {piece}s, but can use only {within}"),
            _ => format!("{units} has {}", self.no_room()),
        }
    }

    /// The steps of a refutation, as one clause.
    fn chain(&self, steps: &[Deduction]) -> String {
        let Some((last, before)) = steps.split_last() else { return "a complete search finds no solution".into() };
        if before.iter().any(|step| step.technique == Technique::Case) {
            let steps = with_inner(before);
            return format!("after {steps} steps that try further {}s, {}", self.0.piece(), self.clause(last));
        }
        let told = if before.len() > TOLD_STEPS { TOLD_STEPS / 2 } else { before.len() };
        let lead = before[..told].iter().map(|step| self.clause(step)).join(", then ");
        match (told, before.len() - told, self.clause(last)) {
            (0, _, end) => end,
            (_, 0, end) => format!("{lead}, and then {end}"),
            (_, untold, end) => format!("{lead}, and after {untold} more steps {end}"),
        }
    }

    fn sentence(&self, step: &Deduction) -> String {
        let (units, within, piece) = (self.units(&step.units), self.units(&step.within), self.0.piece());
        let (places, excludes) = (squares(&step.places, "and"), squares(&step.excludes, "and"));
        let those = if step.excludes.len() == 1 { "that square is" } else { "those squares are" };
        let pieces_go = if step.places.len() == 1 { format!("a {piece} goes") } else { format!("{piece}s go") };
        match step.technique {
            Technique::OnlySquare if self.has_several() => {
                format!("every way to fit the stars of {units} uses {places}, so {pieces_go} there")
            }
            Technique::OnlySquare => format!("{units} has only one free square, so its {piece} goes on {places}"),
            Technique::Confined => {
                let need = if step.units.len() == 1 { "needs" } else { "need" };
                let all = match step.within.len() {
                    _ if self.has_several() => "every star that is still missing".into(),
                    1 => format!("the {piece}"),
                    2 => format!("both {piece}s"),
                    count => format!("all {count} {piece}s"),
                };
                format!("{units} can use only {within}, and so {need} {all} there, which excludes {excludes}")
            }
            Technique::WouldEmpty => {
                format!(
                    "a {piece} on {} would leave {units} {}, so {those} excluded",
                    squares(&step.excludes, "or"),
                    self.no_room()
                )
            }
            Technique::Case => {
                format!("with a {piece} on {excludes}, {}, so {those} excluded", self.chain(&step.steps))
            }
            Technique::Search => {
                format!("no short case helps here, but a complete search shows that {pieces_go} on {places}")
            }
            Technique::Several => {
                let [first, second] = [0, 1].map(|at| step.solutions[at].squares());
                let (own, other) = first.zip(second).find(|(own, other)| own != other).expect("the solutions differ");
                format!(
                    "no step is left, and there is more than one solution: one has a {piece} on {own}, and another on {other}"
                )
            }
            Technique::WrongMove => {
                let what = if step.excludes.is_empty() {
                    format!("block on {places}")
                } else {
                    format!("{piece} on {excludes}")
                };
                let why = self.0.with_mistake(step).obstacle().unwrap_or_else(|| self.chain(&step.steps));
                format!("the {what} is wrong: with it, {why}")
            }
            Technique::Full => format!("every {piece} is in place already"),
            Technique::NoSolution => match self.0.obstacle() {
                Some(obstacle) => format!("there is no solution, since {obstacle}"),
                None => "a complete search shows that there is no solution, and no short reason was found".into(),
            },
            _ => format!("{}, so there is no solution", self.clause(step)),
        }
    }
}

/// The step must have passed the checker.
impl Deduction {
    /// Its reason, as a sentence.
    pub fn in_words(&self, problem: &QueensProblem) -> String {
        sentence(Teller(problem).sentence(self))
    }

    /// The same in short, for a step on the way to a contradiction.
    pub fn in_short(&self, problem: &QueensProblem) -> String {
        sentence(Teller(problem).clause(self))
    }
}

/// Why there is no solution, as a clause.
pub fn contradiction(problem: &QueensProblem, steps: &[Deduction]) -> String {
    Teller(problem).chain(steps)
}

/// How many steps these are, with those of their cases at any depth.
fn with_inner(steps: &[Deduction]) -> usize {
    steps.iter().map(|step| 1 + with_inner(&step.steps)).sum()
}
