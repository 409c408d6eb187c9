//! Every kind of long call, stopped again and again.

use std::fs;
use std::io::ErrorKind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use linefree::queens::{self, CountOptions, Engine, QueensProblem, QueensStatus, SolveEngine};
use linefree::read::Source;
use linefree::replay::{self, ReplayOptions};
use linefree::stones::{self, StonesProblem};
use linefree::{Budget, Cancel, Count, Progress, Series};
use linefree_run::notebook::Notes;
use tempfile::tempdir;

use super::*;

/// A budget that ends at this piece of news.
fn until_news(last: usize, path: &Path) -> Budget {
    let (cancel, heard) = (Cancel::default(), AtomicUsize::new(0));
    let budget = Budget::default().with_threads(1).with_checkpoint(path).with_cancel(cancel.clone());
    budget.with_progress(move |_| {
        if heard.fetch_add(1, Ordering::Relaxed) + 1 == last {
            cancel.cancel();
        }
    })
}

/// Every run is as short as the first, so a count that forgot its work would never end.
fn in_runs(news: usize, count: impl Fn(&Budget) -> Count) -> String {
    let folder = tempdir().unwrap();
    // The first runs have one thread, so that how far they get does not depend on luck.
    let budget = |run: usize| until_news(news, &folder.path().join("c")).with_threads(run.clamp(1, 2));
    let ended = (0..300).find_map(|run| Some((run, count(&budget(run)).value()?.clone())));
    let (stops, total) = ended.expect("the count never ends");
    assert!(stops > 1, "{total} after {stops} stops");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1, "a snapshot outlasts its work");
    total.to_string()
}

fn queens_in_runs(news: usize, problem: &QueensProblem, options: &CountOptions) -> String {
    in_runs(news, |budget| queens::count(problem, options, budget).unwrap())
}

#[test]
fn every_count_of_queens_goes_on() {
    let (plain, usual) = (QueensProblem::new(13).unwrap(), CountOptions::default());
    let backtracking = usual.clone().with_engine(Engine::Backtrack);
    assert_eq!(queens_in_runs(200, &plain, &backtracking), term("A000170", 13));

    let torus = |n| {
        let mut problem = QueensProblem::new(n).unwrap();
        problem.torus = true;
        problem
    };
    assert_eq!(queens_in_runs(500, &torus(19), &usual), "820496");
    assert_eq!(queens_in_runs(500, &torus(19), &usual.clone().with_unique(true)), "354");
    assert_eq!(queens_in_runs(5, &torus(17), &backtracking), "140692");

    let mut stars = QueensProblem::new(10).unwrap();
    stars.stars = Some(2);
    assert_eq!(queens_in_runs(5, &stars, &usual), "146510");
}

#[test]
fn a_sweep_goes_on() {
    let problem = StonesProblem::new("9x9".parse().unwrap(), 3).unwrap();
    assert_eq!(in_runs(5, |budget| stones::count(&problem, budget).unwrap()), term("A181218", 9));
    let problem = StonesProblem::new("8x8".parse().unwrap(), 3).unwrap();
    assert_eq!(in_runs(5, |budget| stones::count_by_size(&problem, budget).unwrap()), term("A181218", 8));
}

#[test]
fn a_series_keeps_its_finished_terms_and_the_one_in_hand() {
    let last = in_runs(40, |budget| {
        let series = Series::open(budget).unwrap();
        let count = |n| queens::count(&QueensProblem::new(n).unwrap(), &CountOptions::default(), series.budget());
        let mut counts = (12..=16).map(|n| (n, count(n).unwrap()));
        let is_last = |(n, count): &(usize, Count)| {
            count.value().inspect(|value| assert_eq!(value.to_string(), term("A000170", *n))).is_none() || *n == 16
        };
        counts.find(is_last).unwrap().1
    });
    assert_eq!(last, term("A000170", 16));
}

/// These tell no progress, so the clock stops them. Whenever it does, the answer is that of one run.
#[test]
fn a_command_that_is_stopped_at_any_time_gives_the_same() {
    for words in [
        "stones count 7x6 --avoid line:3",
        "stones list 8x8 --avoid line:3 --count",
        "stones list 30x6 -k 4 --count --unique",
        "stones list 4x4x4 -k 3 --count --unique",
        "stones count 1..9 -k 3",
        "stones solve 1..9 -k 3 --kept",
        "queens count 11..17 --torus",
        "queens count 13 --block 1,1 --unique",
    ] {
        let folder = tempdir().unwrap();
        let run = |millis: usize| {
            command(folder.path(), &format!("{words} --checkpoint c --time-limit {millis}ms")).output().unwrap()
        };
        let ended =
            (2..).map(|attempt| run(3 * attempt * attempt)).find(|output| output.status.code() != Some(3)).unwrap();
        assert_eq!(String::from_utf8_lossy(&ended.stdout).trim_end(), answer(folder.path(), words), "{words}");
    }
}

