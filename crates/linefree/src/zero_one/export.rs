//! A model on its way to a file.

use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

use linefree_run::{Error, Result};

use super::model::{Model, Subject};
use super::{algebra, dimacs, formulas, mps};

/// The most that the cells times the bound on their sum may come to in clauses, which grow as that product.
const MAX_COUNTER_SIZE: u128 = 200_000_000;

/// A file format for 0-1 models.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelFormat {
    /// CPLEX LP, `.lp`.
    Lp,
    /// Free MPS, `.mps`.
    Mps,
    /// LINGO, `.lng`.
    Lingo,
    /// DIMACS CNF, `.cnf`.
    Cnf,
    /// Weighted CNF for MaxSAT solvers, with a `p wcnf` header, `.wcnf`.
    Wcnf,
    /// The format of the pseudo-Boolean competitions, `.opb`.
    Opb,
    /// MiniZinc, `.mzn`.
    MiniZinc,
    /// Weighted CNF as in the MaxSAT Evaluations from 2022 on, with no header and `h` for a hard clause: `wcnf22`.
    Wcnf22,
    /// Formulas for people to read, in LaTeX: `.tex`.
    Latex,
}

impl ModelFormat {
    /// The format that a file's extension names.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        path.as_ref().extension().unwrap_or_default().to_string_lossy().parse()
    }
}

impl FromStr for ModelFormat {
    type Err = Error;

    /// Takes an extension, with no dot.
    fn from_str(name: &str) -> Result<Self> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "lp" => Self::Lp,
            "mps" => Self::Mps,
            "lng" => Self::Lingo,
            "cnf" => Self::Cnf,
            "wcnf" => Self::Wcnf,
            "wcnf22" => Self::Wcnf22,
            "opb" => Self::Opb,
            "mzn" => Self::MiniZinc,
            "tex" => Self::Latex,
            _ => {
                let known = "lp, mps, lng, cnf, wcnf, wcnf22, opb, mzn or tex";
                return Err(Error::Invalid(format!("a model's format or extension is {known}, not `{name}`")));
            }
        })
    }
}

/// A model that can be written in a format. Whatever may be refused is refused before the first byte.
pub struct Export(Content);

enum Content {
    /// The constraints one by one, and what writes them.
    Listed(Box<Model>, fn(&Model, &mut dyn Write) -> io::Result<()>),
    Formulas(String),
}

impl Export {
    /// Refuses a model that is too large, or that the format cannot express.
    pub fn new(subject: Subject, format: ModelFormat) -> Result<Self> {
        let writer = match format {
            ModelFormat::Lp => algebra::lp,
            ModelFormat::Mps => mps::mps,
            ModelFormat::Lingo => algebra::lingo,
            ModelFormat::Cnf => dimacs::cnf,
            ModelFormat::Wcnf => dimacs::wcnf,
            ModelFormat::Wcnf22 => dimacs::wcnf22,
            ModelFormat::Opb => dimacs::opb,
            ModelFormat::MiniZinc => algebra::minizinc,
            ModelFormat::Latex => return Ok(Self(Content::Formulas(formulas::latex(&subject)?))),
        };
        let model = Model::new(subject)?;
        Self::validate(&model, format)?;
        Ok(Self(Content::Listed(model.into(), writer)))
    }

    fn validate(model: &Model, format: ModelFormat) -> Result<()> {
        let (asked, bound) = match model.subject {
            Subject::Queens { .. } => return Ok(()),
            Subject::Most { at_least, .. } => ("the queens to place at least", at_least),
            Subject::Stones { at_most, .. } => ("the stones to remove at most", at_most),
        };
        let cells = u128::from(model.variables);
        match (format, bound) {
            (ModelFormat::Cnf, None) => {
                Err(Error::Invalid(format!("CNF has no objective: give a bound on {asked}, or write WCNF")))
            }
            (ModelFormat::Cnf | ModelFormat::Wcnf | ModelFormat::Wcnf22, Some(bound))
                if cells * cells.min(bound as u128) > MAX_COUNTER_SIZE =>
            {
                let cause = format!("the cells times the bound pass the limit of {MAX_COUNTER_SIZE} for clauses");
                Err(Error::TooLarge(format!("{cause}; write OPB, or WCNF with no bound")))
            }
            _ => Ok(()),
        }
    }

    /// Streams the file. `out` should be buffered.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.0 {
            Content::Listed(model, writer) => writer(model, out),
            Content::Formulas(text) => out.write_all(text.as_bytes()),
        }
    }
}
