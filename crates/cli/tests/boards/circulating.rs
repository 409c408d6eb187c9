//! Region puzzles in the forms in which they circulate.

use crate::posted::input;
use crate::{json, run};

/// Its solution is 2 4 1 3.
const SMALL: &str = "A A B B\nA C B B\nC C D B\nC D D D\n";

fn solutions(text: &str) -> Vec<String> {
    run("queens list - --limit 2", text, 0).0.lines().filter(|line| !line.is_empty()).map(String::from).collect()
}

#[test]
fn each_form_has_just_its_solution() {
    for (name, puzzles, first) in [
        ("header-rows-cols-stars.txt", 1, "2+4 7+9 3+5 1+8 4+6 2+9 5+7 1+3 6+8"),
        ("header-side-then-stars.txt", 1, "2+8 4+6 2+9 5+7 1+3 5+7 3+9 1+6 4+8"),
        ("header-stars.txt", 1, "2+7 4+9 2+6 4+8 1+6 3+9 5+7 1+3 5+8"),
        ("dataset.json", 2, "4 2 5 1 6 3"),
        ("border-code.txt", 3, "5+7 3+9 1+5 3+8 1+6 4+8 2+6 4+9 2+7"),
        ("size-stars-layout.sbn", 2, "7+9 3+5 1+8 3+5 1+7 4+9 2+6 4+8 2+6"),
        ("puzzlink.txt", 1, "2+6 4+8 1+6 3+8 1+5 3+9 5+7 2+9 4+7"),
        ("pzprv3.txt", 1, "3+5 7+9 1+5 3+8 1+6 4+8 2+6 4+9 2+7"),
        ("gw-gh.json", 1, "1+7 3+5 1+8 4+6 2+8 4+6 2+9 5+7 3+9"),
        ("cells-in-no-region.txt", 1, "6 4 2 7 1 3 5"),
        ("colours-in-hex.csv", 1, "2 4 1 3"),
    ] {
        let found = solutions(&input(name));
        assert_eq!((found.len(), found[0].as_str()), (puzzles, first), "{name}");
        assert_eq!(solutions(&format!("My puzzles\n\n{}", input(name).replace('\n', "\r\n"))), found, "{name}");
        assert_eq!(json("check - --json", &input(name), 0)["entries"], puzzles, "{name}");
    }
}

#[test]
fn answers_are_checked() {
    for (name, options) in
        [("asterisks.txt", " --stars 2"), ("regions-then-answer.txt", " --stars 2"), ("squares-run-together.txt", "")]
    {
        assert!(run(&format!("check -{options}"), &input(name), 0).0.contains("their columns are"), "{name}");
    }
    let (both, wrong) =
        (input("regions-then-answer.txt"), input("dataset.json").replacen("- - - x - -", "- - x - - -", 1));
    assert!(run("check -", &wrong, 1).0.starts_with("invalid: entry 1"));
    assert!(run("check -", &both, 2).1.contains("--stars 2"));
    assert!(run("queens solve - --stars 2", &both, 0).1.contains("passed over"));
}

#[test]
fn a_private_form_is_called_unknown() {
    for name in ["cell-lists.starb", "regions.xml", "marks-on-labels.txt", "cell-numbers.txt"] {
        for command in ["check -", "queens solve -"] {
            let error = run(command, &input(name), 2).1;
            assert!(error.contains("format of this file is not known") && !error.contains("column"), "{name}: {error}");
        }
    }
    assert!(run("check -", "2 4 1 9", 2).1.contains("column 9 is outside"));
}

#[test]
fn a_square_in_no_region_holds_no_queen_wherever_it_stands() {
    let with_at = input("cells-in-no-region.txt");
    for text in [with_at.replace('@', "#"), with_at.replace('@', "#").replace(' ', ","), format!("7 7 1\n{with_at}")] {
        assert_eq!(solutions(&text), ["6 4 2 7 1 3 5"], "{text}");
    }
    assert_eq!(solutions("#AAB\nACBB\nCCDB\nCDD#"), solutions("@ A A B\nA C B B\nC C D B\nC D D @"));
    assert_eq!(solutions(&SMALL.replacen('\n', "\n# A A B B\n", 1)), ["2 4 1 3"]);
    let answer = run("queens solve - --json", &with_at, 0).0;
    assert!(answer.contains("\"squares\":[null,") && run("check -", &answer, 0).0.starts_with("valid"));
    assert!(run("queens solve - --queen 1,1", &with_at, 0).0.contains("stands in no region"));
    assert!(run("export queens - --format lp", &with_at, 0).0.contains("outside4: q_7_7 = 0"));
    assert!(run("queens repair -", &with_at, 0).0.starts_with("@ 1"));
}

