//! Each engine alone against brute force, on random covers with costs, needs and repeats.

use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;
use linefree_model::BigUint;
use linefree_run::Budget;
use linefree_run::engine::Engine;
use linefree_run::meter::Turn;
use linefree_run::notebook::Notes;

use linefree_cover::frontier_dp::{Diagram, Plan, Sweep, Tally};
use linefree_cover::transfer::{PRIME, Summed, transfer};
use linefree_cover::{Client, Cooling, Cover, Evidence, LocalSearch, System, Trees, Trust, keep};

/// Each cover with its solutions, as bits, and a symmetry of it.
fn covers() -> impl Iterator<Item = (Arc<Cover>, Vec<u32>, Vec<Vec<u32>>)> {
    (0..150).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let (count, dearest, neediest) = (rng.u32(4..15), 1 + 3 * (seed as u32 % 2), 1 + seed as usize % 3);
        let half = (0..count).map(|_| rng.u32(1..=dearest)).collect_vec();
        let mut system = System::new((0..count).map(|at| half[at.min(count - 1 - at) as usize]).collect());
        for _ in 0..rng.usize(1..25) {
            let mut row = (0..rng.usize(2..7)).map(|_| rng.u32(..count)).sorted().collect_vec();
            let need = rng.usize(1..=neediest.min(row.len())) as u32;
            row.dedup_by(|a, b| a == b && need == 1);
            system.push(row.iter().copied(), need);
            system.push(row.iter().map(|variable| count - 1 - variable), need);
        }
        let holds = |removed: &u32| {
            system
                .rows
                .iter()
                .zip(&system.needs)
                .all(|(row, &need)| row.iter().map(|at| removed >> at & 1).sum::<u32>() >= need)
        };
        let solutions = (0..1 << count).filter(holds).collect();
        (Arc::new(Cover::new(system)), solutions, vec![(0..count).collect(), (0..count).rev().collect()])
    })
}

fn cost(cover: &Cover, removed: u32) -> u64 {
    cover.cost(&(0..32).filter(|at| removed >> at & 1 == 1).collect_vec())
}

fn bits(removed: &[u32]) -> u32 {
    removed.iter().map(|at| 1 << at).sum()
}

struct Listener {
    bound: u64,
    optimal: Option<Vec<u32>>,
    symmetries: Vec<Vec<u32>>,
}

impl Client for Listener {
    fn bound(&self, _: Trust) -> u64 {
        self.bound
    }

    fn ceiling(&self) -> u64 {
        u64::MAX
    }

    fn offer_bound(&mut self, bound: u64, _: Evidence) {
        self.bound = bound;
    }

    fn offer_optimal(&mut self, removed: &[u32]) {
        self.optimal = Some(removed.into());
    }

    fn symmetries(&mut self, _: bool) -> Vec<Vec<u32>> {
        self.symmetries.clone()
    }
}

#[test]
fn every_search_finds_the_optimum() {
    let budget = Budget::default().with_threads(2);
    let turn = Turn { budget: &budget, ticks: 3_000_000 };
    let notes = &Notes::default();
    for (cover, solutions, symmetries) in covers() {
        let optimum = solutions.iter().map(|&removed| cost(&cover, removed)).min().unwrap();
        let assert_optimal = |removed: &[u32], bound: u64| {
            assert!(solutions.contains(&bits(removed)), "{cover:?}");
            assert_eq!((cover.cost(removed), bound), (optimum, optimum), "{cover:?}");
        };
        let listener = || Listener { bound: 0, optimal: None, symmetries: symmetries.clone() };
        let rank = |variable| variable as usize * 7 % 5;
        for mut engine in [
            Box::new(Trees::new(cover.clone(), 0, notes.clone())) as Box<dyn Engine<Listener>>,
            Box::new(Trees::new(cover.clone(), 100_000, notes.clone())),
            Box::new(keep::cliques(&cover, &rank, &mut listener(), notes).unwrap()),
            Box::new(keep::dolls(&cover, notes).unwrap()),
        ] {
            let mut client = listener();
            let optimal =
                (0..1000).find_map(|_| engine.advance(turn, &mut client).map(|()| client.optimal.take()).unwrap());
            assert_optimal(&optimal.unwrap(), client.bound);
        }
        for method in [keep::CLIQUES, keep::DOLLS] {
            let whole_turn = Turn { ticks: u64::MAX, ..turn };
            let mut optima = keep::optima(&cover, method, &rank, optimum, whole_turn, notes).unwrap().unwrap();
            let listed = std::iter::from_fn(|| optima.dive()).flatten().map(|removed| bits(&removed)).sorted();
            assert!(
                listed.eq(solutions.iter().copied().filter(|&removed| cost(&cover, removed) == optimum)),
                "{cover:?}"
            );
        }
        let mut search = LocalSearch::new(cover.clone(), &[], 0);
        search.run(optimum, &mut turn.meter());
        assert_optimal(search.best(), search.best_cost());
        let mut search = LocalSearch::new(cover.clone(), &[], 0);
        while !search.anneal(
            &mut Cooling { hot: 1.0, penalty: 2.0, ticks: 2_000_000, spent: 0 },
            optimum,
            &mut turn.meter(),
        ) {}
        assert_optimal(search.best(), search.best_cost());
    }
}

#[test]
fn every_count_is_that_of_brute_force() {
    let budget = Budget::default().with_threads(2);
    let turn = Turn { budget: &budget, ticks: u64::MAX };
    for (cover, solutions, _) in covers() {
        let by_cost = solutions.iter().map(|&removed| cost(&cover, removed)).counts();
        let all = u64::from(cover.costs.iter().sum::<u32>());
        let expected = (0..=all).map(|cost| BigUint::from(by_cost.get(&cost).copied().unwrap_or(0))).collect_vec();
        assert_eq!(
            keep::count_by_cost(&cover, |_| true, &Notes::default(), &budget).unwrap().unwrap(),
            expected,
            "{cover:?}"
        );
        let plan = || {
            Plan::new(&cover.in_clauses(usize::MAX).unwrap(), &(0..cover.variables()).collect_vec(), |_| true).unwrap()
        };
        let mut sweep = <dyn Sweep>::new(plan(), Tally::ByCost);
        assert!(sweep.advance(turn, 1 << 30).is_ok());
        assert_eq!(sweep.result().unwrap(), expected, "{cover:?}");
        let (clauses, order) = (cover.in_clauses(usize::MAX).unwrap(), (0..cover.variables()).rev().collect_vec());
        let summed = |summed| transfer(&clauses, &order, &[true; 32], summed, &budget).unwrap();
        let (least, ways) = by_cost.iter().min().unwrap();
        assert_eq!(summed(Summed::Cheapest), (*least, *ways as u64), "{cover:?}");
        let at_three: BigUint = (0..).zip(&expected).map(|(cost, count)| count * BigUint::from(3_u8).pow(cost)).sum();
        assert_eq!(BigUint::from(summed(Summed::Powers(3)).1), at_three % PRIME, "{cover:?}");
        let optima = <dyn Diagram>::new(plan()).advance(&mut turn.meter(), 1 << 30).ok().flatten().unwrap();
        let best = solutions.iter().copied().min_set_by_key(|&removed| cost(&cover, removed));
        assert_eq!(optima.total(), best.len().into());
        assert_eq!(optima.map(|removed| bits(&removed)).sorted().collect_vec(), best, "{cover:?}");
    }
}
