//! The walk through a file, line by line, that parts it into records.

use std::rc::Rc;

use linefree_run::Result;

use super::lines::{Lines, break_under, has_hash_among_labels, is_boxed, is_frame, is_hashes, is_ordinal};
use super::settle::settle;
use super::statements::{Head, first_bytes, skip_code};
use super::{Break, Field, Notation, Rows, Scanner, Syntax, Table, holds_objects};
use crate::context::Context;
use crate::keys::{Key, may_constrain, same_name};
use crate::signs::{is_fen, words_of};

/// The words that may stand before a row, with or without a number: `Solution 2: 3 1 4 2`.
const ROW_LABELS: [&str; 12] =
    ["solution", "queens", "output", "sol", "answer", "result", "board", "puzzle", "row", "queen", "placement", "line"];

/// Named values with the rows that they speak of. Either may be missing.
pub struct Record<'a> {
    pub fields: Vec<Field<'a>>,
    pub table: Table<'a>,
}

enum Item<'a> {
    Nothing,
    Gap(Break),
    Field(Field<'a>),
    /// Lists start here.
    Lists(Break),
    Line(&'a str, Syntax),
    /// A row that had a label before it.
    Labelled(&'a str, Break),
}

pub struct Records<'a> {
    context: Rc<Context<'a>>,
    scanner: Scanner<'a>,
}

/// A record in the making.
struct Draft<'a> {
    fields: Vec<Field<'a>>,
    rows: Rows<'a>,
    /// How sure it is that the rows are more than titles: one for a line of words, two for any other.
    data: usize,
    /// Whether the first value came after the rows, so that more rows start another record.
    is_closed: bool,
    is_parted: bool,
    has_list: bool,
}

impl<'a> Records<'a> {
    pub fn new(context: Rc<Context<'a>>) -> Self {
        Self { scanner: Scanner::new(context.source, context.source.text()), context }
    }

