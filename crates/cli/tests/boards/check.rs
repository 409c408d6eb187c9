use serde_json::json as value;

use crate::{json, run};

#[test]
fn the_attacking_pair_is_named() {
    let named = "invalid: the queens at (row 1, column 3) and (row 2, column 2) share a diagonal\n";
    assert_eq!(run("check -", "[2, 1, 3, 0]", 1).0, named);
    let verdict = json("check - --json", "[2, 1, 3, 0]", 1);
    assert_eq!(verdict["attack"], value!([[0, 2], [1, 1]]));
    assert_eq!((&verdict["status"], &verdict["verified"]), (&value!("invalid"), &value!(false)));
}

#[test]
fn an_open_row_needs_partial() {
    assert!(run("check -", "Q..\n..Q\n...", 1).0.contains("row 3 has no queen"));
    run("check - --partial", "Q..\n..Q\n...", 0);
}

#[test]
fn a_doubtful_base_is_asked_for() {
    assert!(run("check -", "1 3 1 2", 2).1.contains("--base"));
    assert!(run("check - --base 1", "1 3 1 2", 1).0.contains("(row 1, column 1) and (row 3, column 1)"));
}

#[test]
fn a_stone_grid_is_checked_for_its_k() {
    run("check - -k 4", "OOO.\n.OO.", 0);
    assert!(
        run("check - -k 3", "OOO.\n.OO.", 1).0.contains("3 stones stand in a row from (row 1, column 1), going right")
    );
    run("check - -k 3 --torus", "OO.O", 1);
    assert!(run("check - -k 1", "OO.O", 2).1.contains("at least 2"));
    assert!(run("check - -k 3", "2 4 1 3", 2).1.contains("standard input"));
}

#[test]
fn strict_fails_on_what_is_unchecked() {
    let count = r#"{"format":1,"kind":"count","problem":{"n":8},"status":"complete","count":"92"}"#;
    assert!(run("check - --quick", count, 0).0.contains("unchecked: the count 92"));
    assert!(run("check -", count, 0).0.contains("recomputed: the count 92"));
    let verdict = json("check - --json --strict", count, 1);
    assert_eq!((&verdict["status"], &verdict["verified"]), (&value!("valid"), &value!(false)));
    assert_eq!(verdict["problem"], value!({"n": 8}));
    run("check -", &verdict.to_string(), 3);
    assert!(run("check - --strict", &verdict.to_string(), 1).0.contains("an earlier check"));
}

#[test]
fn a_damaged_line_of_results_is_found() {
    let lines = run("queens list 6 --json", "", 0).0;
    assert!(run("check -", &lines.replace("[3,0,4", "[0,3,4"), 1).0.starts_with("invalid: entry 3: "));
    assert!(run("check -", &lines[..lines.len() - 9], 2).1.contains("line 4: the JSON ends too early"));
}

#[test]
fn an_answer_is_held_to_its_puzzle() {
    let puzzle = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&puzzle, "board(4). block(1,2).").unwrap();
    let line = format!("check - --model {}", puzzle.path().display());
    run(&line, "queen(1,3) queen(2,1) queen(3,4) queen(4,2)", 0);
    assert!(run(&line, "2 4 1 3", 1).0.contains("blocked square"));
}
