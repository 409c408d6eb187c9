//! What the pictures of steps, drafts, repairs and proofs show.

use std::fs;

use crate::run_in;

/// The SVG that a command draws.
fn svg(line: &str, input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &format!("{line} -o p.svg"), input, 0);
    fs::read_to_string(folder.path().join("p.svg")).unwrap()
}

/// The squares that have a sign of this class, as `column row` from 0, panel by panel.
fn marked(svg: &str, class: &str) -> Vec<Vec<String>> {
    let paths = svg.lines().filter(|line| line.starts_with("<path d='M") && line.contains(&format!("class='{class}'")));
    let squares = |path: &str| path.split('M').skip(1).map(|glyph| glyph.split('m').next().unwrap().into()).collect();
    paths.map(squares).collect()
}

fn words(svg: &str) -> String {
    svg.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next()).collect::<Vec<_>>().join(" ")
}

const ROWS: &str = "AAAA\nBBBB\nCCCC\nDDDD\n";

#[test]
fn a_case_shows_the_trial_what_it_forces_and_what_fails() {
    let picture = svg("queens explain 8 --queen 1,1 --queen 2,5 --queen 3,8 --queen 4,2 --limit 1", "");
    assert!(words(&picture).contains("column 6 must use (row 7, column 6), then row 5 must use (row 5, column 7)"));
    assert_eq!(marked(&picture, "supposed"), [["5 6", "6 4"]]);
    assert!(marked(&picture, "failing")[0].iter().all(|square| square.ends_with(" 7")));
    let long = svg("queens explain 8 --queen 1,1 --queen 2,3 --limit 1", "");
    assert!(words(&long).contains("Step 1, part 1 of 9: A queen on (row 3, column 5) fails too."));
    assert_eq!(marked(&long, "tried"), [["4 2"]]);
}

#[test]
fn a_placement_shows_the_choices_that_it_compares() {
    // Two stars in the first three squares of a row stand at its ends.
    let blocks: String = (4..=9).map(|column| format!(" --block 1,{column}")).collect();
    let picture = svg(&format!("queens explain 9 --stars 2{blocks} --limit 1"), "");
    assert!(words(&picture).contains("stars of row 1 uses (row 1, columns 1 and 3)"));
    assert_eq!(marked(&picture, "choice"), [["1 0"]]);
}

#[test]
fn sentences_use_the_labels_that_the_board_shows() {
    let puzzle = "red,red,blue,blue\nred,sand,blue,blue\nsand,sand,green,blue\nsand,green,green,green";
    let said = words(&svg("queens explain -", puzzle));
    assert!(said.contains("1: red") && said.contains("egion 1 ") && !said.contains("egion red"), "{said}");
}

#[test]
fn a_draft_shows_two_solutions_and_a_repair_its_moves() {
    let rivals = [["0 2", "1 0", "2 3", "3 1"], ["0 1", "1 3", "2 0", "3 2"]];
    for command in ["draw -", "queens list - --limit 2", "queens explain -"] {
        let mut rings = marked(&svg(command, ROWS), "differing");
        rings.iter_mut().for_each(|rings| rings.sort());
        assert_eq!(rings, rivals, "{command}");
    }
    assert!(marked(&svg("draw - --time-limit 0", ROWS), "differing").is_empty());
    assert!(marked(&svg("draw -", "AABB/ACBB/CCDB/CDDD"), "differing").is_empty());
    let repair = svg("queens repair -", ROWS);
    assert!(marked(&repair, "moved")[0].len() == 1 && words(&repair).contains("Moved 1 square: (row"));
}

#[test]
fn a_tree_has_a_node_for_each_queen() {
    let tree = svg("queens trace 4", "");
    let edges = tree.lines().find(|line| line.contains("class='edges'")).unwrap().matches('L').count();
    assert_eq!((edges, tree.matches("class='solution'").count()), (16, 2 + 1));
    assert!(words(&tree).contains("row 4 1 3 4 2 2 4 1 3 3 1 4 2 4 1 3 2 "));
    assert!(words(&svg("queens trace 12", "")).contains("2500 nodes"));
    assert!(words(&svg("queens trace 6 --limit 20", "")).contains("The search is cut after 20 steps"));
}

#[test]
fn the_crystal_panel_numbers_the_boards_own_columns() {
    let cell = "O.OOO\nOOO.O\n.OOOO\nOO.OO\nOOOO.";
    let first_number = |picture: &str| {
        let line = picture.lines().find(|line| line.ends_with("'middle'>1</text>")).unwrap();
        line.split('\'').nth(1).unwrap().parse::<f64>().unwrap()
    };
    // The board is cut from the second column on.
    let panel = svg("stones solve 13x17 --cell - --hide board,bound,caption", cell);
    assert!(words(&panel).contains("16 17 1 2") && words(&panel).ends_with("12 13"));
    assert!(first_number(&panel) > 16.0 + 16.0);
}

#[test]
fn boxes_that_overlap_give_way_to_the_sentence() {
    let boxes = |corners: &[[usize; 2]], denominator: usize, bound: usize| {
        let parts: Vec<_> = corners
            .iter()
            .map(|corner| serde_json::json!({"box": {"corner": corner, "shape": [2, 2], "lemma": 0}}))
            .collect();
        let lemma = serde_json::json!({"shape": [2, 2], "bound": 2, "proof": {"disjoint_windows": [
            {"start": [0, 0], "direction": [0, 1]}, {"start": [1, 0], "direction": [0, 1]},
        ]}});
        let proof = serde_json::json!({"weighted": {"denominator": denominator, "weights": vec![1; parts.len()], "parts": parts}});
        let result = serde_json::json!({
            "format": 1, "kind": "stones-solve", "problem": {"shape": [3, 3], "k": 2}, "status": "feasible", "removed": 5,
            "lower_bound": bound, "cells": [[0, 1], [1, 0], [1, 1], [1, 2], [2, 1]],
            "certificate": {"bound": bound, "lemmas": [lemma], "proof": proof},
        });
        words(&svg("draw -", &result.to_string()))
    };
    assert!(boxes(&[[0, 0]], 1, 2).contains("Why at most 7 can stay"));
    let crowded = boxes(&[[0, 0], [1, 1]], 2, 2);
    assert!(!crowded.contains("Why at most") && crowded.contains("2 boxes of 2x2"), "{crowded}");
}
