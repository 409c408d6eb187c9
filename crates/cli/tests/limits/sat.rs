//! The SAT solver: by itself, by turns, as a second opinion, and when it must stop.

use std::fs;
use std::time::{Duration, Instant};

use tempfile::tempdir;

use crate::in_folder::*;

#[test]
fn the_engine_can_be_named() {
    let folder = tempdir().unwrap();
    assert_eq!(json(folder.path(), "queens solve 8 --engine sat", 0)["status"], "solved");
}

#[test]
fn the_time_limit_ends_its_search() {
    let (folder, began) = (tempdir().unwrap(), Instant::now());
    // There are 39 odd diagonals left for 40 queens, and a SAT solver is no good at counting.
    let diagonals: Vec<String> = (0..79).step_by(2).map(|sum| format!(r#"{{"sum": {sum}}}"#)).collect();
    fs::write(folder.path().join("b.json"), format!(r#"{{"n": 40, "diagonals": [{}]}}"#, diagonals.join(","))).unwrap();
    assert_eq!(json(folder.path(), "queens solve b.json --engine sat --time-limit 0.3", 3)["status"], "unknown");
    assert!(began.elapsed() < Duration::from_secs(10));
}

#[test]
fn a_long_search_and_a_replay_use_it() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    // Backtracking takes long enough here for the solver's turn to come.
    fs::write(folder.join("long.json"), r#"{"n": 43, "torus": true, "queens": [[0, 0], [1, 2], [2, 5]]}"#).unwrap();
    assert_eq!(json(folder, "queens solve long.json --threads 1", 0)["status"], "solved");

    fs::write(folder.join("r.json"), answer(folder, "queens count 7 --torus --block 1,1 --json")).unwrap();
    let replayed = json(folder, "check r.json --replay", 0);
    assert!(replayed["recomputed"][0].as_str().unwrap().contains("by backtracking and by a SAT solver"), "{replayed}");
}
