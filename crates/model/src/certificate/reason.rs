//! A certificate in words.

use std::collections::BTreeMap;

use super::proof::{Certificate, Lemma, Part, Proof, Step};

impl Certificate {
    /// Why the bound holds, as one line of a paper would put it.
    pub fn reason(&self) -> String {
        let argument = match &self.proof {
            Proof::DisjointWindows(windows) => match windows.len() {
                0 => "no stone is shown to have to go".into(),
                1 => "a window must lose a stone".into(),
                count => format!("{count} windows share no cell, and each must lose a stone"),
            },
            Proof::Blocks(blocks) => {
                let mut copies = BTreeMap::<usize, usize>::new();
                for block in blocks {
                    let count = copies.entry(block.first.lemma).or_default();
                    *count = count.saturating_add(block.copies.volume().unwrap_or(usize::MAX));
                }
                let kinds: Vec<String> = copies.iter().map(|(&lemma, &count)| self.boxes(lemma, count)).collect();
                format!("these share no cell: {}", kinds.join("; "))
            }
            Proof::Weighted { parts, .. } => format!(
                "weights on {} add up to more than {}, and no stone meets more than 1 of them",
                self.parts(parts),
                self.bound.saturating_sub(1)
            ),
            Proof::Branching { parts, steps } => {
                let cases = steps.iter().filter(|step| matches!(step, Step::Leaf { .. })).count();
                format!("the boards fall into {cases} cases, each settled by weights on {}", self.parts(parts))
            }
            Proof::Average { lemma } => format!("the torus is at least as dense as {}", self.boxes(*lemma, 1)),
            Proof::Search(method) => {
                let method: String = method.chars().filter(|letter| !letter.is_control()).take(80).collect();
                return format!("an exhaustive search ({method}) found no board that removes fewer");
            }
        };
        let searched = self.lemmas.iter().filter(|lemma| matches!(lemma.proof, Proof::Search(_)));
        let searched: Vec<String> = searched.take(20).map(|lemma| lemma.shape.to_string()).collect();
        if searched.is_empty() {
            return argument;
        }
        format!("{argument}; the need of {} rests on an exhaustive search", searched.join(", "))
    }

    fn boxes(&self, lemma: usize, count: usize) -> String {
        let is_window = |lemma: &Lemma| lemma.bound == 1 && matches!(lemma.proof, Proof::DisjointWindows(_));
        match (self.lemmas.get(lemma), count) {
            (None, _) => "an unknown box".into(),
            (Some(lemma), 1) if is_window(lemma) => "a window, which needs 1".into(),
            (Some(lemma), _) if is_window(lemma) => {
                format!("{count} windows, which need 1 each")
            }
            (Some(lemma), 1) => format!("a box of {}, which needs {}", lemma.shape, lemma.bound),
            (Some(lemma), _) => format!("{count} boxes of {}, which need {} each", lemma.shape, lemma.bound),
        }
    }

    fn parts(&self, parts: &[Part]) -> String {
        let mut boxes = BTreeMap::<usize, usize>::new();
        for part in parts {
            if let Part::Box(sub_box) = part {
                *boxes.entry(sub_box.lemma).or_default() += 1;
            }
        }
        let noun = if parts.iter().any(|part| matches!(part, Part::Copy(_))) { "forbidden copies" } else { "windows" };
        let windows = format!("{} {noun}", parts.len() - boxes.values().sum::<usize>());
        let kinds: Vec<String> = boxes.iter().map(|(&lemma, &count)| self.boxes(lemma, count)).collect();
        if kinds.is_empty() { windows } else { format!("{windows} and on boxes ({})", kinds.join("; ")) }
    }
}
