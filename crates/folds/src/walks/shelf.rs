//! One thread's tabu searches of late, whose tables may serve again.

use std::sync::Arc;

use linefree_cover::Interrupted;

use crate::conflicts;
use crate::effort::Effort;
use crate::figures::Figures;
use crate::ground::Ground;
use crate::groups::Group;
use crate::tabu::Tabu;

pub struct Shelf {
    ground: Arc<Ground>,
    figures: Arc<Figures>,
    /// By the keys of their groups, the latest last.
    searches: Vec<(u64, Tabu)>,
}

impl Shelf {
    const SEARCHES: usize = 24;

    pub fn new(ground: &Arc<Ground>, figures: &Arc<Figures>) -> Self {
        Self { ground: ground.clone(), figures: figures.clone(), searches: vec![] }
    }

    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    /// With its key. `None` if no board has the group.
    pub fn take(
        &mut self,
        group: &Group,
        is_trusted: bool,
        effort: &mut Effort,
    ) -> Result<Option<(u64, Tabu)>, Interrupted> {
        let key = group.key() ^ u64::from(is_trusted);
        if let Some(place) = self.searches.iter().position(|search| search.0 == key) {
            return Ok(Some(self.searches.remove(place)));
        }
        let Some(conflicts) = conflicts::new(&self.ground, &self.figures, group, is_trusted, effort)? else {
            return Ok(None);
        };
        Ok(Tabu::new(conflicts, effort)?.map(|tabu| (key, tabu)))
    }

    /// It lets the oldest go, until those left take no more than `memory`.
    pub fn put(&mut self, search: (u64, Tabu), memory: usize) {
        self.searches.push(search);
        let bytes = |searches: &[(u64, Tabu)]| searches.iter().map(|search| search.1.bytes()).sum::<usize>();
        while self.searches.len() > Self::SEARCHES || bytes(&self.searches) > memory {
            self.searches.remove(0);
        }
    }
}
