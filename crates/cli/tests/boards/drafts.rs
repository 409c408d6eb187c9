//! What a setter does with a draft: check it, and repair it.

use crate::{json, run};

const ROWS: &str = "AAAAA\nBBBBB\nCCCCC\nDDDDD\nEEEEE\n";
const CROWDED: &str = "ABCCC/CCCCC/CCCDD/CCCDD/EEEEE";

#[test]
fn check_says_whether_a_puzzle_has_one_solution() {
    assert!(
        run("check - --strict", "AABB/ACBB/CCDB/CDDD", 0).0.contains("checked: the puzzle has exactly one solution")
    );
    assert!(run("check -", ROWS, 1).0.contains("more than one solution, such as 1 3 5 2 4 and 1 4 2 5 3"));
    assert!(run("check -", CROWDED, 1).0.contains("no solution: regions A and B both need row 1"));
    assert!(run("check - --quick", ROWS, 0).0.contains("unchecked: the puzzle has exactly one solution"));
    assert!(run("check - --partial", ROWS, 0).0.contains("0 queens stand"));
    assert!(run("check -", "....\n....\n....\n....", 1).0.contains("row 1 has no queen"));
    assert_eq!(json("check - --json --quick", "AABB/ACBB/CCDB/CDDA", 0)["remarks"][0], "region A is in 2 pieces");
}

#[test]
fn a_repair_reads_back_and_says_what_it_moved() {
    for draft in [ROWS, CROWDED, "AABB/ACBB/CCDB/CDDA"] {
        let (puzzle, remark) = run("queens repair -", draft, 0);
        assert_eq!(run("check - --strict", &puzzle, 0).1, "read as a region puzzle\n");
        let labels = |text: &str| text.chars().filter(char::is_ascii_uppercase).collect::<Vec<_>>();
        let changed = labels(draft).iter().zip(labels(&puzzle)).filter(|(old, new)| *old != new).count();
        assert!(remark.starts_with(&format!("Moved {changed} square")), "{remark}");
        let result = run("queens repair - --json", draft, 0).0;
        assert_eq!(result.matches("\"from\"").count(), changed);
        run("check - --strict", &result, 0);
        assert!(run("check -", &result.replace("\"from\":", "\"from\":9"), 1).0.contains("`moved`"));
    }
    assert!(run("queens repair -", "AABB/ACBB/CCDB/CDDD", 0).1.starts_with("No square is moved"));
    assert!(run("queens repair 8", "", 2).1.contains("this board has none"));
    assert!(run("queens repair - --stars 2", ROWS, 2).1.contains("the side is at least 8"));
    assert!(run("queens repair - --time-limit 0", ROWS, 3).1.contains("no repair was found"));
}

#[test]
fn with_no_seed_puzzles_are_new_and_can_be_repeated() {
    let (puzzles, remark) = run("queens generate 8 --regions --count 2", "", 0);
    assert_ne!(run("queens generate 8 --regions --count 2", "", 0).0, puzzles);
    let seed = remark.trim().rsplit(' ').next().unwrap();
    assert_eq!(run(&format!("queens generate 8 --regions --count 2 --seed {seed}"), "", 0), (puzzles, String::new()));
}

#[test]
fn a_draft_with_too_many_solutions_to_list_is_not_led_to_one_with_none() {
    let puzzle = run("queens repair -", include_str!("inputs/draft-of-18.txt"), 0).0;
    assert_eq!(run("queens count -", &puzzle, 0).0, "1\n");
}
