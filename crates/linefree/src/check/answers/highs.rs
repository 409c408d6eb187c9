//! HiGHS's own solution files: the raw style, which may be sparse, and the pretty one.
//!
//! ```text
//! Model status               Columns
//! Optimal                        Index Status  Lower  Upper  Primal  Dual  Type     Name
//! # Primal solution values           1             0      1       1        Integer  x_2
//! Feasible                   Model status: Optimal
//! Objective 1                Objective value: 1
//! # Columns -1 sparse
//! x_2 1 1
//! ```

use linefree_run::Result;

use super::reader::{Reader, words};
use super::status::Status;

pub(super) fn read(reader: &mut Reader) -> Result<bool> {
    let style = match reader.peek() {
        Some("Model status" | "# Primal solution values") => raw,
        Some("Columns") if reader.peek_second().is_some_and(|line| line.starts_with("Index")) => pretty,
        _ => return Ok(false),
    };
    reader.close()?;
    reader.recognise("HiGHS's solution file");
    let status = style(reader)?;
    reader.close_with(status)?;
    Ok(true)
}

fn raw(reader: &mut Reader) -> Result<Status> {
    let said = reader.next_if(|line| line == "Model status").and_then(|_| reader.next_line()).unwrap_or("");
    let status = Status::of(said);
    reader.next_if(|line| line == "# Primal solution values");
    let primal = reader.next_if(|line| matches!(line, "Feasible" | "Infeasible" | "None"));
    if primal.is_some_and(|primal| primal != "Feasible") && status != Status::Infeasible {
        return Err(reader.stopped(said));
    }
    summary(reader, status)?;
    if let Some(header) = reader.next_if(|line| line.starts_with("# Columns")) {
        reader.expect_board();
        for _ in 0..length(reader, header)? {
            match reader.next_line().map(words).unwrap_or_default()[..] {
                // The sparse style adds the column's index.
                [name, value] | [name, value, _] if name != "#" => reader.named(name, value)?,
                _ => return Err(reader.error(format!("the list under `{header}` is cut short"))),
            }
        }
    }
    // The rows, the dual values and the basis say nothing of the board, though they repeat its names.
    let is_heading = |line: &str| {
        matches!(line, "# Dual solution values" | "# Basis" | "None" | "Valid" | "Feasible" | "Infeasible")
            || ["# Rows", "# Columns", "HiGHS v", "HiGHS_basis_file"].iter().any(|start| line.starts_with(start))
    };
    while let Some(heading) = reader.next_if(is_heading) {
        if heading.starts_with("# Rows") || heading.starts_with("# Columns") {
            for _ in 0..length(reader, heading)? {
                // The first version of a basis has all its numbers in one line.
                let line = reader.next_if(|line| !line.starts_with('#'));
                if line.is_none_or(|line| line.starts_with(|letter: char| letter.is_ascii_digit())) {
                    break;
                }
            }
        }
    }
    Ok(status)
}

/// The number in `# Columns 42`. It is negative for a sparse list.
fn length(reader: &Reader, header: &str) -> Result<u64> {
    let length = words(header).get(2).and_then(|word| word.parse().ok());
    length.map(i64::unsigned_abs).ok_or_else(|| reader.error("expected the length of the list"))
}

fn pretty(reader: &mut Reader) -> Result<Status> {
    for table in ["Columns", "Rows"] {
        reader.next_if(|line| line == table);
        reader.next_if(|line| line.starts_with("Index"));
        while let Some(line) = reader.next_row() {
            // Any field may be blank, but the value follows the index and the two bounds.
            let row = words(line);
            match (row[row.len() - 1], row.iter().filter(|word| word.parse::<f64>().is_ok()).nth(3)) {
                (name, Some(value)) if table == "Columns" => reader.named(name, value)?,
                (name, _) if table == "Rows" && reader.is_name(name) => reader.pass_over(line)?,
                _ => {}
            }
        }
    }
    let status = reader.next_if(|line| line.starts_with("Model status")).map_or(Status::Other, Status::of);
    summary(reader, status)?;
    Ok(status)
}

/// The objective, its bound and the gap between them.
fn summary(reader: &mut Reader, status: Status) -> Result<()> {
    while let Some(line) = reader.next_if(|line| line.starts_with("Objective") || line.starts_with("MIP")) {
        match words(line)[..] {
            ["Objective", value] | ["Objective", "value:", value] if status != Status::Infeasible => {
                reader.objective(value)?;
            }
            ["Objective", _] | ["Objective", "value:", _] => {}
            ["Objective_bound", bound] | ["Objective", "bound:", bound] => reader.bound(bound)?,
            // The gap only repeats the objective and its bound.
            ["MIP_rel_gap", _] | ["MIP", "rel", "gap:", _] => {}
            _ => reader.pass_over(line)?,
        }
    }
    Ok(())
}
