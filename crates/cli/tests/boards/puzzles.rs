//! `queens explain`, `queens generate`, stars, and boards that are posed by options.

use serde_json::{Value, json as value};

use crate::{json, run};

const CROWDED: &str = "ABCCC/CCCCC/CCCDD/CCCDD/EEEEE";
/// Its solution is 2 4 1 3.
const SMALL: &str = "AABB/ACBB/CCDB/CDDD";

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn joined(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

#[test]
fn no_solution_has_a_short_reason_that_is_verified_and_marked() {
    assert_eq!(run("queens solve -", CROWDED, 0).0, "no solution: regions A and B both need row 1\n");
    assert_eq!(run("queens explain -", CROWDED, 0).0, "1. Regions A and B both need row 1, so there is no solution.\n");
    let blocked: String = (1..=100).map(|column| format!(" --block 7,{column}")).collect();
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("why.svg");
    for (board, input) in [("-".into(), CROWDED), (format!("100{blocked}"), "")] {
        let mut answer = json(&format!("queens solve {board} --json -o {}", picture.display()), input, 0);
        assert_eq!(json("check - --strict --json", &answer.to_string(), 0)["verified"], true);
        assert!(std::fs::read_to_string(&picture).unwrap().contains("class='failing'"));
        answer["refutation"][0]["units"] = value!([{"row": 3}]);
        run("check -", &answer.to_string(), 1);
    }
    let mut stored = json(&format!("queens solve 100{blocked} --json"), "", 0);
    stored.as_object_mut().unwrap().remove("refutation");
    assert!(run("check - --strict", &stored.to_string(), 0).0.contains("row 7 has no free square"));
}

#[test]
fn a_hint_points_out_a_wrong_move_first() {
    let hint = |moves: &str| json(&format!("queens explain - --limit 1 --json {moves}"), SMALL, 0);
    assert_eq!(hint("--queen 1,2")["technique"], "only-square");
    let wrong = hint("--queen 1,2 --queen 4,4");
    assert_eq!((&wrong["technique"], &wrong["excludes"]), (&value!("wrong-move"), &value!([[3, 3]])));
    assert!(wrong["reason"].as_str().unwrap().starts_with("The queen on (row 4, column 4) is wrong"));
    assert_eq!(hint("--block 3,1")["places"], value!([[2, 0]]));
    let all = run("queens explain - --json --queen 1,1 --queen 4,4 --block 2,4", SMALL, 0).0;
    assert_eq!(lines(&all).iter().filter(|step| step["technique"] == "wrong-move").count(), 3);
    assert!(run("check - --strict", &all, 0).0.contains("exactly one solution"));
    let clue = json("queens explain - --queen 2,1 --limit 1 --json", "2Q3/6/6/6/6/6", 0);
    assert_eq!(clue["excludes"], value!([[1, 0]]));
}

#[test]
fn an_explanation_is_verified_only_whole_and_true() {
    let puzzle = run("queens generate 8 --regions --level hard", "", 0).0;
    assert!(run("queens explain -", &puzzle, 0).0.ends_with("Grade: hard.\n"));
    let steps = lines(&run("queens explain - --json", &puzzle, 0).0);
    run("check - --strict", &joined(&steps), 0);
    let gap = json("check - --json", &joined(&[&steps[..2], &steps[3..]].concat()), 0);
    assert_eq!(gap["verified"], false);
    assert!(!gap["checked"].to_string().contains("exactly one"));
    let case = steps.iter().position(|step| step["technique"] == "case").unwrap();
    for (at, key, changed) in
        [(steps.len() - 1, "grade", value!("easy")), (0, "status", value!("solved")), (case, "steps", value!([]))]
    {
        let mut steps = steps.clone();
        steps[at][key] = changed;
        assert!(run("check -", &joined(&steps), 1).0.contains(&format!("step {}", at + 1)));
    }
    let several = json("queens explain 8 --json", "", 0);
    assert_eq!((&several["status"], several["solutions"].as_array().unwrap().len()), (&value!("several"), 2));
}

#[test]
fn generated_boards_read_back() {
    for request in ["9", "4", "4 --regions", "17 --regions", "9 --stars 2"] {
        let count = if request.starts_with(['1', '4']) { 1 } else { 3 };
        let command = format!("queens generate {request} --count {count} --seed 5");
        let (text, stored) = (run(&command, "", 0).0, run(&format!("{command} --json"), "", 0).0);
        run("check - --strict", &stored, 0);
        for input in [&text, &stored] {
            let solved = lines(&run("queens list - --json", input, 0).0);
            let boards =
                |results: Vec<Value>| results.into_iter().map(|one| [one["columns"].clone(), one["problem"].clone()]);
            assert!(boards(solved).eq(boards(lines(&stored))), "{request}: {input}");
        }
    }
}

#[test]
fn a_batch_is_drawn_with_its_answers() {
    let folder = tempfile::tempdir().unwrap();
    run(&format!("queens generate 6 --regions --count 4 -o {}", folder.path().join("sheet.svg").display()), "", 0);
    let queens = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap().matches("m-.24 .2").count();
    assert_eq!((queens("sheet.svg"), queens("sheet-answers.svg")), (0, 24));
}

#[test]
fn uniqueness_is_not_verified_after_a_step_of_search() {
    let mut steps = lines(&run("queens explain - --json", SMALL, 0).0);
    assert!(run("check -", &joined(&steps), 0).0.contains("exactly one solution"));
    steps.iter_mut().find(|step| step["technique"] == "only-square").unwrap()["technique"] = value!("search");
    steps.last_mut().unwrap()["grade"] = value!("hard");
    let verdict = run("check -", &joined(&steps), 0).0;
    assert!(verdict.contains("exhaustive search") && !verdict.contains("exactly one solution"), "{verdict}");
}

#[test]
fn impossible_requests_are_answered_and_endless_ones_stop() {
    for (request, cause) in [
        ("generate 3 --regions", "no such puzzle"),
        ("generate 2", "no such puzzle"),
        ("generate 1", "the least side is 4"),
        ("generate 1 --regions", "the least side is 4"),
        ("generate 10 --stars 3", "at least 12, not 10"),
        ("generate 4 --level hard", "no completion puzzle of side 4 is hard"),
        ("generate 6 --count 50", "is only"),
        ("generate 27 --regions", "up to a side of 26"),
        ("explain 65", "up to 64"),
        ("solve 8 --queen 9,1", "(row 9, column 1) is outside"),
        ("solve 8 --block 0,1", "counted from 1"),
        ("count 8 --stars 0", "from 1 to 100"),
        ("count 9 --stars 2 --shard 1/2", "only to the empty board"),
    ] {
        assert!(run(&format!("queens {request}"), "", 2).1.contains(cause), "{request}");
    }
    assert!(run("queens solve 10 --stars 3", "", 0).0.contains("at least 12, not 10"));
    assert!(run("queens generate 26 --stars 5 --level hard --time-limit 0.2", "", 3).1.contains("0 of 1 puzzles"));
    assert_eq!(json("queens count 29 --torus --time-limit 0.2 --json", "", 3)["status"], "partial");
}

#[test]
fn stars_are_counted_listed_and_checked() {
    // Hertzsprung's problem, OEIS A002464.
    assert_eq!(run("queens count 4..8 --stars 1", "", 0).0, "4 2\n5 14\n6 90\n7 646\n8 5242\n");
    let boards = run("queens list 8 --stars 2", "", 0).0;
    let (first, second) = boards.split_once('\n').unwrap();
    assert_eq!(first, "2+4 6+8 2+4 6+8 1+3 5+7 1+3 5+7");
    assert_eq!(run(&format!("queens list 8 --stars 2 --after {}", first.replace(' ', "~")), "", 0).0, second);
    run("check - --strict", &boards, 0);
    assert!(run("check -", &first.replacen("6+8", "5+8", 1), 1).0.contains("column 5 has more than 2 stars"));
    assert!(run("check -", &first.replacen("6+8 2+4", "2+4 6+8", 1), 1).0.contains("touch"));
    let stored = json("queens solve 8 --stars 2 --queen 1,2 --json", "", 0);
    assert_eq!((&stored["problem"]["stars"], &stored["columns"][0]), (&value!(2), &value!([1, 3])));
    let drawn: String = (stored["columns"].as_array().unwrap().iter())
        .flat_map(|row| (0..8).map(|at| if row[0] == at || row[1] == at { '★' } else { '.' }).chain(['\n']))
        .collect();
    run("check - --stars 2 --strict", &drawn, 0);
    run("check -", &drawn, 1);
    assert!(run("check - --stars 2", &drawn.replacen('★', ".", 1), 1).0.contains("row 1 lacks a star"));
    assert_eq!(json("queens solve - --stars 1 --json", SMALL, 0), json("queens solve - --json", SMALL, 0));
}

#[test]
fn a_file_may_say_its_stars() {
    let text = run("queens generate 8 --stars 2", "", 0).0;
    let regions = text.strip_prefix("stars = 2\n").unwrap();
    let expected = run("queens solve - --stars 2", regions, 0).0;
    for heading in ["Stars: 2", "Star Battle, two stars", "8x8 2★", "# 2-star puzzle"] {
        assert_eq!(run("queens solve -", &format!("{heading}\n{regions}"), 0).0, expected, "{heading}");
    }
    let mixed = format!("One star\n{}\n\nTwo stars\n{regions}", SMALL.replace('/', "\n"));
    assert_eq!(run("queens solve -", &mixed, 0).0, format!("2 4 1 3\n{expected}"));
    assert!(run("queens solve - --stars 3", &text, 2).1.contains("--stars says 3"));
    let rated = format!("Rated 3 stars\n{regions}");
    assert!(run("queens solve -", &rated, 2).1.contains("line 1: this speaks of several stars"));
    assert_eq!(run("queens solve - --stars 2", &rated, 0).0, expected);
}
