//! The crystal method by hand, and the words of a result.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

const KNIGHT: &str = ".OOOO\nOO.OO\nOOOO.\nO.OOO\nOOO.O\n";

/// Runs a command line beside `cell.txt`, and returns standard output followed by standard error.
fn with_cell(cell: &str, line: &str, code: i32) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cell.txt"), cell).unwrap();
    let ran = cargo_bin_cmd!("linefree").current_dir(&folder).args(line.split(' ')).assert().code(code);
    String::from_utf8([&ran.get_output().stdout[..], &ran.get_output().stderr].concat()).unwrap()
}

fn run(line: &str) -> String {
    with_cell(KNIGHT, line, 0)
}

#[test]
fn the_table_of_offsets_is_what_counting_gives() {
    let mut rng = fastrand::Rng::with_seed(15);
    for _ in 0..10 {
        let (rows, columns) = (rng.usize(5..15), rng.usize(5..15));
        let text = run(&format!("stones solve {rows}x{columns} --cell cell.txt"));
        let table =
            text.lines().filter(|line| line.starts_with("rows ")).flat_map(|line| line.split_whitespace().skip(2));
        let table: Vec<usize> = table.map(|entry| entry.trim_end_matches('*').parse().unwrap()).collect();
        let removes = |row: usize, column: usize| KNIGHT.as_bytes()[row % 5 * 6 + column % 5] == b'.';
        let counted = |at: usize| {
            (0..rows * columns).filter(|cell| removes(cell / columns + at / 5, cell % columns + at % 5)).count()
        };
        assert_eq!(table, (0..25).map(counted).collect::<Vec<_>>());
        let least = table.iter().min().unwrap();
        assert!(text.contains(&format!("remove {least},")) && text.contains(&format!(" {least}*")), "{text}");
    }
}

#[test]
fn a_cell_is_taken_as_it_is_even_where_a_better_board_exists() {
    let wall = ".....\n.OOOO\n.OOOO\n.OOOO\n.OOOO\n";
    let text = with_cell(wall, "stones solve 10x10 --cell cell.txt", 0);
    assert!(text.starts_with("Not proved: the fewest stones to remove is between 20 and 36.\n"), "{text}");
    assert!(!text.contains("optimal"));
    let stored = with_cell(wall, "stones solve 10x10 --cell cell.txt --json", 0);
    assert!(with_cell(&stored, "check cell.txt --strict", 0).contains("with 36 removed"));
    assert!(with_cell(&stored, "stones solve cell.txt --period 5x5", 0).contains("remove 20,"));
    assert!(
        with_cell(&run("stones solve 10x10 --json"), "stones solve cell.txt --period 2x2", 0).contains("remove 75,")
    );
}

#[test]
fn a_period_or_a_stored_cell_serves_any_board_and_rule() {
    let removed = |cell: &str, line: &str| {
        let answer: Value =
            serde_json::from_str(&with_cell(cell, &format!("stones solve {line} --json -q"), 0)).unwrap();
        answer["removed"].as_u64().unwrap()
    };
    assert_eq!(removed("", "13x17 --period 5"), 44);
    assert_eq!(removed("", "13 --period 5"), 2);
    assert_eq!(removed("", "10x15 --torus --period 5x5"), 30);
    assert_eq!(removed("", "1000000x1000003 --period 5x5"), 200_000_600_000);
    assert_eq!(removed("", "6x6 --avoid shape:OO/OO --period 2x2"), 9);
    assert_eq!(removed(&run("stones cell --dims 2 --json"), "13x17 --cell cell.txt"), 44);
    assert_eq!(
        removed(&KNIGHT.replace('.', "x").replace('O', "+"), "6x7 --cell cell.txt --symbols x=empty,+=stone"),
        8
    );
    let ones_removed = KNIGHT.replace('.', "1").replace('O', "0");
    assert!(with_cell(&ones_removed, "stones solve 6x7 --cell cell.txt", 0).contains("--symbols 1=empty,0=stone"));
    assert_eq!(removed(&ones_removed, "6x7 --cell cell.txt --symbols 1=empty,0=stone"), 8);
    assert_eq!(run("stones solve 5..7 --cell cell.txt"), "5 5\n6 7\n7 9\n");
}

#[test]
fn a_cell_that_cannot_be_grown_is_refused_with_its_cause() {
    for (cell, line, cause) in [
        (".OOOO\nO.OOO\nOO.OO\nOOO.O\nOOOO.\n", "6x7 --cell cell.txt", "from (row 1, column 2), going down and right"),
        (KNIGHT, "6x7 -k 4 --cell cell.txt", "4 stones stand in a row"),
        (KNIGHT, "6x7x6 --cell cell.txt", "differ in their dimensions"),
        (KNIGHT, "7x7 --torus --cell cell.txt", "does not close"),
        (KNIGHT, "6x7 --cell cell.txt --method model", "uses no crystal"),
        (KNIGHT, "6x7 --cell cell.txt --period 5", "cannot be used with"),
        (KNIGHT, "6x7 --avoid square --period 5", "fixed size"),
        (KNIGHT, "6x7 --period 2000x2000", "too large"),
        (".OOOO\nOO.O\n", "6x7 --cell cell.txt", "cell.txt, line"),
        (&run("stones solve 6x7 --json"), "6x7 --cell cell.txt", "no crystal cell"),
        (&run("stones cell --period 5x5 --all --json"), "6x7 --cell cell.txt", "several"),
    ] {
        let said = with_cell(cell, &format!("stones solve {line}"), 2);
        assert!(said.contains(cause), "{line}: {said}");
    }
}

#[test]
fn a_crystal_is_shown_upright_and_stored_sheared() {
    for line in ["stones cell --dims 2", "stones solve 13x17"] {
        assert!(run(line).contains("a cell of 5x5 with 5 of its 25 stones removed"), "{line}");
    }
    assert!(run("stones cell --dims 2 --json").contains(r#""removed":1,"size":5"#));
}

#[test]
fn reasons_and_formulas_state_their_sums() {
    assert!(run("stones solve 13x17").contains("33 + 11 = 44."));
    assert!(run("stones info 13x17").ends_with("((13 + 2*9) * (17 + 2*13) - 13 * 17) / 2 = 556\n"));
    assert!(run("stones info 3x7").ends_with("((3 + 2*0) * (7 + 2*3) - 3 * 7) / 2 = 9\n"));
    assert!(run("stones info 6x6 --torus").ends_with("36 * 4 = 144\n"));
    assert!(run("stones info 5x5 --torus").contains("25 * 4 = 100\n\nAlong a side of 5 or less, several of these may"));
    assert!(run("queens most 7x7x7 --time-limit 0.2").starts_with("Not proved: the most queens that fit is between "));
}
