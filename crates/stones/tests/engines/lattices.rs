//! The lattices that crystals repeat on.

use linefree_stones::crystal::lattices::spanned;

#[test]
fn a_lattice_holds_its_generators_and_nothing_more() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let modulus = rng.usize(1..9);
        let vectors: Vec<Vec<i64>> = (0..2).map(|_| (0..3).map(|_| rng.i64(-20..20)).collect()).collect();
        let lattice = spanned(3, modulus, vectors.clone()).unwrap();
        let sum = |a: i64, b: i64| {
            (0..3).map(|i| (a * vectors[0][i] + b * vectors[1][i]).rem_euclid(modulus as i64)).collect()
        };
        let sums: std::collections::HashSet<Vec<i64>> = (0..81).map(|both| sum(both / 9, both % 9)).collect();
        assert!(sums.iter().all(|vector| lattice.index(vector) == 0));
        assert_eq!(lattice.size() * sums.len(), modulus.pow(3));
    }
}
