//! Lines that give a name and then its value, with what Gurobi, SCIP and MiniZinc put round them.
//!
//! ```text
//! # Objective value = 1     objective value: 1      x_1 = 0;
//! x_1 0                     x_2  1  (obj:1)         x_2 = 1;
//! x_2 1                                             ----------
//! ```

use linefree_read::quote;
use linefree_run::Result;

use super::reader::{Reader, is_comment};
use super::statements::{self, is_objective};
use super::status::Status;
use super::transcript::Claim;

pub(super) const MINIZINC: &str = "MiniZinc's output";
const SCIP: &str = "SCIP's solution file";

pub(super) fn read_line(reader: &mut Reader, line: &str) -> Result<()> {
    if line.starts_with("# Solution for model") || line.starts_with("# Objective value =") {
        reader.recognise("Gurobi's solution file");
    }
    if let Some(comment) = line.strip_prefix(['#', '%']) {
        // A comment says nothing, unless it is a status or starts like an objective.
        if !statements::read(reader, comment)? && comment.split_whitespace().next().is_some_and(is_objective) {
            reader.pass_over(line)?;
        }
    } else if !is_comment(line) && !minizinc(reader, line)? && !scip(reader, line)? && !statements::read(reader, line)?
    {
        pairs(reader, line)?;
    }
    Ok(())
}

fn minizinc(reader: &mut Reader, line: &str) -> Result<bool> {
    match line {
        "----------" => reader.close()?,
        "==========" => {
            reader.transcript.is_exhausted = true;
            reader.claim_latest(Claim::Optimal);
        }
        "=====UNSATISFIABLE=====" | "=====UNSATorUNBOUNDED=====" => reader.status(Status::Infeasible),
        "=====UNKNOWN=====" | "=====ERROR=====" => return Err(reader.stopped(line.trim_matches('='))),
        _ => return Ok(false),
    }
    reader.recognise(MINIZINC);
    Ok(true)
}

fn scip(reader: &mut Reader, line: &str) -> Result<bool> {
    if let Some(status) = line.strip_prefix("solution status:") {
        if reader.has_objective() {
            reader.close()?;
        }
        let has_none = reader.next_if(|next| next == "no solution available").is_some();
        if has_none && Status::of(status) != Status::Infeasible {
            return Err(reader.stopped(status.trim()));
        }
        reader.status(Status::of(status));
    } else if line.starts_with("objective value:") && statements::read(reader, line)? {
        reader.expect_board();
    } else if line == "no solution available" {
        // With no status, SCIP writes the same for an infeasible model as at a time limit.
        let claim =
            "the solver's word that it found no solution, which does not say that there is none; give its status too";
        reader.transcript.unchecked = vec![claim.into()];
    } else {
        return Ok(false);
    }
    reader.recognise(SCIP);
    Ok(true)
}

fn pairs(reader: &mut Reader, line: &str) -> Result<()> {
    let words = line.split(|letter: char| letter.is_whitespace() || "=:;,\"'[]|".contains(letter));
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    // A table may number its lines.
    words.next_if(|word| word.parse::<u32>().is_ok());
    if !words.peek().is_some_and(|word| reader.is_name(word)) {
        return reader.pass_over(line);
    }
    while let Some(name) = words.next_if(|word| reader.is_name(word)) {
        reader.named(name, words.next().unwrap_or(""))?;
    }
    let Some(more) = words.next() else { return Ok(()) };
    let more = &line[more.as_ptr().addr() - line.as_ptr().addr()..];
    match more {
        // SCIP adds the variable's coefficient.
        _ if more.starts_with("(obj:") && !reader.names_any(more) => Ok(()),
        _ if line.contains(',') => {
            Err(reader
                .error(format!("{} follows the value; write decimals with a point, in the last column", quote(more))))
        }
        _ => reader.pass_over(more),
    }
}
