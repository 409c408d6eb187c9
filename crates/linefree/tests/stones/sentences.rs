//! The numbers in a sentence of proof give its conclusion, and claim no more than is true.

use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::Itertools;
use linefree::Report;
use linefree::avoid::{BoardSymmetry, Directions, Rule};
use linefree::draw::{DrawOptions, Drawing};
use linefree::queens::{self, Deduction, QueensProblem};
use linefree::stones::{Proof, StonesAnswer, StonesProblem};

use crate::{ample, problem, solve};

/// The number at the start of a text.
fn number(text: &str) -> f64 {
    let digits = text.split(|letter: char| !letter.is_ascii_digit() && letter != '.').next().unwrap();
    digits.trim_end_matches('.').parse().expect(text)
}

fn after<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    Some(text.split_once(words)?.1)
}

/// The value of a sum such as `3 * 2/5 + 11 - 1`.
fn value(sum: &str) -> f64 {
    let factor = |factor: &str| factor.split('/').map(number).reduce(|a, b| a / b).unwrap();
    let term = |term: &str| term.split(" * ").map(factor).product::<f64>();
    sum.split(" + ").map(|terms| terms.split(" - ").map(term).reduce(|a, b| a - b).unwrap()).sum()
}

/// What the clauses such as `3 boxes of 4x1 must lose 2 each` come to.
fn losses(clauses: &str) -> f64 {
    let clauses = clauses.replace(", and so must", " must");
    let loss = |clause: &str| {
        let count = if clause.starts_with("a ") { 1.0 } else { number(clause) };
        let need = after(clause, "must lose ").unwrap();
        count * if need.starts_with("a stone") { 1.0 } else { number(need) }
    };
    clauses.split(", and ").map(loss).sum()
}

/// What the clauses such as `each of 3 boxes of 4x1 holds at most 2 stones` come to.
fn limits(clauses: &str) -> f64 {
    let limit = |clause: &str| {
        let count = after(clause, "each of ").map_or(1.0, |parts| number(parts.trim_start_matches("the ")));
        count * number(after(clause, "at most ").unwrap())
    };
    clauses.split(", and ").filter(|clause| clause.contains("at most")).map(limit).sum()
}

/// Follows the reason of an optimal answer that speaks of the stones kept, and names its kind.
fn follow_kept(answer: &StonesAnswer) -> &'static str {
    let (sentence, optimum) = (answer.reasons()[0].to_lowercase(), answer.kept.unwrap() as f64);
    assert_eq!(number(after(&sentence, "keeps more than ").unwrap()), optimum);
    let equation = |start: &str| {
        let (sum, stated) = after(&sentence, start)?.split_once(" = ").unwrap();
        assert!((value(sum) - number(stated)).abs() < 0.01, "{sentence}");
        Some(number(stated))
    };
    let clauses = sentence.split(';').next().unwrap();
    let (kind, proved) = if let Some(too_many) = after(&sentence, "fewer than ").or(after(&sentence, "shows that ")) {
        ("kept cases", number(too_many) - 1.0)
    } else if let Some(room) = after(&sentence, "room for ") {
        ("kept weights", number(room))
    } else if let Some(total) = equation("makes ") {
        assert_eq!(limits(clauses) + after(&sentence, "and with ").map_or(0.0, number), total, "{sentence}");
        ("kept sum", total)
    } else if let Some(share) = equation("torus is ") {
        ("kept share", share)
    } else {
        ("kept parts", limits(clauses))
    };
    assert_eq!(proved.floor(), optimum, "{sentence}");
    kind
}

/// The same for any optimal answer.
fn follow(answer: &StonesAnswer) -> &'static str {
    if answer.focus().is_kept() {
        return follow_kept(answer);
    }
    let (sentence, optimum) = (&answer.reasons()[0], answer.removed.unwrap() as f64);
    let reason = after(sentence, ": ").unwrap().trim_end_matches('.');
    let verdict = Report::from(answer.clone()).check().unwrap();
    assert!(verdict.checked.iter().chain(&verdict.unchecked).any(|claim| claim.contains(reason)), "{sentence}");
    assert_eq!(number(after(sentence, "fewer than ").unwrap()), optimum);
    let equation = |start: &str| {
        let (sum, stated) = after(reason, start)?.split_once(" = ").unwrap();
        assert!((0.0..0.01).contains(&(value(sum) - number(stated) + 1e-9)), "{sentence}");
        Some(number(stated))
    };
    let left = after(reason, "that leaves ").map(number);
    let (kind, proved) = if let Some(sum) = after(reason, "come to ") {
        ("weights", number(sum))
    } else if let Some(total) = equation("so together ") {
        let clauses = reason.split(';').next().unwrap();
        assert!(clauses.contains("the rest") || losses(clauses) == total, "{sentence}");
        assert_eq!(left.unwrap_or(total), total - after(reason, "; less ").map_or(0.0, number), "{sentence}");
        (if left.is_some() { "empty cells" } else { "sum" }, left.unwrap_or(total))
    } else if let Some(share) = equation("torus is ").or_else(|| equation("empty cells, is ")) {
        ("share", share)
    } else if let Some(count) = equation("a stone: ") {
        ("windows", count)
    } else if let Some(too_few) = after(reason, "losses is more than ").or(after(reason, "shows that ")) {
        ("cases", number(too_few) + 1.0)
    } else {
        ("one part", left.unwrap_or_else(|| losses(reason.split(';').next().unwrap())))
    };
    assert_eq!(proved.ceil(), optimum, "{sentence}");
    kind
}

