//! Where fewer stones stay than go, all that is shown speaks of those that stay.

use serde_json::json;

use super::{json, run, text};

fn drawn(result: &str, ending: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join(format!("board.{ending}"));
    run(&format!("draw - -o {}", picture.display()), result, 0);
    std::fs::read_to_string(picture).unwrap()
}

/// A result with no bound, for a board of this many dimensions and side 3 that keeps only its corners.
fn corners(dimensions: u32) -> String {
    let digits = |position: usize| (0..dimensions).rev().map(|axis| position / 3_usize.pow(axis) % 3).collect();
    let cells = (0..3_usize.pow(dimensions)).map(digits).filter(|cell: &Vec<usize>| cell.contains(&1));
    let cells: Vec<_> = cells.collect();
    let problem =
        json!({"shape": vec![3; dimensions as usize], "avoid": [{"rule": "line", "k": 3, "directions": "any"}]});
    json!({"format": 1, "kind": "avoid-solve", "problem": problem, "status": "feasible", "removed": cells.len(),
        "lower_bound": 0, "cells": cells, "certificate": {"bound": 0, "proof": {"disjoint_windows": []}}})
    .to_string()
}

#[test]
fn the_text_keeps_its_first_line_and_then_states_the_rule_and_a_bound_on_those_kept() {
    let shown = text("solve 6x6 --avoid line:3");
    let start =
        "6x6, avoiding line:3: remove 24, keep 12 (optimal)\nThe rule: no three stones on a line of any slope.\n";
    assert!(shown.starts_with(start), "{shown}");
    assert!(shown.contains("holds at most 2 stones, so no board keeps more than 12."), "{shown}");
    assert!(run("check -", &shown, 0).0.contains("with 12 kept"));
    assert!(text("solve 13").contains("The rule: no five adjacent stones on a line.\n"));
    assert!(text("solve 6x7").contains("No board removes fewer than 8"));
}

#[test]
fn the_key_kept_is_a_claim() {
    let mut result = json("solve 6x7");
    assert_eq!(result["kept"], 34);
    result["kept"] = json!(35);
    assert!(run("check -", &result.to_string(), 1).0.contains("keeps 34 stones, not 35"));
    result["unique"] = json!(true);
    assert!(run("check -", &result.to_string(), 2).1.contains("no key `unique`"));
}

#[test]
fn a_picture_has_crosses_only_where_most_stones_stay() {
    let sparse = drawn(&json("solve 6x6 --avoid line:3").to_string(), "svg");
    assert!(sparse.contains("12 kept, optimal") && sparse.contains("The rule: no three"));
    assert!(!sparse.contains("removed") && !sparse.contains("#8f1d00"));
    let dense = drawn(&json("solve 6x7").to_string(), "svg");
    assert!(dense.contains("8 removed, optimal") && dense.contains("#8f1d00"));
}

#[test]
fn many_dimensions_are_drawn_as_one_grid() {
    let picture = drawn(&corners(6), "svg");
    assert!(picture.contains("64 kept") && picture.contains("first 3 coordinates") && !picture.contains("layer"));
    assert!(drawn(&corners(4), "svg").contains("layer 3, 3"));
}

#[test]
fn a_board_of_many_layers_is_a_list_of_points_that_reads_back() {
    let shown = run("stones solve - --time-limit 0", &corners(5), 0).0;
    assert!(shown.starts_with("Not proved: the most stones to keep is between "), "{shown}");
    let kept = shown.split("keep ").nth(2).unwrap().split(' ').next().unwrap();
    let points: Vec<_> = shown.lines().filter(|line| line.starts_with('(')).flat_map(|line| line.split("  ")).collect();
    assert_eq!(points.len().to_string(), kept, "{shown}");
    assert!(run("check - --quick", &shown, 0).0.contains(&format!("with {kept} kept")));
    assert!(run("check - --quick", &shown.replacen(points[0], points[1], 1), 2).1.contains("is listed twice"));
    assert!(run("check - --quick", &shown.replacen(points[0], "(0, 3)", 1), 2).1.contains("is no point of"));
    run("check - --quick", &shown.replacen(&format!("{}  ", points[0]), "", 1), 1);
}