#[test]
fn one_bad_entry_costs_no_other_answer() {
    let (link, codes) = (input("puzzlink.txt"), input("border-code.txt"));
    for (text, cause) in [
        (input("one-bad-entry.json"), "line 2: entry 2: a puzzle of 7 rows needs 7 regions, not 6"),
        (format!("{SMALL}\nA A B B\nA C B\nC C D B\nC D D D\n\n{SMALL}"), "line 7: entry 2: this row has 3 labels"),
        (format!("{link}{}{link}", link.replace("/9/9/", "/9/8/")), "line 2: entry 2: a region puzzle is square"),
        (codes.replacen("X8oE", "X8o", 1), "line 2: entry 2: this border code has 27 characters"),
        ("{\"n\": 4}\n{\"n\": 4, \"walls\": [1]}\n{\"n\": 6}".into(), "line 2: entry 2: "),
    ] {
        for command in ["solve", "count", "list --limit 1", "explain --limit 1"] {
            let (answers, error) = run(&format!("queens {command} -"), &text, 2);
            assert_eq!(answers.lines().filter(|line| !line.is_empty()).count(), 2, "{command}: {text}");
            assert!(error.contains(cause), "{error}");
        }
    }
    assert!(
        run("queens list - --limit 2", &input("one-bad-entry.json"), 2).1.contains("puzzle 3: the solution is unique")
    );
}

#[test]
fn each_puzzle_of_a_file_has_its_own_numbers_above_it() {
    let (two, one) = (input("header-rows-cols-stars.txt"), format!("4 4 1\n{SMALL}"));
    assert_eq!(solutions(&format!("{two}{one}{two}")), [solutions(&two), solutions(&one), solutions(&two)].concat());
}

#[test]
fn an_address_is_written_and_read_back() {
    for (kind, seed) in [("5 --regions", 1), ("6 --regions", 2), ("9 --regions", 3), ("10 --stars 2", 4)] {
        let [grid, link] =
            ["", " --link"].map(|link| run(&format!("queens generate {kind} --seed {seed}{link}"), "", 0).0);
        assert_eq!(run(&format!("queens repair {}", link.trim()), "", 0).0, grid);
        // Beside a grid, it is only the source.
        assert_eq!(solutions(&format!("{}\n{SMALL}", link.trim())), ["2 4 1 3"]);
    }
    assert_eq!(run("queens repair - --link", &input("puzzlink.txt"), 0).0, input("puzzlink.txt"));
    for (command, cause) in [
        ("queens generate 8 --link", "--link does not apply"),
        ("queens solve https://puzz.link/p?nurikabe/5/5/g", "only `starbattle`"),
        ("queens solve https://puzz.link/p?starbattle/99999/99999/1/", "a side of up to 100"),
        ("queens solve https://puzz.link/p?starbattle/4/4/1/", "needs 4 regions, not 1"),
        ("queens solve https://example.org/puzzle.txt", "nothing is fetched"),
    ] {
        assert!(run(command, "", 2).1.contains(cause), "{command}");
    }
    assert!(run("queens repair - --link", &input("cells-in-no-region.txt"), 2).1.contains("squares in no region"));
}

#[test]
fn a_players_marks_are_moves_unless_they_finish_the_game() {
    let saved = |marks: &str| format!("pzprv3/starbattle/4/4/1/4/0 0 1 1 /0 2 1 1 /2 2 3 1 /2 3 3 3 /{marks}");
    let wrong = saved("# . . . /. . . . /. . . . /. . . + /");
    assert!(run("queens explain - --limit 1", &wrong, 0).0.starts_with("1. The queen on (row 1, column 1) is wrong"));
    let finished = saved("+ # . . /. . . # /# . . . /. . # . /");
    assert!(run("check -", &finished, 0).0.contains("their columns are 2 4 1 3"));
    assert!(json("queens solve - --json", &finished, 0)["problem"]["queens"].is_null());
    // `c` is 38, or 212 in base 4: a star, a square that is ruled out, and a star.
    let code = input("border-code.txt").lines().next().unwrap().replacen('W', "e", 1) + "c~moves";
    let problem = &json("queens solve - --json", &code, 0)["problem"];
    assert_eq!(
        (problem["queens"].to_string(), problem["blocked"].to_string()),
        ("[[0,0],[0,2]]".into(), "[[0,1]]".into())
    );
}
