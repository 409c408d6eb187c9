//! Checkpoints of each format and split, as users hold them. The files are never regenerated.

use std::collections::BTreeSet;
use std::fs;
use std::sync::{Arc, OnceLock};

use linefree::stones::{self, StonesProblem};
use linefree::{Budget, Progress};
use tempfile::tempdir;

use super::*;

#[test]
fn stored_parts_resume_to_the_right_total() {
    for (n, part) in [
        (15, include_str!("stored/part-of-15.ckpt")),
        (16, include_str!("stored/part-of-16.ckpt")),
        (17, include_str!("stored/split-2-part-of-17.ckpt")),
        (18, include_str!("stored/split-2-part-of-18.ckpt")),
    ] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("q.ckpt"), part).unwrap();
        assert_eq!(answer(folder.path(), &format!("queens count {n} --checkpoint q.ckpt")), term("A000170", n));
        assert!(fs::read_to_string(folder.path().join("q.ckpt")).unwrap().starts_with(part));
    }
}

#[test]
fn the_first_line_of_every_size_still_opens() {
    let folder = tempdir().unwrap();
    let headers = [include_str!("stored/headers.txt"), include_str!("stored/split-2-headers.txt")];
    for header in headers.into_iter().flat_map(|headers| headers.lines().skip(3)) {
        fs::write(folder.path().join("q.ckpt"), header).unwrap();
        assert_eq!(json(folder.path(), "merge q.ckpt", 3)["count_so_far"], "0");
    }
}

/// A new folder with copies of the unfinished checkpoints of proofs in format 2.
fn states_of_engines() -> tempfile::TempDir {
    let folder = tempdir().unwrap();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/count/stored/format-2")).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

#[test]
fn stored_states_of_engines_are_taken_up() {
    let folder = states_of_engines();
    for (name, words, last_line) in [
        ("cliques.ckpt", "stones solve 10x10 --avoid right-isosceles --max-cases 0 --kept --time-limit 10m", "23"),
        ("visits.ckpt", "stones count 7x7 --avoid line:3", "101612896"),
        ("stars.ckpt", "queens count 10 --stars 2", "146510"),
        ("range.ckpt", "queens count 12..17", "17 95815104"),
    ] {
        // A state that was passed over would be followed by one with a new fingerprint.
        let fingerprints = || {
            let text = fs::read_to_string(folder.path().join(name)).unwrap();
            let words = text.split(|sign: char| !sign.is_ascii_hexdigit());
            words.filter(|word| word.len() == 32).map(String::from).collect::<BTreeSet<_>>()
        };
        let stored = fingerprints();
        assert_eq!(answer(folder.path(), &format!("{words} --checkpoint {name}")).lines().last(), Some(last_line));
        assert!(fingerprints() == stored, "{name}");
    }
    let torus = "queens count 19 --torus --checkpoint torus.ckpt";
    assert_eq!(json(folder.path(), &format!("{torus} --time-limit 0"), 3)["count_so_far"], "820344");
    assert_eq!(answer(folder.path(), torus), "820496");
}

#[test]
fn a_stored_snapshot_is_taken_up() {
    let (folder, first_news) = (states_of_engines(), Arc::new(OnceLock::new()));
    let (heard, problem) = (first_news.clone(), StonesProblem::new("3000x3".parse().unwrap(), 3).unwrap());
    let budget = Budget::default().with_checkpoint(folder.path().join("sweep.ckpt"));
    let count = stones::count(&problem, &budget.with_progress(move |news| _ = heard.set(news))).unwrap();
    assert!(matches!(first_news.get(), Some(Progress::Work { done: 2000.., .. })), "{first_news:?}");
    assert_eq!(count, stones::count(&problem, &Budget::default()).unwrap());
}
