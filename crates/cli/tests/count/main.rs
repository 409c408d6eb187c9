//! `queens count` and `merge`, as a user runs them.

mod checkpoints;
mod devices;
mod engines;
#[path = "../common/in_folder.rs"]
mod in_folder;
mod resuming;
mod shards;
mod stored;
mod unasked;

use std::path::Path;

use in_folder::*;
use serde_json::Value;

fn term(id: &str, n: usize) -> String {
    let sequences: Vec<Value> = serde_json::from_str(include_str!("../known/sequences.json")).unwrap();
    let sequence = sequences.iter().find(|sequence| sequence["id"] == id).unwrap();
    sequence["terms"][n - sequence["offset"].as_u64().unwrap() as usize].as_str().unwrap().into()
}
