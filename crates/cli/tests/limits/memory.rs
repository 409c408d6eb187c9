//! `--memory`, in an address space that has no room for more.

use std::path::Path;

use crate::confined;
use crate::in_folder::*;

/// The program, and the small models of one thread.
const ALLOWANCE: usize = 90;

fn run(words: &str, megabytes: usize, code: i32) -> (String, String) {
    let words = format!("{words} --threads 1 --memory {megabytes}MB");
    finish(confined(Path::new("."), megabytes + ALLOWANCE, &words), code)
}

#[test]
fn a_job_that_cannot_fit_is_refused_with_the_memory_that_is_enough() {
    for words in [
        "stones solve 1500x1500 --method model -k 2 --time-limit 1",
        "stones solve 110x110 --avoid square --time-limit 1",
        "stones count 3x40000 -k 3",
        "stones count 20000 -k 50",
        "stones solve 2200x2200",
        "stones list 250x250 --limit 1",
        "queens solve 20000000",
    ] {
        let refusal = run(words, 1, 2).1;
        let needed = refusal.split_once("needs about ").and_then(|(_, rest)| rest.split_once(" MB"));
        run(words, needed.expect(&refusal).0.parse().unwrap(), 0);
    }
    assert!(run("stones solve 2896x2896 --method model -k 2", 100, 2).1.contains("the memory limit of 100 MB"));
    assert!(run("queens count 32", 1, 2).1.contains("needs about 66 MB"));
    assert!(run("stones count 3x80000 -k 3", 1, 2).1.contains("the memory limit of 1 MB"));
}

#[test]
fn crystals_stand_in_for_a_model_that_does_not_fit() {
    assert!(run("stones solve 12x12x12x12 -k 3 --time-limit 1", 5, 0).0.contains("remove"));
}
