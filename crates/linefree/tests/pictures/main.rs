//! The classic generator, its trace, the most queens on a box, and pictures.

mod drawing;
mod most;
mod solutions;
mod trace;
mod words;

/// The terms of a sequence in `tests/known/sequences.json`, with their indices, as far as they fit.
fn known(id: &str) -> Vec<(usize, u64)> {
    let all: serde_json::Value = serde_json::from_str(include_str!("../known/sequences.json")).unwrap();
    let entry = all.as_array().unwrap().iter().find(|entry| entry["id"] == id).unwrap();
    let terms = entry["terms"].as_array().unwrap().iter().map_while(|term| term.as_str().unwrap().parse().ok());
    (entry["offset"].as_u64().unwrap() as usize..).zip(terms).collect()
}
