//! Cells under other rules than rows, and the reasons in a proof.

use crate::{json, run, text};

#[test]
fn a_cell_obeys_any_rule_of_fixed_size_and_can_be_grown() {
    for (rule, removed, size) in
        [("--avoid shape:OO/OO", 1, 4), ("--avoid shape:OO/O.", 1, 2), ("-k 3 --directions axes", 1, 3)]
    {
        let cell = json(&format!("cell --dims 2 {rule}"));
        assert_eq!(cell["removed"].as_u64().unwrap() * size, cell["size"].as_u64().unwrap() * removed, "{rule}");
        assert_eq!(cell["sparsest"], true);
        for stored in [cell.to_string(), text(&format!("cell --dims 2 {rule}"))] {
            run("check -", &stored, 0);
            let board = run(&format!("stones solve 12x12 {rule} --cell - --kept"), &stored, 0).0;
            assert_eq!(board.trim(), (144 - 144 * removed / size).to_string());
        }
    }
    // Holes on a diagonal stop rows of 3 along the axes, and not those along it.
    let diagonal = json("cell --period 3x3 -k 3 --directions axes").to_string();
    assert!(run("check -", &diagonal.replace("\"axes\"", "\"queen\""), 1).0.starts_with("invalid"));
    assert_eq!(text("cell --period 3x3 -k 3 --directions axes --all").matches("remove 3 of every 9").count(), 6);
    assert!(run("stones cell --dims 2 --avoid square", "", 2).1.contains("only rules of fixed size"));
}

#[test]
fn a_sheared_cell_takes_no_bound_from_the_torus() {
    let mut cell = json("cell --dims 2 --avoid shape:OO");
    assert_eq!(cell["lattice"].to_string(), "[[1,1],[0,2]]");
    cell["certificate"] = serde_json::json!({"bound": 1, "proof": {"search": "branch and bound"}});
    assert!(run("check -", &cell.to_string(), 1).0.contains("the bound for a sheared period is an average"));
}

#[test]
fn a_box_in_a_proof_has_its_own_reason() {
    assert!(text("solve 13x17").contains("Why a box of 8x7 must lose 11: "));
}
