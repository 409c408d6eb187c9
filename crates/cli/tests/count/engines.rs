use std::path::Path;

use linefree::queens::Simd;

use super::*;

fn here() -> &'static Path {
    Path::new(".")
}

fn b_file(id: &str, last: usize) -> String {
    (1..=last).map(|n| format!("{n} {}", term(id, n))).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_join_gives_a000170_on_every_vector_path() {
    for simd in Simd::available() {
        assert_eq!(answer(here(), &format!("queens count 1..18 --simd {simd}")), b_file("A000170", 18), "{simd}");
    }
}

#[test]
fn both_engines_give_a002562() {
    assert_eq!(answer(here(), "queens count 1..18 --unique --engine join"), b_file("A002562", 18));
    assert_eq!(answer(here(), "queens count 1..15 --unique --engine backtrack"), b_file("A002562", 15));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    for (threads, engine) in [(1, "join"), (3, "join"), (64, "join"), (1, "backtrack"), (7, "backtrack")] {
        assert_eq!(answer(here(), &format!("queens count 14 --threads {threads} --engine {engine}")), "365596");
    }
}

#[test]
fn the_memory_changes_nothing() {
    for words in ["18 --memory 1MB --threads 4", "18 --memory 1MB --split 1"] {
        assert_eq!(answer(here(), &format!("queens count {words}")), term("A000170", 18));
    }
    assert_eq!(answer(here(), "queens count 7 --torus --engine backtrack --memory 1GB"), "28");
}

#[test]
fn json_has_the_count_as_a_string() {
    let expected = r#"{"format":1,"kind":"count","problem":{"n":8},"status":"complete","count":"92"}"#;
    assert_eq!(answer(here(), "queens count 8 --json"), expected);
}

#[test]
fn a_stopped_count_never_looks_whole() {
    for engine in ["join", "backtrack"] {
        let words = format!("queens count 32 --engine {engine} --time-limit 0.2");
        assert!(finish(command(here(), &words), 3).0.starts_with("partial"));
        let result = json(here(), &words, 3);
        assert_eq!(result["status"], "partial");
        assert!(result.get("count").is_none() && result["count_so_far"].is_string());
    }
    assert_eq!(finish(command(here(), "queens count 30..31 --time-limit 0.1"), 3).0, "");
}

#[test]
fn what_does_not_apply_is_refused() {
    for (words, cause) in [
        ("33", "1 to 32"),
        ("4..33", "1 to 32"),
        ("0", "from 1"),
        ("8 --torus --shard 1/2", "only to the empty board"),
        ("8 --torus --engine join", "only to the empty board"),
        ("8 --torus --estimate", "an estimate applies only"),
        ("8 --engine backtrack --shard 1/2", "backtrack"),
        ("8 --unique --shard 1/2", "merge"),
        ("4..8 --estimate", "to a range"),
        ("8 --seed 1", "no random choice"),
        ("4..8 --memory 1GB --engine backtrack", "to backtracking"),
        ("8 --split 3", "no split 3"),
        ("8 --torus --split 1", "only to the empty board"),
        ("8 --torus --device gpu", "only to the empty board"),
        ("8 --device tpu", "cpu, gpu or a number"),
        ("8 --shard 0/2", "I/M"),
        ("8 --shard 3/2", "I/M"),
    ] {
        assert_refused(here(), &format!("queens count {words}"), cause);
    }
    let absent = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    assert_refused(here(), &format!("queens count 8 --simd {absent}"), "this processor has no");
}

#[test]
fn an_estimate_comes_near_the_count() {
    // Sampling ends by the number of samples here, so the seed fixes the result.
    for n in [1, 12, 13] {
        let estimate = json(here(), &format!("queens count {n} --estimate --threads 1 --time-limit 1h"), 0);
        let ratio = estimate["solutions"]["estimate"].as_f64().unwrap() / term("A000170", n).parse::<f64>().unwrap();
        assert!((0.85..1.15).contains(&ratio), "n = {n}: {estimate}");
        assert!(estimate.get("count").is_none());
    }
}
