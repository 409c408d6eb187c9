//! `check --replay`, and long proofs, as a user runs them.

mod checkpoints;
mod forgeries;
#[path = "../common/in_folder.rs"]
mod in_folder;
mod shards;
mod verdicts;

use std::fs;
use std::path::Path;

use in_folder::*;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

const REPLAY: &str = "check r.json --replay";

/// A new folder, with this result as `r.json`.
fn holding(result: &Value) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("r.json"), result.to_string()).unwrap();
    folder
}

fn result(words: &str) -> Value {
    json(Path::new("."), words, 0)
}

fn stored(path: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()).unwrap()
}

/// The same board, with the claim that a search has proved this bound.
fn claiming(mut result: Value, bound: u64, method: &str) -> Value {
    result["status"] = json!(if result["removed"] == bound { "optimal" } else { "feasible" });
    result["lower_bound"] = json!(bound);
    result["certificate"] = json!({"bound": bound, "proof": {"search": method}});
    result
}

/// The same with one more stone removed, and the false claim that this is optimal.
fn forged(mut result: Value, method: &str) -> Value {
    let shape: linefree::Shape = serde_json::from_value(result["problem"]["shape"].clone()).unwrap();
    let cells = result["cells"].as_array_mut().unwrap();
    let spare = shape.cells().map(|cell| json!(cell)).find(|cell| !cells.contains(cell)).unwrap();
    cells.push(spare);
    result["removed"] = json!(cells.len());
    for key in ["kept", "grown_from", "symmetries"] {
        result.as_object_mut().unwrap().remove(key);
    }
    claiming(result.clone(), result["removed"].as_u64().unwrap(), method)
}

/// A true bound of 6x6x6. That of 52 takes a fraction of a second, and each more five times as long.
fn cube(bound: u64) -> Value {
    claiming(stored("tests/results/6x6x6.json"), bound, "branch and bound")
}
