//! The time limit and the memory, while a board is read.

use std::fs;
use std::process::Stdio;

use tempfile::tempdir;

use crate::confined;
use crate::in_folder::*;

#[test]
fn the_time_limit_ends_a_wait_for_the_board() {
    let folder = tempdir().unwrap();
    for verb in ["stones solve", "stones count", "stones list", "queens solve", "queens count", "export stones -o m.lp"]
    {
        let mut waiting = command(folder.path(), &format!("{verb} - --time-limit 0"));
        let mut child = waiting.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let _kept_open = child.stdin.take();
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(3), "{verb}");
        assert!(String::from_utf8(ended.stderr).unwrap().contains("before the board was read"), "{verb}");
    }
}

#[test]
fn many_given_sets_take_little_memory() {
    let folder = tempdir().unwrap();
    let set = |number: usize| format!("[[{0},{1}],[{0},500],[500,{1}]]", number / 500, number % 500);
    let sets = (0..250_000).map(set).collect::<Vec<_>>().join(",");
    let problem = format!(r#"{{"shape": [501, 501], "avoid": [{{"sets": [{sets}], "rule": "sets"}}]}}"#);
    fs::write(folder.path().join("sets.json"), problem).unwrap();
    assert!(finish(confined(folder.path(), 180, "stones info sets.json"), 0).0.contains("250000 forbidden copies"));
}
