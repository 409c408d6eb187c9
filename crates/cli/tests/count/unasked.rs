//! What is kept when nobody asked for a checkpoint, or the disk is full.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use tempfile::tempdir;

use super::*;

/// A shell command in which `linefree` is the program, and the state folder has a name that needs quoting.
fn shell(folder: &Path, script: &str, after: &str) -> Command {
    let search_path = format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut command = Command::new("sh");
    command.current_dir(folder).args(["-c", script]).env("PATH", search_path);
    command.env("XDG_STATE_HOME", folder.join("it's $state")).env("LINEFREE_CHECKPOINT_AFTER", after);
    command
}

fn kept(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.join("it's $state/linefree")).into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}

/// Starts a command and waits until it names its checkpoint.
fn announced(mut command: Command) -> (Child, impl Read) {
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut remarks, mut line) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    remarks.read_line(&mut line).unwrap();
    assert!(line.starts_with("note: the work is kept in ") && line.contains("it's $state/linefree/"), "{line}");
    (child, remarks)
}

fn send(signal: &str, child: &Child) {
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
}

#[test]
fn any_stop_prints_the_command_that_goes_on_from_all_the_work() {
    for signal in ["INT", "TERM", "HUP"] {
        let folder = tempdir().unwrap();
        let (child, mut remarks) = announced(shell(folder.path(), "exec linefree queens count 21 --json -q", "0.5"));
        let has_unit = || fs::read_to_string(&kept(folder.path())[0]).unwrap().contains("unit=");
        (0..6000).take_while(|_| !has_unit()).for_each(|_| sleep(Duration::from_millis(10)));
        send(signal, &child);
        let (output, mut last) = (child.wait_with_output().unwrap(), String::new());
        remarks.read_to_string(&mut last).unwrap();
        assert_eq!(output.status.code(), Some(3));
        let again = last.trim_end().strip_prefix("to go on: ").unwrap();
        let resumed = finish(shell(folder.path(), &format!("{again} --time-limit 0"), "0"), 3).0;
        assert_eq!(resumed, String::from_utf8_lossy(&output.stdout));
        assert_eq!(kept(folder.path()).len(), 1);
    }
}

#[test]
fn nohup_keeps_a_count_alive() {
    let folder = tempdir().unwrap();
    let (child, _remarks) = announced(shell(folder.path(), "trap '' HUP; exec linefree queens count 18", "0"));
    send("HUP", &child);
    assert_eq!(child.wait_with_output().unwrap().stdout, b"666090624\n");
}

#[test]
fn it_is_removed_when_the_work_is_complete_and_otherwise_stays() {
    for (words, code, stays) in [
        ("queens count 12", 0, false),
        ("queens count 4..12", 0, false),
        ("queens count 13 --torus", 0, false),
        ("queens most 4x4x4", 0, false),
        ("stones solve 6x7", 0, false),
        ("stones count 5x5", 0, false),
        ("stones list 6x7", 0, false),
        ("stones cell --dims 2", 0, false),
        ("queens count 10 --json > r.json 2> log; linefree check r.json --replay", 0, false),
        ("queens count 12 --shard 1/2", 0, true),
        ("queens count 4..30 --time-limit 0.2", 3, true),
        ("queens count 29 --torus --time-limit 0.2", 3, true),
        ("queens most 12x12x12 --time-limit 0.2", 0, true),
        ("stones solve 7x7x7 --time-limit 0.2", 0, true),
        ("stones solve 7x7x7 --time-limit 0.2 --kept", 3, true),
        ("stones count 13x13 -k 3 --time-limit 0.2", 3, true),
        ("stones cell --dims 3 --time-limit 0.2", 0, true),
    ] {
        let folder = tempdir().unwrap();
        let remarks = finish(shell(folder.path(), &format!("linefree {words}"), "0"), code).1;
        assert!(remarks.contains("the work is kept in"), "{words}: {remarks}");
        assert_eq!(!kept(folder.path()).is_empty(), stays, "{words}");
        if let Some((_, again)) = remarks.split_once("to go on: ") {
            assert_eq!(finish(shell(folder.path(), again, "0"), code).1.matches("--checkpoint").count(), 1);
        }
        assert_eq!(remarks.contains("to go on: "), stays && !words.contains("shard"), "{words}: {remarks}");
    }
}

#[test]
fn a_short_run_leaves_nothing() {
    let folder = tempdir().unwrap();
    for after in ["", "never"] {
        assert_eq!(finish(shell(folder.path(), "linefree queens count 24 --time-limit 0.1", after), 3).1, "");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    assert!(finish(shell(folder.path(), "linefree queens count 8", "soon"), 2).1.contains("not `soon`"));
}

#[test]
fn a_state_folder_that_cannot_be_written_costs_no_answer() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("it's $state"), "a file").unwrap();
    for (words, answer) in [("queens count 14", "365596\n"), ("stones solve 6x7 --kept", "34\n")] {
        let (output, remarks) = finish(shell(folder.path(), &format!("linefree {words}"), "0"), 0);
        assert!(output == answer && remarks.matches("cannot be saved").count() == 1, "{output}{remarks}");
    }
}

#[test]
fn a_full_disk_does_not_cost_the_best_board() {
    let folder = tempdir().unwrap();
    let solve = "ulimit -f 1; linefree stones solve 7x7x7 --time-limit 0.3 --json";
    let is_board = |text: &str| serde_json::from_str::<Value>(text).is_ok_and(|answer| answer["cells"].is_array());
    let (output, remarks) = finish(shell(folder.path(), &format!("{solve} --checkpoint c"), "never"), 2);
    assert!(is_board(&output) && remarks.contains("c: not all of this run's work could be saved"), "{remarks}");
    assert!(is_board(&finish(shell(folder.path(), solve, "0"), 0).0));
    let remarks = finish(shell(folder.path(), &format!("{solve} > out.json"), "never"), 2).1;
    assert!(is_board(remarks.lines().next().unwrap()) && remarks.contains("error: standard output"), "{remarks}");
}

#[test]
fn a_number_that_is_not_proved_is_not_printed() {
    let (output, remarks) = finish(command(Path::new("."), "stones solve 7x7x7 --kept --time-limit 0.2"), 3);
    assert!(output.is_empty() && remarks.contains("the number kept is not proved; it lies between"), "{remarks}");
}
