//! `queens list`, `queens solve`, `check` and `export`, as a user runs them.

mod answers;
mod check;
mod circulating;
mod drafts;
mod export;
mod posted;
mod puzzles;
mod queens;
mod sets;

use assert_cmd::Command;

/// Runs a command line with `input`, asserts its exit code, and returns its output and its remarks.
fn run(line: &str, input: &str, code: i32) -> (String, String) {
    let words = line.split(' ').map(|word| word.replace('~', " "));
    let output = Command::new(env!("CARGO_BIN_EXE_linefree")).args(words).write_stdin(input).output().unwrap();
    let (out, remarks) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert_eq!(output.status.code(), Some(code), "{line}: {out}{remarks}");
    (out, remarks)
}

fn json(line: &str, input: &str, code: i32) -> serde_json::Value {
    serde_json::from_str(&run(line, input, code).0).unwrap()
}
