//! File systems that cannot sync, and disks that fail to.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::{TempDir, tempdir};

use crate::in_folder::*;

const EIO: i32 = 5;
const EINVAL: i32 = 22;
const ENOSYS: i32 = 38;
const ENOTSUP: i32 = 95;

/// A library whose syncs fail with the code in `SYNC_ERROR`.
fn failing_syncs() -> TempDir {
    let folder = tempdir().unwrap();
    let source = r#"
        unsafe extern "C" { fn __errno_location() -> *mut i32; }
        #[unsafe(no_mangle)]
        extern "C" fn fsync(_: i32) -> i32 {
            let code = std::env::var("SYNC_ERROR").unwrap().parse().unwrap();
            unsafe { *__errno_location() = code };
            -1
        }
        #[unsafe(no_mangle)]
        extern "C" fn fdatasync(file: i32) -> i32 { fsync(file) }"#;
    fs::write(folder.path().join("share.rs"), source).unwrap();
    let mut compiler = Command::new("rustc");
    compiler.current_dir(&folder).args(["--crate-type=cdylib", "share.rs", "-o", "share.so"]);
    finish(compiler, 0);
    folder
}

#[test]
fn work_goes_on_where_there_is_no_sync_and_stops_where_it_fails() {
    let library = failing_syncs();
    let with_error = |code: i32, folder: &Path, words: &str| {
        let mut command = command(folder, words);
        command.env("LD_PRELOAD", library.path().join("share.so")).env("SYNC_ERROR", code.to_string());
        command
    };
    for code in [ENOTSUP, EINVAL, ENOSYS] {
        let folder = tempdir().unwrap();
        let folder = folder.path();
        assert_eq!(finish(with_error(code, folder, "queens count 12 --checkpoint q.ckpt"), 0).0, "14200\n");
        assert_eq!(answer(folder, "merge q.ckpt"), "14200");
        finish(with_error(code, folder, "stones solve 6x7 --checkpoint s.ckpt -o s.svg"), 0);
        assert!(fs::read_to_string(folder.join("s.svg")).unwrap().contains("</svg>"));
        assert_eq!(fs::read_dir(folder).unwrap().count(), 3);
    }

    let folder = tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("m.lp"), "old").unwrap();
    assert!(finish(with_error(EIO, folder, "export queens 4 -o m.lp"), 2).1.contains("m.lp: Input/output error"));
    assert_eq!(fs::read_to_string(folder.join("m.lp")).unwrap(), "old");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    let error = finish(with_error(EIO, folder, "queens count 12 --checkpoint q.ckpt"), 2).1;
    assert!(error.contains("q.ckpt: Input/output error"), "{error}");
}
