//! What commit c3e72d3 stored: results of every kind, models with a rule, and unfinished checkpoints.

use super::in_folder::{answer, json};
use super::*;

fn stored(name: &str) -> PathBuf {
    folder().join("c3e72d3").join(name)
}

/// A new folder with copies of these files, since a run adds to its checkpoint.
fn holding(names: &[&str]) -> tempfile::TempDir {
    let copies = tempfile::tempdir().unwrap();
    for name in names {
        fs::copy(stored(name), copies.path().join(name)).unwrap();
    }
    copies
}

#[test]
fn every_kind_of_result_keeps_its_spelling_and_its_verdict() {
    let (mut kinds, mut unverified) = (BTreeSet::new(), BTreeSet::new());
    for file in fs::read_dir(stored("results")).unwrap().map(|entry| entry.unwrap().path()) {
        for line in fs::read_to_string(&file).unwrap().lines() {
            let kind = serde_json::from_str::<Value>(line).unwrap()["kind"].as_str().unwrap().to_string();
            if kind != "check" {
                assert_eq!(Report::from_json(line).unwrap().to_json(), line);
            }
            kinds.insert(kind);
        }
        let verdict: Value =
            serde_json::from_slice(&check(&file).arg("--quick").assert().success().get_output().stdout).unwrap();
        if verdict["verified"] != true {
            unverified.insert(file.file_stem().unwrap().to_string_lossy().into_owned());
        }
    }
    assert_eq!(kinds.len(), 20, "{kinds:?}");
    assert_eq!(
        Vec::from_iter(unverified),
        [
            "avoid-count",
            "avoid-list-count",
            "avoid-search",
            "check",
            "count",
            "count-estimate",
            "queens-most",
            "queens-trace-summary",
            "stones-cell",
            "stones-count",
            "stones-list-count"
        ]
    );
}

#[test]
fn models_with_a_rule_still_check_an_answer() {
    for (model, removed, code) in [
        ("square.lp", "v 1 5 -2 -3 -4 -6 -7 -8 -9", 0),
        ("square.lp", "v 5 -1 -2 -3 -4 -6 -7 -8 -9", 1),
        ("mirrored-lines.opb", "v 1 3 5 8 -2 -4 -6 -7 -9", 0),
        ("mirrored-lines.opb", "v 1 5 9 -2 -3 -4 -6 -7 -8", 1),
    ] {
        check(Path::new("-")).arg("--model").arg(stored(model)).write_stdin(removed).assert().code(code);
    }
}

#[test]
fn an_unfinished_count_goes_on() {
    let folder = holding(&["count-18.ckpt"]);
    assert_eq!(json(folder.path(), "merge count-18.ckpt", 3)["count_so_far"], "384276332");
    assert_eq!(answer(folder.path(), "queens count 18 --checkpoint count-18.ckpt"), "666090624");
}

#[test]
fn an_unfinished_search_goes_on() {
    let folder = holding(&["search-10x10-square.ckpt"]);
    let bounds = |limit: &str| {
        let words = "stones solve 10x10 --avoid square --max-cases 20 --checkpoint search-10x10-square.ckpt";
        let answer = json(folder.path(), &format!("{words} --time-limit {limit}"), 0);
        [&answer["lower_bound"], &answer["removed"]].map(|number| number.as_u64().unwrap())
    };
    assert_eq!(bounds("0"), [38, 39]);
    assert_eq!(bounds("10m"), [39, 39]);
}

#[test]
fn an_unfinished_replay_goes_on() {
    let folder = holding(&["squares-10x10.json", "replay-10x10-square.ckpt"]);
    let unfinished = &json(folder.path(), "merge replay-10x10-square.ckpt", 3)["unfinished"];
    assert!(unfinished[0]["share_done"].as_f64() > Some(0.1), "{unfinished}");
    let words = "check squares-10x10.json --replay --checkpoint replay-10x10-square.ckpt";
    assert_eq!(json(folder.path(), words, 0)["verified"], true);
}
