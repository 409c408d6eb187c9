//! Limits of time, memory and threads, signals, and files that cannot be written.
#![cfg(target_os = "linux")]

mod checks;
mod files;
#[path = "../common/in_folder.rs"]
mod in_folder;
mod memory;
mod reading;
mod sat;
mod syncing;
mod threads;

use std::path::Path;
use std::process::Command;

use in_folder::*;

/// The command in so many megabytes of address space, of which the program itself takes about 40.
fn confined(folder: &Path, megabytes: usize, words: &str) -> Command {
    let mut command = Command::new("sh");
    command.current_dir(folder).arg("-c").arg(format!("ulimit -v {}; exec \"$0\" {words}", megabytes * 1000));
    // Each further arena would reserve 64 MB.
    command.arg(PROGRAM).env("MALLOC_ARENA_MAX", "1");
    command
}
