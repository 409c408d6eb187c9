//! Writing proofs, models and pictures.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::tempdir;

use crate::in_folder::*;

const LONG_MODEL: &str = "export stones 2000x2000 -o m.lp";

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_time_limit_ends_a_write_and_the_old_file_stays() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("z.pbp"), "old").unwrap();
    fs::write(folder.join("r.json"), answer(folder, "stones solve 6x7 --json")).unwrap();
    for words in ["check r.json --proof z.pbp", LONG_MODEL] {
        assert!(finish(command(folder, &format!("{words} --time-limit 0")), 3).1.contains("is not written"));
    }
    assert_eq!(names(folder), ["r.json", "z.pbp"]);
    assert_eq!(fs::read_to_string(folder.join("z.pbp")).unwrap(), "old");
}

#[test]
fn a_search_that_uses_up_its_limit_still_saves_what_is_small() {
    let folder = tempdir().unwrap();
    let found = json(folder.path(), "stones solve 7x7x7 --threads 1 --time-limit 0.01 --proof z.pbp -o z.svg", 0);
    assert_eq!(found["status"], "feasible");
    assert_eq!(names(folder.path()), ["z.opb", "z.pbp", "z.svg"]);
}

#[test]
fn the_time_limit_ends_a_wait_for_a_pipe() {
    let folder = tempdir().unwrap();
    for (words, pipe) in [("queens solve 8 -o", "z.svg"), ("stones solve 6x7 --proof", "z.pbp")] {
        assert!(Command::new("mkfifo").arg(folder.path().join(pipe)).status().unwrap().success());
        let (answer, error) = finish(command(folder.path(), &format!("{words} {pipe} --time-limit 0.1")), 3);
        assert!(!answer.is_empty() && error.contains(&format!("{pipe} is not written")), "{error}");
    }
    assert_eq!(names(folder.path()), ["z.pbp", "z.svg"]);
}

#[test]
fn no_signal_leaves_a_file() {
    for (signal, code) in [("INT", Some(3)), ("TERM", Some(3)), ("KILL", None)] {
        let folder = tempdir().unwrap();
        let mut child = command(folder.path(), LONG_MODEL).stderr(Stdio::null()).spawn().unwrap();
        let is_writing = || {
            let open = fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten().map(|file| file.path());
            let mut own = open.filter(|file| fs::read_link(file).is_ok_and(|name| name.starts_with(folder.path())));
            own.any(|file| fs::metadata(file).is_ok_and(|file| file.is_file() && file.len() > 0))
        };
        assert!((0..6000).any(|_| is_writing() || (std::thread::sleep(Duration::from_millis(10)), false).1));
        Command::new("sh").arg("-c").arg(format!("kill -s {signal} {}", child.id())).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), code, "{signal}");
        assert_eq!(names(folder.path()), [""; 0], "{signal}");
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_search() {
    let folder = tempdir().unwrap();
    for name in ["taken.svg", "taken.opb", "taken.html"] {
        fs::create_dir(folder.path().join(name)).unwrap();
    }
    for (words, name) in [
        ("stones solve 6x7 -o taken.svg", "taken.svg"),
        ("stones solve 6x7 --proof taken.pbp", "taken.opb"),
        ("stones solve 6x7 --proof /proc/z.pbp", "/proc/z.pbp"),
        ("stones solve 6x7 --checkpoint /proc/z.ckpt", "/proc/z.ckpt"),
        ("stones list 6x7 -o /proc/z.svg", "/proc/z.svg"),
        ("stones cell --dims 2 -o /proc/z.svg", "/proc/z.svg"),
        ("queens solve 8 -o /proc/z.png", "/proc/z.png"),
        ("queens list 8 -o taken.html", "taken.html"),
        ("queens most 4x4x4 -o taken.svg", "taken.svg"),
        ("queens count 8 --checkpoint /proc/z.ckpt", "/proc/z.ckpt"),
    ] {
        assert_refused(folder.path(), words, name);
    }
    assert_eq!(names(folder.path()).len(), 3);
}

#[test]
fn a_replaced_file_keeps_its_mode_and_its_links() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("old.lp"), "old").unwrap();
    fs::set_permissions(path("old.lp"), Permissions::from_mode(0o604)).unwrap();
    for (link, target) in [("link.lp", "old.lp"), ("dangling.lp", "new.lp"), ("pipe.lp", "/proc/self/fd/1")] {
        symlink(target, path(link)).unwrap();
        let printed = answer(folder.path(), &format!("export queens 4 -o {link}"));
        let written = if link == "pipe.lp" { printed } else { fs::read_to_string(path(target)).unwrap() };
        assert!(written.contains("q_4_4") && path(link).is_symlink(), "{link}");
    }
    assert_eq!(fs::metadata(path("old.lp")).unwrap().permissions().mode() & 0o777, 0o604);
}
