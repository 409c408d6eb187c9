//! `linefree stones`, as a user runs it.

mod cells;
mod crystals;
mod kept;
mod rules;
mod symmetries;
mod tables;

use assert_cmd::Command;
use serde_json::Value;

/// Standard output and standard error of a command that must end with `code`.
#[track_caller]
fn run(words: &str, input: &str, code: i32) -> (String, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_linefree")).args(words.split(' ')).write_stdin(input).output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(code), "{words}: {out}{error}");
    (out, error)
}

fn text(words: &str) -> String {
    run(&format!("stones {words}"), "", 0).0
}

fn json(words: &str) -> Value {
    serde_json::from_str(&text(&format!("{words} --json"))).unwrap()
}

#[test]
fn six_by_seven_shows_its_eight_windows() {
    let shown = text("solve 6x7");
    assert!(shown.starts_with("6x7, k = 5: remove 8, keep 34 (optimal)"), "{shown}");
    let windows = shown.split("Each letter marks a window:\n\n").nth(1).unwrap().split("\n\n").next().unwrap();
    assert!(shown.contains("8 windows (lines of 5 cells) share no cell, and each must lose a stone"));
    assert!(('a'..='h').all(|letter| windows.matches(letter).count() == 5) && !windows.contains('i'));
}

#[test]
fn a_bound_that_falls_short_is_said_to() {
    let shown = text("solve 7x7x7 --time-limit 0.3");
    assert!(shown.starts_with("Not proved: ") && !shown.contains("optimal") && shown.contains("layer 7\n"), "{shown}");
}

#[test]
fn every_kind_of_result_passes_check() {
    let commands = [
        "solve 13x17",
        "solve 1000000x1000003",
        "solve 7x5 --torus",
        "list 6x7 --unique",
        "cell --dims 2",
        "cell --period 5x5 --all",
        "info 6x7x6",
    ];
    for words in commands {
        run("check - --strict", &text(&format!("{words} --json")), 0);
    }
    let searched = text("solve 9x9 -k 3 --max-cases 0 --json");
    assert!(run("check - --quick --strict", &searched, 1).0.contains("exhaustive search"));
}

#[test]
fn methods_say_where_the_board_came_from() {
    assert!(json("solve 13x17 --method model")["grown_from"].is_null());
    assert_eq!(json("solve 13x17 --method crystal")["grown_from"]["changed"], serde_json::json!([]));
    assert!(text("solve 13x17 --method crystal").contains("It starts at an offset of"));
    assert_eq!(text("list 13x17 --method crystal --json").lines().count(), 8);
}

#[test]
fn a_range_is_a_b_file_of_proved_terms() {
    assert_eq!(text("solve 3..6 -k 3 --kept"), "3 6\n4 9\n5 16\n6 20\n");
    assert_eq!(text("solve 4..6"), "4 0\n5 5\n6 7\n");
    assert_eq!(text("count 1..3 -k 3"), "1 2\n2 16\n3 230\n");
    let (out, error) = run("stones solve 30..31 -k 4 --time-limit 0.2", "", 3);
    assert!(out.is_empty() && error.contains("term 30 is not proved"), "{error}");
}

#[test]
fn time_running_out_is_exit_code_three_where_there_is_no_answer() {
    assert!(run("stones list 7x7x7 --time-limit 0.2", "", 3).1.contains("not proved"));
    assert!(run("stones count 15x15 -k 3 --time-limit 0.1", "", 3).0.starts_with("partial"));
}

#[test]
fn a_grid_keeps_its_fixed_stones_or_is_unsolvable() {
    assert!(run("stones solve - -k 3", "##O##\n", 0).0.contains("# # . # #"));
    let shown = run("stones solve - -k 3", "O###O\n", 0).0;
    assert!(shown.contains("unsolvable") && shown.contains("from (column 2), going right"), "{shown}");
    assert!(run("stones list - -k 3", "O###O\n", 0).1.contains("unsolvable"));
}

#[test]
fn a_k_longer_than_every_side_removes_nothing() {
    let answer = json("solve 1000000000x1000000000x1000000000 -k 2000000000");
    assert_eq!((&answer["status"], &answer["removed"]), (&"optimal".into(), &0.into()));
}

#[test]
fn a_seed_repeats_its_answer() {
    let answer = |seed: u32| text(&format!("solve 5x5x5 --threads 1 --seed {seed} --json"));
    assert!(answer(7) == answer(7) && answer(7) != answer(8));
}

#[test]
fn bad_input_names_its_cause_and_limit() {
    let cases = [
        ("solve 0x5", "from 1 to 10^18"),
        ("solve -3", "from 1 to 10^18"),
        ("solve 8x", "missing"),
        ("solve 5x5 -k 1", "at least 2"),
        ("solve 5x5 -k 0", "at least 2"),
        ("solve 10000000x10000000x10000000", "the limit is 10^18"),
        ("solve 100000x100000 --method model", "the limit is"),
        ("solve 1000003x1000003 --torus", "the limit is"),
        ("solve 6x7 --kept --json", "does not apply"),
        ("solve 4..5 --proof p.pbp", "does not apply"),
        ("solve 4..5 -o p.csv", "does not apply to a range"),
        ("solve 4x4x4 -o p.rle", "RLE is for two dimensions"),
        ("solve 4x4 -o p.csv --style print", "no picture"),
        ("solve 4x4 -o p.txt", "a set's in .csv"),
        ("solve 4x4 --size 5x5", "does not apply"),
        ("solve 6x7 --proof p.opb", "give the proof another"),
        ("solve 100000x100000 --proof p.pbp", "the limit is"),
        ("list 1000x1000", "the limit is"),
        ("count 30x30", "memory limit of 2000 MB"),
        ("count 12x12 -k 3 --memory 5MB", "memory limit of 5 MB"),
        ("count 100000x100000", "the limit is"),
        ("cell --dims 13", "1 to 12 dimensions"),
        ("cell --dims 2 -k 1", "k from 2"),
        ("cell --dims 3 --period 5x5", "does not have 3 dimensions"),
        ("cell --dims 2 --all", "--period"),
    ];
    for (words, cause) in cases {
        let (out, error) = run(&format!("stones {words}"), "", 2);
        assert!(out.is_empty() && error.contains(cause), "{words}: {error}");
    }
}
