//! The kernels and the host code against the processor. `.ci/run` gives them PoCL, and Oclgrind for the last.

use fastrand::Rng;

use crate::processor::{sliver, small_plans};
use linefree_count::counter::Counter;
use linefree_count::cpu::{Method, Processor, Simd, Team, USUAL_MEMORY};
use linefree_count::device::{Limits, SOURCE, Worker, untried_worker};
use linefree_count::layout::Layout;
use linefree_count::split::terms::Terms;
use linefree_count::split::{Plan, Split};
use linefree_run::{Budget, Error, Result};

fn processor() -> Processor {
    Team::new(Simd::available().next().unwrap(), USUAL_MEMORY, 1, 1).processor()
}

fn worker_with(source: &str) -> Result<Worker> {
    untried_worker(source, processor())
}

fn worker() -> Worker {
    worker_with(SOURCE).unwrap()
}

fn assert_meets_processor(worker: &mut Worker, terms: &Terms) -> u128 {
    let budget = Budget::default();
    let expected = processor().sum_in_slices(terms, &budget).unwrap().unwrap();
    assert_eq!(worker.sum_in_slices(terms, &budget).unwrap(), Some(expected), "{terms:?}");
    expected
}

#[test]
#[ignore = "needs an OpenCL driver"]
fn every_unit_of_a_small_board_meets_the_processor() {
    let mut worker = worker();
    for plan in small_plans(1..=12).chain([Plan::new(13, Split::Second), Plan::cut(14, Split::Second, true)]) {
        for unit in 0..plan.units() {
            assert_meets_processor(&mut worker, &plan.terms(unit));
        }
    }
}

#[test]
#[ignore = "needs an OpenCL driver"]
fn a_unit_of_every_class_of_18_to_20_meets_the_processor() {
    let (mut worker, mut random) = (worker(), Rng::with_seed(1));
    for plan in (18..=20).map(|n| Plan::new(n, Split::Second)) {
        for class in &plan.classes {
            assert_meets_processor(&mut worker, &plan.terms(random.u64(class.clone())));
        }
    }
}

/// The most crowded classes have hardly a solution, so a sum of zero would prove little. The factors are compared too.
#[test]
#[ignore = "needs an OpenCL driver"]
fn slivers_of_every_class_of_28_to_32_meet_the_processor() {
    let (mut worker, mut random, budget) = (worker(), Rng::with_seed(1), Budget::default());
    for plan in (28..=32).map(|n| Plan::new(n, Split::Second)) {
        let mut with_solutions = 0;
        for class in 0..plan.classes.len() {
            let terms = sliver(&plan, class, [1, 2, 1, usize::MAX], &mut random);
            // The join would take minutes to list all odd columns for so few rows.
            let mut searcher = processor();
            searcher.method = Some(Method::Search);
            let sum = searcher.sum_in_slices(&terms, &budget).unwrap();
            assert_eq!(worker.sum_in_slices(&terms, &budget).unwrap(), sum, "{terms:?}");
            with_solutions += usize::from(sum.unwrap() > 0);
            let layout = Layout::new(&terms, [false; 2]);
            for colour in 0..2 {
                let expected = searcher.factors(&layout, colour);
                assert_eq!(worker.factors(colour, expected.len()).unwrap(), expected, "{terms:?}");
            }
        }
        assert!(with_solutions >= 2, "n = {}", plan.n);
    }
}

#[test]
#[ignore = "needs an OpenCL driver"]
fn a_small_device_works_in_slices_batches_jobs_and_passes() {
    let (mut worker, mut random) = (worker(), Rng::with_seed(1));
    worker.set_limits(Limits { buffer_bytes: 400_000, local_bytes: 3_000, threads: 7, turns: 100 });
    for plan in [17, 18].map(|n| Plan::new(n, Split::Second)) {
        assert!(assert_meets_processor(&mut worker, &plan.terms(random.u64(plan.classes[1].clone()))) > 0);
    }
}

#[test]
#[ignore = "needs an OpenCL driver"]
fn too_little_memory_is_named() {
    let terms = Plan::new(18, Split::Second).terms(0);
    for (buffer_bytes, local_bytes) in [(100, 32_768), (1 << 30, 1_000)] {
        let mut worker = worker();
        worker.set_limits(Limits { buffer_bytes, local_bytes, threads: 64, turns: 1_000 });
        let failure = worker.sum_in_slices(&terms, &Budget::default()).unwrap_err().to_string();
        assert!(failure.contains("device 0") && failure.contains("too little memory"), "{failure}");
    }
}

#[test]
#[ignore = "needs an OpenCL driver"]
fn a_kernel_that_does_not_build_is_named() {
    let failure = worker_with(&SOURCE.replace("typedef uint4", "typedef unit4")).err().unwrap().to_string();
    assert!(failure.contains("do not build on device 0") && failure.contains("unit4"), "{failure}");
}

#[test]
#[ignore = "needs an OpenCL driver"]
fn a_wrong_device_fails_its_trial_or_a_recount() {
    let budget = Budget::default();
    let always = SOURCE.replace("= tally[at];", "= tally[at] + 1;");
    assert!(matches!(worker_with(&always).unwrap().prove_itself(&budget), Err(Error::Mismatch { .. })));

    let on_wide_boards = SOURCE.replace("= tally[at];", "= tally[at] + (columns > 255);");
    let mut worker = worker_with(&on_wide_boards).unwrap();
    worker.prove_itself(&budget).unwrap();
    let failure = worker.count(&Plan::new(18, Split::Second), 20, &budget).unwrap_err();
    assert!(matches!(&failure, Error::Mismatch { device, .. } if device.starts_with("device 0")), "{failure}");
}

/// Oclgrind writes what it finds to the file that `OCLGRIND_LOG` names.
#[test]
#[ignore = "needs Oclgrind as the driver"]
fn oclgrind_finds_no_race_or_bad_access() {
    let log = || std::fs::read_to_string(std::env::var("OCLGRIND_LOG").unwrap()).unwrap();
    let [boxes, necklaces] = [(9, false), (10, true)].map(|(n, necklaces)| Plan::cut(n, Split::Second, necklaces));
    // Oclgrind runs one thread after another, so the first would take every task of a search and meet no other.
    let dealt_out = SOURCE
        .replace("top = bottom, task = 0;", "top = bottom, task = 0, taken = 0;")
        .replace("atomic_inc(&next_task)", "thread + threads * taken++");
    for (source, plan, expected) in [(SOURCE, &necklaces, 724), (&dealt_out, &boxes, 352)] {
        let mut worker = worker_with(source).unwrap();
        assert!(worker.info().name.contains("Oclgrind"));
        // With the threads dealt out, jobs are cut too.
        worker.set_limits(Limits { turns: if source == SOURCE { 1_000 } else { 1 }, threads: 8, ..worker.limits() });
        let boards: u128 = (0..plan.units()).map(|unit| assert_meets_processor(&mut worker, &plan.terms(unit))).sum();
        assert_eq!((boards, log()), (expected, String::new()));
    }

    let mut racing = worker_with(&dealt_out.replace("atomic_inc(counter);", "++*counter;")).unwrap();
    let found = (0..boxes.units()).any(|unit| {
        assert_meets_processor(&mut racing, &boxes.terms(unit));
        log().contains("data race")
    });
    assert!(found, "a planted race was not found");
}
