use std::fs;

use linefree::Budget;
use linefree::queens::{CountOptions, Ledger, Split, UnitCount, UnitCounter};
use tempfile::{TempDir, tempdir};

use super::*;

fn three_shards() -> TempDir {
    let folder = tempdir().unwrap();
    for part in 1..=3 {
        let text = answer(folder.path(), &format!("queens count 14 --shard {part}/3 --checkpoint {part}.ckpt"));
        assert!(text.starts_with("partial"), "{text}");
    }
    folder
}

#[test]
fn shards_add_up() {
    let folder = three_shards();
    assert_eq!(answer(folder.path(), "merge 3.ckpt 1.ckpt 2.ckpt"), "365596");
    assert_eq!(answer(folder.path(), "merge 3.ckpt 1.ckpt 2.ckpt --unique"), "45752");
    let merged = json(folder.path(), "merge 1.ckpt 2.ckpt 3.ckpt --audit 4", 0);
    assert_eq!((&merged["count"], merged["audited"].as_array().unwrap().len()), (&"365596".into(), 4));
}

#[test]
fn a_folder_stands_for_its_checkpoints() {
    let folder = three_shards();
    let folder = folder.path();
    fs::rename(folder.join("2.ckpt"), folder.join("second")).unwrap();
    fs::write(folder.join("1.log"), "after 1 min: 50.000% done").unwrap();
    fs::create_dir(folder.join("empty")).unwrap();
    assert_eq!(answer(folder, "merge ."), "365596");
    assert_refused(folder, "merge empty", "holds no checkpoint");
    fs::write(folder.join("3.ckpt"), "").unwrap();
    assert_refused(folder, "merge .", "3.ckpt: this checkpoint is empty");
}

#[test]
fn two_splits_are_never_added_up() {
    let folder = three_shards();
    let folder = folder.path();
    assert_refused(folder, "queens count 14 --shard 3/3 --checkpoint 3.ckpt --split 1", "has split 2");
    assert_eq!(json(folder, "queens count 14 --shard 3/3 --checkpoint old.ckpt --split 1", 0)["split"], 1);
    assert_refused(folder, "merge 1.ckpt 2.ckpt old.ckpt", "two splits cannot be added up");
    for part in 1..=2 {
        answer(folder, &format!("queens count 14 --shard {part}/3 --checkpoint old{part}.ckpt --split 1"));
    }
    assert_eq!(answer(folder, "merge old1.ckpt old2.ckpt old.ckpt"), "365596");
}

#[test]
fn the_parts_add_up_by_hand_too_even_when_some_are_empty() {
    let part = |part| {
        let result = json(Path::new("."), &format!("queens count 6 --shard {part}/20"), 0);
        assert_eq!((&result["status"], &result["shard_finished"]), (&"partial".into(), &true.into()));
        result["count_so_far"].as_str().unwrap().parse::<u64>().unwrap()
    };
    assert_eq!((1..=20).map(part).sum::<u64>(), 4);
}

#[test]
fn shards_that_do_not_belong_together_are_named() {
    let folder = three_shards();
    let folder = folder.path();
    fs::copy(folder.join("2.ckpt"), folder.join("copy.ckpt")).unwrap();
    answer(folder, "queens count 13 --shard 3/3 --checkpoint smaller.ckpt");
    answer(folder, "queens count 14 --shard 3/4 --checkpoint quarter.ckpt");
    assert_refused(folder, "merge 1.ckpt 3.ckpt", "shard 2/3 is missing");
    assert_refused(
        folder,
        "merge 1.ckpt 2.ckpt 3.ckpt copy.ckpt",
        "copy.ckpt: shard 2/3 is given twice, here and in 2.ckpt",
    );
    assert_refused(folder, "merge 1.ckpt 2.ckpt smaller.ckpt", "smaller.ckpt: shard 3/3 of n = 13 disagrees");
    assert_refused(folder, "merge 1.ckpt 2.ckpt quarter.ckpt", "quarter.ckpt: shard 3/4 of n = 14 disagrees");
    assert_refused(folder, "merge 1.ckpt 2.ckpt absent.ckpt", "absent.ckpt");
}

#[test]
fn an_unfinished_shard_makes_the_sum_partial() {
    let folder = three_shards();
    let path = folder.path().join("2.ckpt");
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, &text[..text.len() - 5]).unwrap();
    let (output, remarks) = finish(command(folder.path(), "merge 1.ckpt 2.ckpt 3.ckpt"), 3);
    assert!(output.starts_with("partial") && remarks.contains("shard 2/3 is unfinished"), "{output}{remarks}");
    let unfinished = &json(folder.path(), "merge .", 3)["unfinished"];
    assert_eq!((unfinished.as_array().unwrap().len(), &unfinished[0]["shard"]), (1, &"2/3".into()));
    assert!((0.5..1.0).contains(&unfinished[0]["share_done"].as_f64().unwrap()), "{unfinished}");
}

#[test]
fn the_audit_and_the_symmetries_catch_a_wrong_count_under_a_right_checksum() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("wrong.ckpt");
    let (options, budget) = (CountOptions::default().with_split(Split::First), Budget::default());
    let mut counter = UnitCounter::new(12, &options, &budget).unwrap();
    let mut ledger = Ledger::with_options(12, &options.with_checkpoint(path), &budget).unwrap();
    while let Some(unit) = ledger.next_unit() {
        let boards = counter.count(&[unit], &budget).unwrap()[0].boards;
        ledger.enter(UnitCount::new(unit, boards + u128::from(unit == 2), None)).unwrap();
    }
    ledger.finish().unwrap();
    assert_refused(folder.path(), "merge wrong.ckpt --audit 1000", "wrong.ckpt: unit 2 disagrees with the audit");
    assert_refused(folder.path(), "merge wrong.ckpt", "14201");
}
