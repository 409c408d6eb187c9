//! CBC's solution file.
//!
//! ```text
//! Optimal - objective value 1.00000000
//!       1 x_2                  1                       1
//! ```
//!
//! A line has an index, a name, the value and a reduced cost. From 50 columns on, zeros are left out.

use linefree_run::Result;

use super::reader::{Reader, words};
use super::status::Status;

const MARK: &str = " - objective value ";

pub(super) fn read(reader: &mut Reader) -> Result<bool> {
    // Its log has such lines too, each after a code like `Clp0000I`.
    let is_header = |line: &str| {
        line.split_once(MARK).is_some_and(|(status, _)| !status.contains(|letter: char| letter.is_ascii_digit()))
    };
    if !reader.peek().is_some_and(is_header) {
        return Ok(false);
    }
    reader.close()?;
    let Some((status, objective)) = reader.next_line().and_then(|line| line.split_once(MARK)) else { return Ok(false) };
    if status.contains("no integer solution") {
        return Err(reader.stopped(status));
    }
    reader.recognise("CBC's solution file");
    if Status::of(status) != Status::Infeasible {
        reader.objective(objective.trim())?;
    }
    reader.expect_board();
    let mut in_columns = false;
    while let Some(line) = reader.next_row() {
        // Stars mark a value outside its bounds.
        match words(line.trim_start_matches('*'))[..] {
            // With `printingOptions all`, the constraints come first.
            [_, name, _, _] if !in_columns && !reader.is_name(name) => {}
            [_, name, value, _] => {
                in_columns = true;
                reader.named(name, value)?;
            }
            _ => return Err(reader.error("expected an index, a name, a value and a reduced cost")),
        }
    }
    reader.close_with(Status::of(status))?;
    Ok(true)
}
