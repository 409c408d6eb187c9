//! Lines that state a status or an objective, and nothing else.

use linefree_run::Result;

use super::reader::Reader;
use super::status::Status;

/// The words that may stand round a status in a line that says nothing else.
const ROUND_STATUS: &str = "feasible found global integer is model or primal problem proven result s scip solution \
    solved status the unbounded";
const OBJECTIVE: &str = "_objective cost obj objective objective_value objval";
const ROUND_OBJECTIVE: &str = "(maximum) (minimum) best function is optimal the value";

pub(super) fn is_objective(word: &str) -> bool {
    is_among(word, OBJECTIVE)
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| word.eq_ignore_ascii_case(listed))
}

/// Takes a line that is a status or an objective and nothing else. Returns whether it was.
pub(super) fn read(reader: &mut Reader, line: &str) -> Result<bool> {
    let words = line.split(|letter: char| letter.is_whitespace() || "=:;,\"[]".contains(letter));
    let words = words.map(|word| word.trim_end_matches(['.', '!'])).filter(|word| !matches!(*word, "" | "-"));
    let mut rest = words.clone().filter(|word| !is_among(word, ROUND_OBJECTIVE) && !is_objective(word));
    if let (Some(value), None) = (rest.next(), rest.next())
        && value.parse::<f64>().is_ok()
        && words.clone().any(is_objective)
    {
        // Files that are joined each start with their objective.
        if reader.has_objective() {
            reader.close()?;
        }
        reader.objective(value)?;
        reader.status(Status::of(line));
        return Ok(true);
    }
    let mut rest = words.filter(|word| !is_among(word, ROUND_STATUS));
    match (rest.next(), rest.next()) {
        (Some(word), None) if is_among(word, "infeas infeasible optimal optimum unsat unsatisfiable") => {
            reader.status(Status::of(word));
            Ok(true)
        }
        (None, _) => Ok(true),
        _ => Ok(false),
    }
}
