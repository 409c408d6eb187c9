//! What stands for `sat.rs` in a build without CaDiCaL: a solver that cannot be made.

use linefree_run::{Budget, Error, Result};

use super::cover::Cover;

pub(super) enum Sat {}

impl Sat {
    pub fn ensure_built() -> Result<()> {
        let cause =
            if cfg!(target_env = "msvc") { "CaDiCaL does not build with MSVC" } else { "the feature `sat` is off" };
        Err(Error::Invalid(format!("this build has no SAT solver, since {cause}")))
    }

    pub fn new(_: &Cover, _: Budget) -> Result<Self> {
        Self::ensure_built().map(|()| unreachable!("it is not built"))
    }

    pub fn exclude(&mut self, _: &[u32]) {
        match *self {}
    }

    pub fn run(&mut self, _: i32) -> Option<Option<Vec<u32>>> {
        match *self {}
    }
}
