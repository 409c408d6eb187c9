use super::*;

fn run_shard(folder: &Path, shard: &str, code: i32) -> String {
    finish(command(folder, &format!("{REPLAY} --shard {shard} --checkpoint {}.ckpt", shard.replace('/', "of"))), code).0
}

#[test]
fn only_all_shards_together_verify() {
    let folder = holding(&cube(52));
    let folder = folder.path();
    for shard in ["1/3", "3/3"] {
        let shown = run_shard(folder, shard, 0);
        assert!(shown.contains(&format!("shard {shard} is finished")) && !shown.contains("verified"), "{shown}");
    }
    assert_refused(folder, "merge .", "shard 2/3 is missing");
    assert_refused(folder, "merge . 1of3.ckpt", "given twice");
    finish(command(folder, &format!("{REPLAY} --shard 2/3 --checkpoint 2of3.ckpt --time-limit 0")), 3);
    let (shown, remark) = finish(command(folder, "merge ."), 3);
    assert!(!shown.contains("verified") && remark.contains("shard 2/3 is unfinished"), "{shown}{remark}");
    run_shard(folder, "2/3", 0);
    let merged = answer(folder, "merge .");
    assert!(merged.ends_with("\nverified, with 100% of the work taken on trust from the checkpoints of the shards"));
    assert!(!merged.contains("searched again"), "{merged}");
    assert_eq!(json(folder, "merge .", 0)["inherited"], json!({"from": "shards", "share": 1.0}));
    assert_eq!(json(folder, "merge 3of3.ckpt 1of3.ckpt 2of3.ckpt", 0)["verified"], true);
    assert_refused(folder, "merge . --audit 1", "does not apply to a replay");

    run_shard(folder, "1/2", 0);
    assert_refused(folder, "merge 1of2.ckpt 2of3.ckpt", "disagrees with");
    fs::write(folder.join("r.json"), cube(51).to_string()).unwrap();
    run_shard(folder, "2/2", 0);
    assert_refused(folder, "merge 1of2.ckpt 2of2.ckpt", "of other results");
    answer(folder, "queens count 10 --checkpoint q.ckpt");
    assert_refused(folder, "merge 1of2.ckpt q.ckpt", "of the join's count");
    assert_refused(folder, "merge q.ckpt 1of2.ckpt", "of a proof, not of a count");
}

#[test]
fn finished_shards_that_leave_a_case_open_are_refused() {
    let folder = holding(&cube(52));
    run_shard(folder.path(), "1/2", 0);
    // This shard has closed its own unit of another cut.
    let first = fs::read_to_string(folder.path().join("1of2.ckpt")).unwrap();
    let header = first.lines().next().unwrap().rsplit_once(" crc=").unwrap().0.replace("shard=1/2", "shard=2/2");
    let sealed =
        |above: &str, text: &str| format!("{text} crc={:08x}\n", crc32fast::hash(format!("{above}{text}").as_bytes()));
    let records = ["fact 1.1/top \"0,?,?\"", "cases 1.1 0,?,x"].map(|text| sealed(&format!("{header}\n"), text));
    fs::write(folder.path().join("2of2.ckpt"), sealed("", &header) + &records.concat()).unwrap();
    assert_refused(folder.path(), "merge .", "do not cover every case");
}

#[test]
fn a_refutation_in_one_shard_is_the_verdict_of_the_merge() {
    let folder = holding(&forged(result("stones solve 5x5x5"), "branch and bound"));
    for shard in ["1/2", "2/2"] {
        command(folder.path(), &format!("{REPLAY} --shard {shard} --checkpoint {}.ckpt", &shard[..1]))
            .output()
            .unwrap();
    }
    assert_eq!(json(folder.path(), "merge .", 1)["better"]["removed"], 28);
}

#[test]
fn claims_without_cases_are_dealt_out_whole() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("r.json"), answer(folder.path(), "queens count 4..8 --json")).unwrap();
    let recomputed = |shown: &str| shown.matches("  recomputed: ").count();
    assert_eq!(["1/2", "2/2"].map(|shard| recomputed(&run_shard(folder.path(), shard, 0))), [3, 2]);
    assert_eq!(recomputed(&answer(folder.path(), "merge .")), 5);
}
