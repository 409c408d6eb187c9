//! Facts of answer set programming, counted from 1: `num(1..6). block(1,3). queen(2,4).`

use linefree_model::queens::QueensProblem;

use super::scanner::Scanner;
use super::{Documents, ReadOptions, Source, quote};
use crate::Result;

/// Whether a file that starts with the word `name`, and goes on with `rest`, holds facts.
pub(super) fn start(name: &str, rest: &str) -> bool {
    let known = ["num", "board", "block", "queen"].contains(&name);
    let solver = name == "clingo" && rest.starts_with("version") || name == "answer" && rest.contains("\nqueen(");
    known && rest.starts_with('(') || solver
}

pub(super) fn read<'a>(source: &'a Source, text: &'a str, options: &ReadOptions) -> Result<Documents<'a>> {
    let base = options.base.unwrap_or(1);
    // A solver's log has each answer on the line after `Answer: 1`.
    let lines = text.lines().zip(text.lines().skip(1));
    let mut answers = lines.filter(|(heading, _)| heading.starts_with("Answer:")).peekable();
    Ok(match answers.peek() {
        Some(_) => Documents::boards(answers.map(move |(_, facts)| board(source, facts, base))),
        None => Documents::boards(std::iter::once(board(source, text, base))),
    })
}

fn board<'a>(source: &'a Source, text: &'a str, base: u32) -> Result<QueensProblem> {
    let mut scanner = Scanner::new(source, text);
    let (mut sides, mut numbers, mut blocks, mut queens) = (vec![], vec![], vec![], vec![]);
    while !scanner.at_end() {
        let name = scanner.word()?;
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        scanner.expect("(")?;
        let first = scanner.word()?;
        if is("board") {
            sides.push(first);
        } else if is("num") {
            let last = if scanner.eat("..") { scanner.word()? } else { first };
            numbers.push((source.integer(first)?, source.integer(last)?, last));
        } else if is("block") || is("queen") {
            scanner.expect(",")?;
            if is("block") { &mut blocks } else { &mut queens }.push([first, scanner.word()?]);
        } else {
            let cause = format!("{} is not a known fact; these are: num, board, block, queen", quote(name));
            return Err(source.error_at(name, cause));
        }
        scanner.expect(")")?;
        scanner.eat(".");
    }
    numbers.sort_unstable();
    let mut highest: Option<(i64, &str)> = None;
    for (first, last, word) in numbers {
        let next = highest.map_or(1, |(number, _)| number.saturating_add(1));
        if !(1..=next).contains(&first) {
            return Err(source.error_at(word, format!("`num` runs from 1 without gaps, and {next} is not next")));
        }
        highest = highest.max(Some((last, word)));
    }
    sides.extend(highest.map(|(_, word)| word));
    if sides.is_empty() && blocks.is_empty() {
        // An answer has no size, but a whole one reaches the last row.
        sides.extend(queens.iter().flatten().max_by_key(|word| word.parse::<i64>().unwrap_or(i64::MAX)));
    }
    let side = sides.first().ok_or_else(|| source.error("the size is missing: give `board(N).` or `num(1..N).`"))?;
    let mut problem = source.board(side)?;
    let n = problem.n;
    if let Some(other) = sides.iter().find(|side| side.parse() != Ok(n)) {
        return Err(source.error_at(other, format!("the side is given both as {n} and as {}", quote(other))));
    }
    let squares = |pairs: Vec<[&str; 2]>| -> Result<_> {
        pairs.iter().map(|[row, column]| source.square(row, column, n, base)).collect()
    };
    (problem.blocked, problem.queens) = (squares(blocks)?, squares(queens)?);
    Ok(problem)
}
