//! Lower bounds from weights on the rows of the whole board together with the boxes that lemmas are about.

use std::sync::Arc;

use linefree_cover::lp::{MAX_CELLS, Program};
use linefree_cover::{System, Trust, Watch};
use linefree_model::Shape;
use linefree_model::stones::{Part, Proof, SubBox};
use linefree_run::Result;
use linefree_run::engine::{Engine, Share, Standings};
use linefree_run::meter::{Meter, Turn};

use super::solving::Solving;
use crate::bound::{Bound, Bounds, Library};
use crate::covering::Covering;
use crate::geometry::positions;
use crate::grid::Given;

/// Lays the lemmas over the board: side by side, and where there is a linear program, with weights.
pub struct Packing {
    covering: Option<Arc<Covering>>,
    programs: Vec<BoxWeights>,
    /// The version of the library that was last weighed.
    weighed: u64,
}

impl Packing {
    pub fn new(Solving { instance, library, .. }: &Solving) -> Self {
        let covering = instance.covering.clone().filter(|_| instance.volume <= MAX_CELLS);
        Self { covering, programs: vec![], weighed: library.version }
    }
}

impl Engine<Solving<'_>> for Packing {
    fn share(&self, solving: &Solving) -> Option<Share> {
        solving.bounding(15)
    }

    fn advance(&mut self, turn: Turn, solving: &mut Solving) -> Result<()> {
        solving.pack_lemmas();
        let Solving { proving, library, .. } = solving;
        let Some(covering) = self.covering.as_ref().filter(|_| !proving.is_settled()) else { return Ok(()) };
        self.programs.retain(|weights| !weights.program.settled);
        if self.programs.is_empty() && self.weighed != library.version {
            self.weighed = library.version;
            let with_lemmas = |trust| BoxWeights::new(covering, library, trust, &mut Watch::new(turn.budget));
            self.programs.extend([Trust::Checkable, Trust::Any].into_iter().filter_map(with_lemmas));
        }
        for weights in &mut self.programs {
            weights.advance(covering, &mut proving.bounds, &mut turn.meter());
        }
        Ok(())
    }
}

struct BoxWeights {
    /// The rows after those of the cover.
    boxes: Vec<SubBox>,
    uses: Vec<Arc<Bound>>,
    program: Program,
}

impl BoxWeights {
    /// The most cells that the boxes may have in all.
    const MAX_BOX_ENTRIES: usize = 600_000;
    /// Past this many axes, a box can be turned in too many ways.
    const MAX_AXES: usize = 5;

    /// With every placing of the densest boxes, or `None` if no box is denser than a window.
    fn new(covering: &Covering, library: &Library, trust: Trust, watch: &mut Watch) -> Option<Self> {
        let (grid, cover, sides) = (&*covering.grid, &*covering.cover, covering.grid.shape.sides());
        let is_dense = |lemma: &&Arc<Bound>| library.k.is_none_or(|k| lemma.density() * k as f64 > 1.0001);
        let mut lemmas: Vec<&Arc<Bound>> = library.lemmas(trust).filter(is_dense).collect();
        lemmas.sort_by(|a, b| b.density().total_cmp(&a.density()));
        watch.pass(cover.rows.entries()).ok()?;
        let (mut system, mut boxes, mut uses) = (System::clone(cover), Vec::new(), Vec::new());
        for lemma in lemmas.into_iter().filter(|_| sides.len() <= Self::MAX_AXES) {
            let ways = library.ways(&lemma.shape, sides);
            let entries = |way: &Vec<usize>| {
                way.iter().zip(sides).map(|(inner, outer)| inner * (outer - inner + 1)).product::<usize>()
            };
            if system.rows.entries() + ways.iter().map(entries).sum::<usize>()
                > cover.rows.entries() + Self::MAX_BOX_ENTRIES
            {
                continue;
            }
            for way in ways {
                let (cells, shape) =
                    (positions(&grid.shape, way.iter().map(|&side| 0..side)), Shape::new(&way[..]).ok()?);
                for corner in positions(&grid.shape, way.iter().zip(sides).map(|(inner, outer)| 0..outer - inner + 1)) {
                    let those = |given: Given| {
                        cells
                            .iter()
                            .map(move |cell| (corner + cell) as u32)
                            .filter(move |&cell| grid.given[cell as usize] == given)
                    };
                    let need = (lemma.value as u32).saturating_sub(those(Given::Empty).count() as u32);
                    system.push(those(Given::Free).map(|cell| grid.variable(cell)), need);
                    boxes.push(SubBox { corner: grid.shape.cell(corner), shape: shape.clone(), lemma: uses.len() });
                }
            }
            uses.push(lemma.clone());
        }
        let mut program = (!boxes.is_empty()).then(|| Program::unloaded(&system))?;
        program.load(&system, watch).ok().map(|()| Self { boxes, uses, program })
    }

    /// Improves the weights for one turn, and offers their bound if it is news.
    fn advance(&mut self, covering: &Covering, bounds: &mut Bounds, meter: &mut Meter) {
        let trust = if self.uses.iter().any(|lemma| lemma.searched) { Trust::Any } else { Trust::Checkable };
        let Some((value, denominator, weights)) = self.program.advance(bounds.get(trust).value, meter) else { return };
        let (mut uses, first_box) = (Vec::<Arc<Bound>>::new(), covering.cover.rows.len());
        let mut part = |row: usize| {
            let Some(sub_box) = row.checked_sub(first_box).map(|number| &self.boxes[number]) else {
                return covering.part(row);
            };
            let used = &self.uses[sub_box.lemma];
            if !uses.last().is_some_and(|last| Arc::ptr_eq(last, used)) {
                uses.push(used.clone());
            }
            Part::Box(SubBox { lemma: uses.len() - 1, ..sub_box.clone() })
        };
        let rows = (0..covering.named_rows()).chain(first_box..weights.len());
        let (parts, weights) = rows.filter(|&row| weights[row] > 0).map(|row| (part(row), weights[row])).unzip();
        bounds.offer(Bound::new(&covering.grid.shape, value, Proof::Weighted { denominator, parts, weights }, uses));
    }
}
