use std::fs;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use linefree::queens::Simd;
use tempfile::tempdir;

use super::*;

const COUNT_14: &str = "queens count 14 --checkpoint q.ckpt";

fn finished_checkpoint(folder: &Path) -> String {
    answer(folder, &format!("{COUNT_14} --threads 1"));
    fs::read_to_string(folder.join("q.ckpt")).unwrap()
}

/// A long count that has opened its checkpoint and recorded something.
fn running_count(folder: &Path) -> Child {
    let child = command(folder, "queens count 22 --checkpoint q.ckpt --json --time-limit 60")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let recorded = || fs::read_to_string(folder.join("q.ckpt")).is_ok_and(|text| text.contains("unit="));
    (0..6000).take_while(|_| !recorded()).for_each(|_| sleep(Duration::from_millis(10)));
    child
}

#[test]
fn kills_at_random_moments_never_change_the_total() {
    let (mut random, paths) = (fastrand::Rng::with_seed(7), Simd::available().collect::<Vec<_>>());
    let mut kills = 0;
    while kills < 60 {
        let folder = tempdir().unwrap();
        for attempt in 0.. {
            let (threads, simd) = (random.usize(1..4), random.choice(&paths).unwrap());
            let words = format!("queens count 17 --checkpoint q.ckpt --threads {threads} --simd {simd}");
            let mut child = command(folder.path(), &words).stdout(Stdio::piped()).spawn().unwrap();
            sleep(Duration::from_micros(random.u64(..10_000 + 2_000 * attempt)));
            child.kill().unwrap();
            let output = child.wait_with_output().unwrap();
            if output.status.code().is_some() {
                assert_eq!(String::from_utf8_lossy(&output.stdout), "95815104\n");
                break;
            }
            kills += 1;
        }
    }
}

#[test]
fn a_file_cut_at_any_byte_resumes() {
    let folder = tempdir().unwrap();
    let whole = finished_checkpoint(folder.path());
    for length in (0..200).step_by(3).chain(whole.len() - 12..whole.len()) {
        fs::write(folder.path().join("q.ckpt"), &whole[..length]).unwrap();
        assert_eq!(finished_checkpoint(folder.path()), whole, "cut at {length}");
    }
}

#[test]
fn a_file_that_went_through_an_editor_resumes() {
    let folder = tempdir().unwrap();
    let edited = format!("\u{feff}{}", finished_checkpoint(folder.path()).replace('\n', "\r\n\r\n"));
    fs::write(folder.path().join("q.ckpt"), edited.trim_end()).unwrap();
    assert_eq!(answer(folder.path(), "merge q.ckpt"), "365596");
    assert_eq!(answer(folder.path(), COUNT_14), "365596");
}

#[test]
fn damage_is_named_and_the_file_is_left_alone() {
    let folder = tempdir().unwrap();
    let (whole, path) = (finished_checkpoint(folder.path()), folder.path().join("q.ckpt"));
    answer(folder.path(), "queens count 13 --checkpoint other.ckpt");
    let other = fs::read_to_string(folder.path().join("other.ckpt")).unwrap();
    for (text, cause) in [
        (whole.replace("unit=1 count=", "unit=1 count=1"), "q.ckpt, line 3: this record is damaged"),
        (format!("{whole}{}\n", other.lines().last().unwrap()), "from another file"),
        (whole.replace("n=14", "n=15"), "line 1: the line that names the count is damaged"),
        (whole.replace('\n', "\r"), "line 1: the line that names the count is damaged"),
        (whole.replace("format=2", "format=3"), "has format 3"),
        (whole.replace("split=2", "split=3"), "no split 3"),
        (other, "of another problem: it holds n = 13"),
        ("my notes, with no line end".into(), "not a checkpoint"),
    ] {
        fs::write(&path, &text).unwrap();
        assert_refused(folder.path(), COUNT_14, cause);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    let without_the_line: String = whole.split_inclusive('\n').filter(|line| !line.starts_with("unit=1 ")).collect();
    fs::write(&path, without_the_line).unwrap();
    assert_eq!(answer(folder.path(), COUNT_14), "365596");
}

#[test]
fn a_second_process_is_turned_away() {
    let folder = tempdir().unwrap();
    let mut first = running_count(folder.path());
    assert_refused(folder.path(), "queens count 22 --checkpoint q.ckpt", "another process");
    first.kill().unwrap();
    first.wait().unwrap();
}

#[cfg(unix)]
#[test]
fn a_checkpoint_that_is_deleted_in_mid_run_is_an_error() {
    let folder = tempdir().unwrap();
    let child = running_count(folder.path());
    fs::remove_file(folder.path().join("q.ckpt")).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("q.ckpt: the checkpoint was deleted"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_system_without_locks_gets_a_warning() {
    let folder = tempdir().unwrap();
    let source = r#"
        unsafe extern "C" { fn __errno_location() -> *mut i32; }
        const ENOSYS: i32 = 38;
        #[unsafe(no_mangle)]
        extern "C" fn flock(_: i32, _: i32) -> i32 { unsafe { *__errno_location() = ENOSYS }; -1 }"#;
    fs::write(folder.path().join("lustre.rs"), source).unwrap();
    let mut compiler = Command::new("rustc");
    compiler.current_dir(&folder).args(["--crate-type=cdylib", "lustre.rs", "-o", "lustre.so"]);
    finish(compiler, 0);
    let mut count = command(folder.path(), COUNT_14);
    count.env("LD_PRELOAD", folder.path().join("lustre.so"));
    let (output, remarks) = finish(count, 0);
    assert!(output == "365596\n" && remarks.contains("no locks"), "{output}{remarks}");
}

#[cfg(unix)]
#[test]
fn a_signal_reports_what_the_file_holds() {
    for signal in ["INT", "TERM"] {
        let folder = tempdir().unwrap();
        let child = running_count(folder.path());
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
        let output = child.wait_with_output().unwrap();
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((output.status.code(), &result["status"]), (Some(3), &"partial".into()));
        assert_eq!(result["count_so_far"], json(folder.path(), "merge q.ckpt", 3)["count_so_far"]);
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_grow_stays_usable() {
    let folder = tempdir().unwrap();
    let mut limited = Command::new("sh");
    let words = "ulimit -f 2; exec \"$0\" queens count 17 --split 1 --checkpoint q.ckpt";
    limited.current_dir(&folder).args(["-c", words, PROGRAM]);
    let (output, error) = finish(limited, 2);
    assert!(output.is_empty() && error.contains("q.ckpt"), "{error}");
    assert!(fs::read_to_string(folder.path().join("q.ckpt")).unwrap().ends_with('\n'));
    assert_eq!(answer(folder.path(), "queens count 17 --checkpoint q.ckpt"), "95815104");
}
