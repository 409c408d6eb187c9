//! Facts of answer set programming, counted from 1: `num(1..6). block(1,3). queen(2,4).`

use std::iter::once;

use linefree_model::queens::{QueensProblem, Square};
use linefree_run::Result;
use rustc_hash::FxHashMap;

use super::context::Context;
use super::entry::{Entries, of_queens};
use super::text::Scanner;
use super::{Source, quote};

#[derive(Clone, Copy, PartialEq)]
enum Fact {
    Side,
    /// The numbers of the rows or of the columns.
    Numbers,
    Block,
    Queen,
}

fn fact(name: &str) -> Option<Fact> {
    match name.to_ascii_lowercase().as_str() {
        "board" | "size" => Some(Fact::Side),
        "num" | "row" | "col" => Some(Fact::Numbers),
        "block" | "blocked" => Some(Fact::Block),
        "queen" | "q" => Some(Fact::Queen),
        _ => None,
    }
}

/// The facts of a file, or a solver's log of them, if it holds those. `opening` is its first line that is no title.
pub(super) fn start<'a>(source: &'a Source, opening: &'a str) -> Option<&'a str> {
    const TITLE_LINES: usize = 20;
    let text = source.text();
    let mut scanner = Scanner::of_asp(source, text);
    // A comment of ASP may hide lines that look like data.
    let is_hidden = text[..text.len() - opening.len()].contains("%*");
    for _ in 0..TITLE_LINES {
        let (rest, mut ahead) = (scanner.rest(), scanner.clone());
        let is_named = |ahead: &mut Scanner| ahead.try_word().and_then(fact).is_some() && ahead.eat("(");
        let is_fact = is_named(&mut ahead) && ahead.try_word().is_some() && ahead.rest().starts_with([',', ')', '.']);
        let is_tight = rest.split_once('(').is_some_and(|(name, _)| !name.ends_with(' ')) || rest.contains(").");
        let is_log = rest.starts_with("clingo version")
            || rest
                .strip_prefix("Answer:")
                .and_then(|rest| rest.split_once('\n'))
                .is_some_and(|(_, facts)| is_named(&mut Scanner::of_asp(source, facts)));
        if is_fact && is_tight || is_log || rest.starts_with("#const") {
            return Some(rest);
        } else if rest.len() <= opening.trim_start().len() && !is_hidden {
            break;
        }
        scanner.skip_line();
    }
    None
}

pub(super) fn read<'a>(context: &Context<'a>, text: &'a str) -> Entries<'a> {
    let (source, base) = (context.source, context.base().unwrap_or(1));
    context.note(format!("ASP facts, counted from {base}"));
    let is_log = text.starts_with("clingo version") || text.starts_with("Answer:");
    if !is_log {
        return of_queens(once(board(source, text, base)));
    } else if !text.contains("Answer:") {
        return of_queens(once(Err(source.error("this log of a solver holds no answer"))));
    }
    // Each answer is the lines of facts after `Answer: 1`.
    of_queens(text.split("Answer:").skip(1).map(move |answer| {
        let facts = answer.split_once('\n').map_or(&answer[answer.len()..], |(_, facts)| facts);
        let has_facts = |line: &&str| line.split_once('(').is_some_and(|(name, _)| !name.trim().contains(' '));
        board(source, &facts[..facts.split_inclusive('\n').take_while(has_facts).map(str::len).sum()], base)
    }))
}

