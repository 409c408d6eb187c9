//! What becomes of the records of a device that is found wrong.

use linefree_run::{Budget, Error, Result};

use linefree_count::counter::{Counter, Effort, Slicing};
use linefree_count::cpu::{Processor, Team, USUAL_MEMORY};
use linefree_count::crew::Crew;
use linefree_count::layout::Layout;
use linefree_count::split::terms::Terms;
use linefree_count::*;

/// A device that counts one too many in every slice, and is found out after some.
struct Faulty {
    processor: Processor,
    unnoticed: usize,
}

impl Counter for Faulty {
    fn slicing(&self, terms: &Terms) -> Slicing {
        self.processor.slicing(terms)
    }

    fn sum(&mut self, layout: &Layout, effort: &mut Effort, budget: &Budget) -> Result<Option<u128>> {
        let caught = Error::Mismatch { device: "the faulty one".into(), mark: 7, found: 1, expected: 0 };
        self.unnoticed = self.unnoticed.checked_sub(1).ok_or(caught)?;
        Ok(self.processor.sum(layout, effort, budget)?.map(|sum| sum + 1))
    }
}

#[test]
fn a_device_that_is_found_wrong_loses_its_earlier_units() {
    let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::default());
    for split in [Split::First, Split::Second] {
        let checkpoint = folder.path().join(split.to_string());
        let options = CountOptions::default().with_checkpoint(checkpoint.clone()).with_split(split);
        let faulty = Faulty { processor: Team::new(Simd::Plain, USUAL_MEMORY, 1, 1).processor(), unnoticed: 5 };
        let mut crews = [Crew { mark: Some(7), counters: vec![Box::new(faulty)] }];
        let mut ledger = Ledger::with_options(12, &options, &budget).unwrap();
        assert!(matches!(units::complete(&mut ledger, &mut crews, &budget), Err(Error::Mismatch { mark: 7, .. })));
        assert!(ledger.finish().is_err());
        assert_eq!(std::fs::read_to_string(&checkpoint).unwrap().matches("device=00000007").count(), 5);

        let merged = merge(&[&checkpoint], &MergeOptions::default(), &budget).unwrap();
        assert_eq!(merged.count.unfinished[0].share_done, 0.0);
        let resumed = linefree_count::count_empty_board(12, &options, &budget).unwrap();
        assert_eq!(resumed.value(), Some(&14_200_u32.into()));
        assert_eq!(merge(&[&checkpoint], &MergeOptions::default(), &budget).unwrap().count.value(), resumed.value());
    }
}

#[test]
fn only_the_records_that_are_surely_of_another_counter_stand() {
    let [nvidia, another_nvidia, nvidia_without_uuid, amd] = [0xca4d_2001, 0xca4d_2002, 0xca4d_2000, 0xca4d_4001];
    let (of_an_unknown_maker, by_number) = (0xca4d_0000, 0x1234_5678);
    let marks = [nvidia, another_nvidia, nvidia_without_uuid, amd, of_an_unknown_maker, by_number].map(Some);
    let counters = [&marks[..], &[None]].concat();
    for (faulty, standing) in [
        (nvidia, vec![Some(another_nvidia), Some(amd), None]),
        (nvidia_without_uuid, vec![Some(amd), None]),
        (of_an_unknown_maker, vec![None]),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let options = CountOptions::default().with_checkpoint(folder.path().join("q.ckpt"));
        let open = || Ledger::with_options(12, &options, &Budget::default()).unwrap();
        let mut ledger = open();
        for (unit, &mark) in (0..).zip(&counters) {
            ledger.enter(UnitCount::new(unit, 8, mark)).unwrap();
        }
        drop(ledger);
        open().revoke(faulty).unwrap();
        let mut ledger = open();
        let missing: Vec<u64> = std::iter::from_fn(|| ledger.next_unit()).collect();
        let kept: Vec<_> =
            (0..).zip(&counters).filter(|(unit, _)| !missing.contains(unit)).map(|(_, &mark)| mark).collect();
        assert_eq!(kept, standing, "{faulty:08x}");
    }
}
