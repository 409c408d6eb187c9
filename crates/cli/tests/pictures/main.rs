//! `queens trace`, `queens most`, `draw` and `-o`, as a user types them.

mod puzzles;
mod side_files;

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

/// Runs a command line in `folder`, and returns standard output followed by standard error.
fn run_in(folder: &Path, line: &str, input: &str, code: i32) -> String {
    let ran =
        cargo_bin_cmd!("linefree").current_dir(folder).args(line.split(' ')).write_stdin(input).assert().code(code);
    String::from_utf8([&ran.get_output().stdout[..], &ran.get_output().stderr].concat()).unwrap()
}

fn run(line: &str, code: i32) -> String {
    run_in(tempfile::tempdir().unwrap().path(), line, "", code)
}

#[test]
fn a_trace_in_text_ends_with_its_nodes() {
    let text = run("queens trace 4", 0);
    assert!(text.contains("conflict on (row 2, column 2): attacked by diagonal from (row 1, column 1)"));
    assert!(text.contains("solution 2 4 1 3") && text.contains("resume the search"));
    assert!(text.ends_with("nodes at depths 0 to 4: 1, 4, 6, 4, 2\n"));
    assert_eq!(run("queens trace 4 --step", 0), text);
    assert!(run("queens trace 8 --summary", 0).contains("1, 8, 42, 140, 344, 568, 550, 312, 92"));
}

#[test]
fn a_trace_in_json_has_one_event_a_line() {
    let lines = run("queens trace 8 --json --limit 2", 0);
    let steps: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let second = json!({
        "format": 1, "kind": "queens-trace", "problem": {"n": 8}, "step": 2, "event": "conflict",
        "attacker": [0, 0], "by": "column", "row": 1, "column": 0, "columns": [0],
    });
    assert_eq!(steps[1..], [second]);
    run_in(Path::new("."), "check -", &run("queens trace 4 --json", 0), 0);
}

#[test]
fn a_trace_stops_at_its_limits() {
    assert!(run("queens trace 20 --summary --limit 100001", 0).contains("cut short: 100001 steps"));
    assert!(run("queens trace 30 --summary --time-limit 0.05", 3).contains("cut short"));
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    for (line, cause) in [
        ("queens trace 65", "1 to 64"),
        ("queens trace 4x5", "square"),
        ("queens trace 4 --threads 2", "does not apply"),
        ("queens trace 4 --step --json", "cannot be used"),
        ("queens trace 4 -o trace.txt", ".html"),
        ("queens most 1..4", "a range does not apply"),
        ("queens most 0x5", "from 1"),
        ("queens most 500x500x500", "too large"),
        ("queens most 7x7x7 -o cube.jpg", ".svg, .png or .html"),
        ("queens most 7x7x7 -o missing/cube.svg", "no folder"),
        ("queens most 7x7 --stack -o a.svg", "three dimensions"),
        ("stones solve 6x7 --hide bound", "--output"),
        ("queens solve 8 --hide board -o a.svg", "no bound or crystal"),
        ("stones info 6x7 --avoid square -o a.svg", "other rules"),
        ("stones info 2x2x2x2x2 -o a.svg", "up to 4 dimensions"),
        ("draw 6x7 --puzzle queens -o a.svg", "square"),
        ("queens list 12 -o a.tex", "write it as PDF"),
        ("draw missing.txt -o board.svg", "missing.txt"),
    ] {
        assert!(run(line, 2).contains(cause), "{line}");
    }
}

#[test]
fn most_prints_layers_and_a_result_that_checks() {
    let text = run("queens most 4x4x4", 0);
    assert!(text.starts_with("4x4x4: 7 queens, optimal") && text.contains("layer 4"));
    assert_eq!(text.matches('Q').count(), 7);
    assert!(run("queens most 8", 0).starts_with("8x8: 8 queens, optimal"));
    run_in(Path::new("."), "check - --strict", &run("queens most 3x3x3 --json", 0), 0);
    run_in(Path::new("."), "check - --strict", &run("queens most 4x4x4 --json", 0), 1);
}

#[test]
fn the_ending_of_a_name_picks_the_format() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [
        ("a.svg", &b"<svg"[..]),
        ("a.PNG", b"\x89PNG"),
        ("a.html", b"<!doctype html>"),
        ("a.pdf", b"%PDF"),
        ("a.tex", b"% A figure"),
    ] {
        for line in ["draw -", "queens solve 8", "queens list 6", "queens most 3x3x3"] {
            run_in(folder.path(), &format!("{line} -o {name}"), "2 4 1 3", 0);
            let path = folder.path().join(name);
            assert!(fs::read(&path).unwrap().starts_with(start), "{line} -o {name}");
            fs::remove_file(path).unwrap();
        }
    }
}

#[test]
fn a_failed_drawing_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.svg"), "old").unwrap();
    let summary = run("queens trace 4 --summary --json", 0);
    assert!(run_in(folder.path(), "draw - -o old.svg", &summary, 2).contains("no board to draw"));
    assert_eq!(fs::read_to_string(folder.path().join("old.svg")).unwrap(), "old");
}

fn drawn(line: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("4"), "2 4 1 3").unwrap();
    run_in(folder.path(), &format!("{line} -o a.svg"), "", 0);
    fs::read_to_string(folder.path().join("a.svg")).unwrap()
}

#[test]
fn a_size_is_drawn_with_no_verdict_unless_a_file_has_that_name() {
    let full = drawn("draw 6x7");
    assert!(full.contains("6x7 board: 42 stones") && !full.contains("invalid") && !full.contains("fault"));
    assert!(drawn("draw 8 --puzzle queens").contains("<title>8 queens<"));
    assert!(drawn("draw 4").contains("<title>4 queens (4)<"));
}

#[test]
fn a_sheet_says_what_it_holds() {
    for (line, heading) in [
        ("queens list 8 --unique", "8 queens: 12 classes of 92 boards<"),
        ("queens list 8 --limit 5", "8 queens: the first 5 boards<"),
        ("queens list 8 --unique --limit 5", "8 queens: the first 5 classes<"),
        ("queens list 6 --limit 5", "6 queens: 4 boards<"),
        ("queens list 6 --after 2,4,6,1,3,5", "3 boards from within the list<"),
        ("queens list 9", "the first 200 boards<"),
        ("stones list 13x17 --unique", "2 classes of 8 boards, 44 removed, optimal<"),
        ("stones list 6x7 --limit 2", "the first 2 boards, 8 removed"),
        ("stones cell --period 5x5 --all", "10 cells"),
    ] {
        assert!(drawn(line).contains(heading), "{line}");
    }
}

#[test]
fn the_bound_and_the_crystal_are_panels_that_can_be_hidden() {
    for (hide, panels) in [("caption", 3), ("bound", 2), ("bound,crystal", 1), ("board,bound", 1)] {
        let svg = drawn(&format!("stones solve 13x17 --hide {hide}"));
        let grids: Vec<&str> =
            svg.split("class='cells'").skip(1).map(|grid| grid.split("</g>").next().unwrap()).collect();
        assert_eq!(grids.len(), panels, "{hide}");
        assert!(grids.iter().all(|grid| !(grid.contains("class='bound'") && grid.contains("class='crop'"))));
        assert_eq!(grids[0].contains("class="), hide.contains("board"), "{hide}");
        assert_eq!(svg.contains("class='bound'"), !hide.contains("bound"), "{hide}");
    }
}