#[test]
fn a_search_for_one_solution_that_is_stopped_at_any_time_gives_the_same() {
    let mut statuses = vec![];
    for seed in 0..8 {
        let (mut problem, mut random) = (QueensProblem::new(44).unwrap(), fastrand::Rng::with_seed(seed));
        let squares = (0..44).flat_map(|row| (0..44).map(move |column| (row, column).into()));
        problem.blocked = squares.filter(|_| random.usize(..44 * 44) >= 310).collect();
        let folder = tempdir().unwrap();
        let solve = |budget: Budget| queens::solve_with(&problem, SolveEngine::Backtrack, &budget).unwrap().status;
        let kept = Budget::default().with_threads(2).with_checkpoint(folder.path().join("c"));
        let mut runs = (1..).map(|millis| solve(kept.clone().with_time_limit(Duration::from_millis(millis))));
        let status = runs.find(|&status| status != QueensStatus::Unknown).unwrap();
        assert!(status == solve(Budget::default()) && status == solve(kept), "seed {seed}");
        statuses.push(status);
    }
    assert!(statuses.contains(&QueensStatus::Solved) && statuses.contains(&QueensStatus::Unsolvable));
}

#[test]
fn the_most_queens_and_a_crystal_cell_are_kept() {
    for (words, key, best) in [("queens most 5x5x5", "placed", 13), ("stones cell --dims 2 -k 3", "size", 4)] {
        let folder = tempdir().unwrap();
        let first = json(folder.path(), &format!("{words} --checkpoint c --time-limit 1"), 0);
        let again = json(folder.path(), &format!("{words} --checkpoint c --time-limit 0"), 0);
        assert!(first[key] == best && again["cells"] == first["cells"], "{words}");
        assert_eq!(again["upper_bound"], first["upper_bound"]);
        assert_refused(folder.path(), "stones count 3x3 --checkpoint c", "not a count");
    }
}

#[test]
fn a_replay_goes_on_within_a_claim_and_says_so() {
    let folder = tempdir().unwrap();
    let (path, result) = (folder.path().join("c"), answer(folder.path(), "stones count 9x9 -k 3 --json"));
    let replay = |news| {
        let source = Source::new("r.json", result.clone());
        replay::check(&source, &ReplayOptions::default(), &until_news(news, &path)).unwrap()
    };
    let stopped = replay(5);
    assert!(!stopped.is_valid() && stopped.inherited.is_none());
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    let ended = replay(0);
    let share = ended.inherited.unwrap().share;
    assert!(ended.is_valid() && 0.0 < share && share < 1.0, "{share}");
    assert!(ended.to_json().contains("taken on trust from the checkpoint, and the rest computed now"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1, "a snapshot outlasts its work");
}

fn stopped_sweep(path: &Path) -> linefree::Result<Count> {
    stones::count(&StonesProblem::new("9x9".parse().unwrap(), 3).unwrap(), &until_news(4, path))
}

#[test]
fn a_damaged_snapshot_is_named() {
    let folder = tempdir().unwrap();
    let (path, snapshot) = (folder.path().join("c"), folder.path().join("c.sweep"));
    stopped_sweep(&path).unwrap();
    let (whole, mut random) = (fs::read(&snapshot).unwrap(), fastrand::Rng::with_seed(7));
    let first_line = whole.iter().position(|&byte| byte == b'\n').unwrap();
    for trial in 0..40 {
        let (mut damaged, at) = (whole.clone(), random.usize(first_line + 1..whole.len().min(1 << (8 + trial / 2))));
        damaged[at] ^= 1 << random.u8(..8);
        damaged.truncate(if trial % 2 == 0 { at } else { whole.len() });
        fs::write(&snapshot, &damaged).unwrap();
        assert!(stopped_sweep(&path).unwrap_err().to_string().contains("c.sweep: this snapshot is damaged"));
        assert!(fs::read(&snapshot).unwrap() == damaged);
    }
}

#[test]
fn a_file_of_the_user_is_not_replaced_by_a_snapshot() {
    let folder = tempdir().unwrap();
    let (path, mine) = (folder.path().join("c"), folder.path().join("c.sweep"));
    fs::write(&mine, "my notes").unwrap();
    let (cancel, news) = (Cancel::default(), Arc::new(Mutex::new(vec![])));
    let heard = news.clone();
    let budget = Budget::default().with_checkpoint(&path).with_cancel(cancel.clone()).with_progress(move |progress| {
        heard.lock().unwrap().push(progress);
        cancel.cancel();
    });
    stones::count(&StonesProblem::new("9x9".parse().unwrap(), 3).unwrap(), &budget).unwrap();
    assert!(news.lock().unwrap().contains(&Progress::Unsaved(ErrorKind::AlreadyExists)));
    stones::count(&StonesProblem::new("9x9".parse().unwrap(), 3).unwrap(), &until_news(0, &path)).unwrap();
    assert_eq!(fs::read_to_string(&mine).unwrap(), "my notes");
}

#[test]
fn a_checkpoint_sheds_the_facts_that_were_replaced() {
    let folder = tempdir().unwrap();
    let (path, budget) = (folder.path().join("c"), Budget::default().with_time_limit(Duration::ZERO));
    let open = || Notes::open("test", &1, Some(&path), &budget);
    let (notes, state) = (open().unwrap().0, |round: usize| round.to_string().repeat(300_000));
    notes.set_fact("first", &7);
    notes.add_cases(5, "3,x,?".parse().unwrap());
    for round in 10..50 {
        notes.set_fact("state", &state(round));
        notes.save();
        assert!(fs::metadata(&path).unwrap().len() < 6_000_000);
    }
    assert!(open().is_err_and(|error| error.to_string().contains("another process")));
    notes.close(false);
    let notes = open().unwrap().0;
    assert!(notes.fact("first").unwrap() == Some(7) && notes.fact("state").unwrap() == Some(state(49)));
    assert_eq!(notes.cases(5).to_string(), "3,x,?");
}
