use super::*;

fn last_line(result: &Value) -> String {
    answer(holding(result).path(), REPLAY).lines().last().unwrap().into()
}

#[track_caller]
fn assert_false(result: &Value, reason: &str) -> Value {
    let checked = json(holding(result).path(), REPLAY, 1);
    assert!(checked["status"] == "invalid" && checked["reason"].as_str().unwrap().contains(reason), "{checked}");
    checked
}

#[test]
fn what_is_unchecked_comes_first_and_a_replay_verifies_it() {
    let folder = holding(&result("stones solve 5x6x6 --max-cases 20 --time-limit 5m"));
    let plain = answer(folder.path(), "check r.json --quick");
    let lines: Vec<&str> = plain.lines().collect();
    assert!(lines[1].starts_with("  unchecked: at least 43 ") && lines[2].contains("--quick"), "{plain}");
    let (left, _) = finish(command(folder.path(), "check r.json --time-limit 0"), 3);
    assert!(left.starts_with("unsettled") && left.contains("add --replay"), "{left}");
    assert_eq!(json(folder.path(), "check r.json --time-limit 0", 3)["status"], "unsettled");
    assert_eq!(json(folder.path(), "check r.json --time-limit 0 --strict", 1)["status"], "unsettled");
    assert!(answer(folder.path(), &format!("{REPLAY} --strict")).ends_with("\nverified"));
    let checked = json(folder.path(), REPLAY, 0);
    assert_eq!((&checked["verified"], &checked["unchecked"]), (&json!(true), &json!([])));
}

#[test]
fn results_of_the_first_release_are_replayed() {
    assert_eq!(last_line(&stored("tests/stored/results/stones-search.json")), "verified");
    for name in ["count", "count-estimate", "count-shard", "stones-count", "queens-most"] {
        assert_eq!(last_line(&stored(&format!("tests/stored/results/{name}.json"))), "recomputed");
    }
}

#[test]
fn a_forged_optimum_is_refuted_with_a_board() {
    for (words, method, optimum) in [
        ("5x5x5", "branch and bound", 28),
        ("11x11 -k 3", "sweep", 57),
        ("7x7 --avoid right-isosceles", "clique search", 35),
    ] {
        let mut honest = result(&format!("stones solve {words} --max-cases 0 --time-limit 5m"));
        let better =
            &assert_false(&forged(honest.clone(), method), &format!("enough to remove these {optimum}"))["better"];
        honest["cells"] = better["cells"].clone();
        honest.as_object_mut().unwrap().remove("grown_from");
        honest.as_object_mut().unwrap().remove("symmetries");
        answer(holding(&honest).path(), "check r.json --quick");
    }
}

#[test]
fn a_lemma_is_replayed_too() {
    let with_lemma = |bound: u64| {
        let mut board = claiming(result("stones solve 5x5x10 --time-limit 0.1"), 2 * bound, "");
        let halves = json!([{"first": {"corner": [0, 0, 0], "shape": [5, 5, 5], "lemma": 0}, "copies": [1, 1, 2]}]);
        let lemma = json!({"shape": [5, 5, 5], "bound": bound, "proof": {"search": "branch and bound"}});
        board["certificate"] = json!({"bound": 2 * bound, "lemmas": [lemma], "proof": {"blocks": halves}});
        board
    };
    assert_eq!(last_line(&with_lemma(28)), "verified");
    assert_false(&with_lemma(29), "the bound of 29 for 5x5x5");
}

#[test]
fn a_sheared_period_is_replayed_with_its_shifts() {
    let mut cell = result("stones cell --dims 2 -k 4 --time-limit 0.3");
    let sheared =
        json!({"lattice": [[1, 2], [0, 7]], "cells": [[0, 0], [0, 1], [0, 2], [0, 3]], "size": 7, "removed": 4});
    sheared.as_object().unwrap().iter().for_each(|(key, value)| cell[key] = value.clone());
    cell["problem"]["shape"] = json!([1, 7]);
    cell["sparsest"] = json!(false);
    cell["density_bound"] = json!({"shape": [4], "certificate": {"bound": 0, "proof": {"disjoint_windows": []}}});
    assert_eq!(last_line(&claiming(cell.clone(), 3, "branch and bound")), "verified");
    assert_false(&claiming(cell, 4, "branch and bound"), "is false");
}

/// A result as it would be if no short reason had been found.
fn searched(mut result: Value) -> Value {
    result.as_object_mut().unwrap().remove("refutation");
    result
}

