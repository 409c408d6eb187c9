//! temporary
use linefree_folds::*;
use linefree_model::rules::*;
use linefree_model::stones::*;
use linefree_model::*;
use linefree_run::meter::Turn;
use linefree_run::*;
fn cpu() -> f64 {
    let s = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    s.split(' ').next().and_then(|s| s.parse::<f64>().ok()).map_or_else(|| {
        let s = std::fs::read_to_string("/proc/self/stat").unwrap();
        s.split(' ').skip(13).take(2).map(|s| s.parse::<f64>().unwrap()).sum::<f64>() / 100.0 }, |ns| ns / 1e9)
}
fn main() {
    let a: Vec<String> = std::env::args().collect();
    let torus = a[1].ends_with('t');
    let shape: Shape = a[1].trim_end_matches('t').parse().unwrap();
    let (name, k) = a[2].split_once(':').unwrap_or((&a[2], "0"));
    let n = k.parse().unwrap_or(0);
    let eq = match name { "line" => Equation::Line { k: n }, "progression" => Equation::Progression { k: n }, "isosceles" => Equation::Isosceles,
        "circle" => Equation::Circle { k: n }, "plane" => Equation::Plane { k: n }, "sphere" => Equation::Sphere { k: n }, _ => Equation::Formula(std::sync::Arc::new(k.parse().unwrap())) };
    let (target, secs, seeds): (usize, f64, u64) = (a[3].parse().unwrap(), a[4].parse().unwrap(), a[5].parse().unwrap());
    let verbose = std::env::var("V").is_ok();
    let seed0: u64 = std::env::var("SEED").map_or(0, |s| s.parse().unwrap());
    let mut line = format!("{} {} ->{target}:", a[1], a[2]);
    let (mut hits, mut all) = (0, 0.0);
    for seed in seed0..seed0 + seeds {
        let budget = Budget::default().with_threads(1);
        let required = std::env::var("SYM").map_or(vec![], |s| s.split(';').map(|m| Motion::of_mirror(&Mirror(m.split(',').map(|x| x.parse().unwrap()).collect()), &shape)).collect());
        let ground = Ground::new(shape.clone(), torus, vec![Given::Free; shape.volume().unwrap()], required);
        let t0 = cpu();
        let mut search = FoldSearch::new(ground, Some(&[eq.clone()]), None, seed, &budget);
        let (mut ticks, mut at, mut best) = (0u64, 0.0, None);
        while cpu() - t0 < secs && search.record() < target {
            ticks += 20_000_000;
            if let Some(b) = search.advance(Turn { budget: &budget, ticks: 20_000_000 }, std::env::var("CEIL").map_or(target, |s| s.parse().unwrap())) {
                at = cpu() - t0;
                if verbose { println!("  {:.2}s {} {}", at, b.stones.len(), if shape.dimensions() < 4 { b.generators.iter().map(|g| g.to_string()).collect::<Vec<_>>().join(" ") } else { format!("{} gens", b.generators.len()) }); }
                best = Some(b);
            }
        }
        let t = cpu() - t0;
        all += t;
        hits += (search.record() >= target) as u32;
        line += &format!(" {}@{:.1}", search.record(), at);
        if let (Some(b), Ok(dir)) = (&best, std::env::var("OUT")) {
            let text: String = b.stones.iter().map(|&s| shape.cell(s as usize).iter().map(|x| x.to_string()).collect::<Vec<_>>().join(",") + "\n").collect();
            std::fs::write(format!("{dir}/{}-{}-{}.csv", a[2].replace(':', ""), a[1], b.stones.len()), text).unwrap();
        }
        if verbose {
            println!("  ticks/ns {:.2} steps/s {:.0}", ticks as f64 / t / 1e9, search.steps() as f64 / t);
            let mut r = search.findings().recipes; r.sort_by_key(|r| !r.spent);
            for r in r.iter().take(10) { println!("    {:5.1}% level {} grain {} {}", r.spent as f64 / ticks as f64 * 100.0, r.level, r.grain, if shape.dimensions() < 4 { r.generators.iter().map(|g| g.to_string().split("-> ").nth(1).unwrap().to_string()).collect::<Vec<_>>().join(" ") } else { format!("{} gens", r.generators.len()) }); }
        }
    }
    println!("{line}  | {hits}/{seeds} mean {:.2}", all / hits.max(1) as f64);
}
