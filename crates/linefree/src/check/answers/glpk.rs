//! GLPK's report (`glpsol -o`) and its raw solution (`-w`), both of which HiGHS can write too.
//!
//! ```text
//! Status:     INTEGER OPTIMAL                        c Status:     INTEGER OPTIMAL
//! Objective:  obj = 1 (MINimum)                      s mip 2 4 o 1
//!    No. Column name       Activity     Lower bound  i 1 1
//!      2 x_2          *              1             0  j 2 1
//! ```
//!
//! The raw form has no names. GLPK numbers columns as it meets them, which in our files is reading order.

use linefree_run::Result;

use super::reader::{Reader, words};
use super::status::Status;

/// How the lines start that only give the model's size, or the accuracy of the values.
const REMARKS: [&str; 17] = [
    "Rows:",
    "Columns:",
    "Non-zeros:",
    "------ ",
    "Integer feasibility conditions:",
    "Karush-Kuhn-Tucker",
    "KKT.",
    "max.rel.err",
    "High quality",
    "Medium quality",
    "Low quality",
    "SOLUTION IS WRONG",
    "SOLUTION IS INFEASIBLE",
    "PRIMAL SOLUTION IS",
    "DUAL SOLUTION IS",
    "End of output",
    "e o f",
];

fn uncommented(line: &str) -> &str {
    line.strip_prefix("c ").map_or(line, str::trim_start)
}

pub(super) fn read(reader: &mut Reader) -> Result<bool> {
    let starts = |line: Option<&str>, key| line.is_some_and(|line| uncommented(line).starts_with(key));
    let has_header = starts(reader.peek(), "Problem:") && starts(reader.peek_second(), "Rows:");
    if !has_header && !["s mip ", "s bas ", "s ipt "].into_iter().any(|key| starts(reader.peek(), key)) {
        return Ok(false);
    }
    reader.close()?;
    reader.recognise("a solution in GLPK's form");
    reader.next_if(|_| has_header);
    let start = reader.rest.len();
    let mut status = Status::Other;
    while let Some(line) = reader.peek() {
        let (before, text) = (reader.rest, uncommented(line));
        reader.next_line();
        match words(text)[..] {
            ["Status:", ..] if text.contains("UNDEFINED") || text.contains("INTERMEDIATE") => {
                return Err(reader.stopped(text["Status:".len()..].trim()));
            }
            ["Status:", ..] => status = Status::of(text),
            ["Objective:", .., value, "(MINimum)" | "(MAXimum)"] if status != Status::Infeasible => {
                reader.objective(value)?;
            }
            ["Objective:", ..] if status == Status::Infeasible => {}
            ["No.", kind @ ("Row" | "Column"), "name", next, ..] => {
                table(reader, kind == "Column", next == "St", status)?
            }
            ["s", kind @ ("mip" | "bas" | "ipt"), _, columns, ref statuses @ .., objective] => {
                status = raw_status(reader, status, kind, statuses)?;
                if status != Status::Infeasible {
                    reader.objective(objective)?;
                }
                raw_values(reader, kind == "bas", columns)?;
            }
            ["c"] => {}
            _ if REMARKS.iter().any(|remark| text.starts_with(remark)) => {}
            // A block that took no line would be tried again for ever.
            _ if before.len() == start => return Err(reader.error("expected GLPK's sizes, status and objective")),
            _ => {
                reader.rest = before;
                break;
            }
        }
        if matches!(line, "End of output" | "e o f") {
            break;
        }
    }
    reader.close_with(status)?;
    Ok(true)
}

/// A line has a number, a name, a star or a basis status, the value, and bounds. A long name has a line to itself.
fn table(reader: &mut Reader, of_columns: bool, has_basis: bool, status: Status) -> Result<()> {
    reader.next_if(|line| line.starts_with("------ "));
    while let Some(line) = reader.next_row() {
        let mut row = words(line);
        if row.len() == 2 {
            row.extend(reader.next_line().map(words).unwrap_or_default());
        }
        row.retain(|word| *word != "*");
        match (row.get(1), row.get(2 + usize::from(has_basis))) {
            (Some(name), Some(value)) if of_columns => reader.named(name, value)?,
            (Some(&"obj"), Some(value)) if status != Status::Infeasible => reader.objective(value)?,
            (Some(name), Some(_)) if !reader.is_name(name) => {}
            _ => return Err(reader.error("expected a number, a name and a value; is the file cut short?")),
        }
    }
    Ok(())
}

/// The letters of the `s` line, which overrule the comment above it. What that claims is still recorded.
fn raw_status(reader: &mut Reader, commented: Status, kind: &str, letters: &[&str]) -> Result<Status> {
    reader.status(commented);
    match (kind, letters) {
        (_, ["o"]) | ("bas", ["f", "f"]) => Ok(Status::Optimal),
        (_, ["n", ..]) => Ok(Status::Infeasible),
        (_, ["f", ..]) => Ok(Status::Other),
        _ => Err(reader.stopped(&letters.join(" "))),
    }
}

fn raw_values(reader: &mut Reader, has_basis: bool, columns: &str) -> Result<()> {
    let cells = reader.model.variables;
    if columns.parse() != Ok(cells) {
        return Err(reader.error(format!("it has {columns} columns with no names, and the model has {cells} cells")));
    }
    while let Some(line) = reader.next_if(|line| line.starts_with("i ") || line.starts_with("j ")) {
        let row = words(line);
        match row.get(2 + usize::from(has_basis)) {
            Some(value) if row[0] == "j" => reader.numbered(row[1], reader.number(value)?)?,
            Some(_) => {}
            None => return Err(reader.error("expected a number and a value; is the file cut short?")),
        }
    }
    Ok(())
}