#[test]
fn what_has_no_cases_is_recomputed_and_not_verified() {
    let blocked = json!({"n": 8, "queens": [[0, 0], [1, 2]]});
    let folder = holding(&blocked);
    let queens = |verb: &str| searched(json(folder.path(), &format!("queens {verb} r.json"), 0));
    let swept = result("stones solve 6x60 -k 3 --max-cases 0 --time-limit 5m");
    for (result, methods) in [
        (swept, "the sweep and by a plain transfer matrix"),
        (result("queens count 9 --unique"), "the join and by backtracking"),
        (result("queens count 7 --torus"), "the symmetries of the torus and by backtracking"),
        (queens("count"), "backtracking and by a SAT solver"),
        (queens("solve"), "backtracking and by a SAT solver"),
    ] {
        let checked = json(holding(&result).path(), &format!("{REPLAY} --strict"), 1);
        assert_eq!(
            (&checked["status"], &checked["verified"], &checked["unchecked"]),
            (&json!("valid"), &json!(false), &json!([]))
        );
        assert!(checked["recomputed"][0].as_str().unwrap().ends_with(methods), "{checked}");
    }
}

#[test]
fn what_is_computed_again_exposes_a_forgery() {
    let (mut count, mut none, mut most) =
        (result("queens count 8"), searched(result("queens solve 3")), result("queens most 4x4x4"));
    count["count"] = json!("93");
    assert_false(&count, "counting again gives 92, not 93");
    none["problem"] = json!({"n": 8, "queens": [[0, 0]]});
    assert_false(&none, "there is a solution: 1 ");
    most["cells"].as_array_mut().unwrap().pop();
    (most["placed"], most["upper_bound"]) = (json!(6), json!(6));
    assert_false(&most, "7 queens fit, not 6");
}

#[test]
fn a_replay_that_is_stopped_or_cannot_be_done_verifies_nothing() {
    let checked = json(holding(&stored("tests/results/6x7x6.json")).path(), &format!("{REPLAY} --time-limit 0.3"), 3);
    assert!(checked["verified"] == false && checked["unfinished"][0]["share_done"].as_f64().unwrap() < 0.9);
    assert_refused(holding(&cube(53)).path(), &format!("{REPLAY} --memory 1MB --threads 64"), "pass the memory limit");
    let huge = claiming(result("stones solve 1000x1000 --method crystal"), 200_000, "branch and bound");
    let checked = json(holding(&huge).path(), REPLAY, 3);
    assert!(
        checked["verified"] == false && checked["unchecked"][0].as_str().unwrap().contains("too large"),
        "{checked}"
    );
}

#[test]
fn a_replay_verifies_no_less_than_a_quick_check() {
    let folder = holding(&json!({"n": 6, "queens": [[0, 2]]}));
    fs::write(folder.path().join("steps"), answer(folder.path(), "queens explain r.json --json")).unwrap();
    let quick = json(folder.path(), "check steps --quick --strict", 0);
    assert_eq!(json(folder.path(), "check steps --replay --strict --checkpoint c", 0), quick);
}

#[test]
fn a_partial_count_is_settled_once_so_many_are_found() {
    let partial =
        json!({"format": 1, "kind": "count", "problem": {"n": 10}, "status": "partial", "count_so_far": "700"});
    assert_eq!(last_line(&partial), "recomputed");
}

#[test]
fn options_that_do_not_apply_are_refused() {
    let folder = holding(&cube(50));
    fs::write(folder.path().join("grid.txt"), "OO.\nO.O\n").unwrap();
    for (words, cause) in [
        ("check r.json --quick --checkpoint c", "--checkpoint does not apply with --quick"),
        ("check r.json --quick --time-limit 5", "--time-limit does not apply with --quick"),
        ("check r.json --quick --replay", "--replay does not apply with --quick"),
        ("check r.json --replay --shard 1/2", "needs a checkpoint"),
        ("check grid.txt --checkpoint c", "only a result in JSON"),
        ("check grid.txt --proof p.pbp", "needs results of `stones solve`"),
    ] {
        assert_refused(folder.path(), words, cause);
    }
}

#[test]
fn a_stored_result_is_a_start_as_far_as_it_is_verified() {
    let again = |result: &Value| json(holding(result).path(), "stones solve r.json --time-limit 0", 0);
    let mut stored = stored("tests/results/6x7x6.json");
    let kept = again(&stored);
    assert_eq!(
        (&kept["cells"], &kept["lower_bound"], &kept["status"]),
        (&stored["cells"], &json!(57), &json!("feasible"))
    );
    stored["certificate"]["checkable"]["bound"] = json!(62);
    let kept = again(&stored);
    assert!(kept["removed"] == 63 && kept["lower_bound"].as_u64() < Some(57));

    let vast = result("stones solve 10000x10003 --time-limit 5m");
    assert_eq!(again(&vast), vast);
}
