//! The units cover every term once, and the shards every unit.

use linefree_count::MAX_COUNT_SIDE;
use linefree_count::layout::Layout;
use linefree_count::split::terms::{Choice, EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS, reaching};
use linefree_count::split::{Class, PlacedSlab, Plan, Split, shards};
use linefree_model::Shard;

/// Straight from the definition. For even n, a class that is not balanced stands for its mirror image too.
fn terms_of(Class { n, size }: Class) -> u128 {
    let choose = |from: usize, size: usize| (0..size).fold(1, |ways, at| ways * (from - at) as u128 / (at + 1) as u128);
    let mirrors = if n % 2 == 0 && 4 * size != n { 2 } else { 1 };
    mirrors * (choose(n.div_ceil(2), size + n % 2) * choose(n / 2, size)).pow(2)
}

/// How many sets the choices stand for: those with a greater key, and those with this one.
fn above_and_at(choices: &[Choice], key: u32) -> [u128; 2] {
    let mut sets = [0; 2];
    for choice in reaching(choices, key) {
        sets[usize::from(choice.key == key)] += u128::from(choice.images << u32::from(choice.swaps));
    }
    sets
}

/// There are billions of units, but those of a slab are every choice of rows with every choice of columns.
fn weight_of_slab(plan: &Plan, &PlacedSlab { slab, first_unit, .. }: &PlacedSlab, random: &mut fastrand::Rng) -> u128 {
    let first = plan.terms(first_unit);
    // In split 2, all have the same odd columns.
    let column_source = |axis: usize, unit: u64| match (axis, plan.split) {
        (ODD_COLUMNS, Split::Second) => first_unit,
        _ => first_unit + unit / slab.run * slab.run,
    };
    for unit in [random.u64(..slab.units), slab.units - 1] {
        for (axis, choices) in plan.terms(first_unit + unit).axes.iter().enumerate() {
            let source = if axis < EVEN_COLUMNS { first_unit + unit % slab.run } else { column_source(axis, unit) };
            assert_eq!(*choices, plan.axis(source, axis));
        }
    }
    let mut keys: Vec<u32> = first.axes[EVEN_ROWS].iter().map(|choice| choice.key).collect();
    keys.dedup();
    let by_key = |unit: u64, axis: usize| -> Vec<[u128; 2]> {
        let choices = plan.axis(unit, axis);
        keys.iter().map(|&key| above_and_at(&choices, key)).collect()
    };
    // For each key of the even rows, by the ties of the other sets.
    let (mut rows, mut columns) = (vec![[0; 2]; keys.len()], vec![[0; 4]; keys.len()]);
    for unit in first_unit..first_unit + slab.run {
        for (rows, (even, odd)) in rows.iter_mut().zip(by_key(unit, EVEN_ROWS).iter().zip(by_key(unit, ODD_ROWS))) {
            *rows = [0, 1].map(|tie| rows[tie] + even[1] * odd[tie]);
        }
    }
    let mut odds = (first_unit, by_key(first_unit, ODD_COLUMNS));
    for unit in (0..slab.units).step_by(slab.run as usize) {
        if column_source(ODD_COLUMNS, unit) != odds.0 {
            odds = (first_unit + unit, by_key(first_unit + unit, ODD_COLUMNS));
        }
        for (columns, (even, odd)) in
            columns.iter_mut().zip(by_key(first_unit + unit, EVEN_COLUMNS).iter().zip(&odds.1))
        {
            *columns = [0, 1, 2, 3].map(|ties| columns[ties] + even[ties % 2] * odd[ties / 2]);
        }
    }
    let weight = |ties: usize| u128::from(first.weight([1, 2, 4].map(|set| ties & set != 0)));
    let of_key = |(rows, columns): (&[u128; 2], [u128; 4])| -> u128 {
        (0..8).map(|ties| rows[ties % 2] * columns[ties / 2] * weight(ties)).sum()
    };
    rows.iter().zip(columns).map(of_key).sum()
}

#[test]
fn the_weights_of_the_units_add_up_to_the_terms_for_every_n() {
    let mut random = fastrand::Rng::with_seed(1);
    for (split, n) in (1..=MAX_COUNT_SIDE).map(|n| (Split::Second, n)).chain((1..=26).map(|n| (Split::First, n))) {
        let plan = Plan::new(n, split);
        let mut weights = vec![0; plan.cuts.len()];
        for slab in &plan.slabs {
            weights[slab.class] += weight_of_slab(&plan, slab, &mut random);
        }
        let terms: Vec<u128> = plan.cuts.iter().map(|&(class, _)| terms_of(class)).collect();
        assert_eq!(weights, terms, "n = {n}, split {split}");
    }
}

/// The same sum with no shortcut, from the very rows and columns that are multiplied.
#[test]
fn the_weights_of_the_layouts_add_up_to_the_terms() {
    for (n, necklaces) in (1..=15).map(|n| (n, false)).chain((8..=16).step_by(2).map(|n| (n, true))) {
        let (plan, mut weight) = (Plan::cut(n, Split::Second, necklaces), 0);
        for slice in (0..plan.units()).flat_map(|unit| plan.terms(unit).slices([2, 3]).collect::<Vec<_>>()) {
            let layout = Layout::new(&slice, [false; 2]);
            for (row, (even, _)) in layout.rows.iter().flat_map(|row| layout.column_runs().map(move |run| (row, run))) {
                weight +=
                    slice.axes[ODD_COLUMNS].iter().map(|odd| u128::from(layout.weight(row, even, odd))).sum::<u128>();
            }
        }
        assert_eq!(weight, plan.cuts.iter().map(|&(class, _)| terms_of(class)).sum::<u128>(), "n = {n}");
    }
}

/// The search has room for twelve rows.
#[test]
fn no_quarter_has_more_than_twelve_queens() {
    for plan in (1..=MAX_COUNT_SIDE).map(|n| Plan::new(n, Split::Second)) {
        for terms in plan.classes.iter().map(|class| plan.terms(class.start)) {
            assert!((0..4).all(|axis| terms.queens(axis, 0).max(terms.queens(axis, 1)) <= 12), "n = {}", plan.n);
        }
    }
}

#[test]
fn shards_take_every_unit_once() {
    for (parts, units) in [(1, 10), (7, 100), (16, 1000), (50, 20)] {
        let mut taken = vec![];
        for shard in (1..=parts).map(|part| Shard::new(part, parts).unwrap()) {
            let dealt = (0..shards::dealt_below(shard, units)).map(|round| shards::dealt(shard, round));
            taken.extend(dealt.inspect(|&unit| assert!(shards::takes(shard, unit))));
        }
        taken.sort_unstable();
        assert_eq!(taken, Vec::from_iter(0..units));
    }
}
