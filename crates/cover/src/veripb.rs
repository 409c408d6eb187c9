//! Weights and trees of cases, in the proof format of the VeriPB checker.
//!
//! Every claim is proved by contradiction. Its negation, times the denominator, is added to the weighted rows, and what
//! comes out conflicts by unit propagation. A tree adds one clause for each node, which says that the way to it is impossible.

use std::io::{self, Write};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::model::System;

const MAX_BYTES: usize = 1 << 30;

/// A variable, and whether it is removed.
pub type Literal = (u32, bool);

/// Constraints are known by their numbers, from 1. Those of the model come first.
pub struct ProofWriter<'a> {
    out: &'a mut dyn Write,
    names: &'a [String],
    rows: FxHashMap<(&'a [u32], u32), usize>,
    latest: usize,
    bytes: usize,
}

impl<'a> ProofWriter<'a> {
    /// The model has `constraints` constraints, of which the first are the sorted rows of `system`.
    pub fn begin(
        out: &'a mut dyn Write,
        names: &'a [String],
        system: &'a System,
        constraints: usize,
    ) -> io::Result<Self> {
        let rows = system.rows.iter().zip(system.needs.iter().copied()).zip(1..).collect();
        let mut writer = Self { out, names, rows, latest: constraints, bytes: 0 };
        writer.line(format!("pseudo-Boolean proof version 3.0\nf {constraints};")).map(|()| writer)
    }

    fn line(&mut self, text: String) -> io::Result<()> {
        self.bytes += text.len();
        if self.bytes > MAX_BYTES {
            return Err(io::Error::other(format!("the proof passes the limit of {MAX_BYTES} bytes")));
        }
        writeln!(self.out, "{text}")
    }

    /// Writes a rule that adds a constraint, and gives its number.
    fn derive(&mut self, rule: String) -> io::Result<usize> {
        self.latest += 1;
        self.line(rule).map(|()| self.latest)
    }

    fn literal(&self, (variable, removed): Literal) -> String {
        format!("{}{}", if removed { "" } else { "~" }, self.names[variable as usize])
    }

    fn sum(&self, variables: &[u32]) -> String {
        let terms = variables.iter().sorted().dedup_with_count();
        terms.map(|(times, &variable)| format!("+{times} {} ", self.names[variable as usize])).collect()
    }

    /// The number of a sorted row. One that the model lacks must follow from a single longer one.
    pub fn row(&mut self, variables: &[u32], need: u32) -> io::Result<usize> {
        match self.rows.get(&(variables, need)) {
            Some(&number) => Ok(number),
            None => self.derive(format!("ia {}>= {need};", self.sum(variables))),
        }
    }

    /// Begins the proof that at least `bound` of these variables are removed, and gives the number of its negation.
    pub fn claim(&mut self, variables: &[u32], bound: u64) -> io::Result<usize> {
        self.derive(format!("pbc {}>= {bound} : subproof", self.sum(variables)))
    }

    /// Ends it, after the empty path is forbidden, and gives the number of the claim.
    pub fn qed(&mut self) -> io::Result<usize> {
        self.derive(format!("qed : {};", self.latest))
    }

    /// Adds the weighted constraints to a negated claim, and derives from that sum the clause against `path`.
    pub fn refute(
        &mut self,
        negation: usize,
        denominator: u32,
        summed: &[(usize, u32)],
        path: &[Literal],
    ) -> io::Result<()> {
        let terms = summed.iter().filter(|term| term.1 > 0);
        let terms = terms.format_with("", |(row, weight), write| write(&format_args!(" {row} {weight} * +")));
        self.derive(format!("pol {negation} {denominator} *{terms};"))?;
        self.forbid(path)
    }

    /// Derives the clause against a path, all of whose continuations are forbidden.
    pub fn forbid(&mut self, path: &[Literal]) -> io::Result<()> {
        let clause: String =
            path.iter().map(|&(variable, removed)| format!("+1 {} ", self.literal((variable, !removed)))).collect();
        self.derive(format!("rup {clause}>= 1;")).map(drop)
    }

    /// Ends the file: the claim numbered `proved` gives `bound`, and removing just these variables costs `cost`.
    pub fn conclude(
        mut self,
        bound: u64,
        proved: usize,
        cost: u64,
        is_removed: impl Fn(u32) -> bool,
    ) -> io::Result<()> {
        let solution =
            (0..self.names.len() as u32).map(|variable| self.literal((variable, is_removed(variable)))).join(" ");
        self.end(format!("{bound} : {proved} {cost} : {solution}"))
    }

    /// Ends the file of a model that unit propagation shows to have no solution.
    pub fn conclude_unsolvable(mut self) -> io::Result<()> {
        self.forbid(&[])?;
        self.end(format!("INF : {} INF", self.latest))
    }

    fn end(&mut self, bounds: String) -> io::Result<()> {
        self.line(format!("output NONE;\nconclusion BOUNDS {bounds};\nend pseudo-Boolean proof;"))
    }
}
