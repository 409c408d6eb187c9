//! Checkpoints of format 1 with split 1 and of format 2 with split 2, as users hold them. The files are never regenerated.

use std::fs;

use tempfile::tempdir;

use super::*;

#[test]
fn stored_parts_resume_to_the_right_total() {
    for (n, part) in [
        (15, include_str!("stored/part-of-15.ckpt")),
        (16, include_str!("stored/part-of-16.ckpt")),
        (17, include_str!("stored/split-2-part-of-17.ckpt")),
        (18, include_str!("stored/split-2-part-of-18.ckpt")),
    ] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("q.ckpt"), part).unwrap();
        assert_eq!(answer(folder.path(), &format!("queens count {n} --checkpoint q.ckpt")), term("A000170", n));
        assert!(fs::read_to_string(folder.path().join("q.ckpt")).unwrap().starts_with(part));
    }
}

#[test]
fn the_first_line_of_every_size_still_opens() {
    let folder = tempdir().unwrap();
    let headers = [include_str!("stored/headers.txt"), include_str!("stored/split-2-headers.txt")];
    for header in headers.into_iter().flat_map(|headers| headers.lines().skip(3)) {
        fs::write(folder.path().join("q.ckpt"), header).unwrap();
        assert_eq!(json(folder.path(), "merge q.ckpt", 3)["count_so_far"], "0");
    }
}
