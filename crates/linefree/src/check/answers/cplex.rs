//! CPLEX's XML solution file, with one solution or a pool of them.
//!
//! ```text
//! <CPLEXSolution version="1.2">
//!  <header objectiveValue="1" solutionStatusString="integer optimal solution"/>
//!  <variables><variable name="x_2" index="1" value="1"/></variables>
//! </CPLEXSolution>
//! ```

use std::borrow::Cow;

use linefree_run::Result;
use quick_xml::events::{BytesStart, Event};

use super::reader::Reader;
use super::status::Status;

pub(super) fn read(reader: &mut Reader) -> Result<bool> {
    let text = reader.rest.trim_start();
    if !text.starts_with("<?xml") && !text.starts_with("<CPLEXSolution") {
        return Ok(false);
    }
    reader.close()?;
    reader.recognise("CPLEX's solution file");
    let (mut xml, mut depth, mut status) = (quick_xml::Reader::from_str(text), 0usize, Status::Other);
    let rest = |xml: &quick_xml::Reader<&[u8]>| text.get(xml.buffer_position() as usize..).unwrap_or(text);
    loop {
        reader.place = rest(&xml);
        match xml.read_event().map_err(|error| reader.error(format!("this is not XML: {error}")))? {
            Event::Start(tag) => {
                depth += 1;
                element(reader, &tag, &mut status)?;
            }
            Event::Empty(tag) => element(reader, &tag, &mut status)?,
            Event::End(tag) => {
                if tag.name().0 == "CPLEXSolution" {
                    reader.close_with(std::mem::replace(&mut status, Status::Other))?;
                }
                depth = depth.saturating_sub(1);
                if depth == 0 {
                    reader.rest = rest(&xml);
                    return Ok(true);
                }
            }
            Event::Text(text) => reader.pass_over(text.trim())?,
            Event::CData(text) => reader.pass_over(text.trim())?,
            Event::Eof => return Err(reader.error("the XML ends too early; is the file cut short?")),
            _ => {}
        }
    }
}

fn element(reader: &mut Reader, tag: &BytesStart, status: &mut Status) -> Result<()> {
    let attribute = |key| -> Result<Option<Cow<str>>> {
        let found = tag.try_get_attribute(key).map_err(|error| reader.error(format!("this is not XML: {error}")))?;
        Ok(found.map(|attribute| attribute.value))
    };
    match tag.name().0 {
        "header" => {
            *status = attribute("solutionStatusString")?.map_or(Status::Other, |text| status_of(&text));
            let objective = attribute("objectiveValue")?.filter(|_| *status != Status::Infeasible);
            objective.map_or(Ok(()), |value| reader.objective(&value))
        }
        "variables" => {
            reader.expect_board();
            Ok(())
        }
        "variable" => {
            let (name, value) = (attribute("name")?.unwrap_or_default(), attribute("value")?.unwrap_or_default());
            reader.named(&name, &value)
        }
        "CPLEXSolutions" | "CPLEXSolution" | "quality" | "linearConstraints" | "constraint" => Ok(()),
        _ => reader.pass_over(tag),
    }
}

/// "optimal with unscaled infeasibilities" is no claim of infeasibility.
fn status_of(text: &str) -> Status {
    Status::of(text.split(" with ").next().unwrap_or(text))
}
