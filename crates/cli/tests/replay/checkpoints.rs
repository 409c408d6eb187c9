use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use super::*;

/// Kills the command soon after each time that its checkpoint has grown, and gives what it prints in the end.
fn killed_again_and_again(folder: &Path, words: &str) -> (Value, usize) {
    let (mut random, size) =
        (fastrand::Rng::with_seed(7), || fs::metadata(folder.join("c")).map_or(0, |file| file.len()));
    for kills in 0..200 {
        let (before, printed) = (size(), fs::File::create(folder.join("out")).unwrap());
        let words = format!("{words} --checkpoint c --json --threads {}", random.usize(1..3));
        let mut child = command(folder, &words).stdout(printed).stderr(Stdio::null()).spawn().unwrap();
        while size() == before && child.try_wait().unwrap().is_none() {
            sleep(Duration::from_millis(5));
        }
        sleep(Duration::from_millis(random.u64(..20 + 100 * kills as u64)));
        child.kill().unwrap();
        if child.wait().unwrap().code().is_some() {
            return (serde_json::from_str(&fs::read_to_string(folder.join("out")).unwrap()).unwrap(), kills);
        }
    }
    panic!("{words} never gets to its end");
}

#[test]
fn a_replay_goes_on_after_every_kill() {
    let folder = holding(&cube(53));
    let (checked, kills) = killed_again_and_again(folder.path(), REPLAY);
    assert!(checked["verified"] == true && kills > 0);
    assert_eq!(json(folder.path(), &format!("{REPLAY} --checkpoint c --time-limit 0"), 0)["verified"], true);
}

#[test]
fn a_verdict_tells_the_work_of_a_checkpoint_from_its_own() {
    for result in [cube(51), result("queens count 8")] {
        let (folder, words) = (holding(&result), "check r.json --replay --checkpoint c");
        let first = answer(folder.path(), words);
        assert!(first.contains(" again") && !first.contains("checkpoint"), "{first}");
        let second = answer(folder.path(), words);
        assert!(second.ends_with(", with 100% of the work taken on trust from the checkpoint"), "{second}");
        assert!(!second.contains(" again"), "{second}");
        assert_eq!(json(folder.path(), words, 0)["inherited"], json!({"from": "checkpoint", "share": 1.0}));
    }
}

#[test]
fn a_search_goes_on_after_every_kill() {
    let (folder, words) = (tempdir().unwrap(), "stones solve 12x12 -k 4 --max-cases 20");
    let (answer, kills) = killed_again_and_again(folder.path(), &format!("{words} --time-limit 10m"));
    assert!(answer["status"] == "optimal" && answer["removed"] == 48 && kills > 0);
    assert_eq!(json(folder.path(), &format!("{words} --checkpoint c --time-limit 0"), 0), answer);
}

#[test]
fn a_file_that_is_cut_or_edited_resumes_and_a_damaged_one_is_left_alone() {
    let (folder, words) = (holding(&cube(50)), format!("{REPLAY} --checkpoint c"));
    let (folder, path) = (folder.path(), folder.path().join("c"));
    answer(folder, &words);
    let whole = fs::read_to_string(&path).unwrap();
    let header = whole.find('\n').unwrap();
    let cuts = [0, 5, 40, 200].into_iter().chain(header - 14..header + 3).chain(whole.len() - 3..whole.len());
    let edited = format!("\u{feff}{}", whole.replace('\n', "\r\n\r\n"));
    for text in cuts.map(|length| &whole[..length]).chain([edited.trim_end()]) {
        fs::write(&path, text).unwrap();
        assert!(json(folder, &words, 0)["verified"] == true && json(folder, "merge c", 0)["verified"] == true);
    }
    for (text, cause) in [
        (whole.replace("/top \"", "/top \"1"), "c, line 2: this record is damaged"),
        (whole.replace("shard=1/1", "shard=1/2"), "line 1: the line that names the proof is damaged"),
        (whole.replace('\n', "\r"), "line 1: the line that names the proof is damaged"),
        (whole.replacen("format=2", "format=3", 1), "has format 3"),
        ("notes".into(), "not a checkpoint"),
    ] {
        fs::write(&path, &text).unwrap();
        assert_refused(folder, &words, cause);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    fs::write(&path, whole).unwrap();
    assert_refused(folder, &format!("{words} --shard 1/2"), "of shard 1/1, not 1/2");
    assert_refused(folder, "stones solve 6x6x6 --checkpoint c", "of a replay, not a solve");
    answer(folder, "stones solve 6x7 --checkpoint s");
    assert_refused(folder, "stones solve 6x7 -k 4 --checkpoint s", "of another problem");
    assert_refused(folder, "merge s", "has no shards");
}

/// The files are in format 1 of proofs, and are never regenerated.
#[test]
fn stored_checkpoints_are_taken_up() {
    let folder = holding(&cube(53));
    for name in ["replay-1-of-2.ckpt", "replay-2-of-2.ckpt", "solve.ckpt"] {
        fs::copy(
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/replay/stored").join(name),
            folder.path().join(name),
        )
        .unwrap();
    }
    let merge = "merge replay-1-of-2.ckpt replay-2-of-2.ckpt";
    let unfinished = &json(folder.path(), merge, 3)["unfinished"];
    assert!(
        unfinished[1].is_null() && unfinished[0]["shard"] == "2/2" && unfinished[0]["share_done"].as_f64() > Some(0.1)
    );
    let resumed = json(folder.path(), &format!("{REPLAY} --shard 2/2 --checkpoint replay-2-of-2.ckpt"), 0);
    assert_eq!(resumed["inherited"]["share"], unfinished[0]["share_done"]);
    assert_eq!(json(folder.path(), merge, 0)["verified"], true);

    let solve = |limit: &str| {
        json(folder.path(), &format!("stones solve 12x12 -k 4 --checkpoint solve.ckpt --time-limit {limit}"), 0)
    };
    assert_eq!((&solve("0")["removed"], &solve("0")["lower_bound"]), (&json!(48), &json!(47)));
    // The search finds a crystal that is as good as the stored board, and the checkpoint must follow.
    let finished = solve("10m --threads 1");
    assert!(finished["lower_bound"] == 48 && finished["grown_from"].is_object());
    assert!(solve("0") == finished);
}
