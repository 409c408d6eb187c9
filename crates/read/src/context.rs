//! What all the readers of one file share: the options, and the account of what was done with it.

use std::cell::{Cell, RefCell};

use linefree_model::Shape;
use linefree_run::Result;

use super::{ReadOptions, Source, quote};
use crate::titles::{Titles, last_above};

/// The most descriptions, or keys, that an account spells out.
const MAX_NAMED: usize = 8;

pub struct Context<'a> {
    pub source: &'a Source,
    pub options: ReadOptions,
    /// Whether the boards are wanted with their answers on them, to check or draw, or as problems to solve.
    pub wants_answers: bool,
    /// Whether a reader has had a use for `--base`, for `--size`, and for `--layout` and `--symbols`.
    used_base: Cell<bool>,
    used_size: Cell<bool>,
    pub used_layout: Cell<bool>,
    /// The cells in the boxes of the sets of points so far.
    pub cells_of_sets: Cell<usize>,
    read_as: RefCell<Vec<String>>,
    passed_over: RefCell<Vec<String>>,
    pub titles: RefCell<Titles<'a>>,
}

impl<'a> Context<'a> {
    pub fn new(source: &'a Source, options: ReadOptions, wants_answers: bool) -> Self {
        let (used_base, used_size, used_layout, cells_of_sets, read_as, passed_over, titles) = Default::default();
        Self {
            source,
            options,
            wants_answers,
            used_base,
            used_size,
            used_layout,
            cells_of_sets,
            read_as,
            passed_over,
            titles,
        }
    }

    /// The base that the user gave.
    pub fn base(&self) -> Option<u32> {
        self.used_base.set(true);
        self.options.base
    }

    /// The box that the user gave for a set of points.
    pub fn size(&self) -> Option<&Shape> {
        self.used_size.set(true);
        self.options.size.as_ref()
    }

    /// Whether the options give a rule of stones.
    pub fn has_rule(&self) -> bool {
        self.options.k.is_some() || !self.options.avoid.is_empty()
    }

    /// A board is not judged by the default rule, or in the plane, under a title that speaks of another or of a torus.
    pub fn refuse_hinted_rules(&self, lacks_rule: bool, lacks_torus: bool) -> Result<()> {
        let (source, titles) = (self.source, self.titles.borrow());
        if let Some(title) = titles.other_rule.filter(|_| lacks_rule) {
            let [avoid, k] = ["avoid", "k"].map(|option| source.option(option));
            return Err(source.error_at(title, format!("this may name a rule; give it with {avoid}, or give {k}")));
        }
        if let Some(title) = titles.torus.filter(|_| lacks_torus) {
            let cause =
                format!("this speaks of a torus; give {}, or add the line `torus: false`", source.option("torus"));
            return Err(source.error_at(title, cause));
        }
        Ok(())
    }

    /// Refuses the options that the format has had no use for.
    pub fn refuse_unused(&self) -> Result<()> {
        let ReadOptions { base, size, layout, symbols, .. } = &self.options;
        let unused = [
            ("base", base.is_some() && !self.used_base.get()),
            ("size", size.is_some() && !self.used_size.get()),
            ("layout", layout.is_some() && !self.used_layout.get()),
            ("symbols", !symbols.is_empty() && !self.used_layout.get()),
        ];
        match unused.iter().find(|(_, is_unused)| *is_unused) {
            Some((option, _)) => Err(self.source.error(format!(
                "{} does not apply to this format, which leaves no doubt about it",
                self.source.option(option)
            ))),
            None => Ok(()),
        }
    }

    pub fn heed(&self, title: &'a str) {
        self.titles.borrow_mut().heed(title);
    }

    /// The length of a row on the grid that starts at `top`, by the last title above it that names one.
    pub fn k_by_title(&self, top: &str) -> Option<usize> {
        let (_, k) = last_above(&self.titles.borrow().k, top)?;
        if !self.has_rule() {
            self.note(format!("k = {}, as its title says", k?));
        }
        k
    }

    /// The stars of the region puzzle that starts at `top`, if the last title above it that names some has several.
    pub fn stars_by_title(&self, top: &str) -> Result<Option<usize>> {
        let titles = &self.titles.borrow().stars;
        let title = match last_above(titles, top) {
            Some((_, Some(1))) => return Ok(None),
            Some((_, Some(stars))) => {
                self.note(format!("{stars} stars, as its title says"));
                return Ok(Some(stars));
            }
            Some((title, None)) => Some(title),
            // One below may be this puzzle's caption, or the title of the next.
            None => titles.values().find(|(_, stars)| *stars != Some(1)).map(|(title, _)| *title),
        };
        let Some(title) = title else { return Ok(None) };
        let cause =
            "this speaks of several stars, which may not be the rule of the puzzle; add a line such as `stars: 2`";
        Err(self.source.error_at(title, format!("{cause}, or give {}", self.source.option("stars"))))
    }

    pub fn note(&self, read_as: impl Into<String> + AsRef<str>) {
        add(&self.read_as, read_as);
    }

    pub fn pass_over(&self, name: &str) {
        add(&self.passed_over, quote(name));
    }

    /// Takes over the account of a text that stood inside this one.
    pub fn adopt(&self, inner: &Context) {
        inner.read_as.borrow().iter().for_each(|note| self.note(note));
        inner.passed_over.borrow().iter().for_each(|name| add(&self.passed_over, name));
        self.used_base.set(inner.used_base.get());
        self.used_size.set(inner.used_size.get());
        self.used_layout.set(inner.used_layout.get());
    }

    pub fn read_as(&self) -> String {
        self.read_as.borrow().join("; ")
    }

    pub fn remarks(&self) -> Vec<String> {
        let names = self.passed_over.borrow();
        let remark = || format!("{}: passed over, as no part of the problem: {}", self.source.name(), names.join(", "));
        (!names.is_empty()).then(remark).into_iter().collect()
    }
}

fn add(list: &RefCell<Vec<String>>, text: impl Into<String> + AsRef<str>) {
    add_distinct(&mut list.borrow_mut(), text, MAX_NAMED, "and more");
}

/// Adds a text that the list lacks. Once it has `most`, it ends with `more` instead.
pub fn add_distinct(list: &mut Vec<String>, text: impl Into<String> + AsRef<str>, most: usize, more: &str) {
    if list.len() <= most && !list.iter().any(|known| known == text.as_ref()) {
        list.push(if list.len() < most { text.into() } else { more.into() });
    }
}
