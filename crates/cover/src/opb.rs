//! OPB, the model format of the pseudo-Boolean competitions and of VeriPB.

use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq)]
pub enum Sense {
    AtMost,
    Exactly,
    AtLeast,
    /// Of two variables, the first less the second is 0.
    Alike,
}

/// Takes the variables of a sum, in which repeats are neighbours, and its bound.
pub type Visit<'a> = &'a mut dyn FnMut(&[u32], Sense, usize) -> io::Result<()>;

/// A model that is generated as it is written.
pub struct Opb<'a> {
    pub variables: u32,
    pub name: &'a dyn Fn(&mut dyn Write, u32) -> io::Result<()>,
    pub comments: &'a dyn Fn(&mut dyn Write) -> io::Result<()>,
    /// The sum to minimise, times this sign.
    pub objective: Option<(i64, &'a [u32])>,
    /// It is called twice, since the file starts with its own size.
    pub constraints: &'a dyn Fn(Visit) -> io::Result<()>,
}

/// OPB has only `min`, `>=` and `=`, so an upper bound changes sign.
pub fn write(model: &Opb, out: &mut dyn Write) -> io::Result<()> {
    let mut count = 0u64;
    (model.constraints)(&mut |_, _, _| {
        count += 1;
        Ok(())
    })?;
    // clasp refuses the fields `#equal=` and `intsize=` that later competitions added.
    writeln!(out, "* #variable= {} #constraint= {count}", model.variables)?;
    (model.comments)(out)?;
    let terms = |out: &mut dyn Write, sign: i64, sum: &[u32]| {
        sum.chunk_by(u32::eq).try_for_each(|run| {
            write!(out, "{:+} ", sign * run.len() as i64)?;
            (model.name)(out, run[0])?;
            out.write_all(b" ")
        })
    };
    if let Some((sign, sum)) = model.objective {
        write!(out, "min: ")?;
        terms(out, sign, sum)?;
        writeln!(out, ";")?;
    }
    (model.constraints)(&mut |sum, sense, bound| {
        let sign = if sense == Sense::AtMost { -1 } else { 1 };
        let (added, subtracted) = sum.split_at(if sense == Sense::Alike { 1 } else { sum.len() });
        terms(out, sign, added)?;
        terms(out, -1, subtracted)?;
        let relation = if matches!(sense, Sense::Exactly | Sense::Alike) { "=" } else { ">=" };
        writeln!(out, "{relation} {} ;", i128::from(sign) * bound as i128)
    })
}
