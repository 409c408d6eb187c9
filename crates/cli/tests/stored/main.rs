//! Results of each kind and some models, as commit 10f6bea wrote them. The files are never regenerated.

#[path = "../common/in_folder.rs"]
#[allow(dead_code)]
mod in_folder;
mod of_c3e72d3;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use linefree::Report;
use serde_json::Value;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored")
}

fn check(file: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_linefree"));
    command.arg("check").arg(file).arg("--json");
    command
}

#[test]
fn every_kind_of_result_opens_whole_and_is_verified_as_before() {
    let (mut kinds, mut unverified) = (BTreeSet::new(), BTreeSet::new());
    for file in fs::read_dir(folder().join("results")).unwrap().map(|entry| entry.unwrap().path()) {
        for line in fs::read_to_string(&file).unwrap().lines() {
            let stored: Value = serde_json::from_str(line).unwrap();
            kinds.insert(stored["kind"].as_str().unwrap().to_string());
            if stored["kind"] != "check" {
                assert_eq!(serde_json::to_value(Report::from_json(line).unwrap()).unwrap(), stored, "{file:?}");
            }
        }
        let verdict: Value =
            serde_json::from_slice(&check(&file).arg("--quick").assert().success().get_output().stdout).unwrap();
        unverified
            .extend((verdict["verified"] != true).then(|| file.file_stem().unwrap().to_string_lossy().into_owned()));
    }
    assert_eq!(kinds.len(), 12, "{kinds:?}");
    assert_eq!(
        Vec::from_iter(unverified),
        [
            "check",
            "count",
            "count-estimate",
            "count-shard",
            "queens-most",
            "queens-trace-summary",
            "stones-count",
            "stones-search"
        ]
    );
}

#[test]
fn stored_models_still_check_an_answer() {
    for model in ["model.lp", "model.opb"] {
        for (answer, code) in [("v 1 4 6 7 -2 -3 -5 -8 -9 -10 -11 -12", 1), ("v 1 4 6 7 9 12 -2 -3 -5 -8 -10 -11", 0)] {
            check(Path::new("-")).arg("--model").arg(folder().join(model)).write_stdin(answer).assert().code(code);
        }
    }
}

#[test]
fn stored_models_keep_their_objective() {
    let queens = "q_1_1 1\nq_2_3 1";
    for (model, board, right) in [
        ("most.mps", queens, 2),
        ("most.lp", queens, 2),
        ("most.opb", queens, -2),
        ("most.wcnf", queens, 4),
        ("no-constraints.lp", "x_1_1 0\nx_1_2 0", 0),
    ] {
        for stated in [2, -2, 4, 0] {
            let (answer, code) = (format!("Objective {stated}\n{board}"), i32::from(stated != right));
            check(Path::new("-")).arg("--model").arg(folder().join(model)).write_stdin(answer).assert().code(code);
        }
    }
}
