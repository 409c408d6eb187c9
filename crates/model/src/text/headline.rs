//! The problem in the first line of an answer, and the way back from those words to the problem.
//!
//! ```text
//! 9x9 torus, avoiding line:3 in the directions (1,0) (0,1) and shape:OO/.O (scaled), with symmetry mirror
//! ```
//!
//! Where the words leave something out, as `shape of 12 stones` does, a line below them has the rules in JSON.

use crate::Malformed;
use crate::rules::{Rule, RuleSettings};
use crate::stones::{Rules, StonesProblem};

/// What stands before the rules in JSON.
pub const RULES_IN_FULL: &str = "avoid = ";
/// Rules that are longer than this would bury the answer, so only its JSON has them.
const MAX_RULE_BYTES: usize = 10_000;

/// The full board that a problem's `Display` names. `in_full` is the JSON of its rules, if there is one.
pub fn problem_in(words: &str, in_full: Option<&str>) -> Result<StonesProblem, Malformed> {
    let unknown = || Malformed::new("a problem is written as in `13x17, k = 5` or `9x9 torus, avoiding square`");
    let (board, rest) = words.split_once(", ").ok_or_else(unknown)?;
    let (rest, symmetry) = split_off(rest, ", with symmetry ");
    let rules = match (rest.strip_prefix("k = "), rest.strip_prefix("avoiding "), in_full) {
        (Some(k), _, None) => Rules::InARow(k.parse().map_err(|_| unknown())?),
        (_, Some(names), None) => Rules::Listed(names.split(" and ").map(rule_in).collect::<Result<_, _>>()?),
        (.., Some(json)) => {
            Rules::Listed(serde_json::from_str(json).map_err(|fault| Malformed::new(fault.to_string()))?)
        }
        _ => return Err(unknown()),
    };
    let (shape, torus) = split_off(board, " torus");
    let mut problem = StonesProblem::full(shape.parse()?, rules).with_torus(torus.is_some());
    if let Some(symmetry) = symmetry {
        problem = problem.with_symmetry(symmetry.parse()?);
    }
    problem.validate()?;
    if in_full.is_some() && problem.to_string() != words {
        return Err(Malformed::new(format!("the rules below this line are those of `{problem}`")));
    }
    Ok(problem)
}

fn rule_in(words: &str) -> Result<Rule, Malformed> {
    let (name, directions) = split_off(words, " in the directions ");
    let (name, copies) = split_off(name, " (");
    let settings = RuleSettings {
        directions: directions.map(|vectors| vectors.replace(") (", ";").parse()).transpose()?,
        copies: copies.map(|copies| copies.trim_end_matches(')').parse()).transpose()?,
    };
    settings.refuse_unused(&[name])?;
    Rule::parse_with(name, &settings)
}

fn split_off<'a>(text: &'a str, mark: &str) -> (&'a str, Option<&'a str>) {
    text.split_once(mark).map_or((text, None), |(before, after)| (before, Some(after)))
}

/// What follows the headline of this problem: nothing, or a line with the rules that its words leave out.
pub(super) fn rules_in_full(problem: &StonesProblem) -> String {
    let rules = problem.listed_rules();
    if problem_in(&problem.to_string(), None).is_ok_and(|named| named.listed_rules() == rules) {
        return String::new();
    }
    // Writing stops where the room ends, so a million sets cost no time.
    let mut room = std::io::Cursor::new([0; MAX_RULE_BYTES]);
    match serde_json::to_writer(&mut room, &rules) {
        Ok(()) => format!("\n{RULES_IN_FULL}{}", String::from_utf8_lossy(&room.get_ref()[..room.position() as usize])),
        Err(_) => format!("\n{RULES_IN_FULL}too long to print; the answer's JSON has the rules"),
    }
}
