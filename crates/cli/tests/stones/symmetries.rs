//! The search among groups as a user meets it: what a result says of its symmetries, and what a checkpoint keeps.

use serde_json::{Value, json};

use super::{json, run, text};

#[test]
fn a_result_names_the_symmetries_of_its_board_and_they_are_a_claim() {
    let words = "solve 22x22 --avoid line:3 --symmetry quarter-turn --time-limit 5m";
    let shown = text(words);
    assert!(
        shown.contains("keep 44 (optimal)") && shown.contains("the board is the same after (x, y) -> ("),
        "{shown}"
    );
    run("check -", &shown, 0);

    let mut result = json(words);
    run("check -", &result.to_string(), 0);
    result["symmetries"] = json!([{"matrix": [[1, 0], [0, 1]], "shift": [1, 0]}]);
    assert!(run("check -", &result.to_string(), 1).0.contains("not the same after (x, y) -> (1 + x, y)"));
    for (matrix, shift) in [(json!([[1]]), json!([0])), (json!([[i64::MAX, 0], [0, 1]]), json!([0, i64::MIN]))] {
        result["symmetries"] = json!([{"matrix": matrix, "shift": shift}]);
        assert!(run("check -", &result.to_string(), 1).0.contains("no map of a board of 22x22"));
    }
}

#[test]
fn a_checkpoint_keeps_the_best_boards_and_groups() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("c");
    let solve = || {
        let result =
            json(&format!("solve 3^7 --torus --avoid progression:3 --time-limit 1.5 --checkpoint {}", path.display()));
        let lines = std::fs::read_to_string(&path).unwrap();
        let fact = lines.lines().rev().find_map(|line| line.strip_prefix("fact folds ")).unwrap();
        let findings: Value = serde_json::from_str(fact.rsplit_once(" crc=").unwrap().0).unwrap();
        assert_eq!(result["kept"], findings["boards"][0]["stones"].as_array().unwrap().len());
        assert!(findings["recipes"].as_array().unwrap().iter().any(|recipe| recipe["generators"] != json!([])));
        result["kept"].as_u64().unwrap()
    };
    assert!(solve() <= solve());
}