fn avoiding(shape: &str, rule: Rule) -> StonesProblem {
    StonesProblem::avoiding(shape.parse().unwrap(), [rule]).unwrap()
}

#[test]
fn the_numbers_of_a_reason_give_the_optimum() {
    let (mut random, mut kinds) = (Rng::with_seed(1), BTreeMap::<_, usize>::new());
    for _ in 0..400 {
        let (shape, k) = (format!("{}x{}", random.usize(1..6), random.usize(3..7)), random.usize(2..5));
        let directions = random.choice([Directions::Axes, Directions::Queen]).unwrap();
        let mut problem = match random.u8(..5) {
            0 => avoiding(&shape, Rule::Row { k, directions }),
            1 => avoiding(&shape, Rule::Line { k, directions }),
            2 => avoiding(&shape, "shape:OO/.O".parse().unwrap()),
            _ => problem(&shape, k),
        };
        problem.torus = random.u8(..4) == 0;
        if random.u8(..8) == 0 {
            problem = problem.with_symmetry(BoardSymmetry::Mirror);
        }
        let given = random.choose_multiple(0..problem.shape.volume().unwrap(), 3);
        let [first, second, third] = [0, 1, 2].map(|at| problem.shape.cell(given[at]));
        match random.u8(..4) {
            0 => problem.empty = vec![first, second],
            1 => (problem.empty, problem.fixed) = (vec![first], vec![third]),
            _ => {}
        }
        let answer = solve(&problem);
        if answer.removed > Some(0) {
            *kinds.entry(follow(&answer)).or_default() += 1;
        }
    }
    let kept = "kept cases, kept parts, kept share, kept sum, kept weights";
    let all = format!("cases, empty cells, {kept}, one part, share, sum, weights, windows");
    assert_eq!(kinds.keys().join(", "), all, "{kinds:?}");
}

#[test]
fn overlaps_are_taken_off_and_a_line_loses_all_that_it_may_not_keep() {
    let answer = solve(&avoiding("7x7", Rule::Row { k: 4, directions: Directions::Axes }));
    assert_eq!(follow(&answer), "weights");
    let picture = Drawing::of_reports(&[answer.into()], &DrawOptions::default()).unwrap().svg();
    assert!(picture.contains("11.5") && !picture.contains("Why at least"));
    let reason =
        |shape: &str, k| solve(&avoiding(shape, Rule::Line { k, directions: Directions::Any })).reasons().remove(0);
    let lines = "4 rows of 5 cells may keep 3 stones each, and so must lose 2 each";
    assert_eq!(
        reason("4x5", 4),
        format!("No board removes fewer than 8: {lines}; they share no cell, so together 4 * 2 = 8.")
    );
    assert_eq!(reason("7x8", 3), "Each of the 7 rows holds at most 2 stones, so no board keeps more than 14.");
}

#[test]
fn weights_that_prove_too_little_are_not_said_to_prove_more() {
    let mut answer = solve(&avoiding("7x7", Rule::Row { k: 4, directions: Directions::Axes }));
    let Proof::Weighted { denominator, .. } = &mut answer.certificate.as_mut().unwrap().proof else {
        panic!("no weights")
    };
    *denominator *= 2;
    assert!(answer.reasons()[0].contains("its certificate does not show that"));
}

#[test]
fn a_refutation_counts_its_steps_at_every_depth() {
    fn depths(steps: &[Deduction], depth: usize) -> Vec<usize> {
        steps.iter().flat_map(|step| [vec![depth], depths(&step.steps, depth + 1)].concat()).collect()
    }
    let mut board = QueensProblem::new(9).unwrap();
    board.queens = vec![(0, 0).into(), (1, 8).into()];
    let step = queens::explain(&board, &ample()).unwrap().next().unwrap().unwrap();
    let depths = depths(&step.deduction.steps, 1);
    assert!(depths.contains(&3));
    // The last step is the contradiction, which the sentence tells.
    assert_eq!(number(after(&step.reason, "after ").unwrap()), depths.len() as f64 - 1.0);
}