/// Hands each fact to `visit`, with the first and the last of its numbers, and gives the constants that none uses.
fn for_each<'a>(
    source: &'a Source,
    text: &'a str,
    mut visit: impl FnMut(Fact, [&'a str; 2]) -> Result<()>,
) -> Result<Vec<[&'a str; 2]>> {
    // A constant holds before its line too.
    let mut constants = FxHashMap::default();
    let mut used = vec![];
    for is_second in [false, true].into_iter().filter(|&is_second| is_second || text.contains("#const")) {
        let mut scanner = Scanner::of_asp(source, text);
        while !scanner.at_end() {
            if scanner.eat("#const") {
                let name = scanner.word()?;
                scanner.expect("=")?;
                let value = scanner.word()?;
                if constants.insert(name, value).is_some_and(|earlier| earlier != value) {
                    return Err(source.error_at(name, format!("{} is given twice", quote(name))));
                }
            } else if scanner.eat("#show") {
                let _ = scanner.try_word().is_some() && scanner.eat("/") && scanner.try_word().is_some();
            } else {
                let (fact, words) = next_fact(source, &mut scanner)?;
                let value = |word: &str| constants.get(word).copied().filter(|_| is_second);
                let named: Vec<_> =
                    words.into_iter().filter(|word| value(word).is_some() && !used.contains(word)).collect();
                used.extend(named);
                if is_second {
                    visit(fact, words.map(|word| value(word).unwrap_or(word)))?;
                }
            }
            scanner.eat(".");
        }
    }
    let mut unused: Vec<_> = constants.into_iter().filter(|(name, _)| !used.contains(name)).map(Into::into).collect();
    unused.sort_unstable();
    Ok(unused)
}

fn next_fact<'a>(source: &Source, scanner: &mut Scanner<'a>) -> Result<(Fact, [&'a str; 2])> {
    let name = scanner.try_word().ok_or_else(|| scanner.unexpected("a fact (rules are not read)"))?;
    let cause = || format!("{} is not a known fact; these are: num, board, block, queen", quote(name));
    let fact = fact(name).ok_or_else(|| source.error_at(name, cause()))?;
    scanner.expect("(")?;
    let first = scanner.word()?;
    let last = match fact {
        Fact::Block | Fact::Queen => scanner.expect(",").and_then(|()| scanner.word())?,
        Fact::Numbers if scanner.eat("..") => scanner.word()?,
        _ => first,
    };
    scanner.expect(")").map(|()| (fact, [first, last]))
}

fn side<'a>(source: &'a Source, text: &'a str, base: u32) -> Result<QueensProblem> {
    let (mut sides, mut numbers, mut has_blocks, mut reach) = (vec![], vec![], false, None);
    let unused = for_each(source, text, |fact, [first, last]| {
        match fact {
            Fact::Side => sides.push(first),
            Fact::Numbers => numbers.push((source.integer(first)?, source.integer(last)?, last)),
            Fact::Block => has_blocks = true,
            Fact::Queen => reach = reach.max(Some(source.integer(first)?.max(source.integer(last)?))),
        }
        Ok(())
    })?;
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
    // A constant that no fact uses is for the encoding, which we have not seen.
    for [name, value] in unused {
        if !["n", "size", "queens"].contains(&name) {
            return Err(source.error_at(name, format!("no fact uses {}, and it may set a constraint", quote(name))));
        }
        sides.push(value);
    }
    let problem = match (sides.first(), reach) {
        (Some(side), _) => source.board(side)?,
        // An answer has no size, but a whole one reaches the last row.
        (None, Some(reach)) if !has_blocks => {
            let side = usize::try_from(reach.saturating_add(1 - i64::from(base))).unwrap_or(0);
            QueensProblem::new(side).map_err(|cause| source.error_at(text, cause.0))?
        }
        _ => return Err(source.error("the size is missing: give `board(N).`, `num(1..N).` or `#const n=N.`")),
    };
    match sides.iter().find(|side| side.parse() != Ok(problem.n)) {
        Some(other) => {
            Err(source.error_at(other, format!("the side is given both as {} and as {}", problem.n, quote(other))))
        }
        None => Ok(problem),
    }
}

fn board<'a>(source: &'a Source, text: &'a str, base: u32) -> Result<QueensProblem> {
    let mut problem = side(source, text, base)?;
    for_each(source, text, |fact, [row, column]| {
        let squares: &mut Vec<Square> = match fact {
            Fact::Block => &mut problem.blocked,
            Fact::Queen => &mut problem.queens,
            _ => return Ok(()),
        };
        source.square(row, column, problem.n, base).map(|square| squares.push(square))
    })?;
    Ok(problem)
}
