//! Threads that the system refuses.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::confined;
use crate::in_folder::*;

#[test]
fn threads_that_cannot_start_are_an_error() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/results/6x7x6.json"), folder.join("r.json")).unwrap();
    answer(folder, "queens count 12 --checkpoint q.ckpt");
    for words in [
        "queens count 12",
        "queens count 12 --engine backtrack",
        "queens count 17 --torus",
        "queens count 20 --estimate",
        "queens list 25 --torus --limit 1",
        "queens most 7x7x7",
        "merge q.ckpt --audit 1",
        "stones solve 7x7x7",
        "stones solve 6x7 --checkpoint s.ckpt",
        "stones list 7x7x7",
        "stones cell --dims 4",
        "stones count 10x10 -k 3",
        "stones count 6x6 --avoid any-square",
        "check r.json --replay",
    ] {
        let mut command = command(folder, &format!("{words} --threads 2"));
        // No address space holds such a stack.
        command.env("RUST_MIN_STACK", (1_u64 << 60).to_string());
        let error = finish(command, 2).1;
        assert!(error.starts_with("error: a thread cannot be started"), "{words}: {error}");
    }
}

#[test]
fn those_that_have_started_end_when_a_later_one_cannot() {
    let mut command = confined(Path::new("."), 500, "queens count 17 --torus --threads 64");
    command.env("RUST_MIN_STACK", "150000000");
    assert!(finish(command, 2).1.starts_with("error: a thread cannot be started"));
}

#[test]
fn a_count_finds_out_before_it_makes_tables_for_them() {
    let command = confined(Path::new("."), 150, "queens count 13 --threads 400 --memory 100GB");
    assert!(finish(command, 2).1.starts_with("error: a thread cannot be started"));
}
