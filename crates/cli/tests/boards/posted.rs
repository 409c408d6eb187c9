//! Boards in the shapes in which people post them. Each file in `inputs` is made up, and stands for its kind.

use crate::{json, run};

pub fn input(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/boards/inputs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn puzzles_have_their_answers() {
    for (name, command, answer) in [
        ("trailing-setting.txt", "list", "3 1 4 2 5"),
        ("json-extra-keys.json", "list", "6 1 4 2 5 3"),
        ("digit-regions.txt", "list", "2 4 1 3 5"),
        ("regions-in-program.js", "list", "2 4 1 3 5"),
        ("comment-n-words.txt", "list", "4 2 5 3 1"),
        ("regions-one-line.txt", "list", "4 2 5 3 1 6"),
        ("regions-in-model-data.param", "list", "6 3 5 2 4 1"),
        ("block-comment.lp", "count", "3"),
        ("labels-with-spaces.csv", "count", "2"),
        ("queen.tsv", "count", "1"),
        ("star-blocked.txt", "count --symbols *=blocked", "2"),
    ] {
        assert_eq!(run(&format!("queens {command} -"), &input(name), 0).0, format!("{answer}\n"), "{name}");
    }
}

#[test]
fn check_says_what_it_took_the_file_for() {
    for (name, options, verdict, read_as) in [
        ("x-empty.txt", "", "valid", "a drawing of queens, with `x` as empty"),
        ("axis-labels.txt", "", "valid", "a drawing of queens"),
        ("dashed-rules.txt", "", "valid", "a drawing of queens"),
        ("star-queen.txt", " --symbols *=queen", "valid", "a drawing of queens"),
        ("chess-squares.txt", "", "valid", "the squares of the queens, by their names in chess"),
        ("size-then-pairs.txt", "", "valid", "the row and the column of each queen, counted from 0"),
        ("pairs.txt", "", "valid (all 2 entries)", "the row and the column of each queen, counted from 0"),
        ("digit-string.txt", " --layout columns", "valid", "the column of the queen in each row, counted from 1"),
        ("x-stones.txt", " -k 3", "valid", "a drawing of stones, with `X` as a stone"),
        ("side-by-side.txt", " -k 3 --layout boards", "valid (all 2 entries)", "a drawing of stones"),
        ("repeated-cell.json", " --strict", "valid", "a problem in JSON"),
    ] {
        let (said, remarks) = run(&format!("check -{options}"), &input(name), 0);
        assert_eq!((said.lines().next().unwrap(), remarks), (verdict, format!("read as {read_as}\n")), "{name}");
        assert_eq!(json(&format!("check - --json{options}"), &input(name), 0)["read_as"], read_as);
    }
    assert!(run("check -", &input("repeated-cell.json"), 0).0.contains("1 stone stands, and 1 cell is empty"));
}

#[test]
fn false_boards_are_invalid_for_the_right_reason() {
    for (name, options, reason) in [
        ("two-colours.txt", "", "colour 1: 5 stones stand in a row from (row 3, column 2), going down and right"),
        ("queen-too-many.txt", " --puzzle queens", "(row 3, column 2) and (row 3, column 5) share a row"),
        ("flat-zero-one.txt", " --puzzle queens", "(row 1, column 1) and (row 2, column 2) share a diagonal"),
        ("side-by-side.txt", " -k 3 --layout drawing", "3 stones stand in a row"),
    ] {
        assert!(run(&format!("check -{options}"), &input(name), 1).0.contains(reason), "{name}");
    }
    assert_eq!(json("check - --json -k 3", "XO.\nOXO\n..X", 1)["colour"], "X");
    let mixed = r#"[{"q": [1, 2, 3, 4]}, {"k": 2, "board": ["XX", "O."]}]"#;
    assert!(run("check -", mixed, 1).0.starts_with("invalid: entry 1: the queens"));
    assert!(run("check - -k 3", "XOX\nXOO\nOXX", 0).0.contains("colour O: 4 stones stand"));
}

#[test]
fn a_doubt_names_both_readings_and_the_option() {
    for (name, command, words) in [
        ("side-by-side.txt", "check - -k 3", ["--layout boards", "--layout drawing"]),
        ("queen-too-many.txt", "check -", ["--puzzle queens", "--puzzle stones"]),
        ("flat-zero-one.txt", "check -", ["--puzzle queens", "--puzzle stones"]),
        ("digit-string.txt", "check -", ["--layout columns", "--layout side"]),
        ("star-queen.txt", "check -", ["a queen, a stone or a blocked square", "--symbols"]),
        ("star-blocked.txt", "queens count -", ["line 2: `*`", "--symbols"]),
        ("two-colours.txt", "stones solve -", ["two colours", "--symbols"]),
    ] {
        let message = run(command, &input(name), 2).1;
        assert!(words.iter().all(|words| message.contains(words)), "{name}: {message}");
    }
}

#[test]
fn tabs_are_as_commas() {
    let tabs = input("blank-row.tsv");
    assert_eq!(run("stones solve - -k 3", &tabs, 2), run("stones solve - -k 3", &tabs.replace('\t', ","), 2));
}

#[test]
fn keys_that_describe_are_passed_over_and_others_refused() {
    let puzzle = input("json-extra-keys.json");
    assert!(run("queens count -", &puzzle, 0).1.ends_with("no part of the problem: `id`, `made`\n"));
    assert_eq!(run("queens count - --quiet", &puzzle, 0).1, "");
    let with = |key: &str| puzzle.replacen('{', &format!("{{{key}, "), 1);
    assert!(run("queens count -", &with(r#""givens": [[0, 0]]"#), 2).1.contains("--skip-key givens"));
    assert_eq!(run("queens count - --skip-key givens", &with(r#""givens": [[0, 0]]"#), 0).0, "1\n");
    assert_eq!(run("queens count -", &with(r#""givens": {"blocked": [[0, 5]]}"#), 0).0, "0\n");
    assert_eq!(run("queens count -", &with(r#""solution": [0, 2, 4, 1, 3, 5]"#), 0).0, "1\n");
    run("check -", &with(r#""solution": [5, 0, 3, 1, 4, 2]"#), 0);
    run("check -", &with(r#""solution": [0, 2, 4, 1, 3, 5]"#), 1);
}

#[test]
fn each_of_many_puzzles_gets_an_answer() {
    let puzzles = r#"[{"n": 4}, {"n": 3}, {"n": 6, "queens": [[0, 1]]}]"#;
    assert_eq!(run("queens count -", puzzles, 0).0, "2\n0\n1\n");
    let listed = run("queens list -", puzzles, 0);
    assert_eq!(listed, ("2 4 1 3\n3 1 4 2\n\n\n2 4 6 1 3 5\n".into(), "puzzle 2: no solution\n".into()));
    let solved = run("queens solve -", puzzles, 0).0;
    assert_eq!(solved.lines().map(|line| line.starts_with("no solution")).collect::<Vec<_>>(), [false, true, false]);
    run("check - --strict", &run("queens solve - --json", puzzles, 0).0, 0);
    assert!(run("queens count - --shard 1/2", puzzles, 2).1.contains("several boards"));

    let grids = "Board 1\nOOO\nOOO\n\nBoard 2\nOOO\nOOO\nOOO\n";
    assert_eq!(run("stones solve - -k 3 --kept", grids, 0).0, "4\n6\n");
    assert_eq!(run("stones count - -k 3", grids, 0).0, "49\n230\n");
    assert_eq!(run("stones list - -k 3 --count", grids, 0).0, "9\n2\n");
    assert!(run("check - -k 3", &run("stones list - -k 3", grids, 0).0, 0).0.starts_with("valid (all 11 entries)"));
}

#[test]
fn the_text_of_an_answer_is_judged_by_its_headline_and_is_a_start() {
    let text = run("stones solve 5x5 -k 3", "", 0).0;
    assert!(run("check -", &text, 0).0.contains("no 3 stones stand in a row on the 5x5 board"));
    let (headline, rest) = text.split_once("\n\n").unwrap();
    let added = format!("{headline}\n\n{}", rest.replacen('.', "O", 1));
    assert!(run("check -", &added, 1).0.starts_with("invalid: 3 stones stand in a row"));
    assert!(run("stones solve - -k 4", &text, 2).1.contains("this is an answer for `5x5, k = 3`"));

    let cube = run("stones solve 3x3x3 -k 3", "", 0).0;
    let (again, remarks) = run("stones solve -", &cube, 0);
    assert!(remarks.contains("going on from this result's board"), "{remarks}");
    // The headline, and the three layers.
    assert!(again.split("\n\n").take(4).eq(cube.split("\n\n").take(4)), "{again}");
}

#[test]
fn a_range_of_counts_may_start_at_0() {
    assert_eq!(run("queens count 0..5", "", 0).0, "0 1\n1 1\n2 0\n3 0\n4 2\n5 10\n");
    assert_eq!(run("queens count 0..0", "", 0).0, "0 1\n");
}
