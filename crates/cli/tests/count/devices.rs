//! Counts on device 0. `.ci/run` gives the ignored tests PoCL for that.

use std::fs;

use tempfile::tempdir;

use super::*;

#[cfg(target_os = "linux")]
#[test]
fn a_machine_without_a_driver_says_so() {
    let folder = tempdir().unwrap();
    let without = |words: &str, code: i32| {
        let mut command = command(folder.path(), words);
        command.env("OCL_ICD_VENDORS", folder.path()).env_remove("OCL_ICD_FILENAMES");
        finish(command, code)
    };
    assert!(without("devices", 0).0.starts_with("no devices: "));
    let listed: Value = serde_json::from_str(&without("devices --json", 0).0).unwrap();
    assert!(listed["devices"] == serde_json::json!([]) && listed["reason"].is_string());
    let (output, error) = without("queens count 12 --device cpu,gpu", 2);
    assert!(output.is_empty() && error.contains("OpenCL"), "{error}");
    assert_eq!(without("queens count 12 --device cpu", 0).0, "14200\n");
}

#[test]
#[ignore = "needs an OpenCL driver"]
fn a_device_counts_alone_and_beside_the_processor() {
    let here = Path::new(".");
    assert_eq!(json(here, "devices", 0)["devices"][0]["number"], 0);
    for (n, words) in [(1, "0"), (15, "0"), (16, "0"), (14, "0 --split 1"), (17, "cpu,0"), (18, "0,CPU")] {
        assert_eq!(answer(here, &format!("queens count {n} --device {words}")), term("A000170", n));
    }
    assert_refused(here, "queens count 8 --device 99", "there is no device 99, only device 0");
}

#[test]
#[ignore = "needs an OpenCL driver"]
fn devices_and_processor_share_shards_and_checkpoints() {
    for split in [1, 2] {
        let folder = tempdir().unwrap();
        let (folder, path) = (folder.path(), folder.path().join("1.ckpt"));
        let shard = |part: u32, device: &str| {
            let share = format!("--split {split} --shard {part}/2 --checkpoint {part}.ckpt");
            answer(folder, &format!("queens count 14 {share} --device {device}"))
        };
        shard(1, "cpu");
        let begun: String = fs::read_to_string(&path).unwrap().split_inclusive('\n').take(3).collect();
        fs::write(&path, &begun).unwrap();
        shard(1, "0");
        shard(2, "0");
        assert!(fs::read_to_string(&path).unwrap().strip_prefix(&begun).unwrap().contains("device="));
        assert_eq!(answer(folder, "merge . --audit 3"), "365596");
    }
}

#[test]
#[ignore = "needs an OpenCL driver"]
fn a_device_estimates() {
    let estimate = json(Path::new("."), "queens count 15 --estimate --device 0", 0);
    let ratio = estimate["solutions"]["estimate"].as_f64().unwrap() / term("A000170", 15).parse::<f64>().unwrap();
    assert!((0.5..2.0).contains(&ratio) && estimate["seconds"]["estimate"].as_f64().unwrap() > 0.0, "{estimate}");
}
