//! Running the command in a folder of its files.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_linefree");

pub fn command(folder: &Path, words: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.current_dir(folder).args(words.split_whitespace());
    command
}

/// Standard output and standard error of a command that must end with `code`.
pub fn finish(mut command: Command, code: i32) -> (String, String) {
    let output = command.output().unwrap();
    let texts = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert_eq!(output.status.code(), Some(code), "{command:?}: {texts:?}");
    texts
}

pub fn answer(folder: &Path, words: &str) -> String {
    finish(command(folder, words), 0).0.trim_end().into()
}

pub fn json(folder: &Path, words: &str, code: i32) -> Value {
    serde_json::from_str(&finish(command(folder, &format!("{words} --json")), code).0).unwrap()
}

#[track_caller]
pub fn assert_refused(folder: &Path, words: &str, cause: &str) {
    let (output, error) = finish(command(folder, words), 2);
    assert!(output.is_empty() && error.contains(cause), "{words}: {output}{error}");
}
