//! Bounds with their proofs, as the solvers pass them round.

use std::sync::Arc;

use linefree_cover::Trust;
use linefree_model::Shape;
use linefree_model::stones::{Certificate, Lemma, Part, Proof};

/// A bound for one board. Its proof's lemmas are positions in `uses`.
pub struct Bound {
    pub shape: Shape,
    pub value: u64,
    pub proof: Proof,
    pub uses: Vec<Arc<Bound>>,
    /// Whether it rests on a search that left no record.
    pub searched: bool,
}

impl Bound {
    pub fn new(shape: &Shape, value: u64, proof: Proof, uses: Vec<Arc<Self>>) -> Arc<Self> {
        let searched = matches!(proof, Proof::Search(_)) || uses.iter().any(|lemma| lemma.searched);
        Arc::new(Self { shape: shape.clone(), value, proof, uses, searched })
    }

    pub fn searched(shape: &Shape, value: u64, method: &str) -> Arc<Self> {
        Self::new(shape, value, Proof::Search(method.into()), vec![])
    }

    pub fn density(&self) -> f64 {
        self.value as f64 / self.shape.sides().iter().map(|&side| side as f64).product::<f64>()
    }

    pub fn certificate(&self) -> Certificate {
        let mut lemmas = Vec::new();
        let proof = self.linked(&mut lemmas);
        Certificate {
            bound: self.value,
            lemmas: lemmas.into_iter().map(|(_, lemma)| lemma).collect(),
            proof,
            checkable: None,
        }
    }

    /// The proof with its lemmas as positions in `lemmas`, to which each is added once.
    fn linked(&self, lemmas: &mut Vec<(Arc<Self>, Lemma)>) -> Proof {
        let link = |lemma: &mut usize| {
            let used = &self.uses[*lemma];
            *lemma = lemmas.iter().position(|(known, _)| Arc::ptr_eq(known, used)).unwrap_or_else(|| {
                let proof = used.linked(lemmas);
                lemmas.push((used.clone(), Lemma { shape: used.shape.clone(), bound: used.value, proof }));
                lemmas.len() - 1
            });
        };
        let mut proof = self.proof.clone();
        for_each_lemma(&mut proof, link);
        proof
    }

    /// The certificate must have passed the checker. `None` if it has more lemmas than any search of ours leaves.
    pub fn of_certificate(shape: &Shape, certificate: &Certificate) -> Option<Arc<Self>> {
        const MAX_LEMMAS: usize = 1000;
        let unlinked = |shape: &Shape, value: u64, proof: &Proof, lemmas: &[Arc<Self>]| {
            let (mut proof, mut uses) = (proof.clone(), Vec::new());
            for_each_lemma(&mut proof, |lemma| {
                uses.push(lemmas[*lemma].clone());
                *lemma = uses.len() - 1;
            });
            Self::new(shape, value, proof, uses)
        };
        (certificate.lemmas.len() <= MAX_LEMMAS).then(|| {
            let mut lemmas = Vec::new();
            for lemma in &certificate.lemmas {
                lemmas.push(unlinked(&lemma.shape, lemma.bound, &lemma.proof, &lemmas));
            }
            unlinked(shape, certificate.bound, &certificate.proof, &lemmas)
        })
    }
}

/// Visits each place where a proof names a lemma.
fn for_each_lemma(proof: &mut Proof, mut visit: impl FnMut(&mut usize)) {
    match proof {
        Proof::Blocks(blocks) => blocks.iter_mut().for_each(|block| visit(&mut block.first.lemma)),
        Proof::Weighted { parts, .. } | Proof::Branching { parts, .. } => parts.iter_mut().for_each(|part| {
            if let Part::Box(sub_box) = part {
                visit(&mut sub_box.lemma);
            }
        }),
        Proof::Average { lemma } => visit(lemma),
        _ => {}
    }
}

/// The strongest bound for a board, and the strongest that the checker can verify.
#[derive(Clone)]
pub struct Bounds {
    pub best: Arc<Bound>,
    pub checkable: Arc<Bound>,
}

impl Bounds {
    pub fn zero(shape: &Shape) -> Self {
        let zero = Bound::new(shape, 0, Proof::DisjointWindows(vec![]), vec![]);
        Self { best: zero.clone(), checkable: zero }
    }

    pub fn get(&self, trust: Trust) -> &Arc<Bound> {
        if trust == Trust::Any { &self.best } else { &self.checkable }
    }

    /// Whether the bound is news. Of two equal ones the first stays, unless only the second is checkable.
    pub fn offer(&mut self, bound: Arc<Bound>) -> bool {
        let checkable = !bound.searched && bound.value > self.checkable.value;
        let best = bound.value > self.best.value || checkable && bound.value == self.best.value;
        if checkable {
            self.checkable = bound.clone();
        }
        if best {
            self.best = bound;
        }
        checkable || best
    }

    pub fn certificate(&self) -> Certificate {
        let checkable = self.best.searched.then(|| Box::new(self.checkable.certificate()));
        Certificate { checkable, ..self.best.certificate() }
    }
}