    /// The text from the first line that is neither blank, a comment nor a title.
    pub fn opening(mut self) -> &'a str {
        loop {
            let start = self.scanner.rest;
            if start.trim_start_matches([' ', '\t']).starts_with(['[', '{'])
                && holds_objects(self.context.source, start)
            {
                return self.scanner.rest();
            }
            match self.item() {
                Ok(Item::Nothing | Item::Gap(_) | Item::Line(_, Syntax::Prose)) if !start.is_empty() => {}
                _ => return start,
            }
        }
    }

    /// The next record. Only one that is an empty list has neither values nor rows.
    fn record(&mut self) -> Result<Option<Record<'a>>> {
        while !self.scanner.rest.is_empty() {
            let (source, fields) = (self.context.source, vec![]);
            let (rows, is_first) = (Rows::new(source), self.scanner.rest.len() == source.text().len());
            let mut draft = Draft { fields, rows, data: 0, is_closed: false, is_parted: false, has_list: false };
            while !self.scanner.rest.is_empty() && self.add_to(&mut draft)? {}
            let table = settle(draft.rows.finish(), &draft.fields, is_first, &self.context)?;
            if draft.has_list || !draft.fields.is_empty() || !table.is_empty() {
                return Ok(Some(Record { fields: draft.fields, table }));
            }
        }
        Ok(None)
    }

    /// Adds the next item, and says whether the record goes on.
    fn add_to(&mut self, draft: &mut Draft<'a>) -> Result<bool> {
        let start = self.scanner.rest;
        let item = self.item()?;
        let is_next = match item {
            Item::Field(field) => {
                let first = draft.fields.iter().find(|field| field.key != Key::Describes);
                let is_whole = draft.is_parted || draft.data > 1 || draft.fields.iter().any(|own| own.value.len() > 6);
                field.key != Key::Describes && is_whole && first.is_some_and(|first| same_name(first.name, field.name))
            }
            Item::Lists(_) | Item::Labelled(..) | Item::Line(..) => draft.is_closed && draft.is_parted,
            _ => false,
        };
        if is_next {
            self.scanner.rest = start;
            return Ok(false);
        }
        draft.is_parted = matches!(item, Item::Gap(_)) || draft.is_parted && matches!(item, Item::Nothing);
        match item {
            Item::Nothing => {}
            Item::Gap(gap) => draft.rows.part(gap),
            // MiniZinc rules a line under each answer.
            Item::Line(_, Syntax::Frame) if draft.data < 2 && draft.fields.iter().any(|field| field.is_list()) => {
                return Ok(false);
            }
            Item::Field(field) => {
                draft.rows.part(break_under(field.name).unwrap_or(Break::None));
                // The first is kept, since a lone value may have any name.
                let is_first = draft.fields.is_empty() && draft.data < 2 && field.notation == Notation::Assignment;
                if field.key == Key::Describes && !field.is_list() && !is_first {
                    self.context.pass_over(field.name);
                } else {
                    draft.is_closed |= draft.fields.is_empty() && draft.data > 1;
                    draft.fields.push(field);
                }
                return Ok(!field.name.is_empty());
            }
            Item::Lists(gap) => {
                draft.rows.part(gap);
                self.lists(&mut draft.rows)?;
                (draft.data, draft.has_list) = (draft.data + 2, true);
            }
            Item::Labelled(line, gap) => {
                draft.rows.part(gap);
                draft.rows.add(line, Syntax::Line);
                draft.data += 2;
            }
            Item::Line(line, syntax) => {
                draft.rows.add(line, syntax);
                draft.data += match syntax {
                    Syntax::Line => 2,
                    _ => usize::from(syntax == Syntax::Prose && !line.trim().contains(' ')),
                };
            }
        }
        Ok(true)
    }

    /// The lists of one line. Several of them belong together, as the squares of one board do.
    fn lists(&mut self, rows: &mut Rows<'a>) -> Result<()> {
        let first = rows.len();
        loop {
            self.scanner.list(rows)?;
            let is_last = self.end_line();
            if is_last || !self.scanner.rest.starts_with(['[', '(']) {
                break;
            }
        }
        if rows.len() > first + 1 {
            rows.enclose(first, Break::Blank);
        }
        Ok(())
    }

    /// Passes over the marks after a value, and says whether the line ends there.
    fn end_line(&mut self) -> bool {
        let rest = self.scanner.rest.trim_start_matches([' ', '\t', ',', ';', ':', '"']);
        self.scanner.rest = rest.strip_prefix('\n').unwrap_or(rest);
        rest.starts_with('\n')
    }

    /// Takes the rest of the line from `text` on.
    fn take_line(&mut self, text: &'a str) -> &'a str {
        let line;
        (line, self.scanner.rest) = text.split_once('\n').unwrap_or((text, &text[text.len()..]));
        line
    }

    fn item(&mut self) -> Result<Item<'a>> {
        let context = self.context.clone();
        let (lines, whole) = (Lines(&context.options.symbols), self.scanner.rest);
        let text = whole.trim_start_matches([' ', '\t']);
        let start = first_bytes(text);
        self.scanner.rest = text;
        if text.starts_with("/*") {
            let cause = "this comment has no `*/`; is the file cut short?";
            self.scanner.rest = text.split_once("*/").ok_or_else(|| context.source.error_at(text, cause))?.1;
        } else if lines.is_comment(start) && !(start.starts_with('#') && has_hash_among_labels(start)) {
            let comment = self.take_line(text);
            context.heed(comment);
            return Ok(break_under(comment).map_or(Item::Nothing, Item::Gap));
        } else if !skip_code(&mut self.scanner)? {
            return self.data(whole, text, lines);
        }
        self.end_line();
        Ok(Item::Nothing)
    }

    /// `text` is `whole` without its indentation.
    fn data(&mut self, whole: &'a str, text: &'a str, lines: Lines) -> Result<Item<'a>> {
        let (source, start) = (self.context.source, first_bytes(text));
        let unnumbered = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let unnumbered = unnumbered.strip_prefix([':', '.', ')']).filter(|_| unnumbered.len() < text.len());
        let list = unnumbered.map_or(text, |after| after.trim_start_matches([' ', '\t']));
        let is_aside = start.len() < 100 && !start.contains([',', '"', '\'', ':']) && lines.is_prose(start);
        if !start.is_empty() && Scanner::new(source, first_bytes(list)).at_bracket() && !is_boxed(list) && !is_aside {
            self.scanner.rest = list;
            if !holds_objects(source, list) {
                return Ok(Item::Lists(Break::None));
            }
            let objects = self.scanner.value()?;
            self.end_line();
            return Ok(Item::Field(Field::new(&text[..0], objects, Notation::Object)));
        }
        if let Some(item) = Head::of(text).map(|head| self.statement(&head, lines)).transpose()?.flatten() {
            return Ok(item);
        }
        let line = self.take_line(whole);
        Ok(if line.trim().is_empty() && !line.contains('\t') {
            Item::Gap(Break::Blank)
        } else if is_ordinal(line.trim()) {
            Item::Gap(Break::Board)
        } else if is_frame(line) || is_hashes(line.trim()) || lines.is_comment(start) {
            Item::Line(line, Syntax::Frame)
        } else if !is_fen(line) && lines.is_prose(line) {
            Item::Line(line, Syntax::Prose)
        } else {
            Item::Line(lines.uncommented(line), Syntax::Line)
        })
    }

    /// `None` if the line only looks like a statement, and is a title or a row.
    fn statement(&mut self, head: &Head<'a>, lines: Lines) -> Result<Option<Item<'a>>> {
        let key = Key::of(head.name);
        // As in `Input: n = 4`.
        if head.name.eq_ignore_ascii_case("input") && Head::of(head.line()).is_some() {
            self.scanner.rest = head.after;
            return Ok(Some(Item::Nothing));
        }
        if head.notation == Notation::Label {
            let (line, gap) = (head.line(), break_under(head.name));
            let is_numbered = head.name.contains(|letter: char| letter.is_ascii_digit());
            let is_free =
                matches!(key, Key::Board | Key::Solution | Key::Row | Key::Describes | Key::Unknown) || is_numbered;
            let labels_row =
                is_free && words_of(head.name).next().is_some_and(|word| ROW_LABELS.contains(&word.as_str()));
            let is_short = line.len() < 4 && !may_constrain(head.name) && !line.contains([' ', ',', '[', '(']);
            let is_words = line.contains(' ') && lines.is_prose(line) && !line.starts_with(['[', '{']);
            if line.is_empty() && !matches!(key, Key::Blocked) || labels_row && (is_short || is_words) {
                self.context.heed(head.name);
                self.take_line(head.after);
                return Ok(Some(Item::Gap(gap.unwrap_or(Break::Blank))));
            } else if labels_row && (is_numbered || key == Key::Unknown || key == Key::Row) {
                self.context.heed(head.name);
                self.scanner.rest = head.after;
                let gap = gap.unwrap_or(Break::None);
                let is_list = self.scanner.at_bracket() && !is_boxed(line);
                return Ok(Some(if is_list {
                    Item::Lists(gap)
                } else {
                    Item::Labelled(self.take_line(head.after).trim(), gap)
                }));
            }
            let is_axis =
                head.name.len() == 1 && key != Key::Queens && line.len() > 2 && !line.starts_with(char::is_numeric);
            let is_sentence = head.name.contains(' ') && !line.starts_with(['[', '(']);
            if is_axis || key == Key::Unknown && (is_words || is_sentence) || key == Key::Describes && is_sentence {
                return Ok(None);
            }
        }
        let field = head.field(&mut self.scanner, lines)?;
        self.end_line();
        Ok(Some(Item::Field(field)))
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Result<Record<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.record().transpose()
    }
}
