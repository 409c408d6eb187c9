//! What the SAT solver's presence or absence changes. CI runs these in both builds.

use std::fs;

use linefree::queens::SolveEngine;
use tempfile::tempdir;

use crate::in_folder::*;

#[test]
fn the_feature_decides_whether_the_engine_can_be_named() {
    let folder = tempdir().unwrap();
    assert_eq!(SolveEngine::Sat.is_available(), cfg!(feature = "sat"));
    if cfg!(feature = "sat") {
        assert_eq!(json(folder.path(), "queens solve 8 --engine sat", 0)["status"], "solved");
    } else {
        assert_refused(folder.path(), "queens solve 8 --engine sat", "this build has no SAT solver");
    }
}

#[test]
fn a_long_search_and_a_replay_end_in_either_build() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    // Backtracking takes long enough here for the solver's turn to come.
    fs::write(folder.join("long.json"), r#"{"n": 43, "torus": true, "queens": [[0, 0], [1, 2], [2, 5]]}"#).unwrap();
    assert_eq!(json(folder, "queens solve long.json --threads 1", 0)["status"], "solved");

    fs::write(folder.join("r.json"), answer(folder, "queens count 7 --torus --block 1,1 --json")).unwrap();
    let replayed = json(folder, "check r.json --replay", 0);
    let methods = if cfg!(feature = "sat") { "by backtracking and by a SAT solver" } else { "by backtracking alone" };
    assert!(replayed["recomputed"][0].as_str().unwrap().contains(methods), "{replayed}");
}
