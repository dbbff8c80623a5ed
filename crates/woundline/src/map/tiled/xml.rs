//! Reads Tiled's XML files: `.tmx`, `.tsx` and `.tx`.

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};
use woundline_core::{Error, ErrorKind, Result};

use super::{
    cells::parse_cell,
    document::{Element, Kind, Progress, known_attribute, known_shape, malformed},
};

const MAX_DEPTH: usize = 64;

/// What an open tag stands for. JSON has no counterpart to `properties` and `data`, so what they
/// hold goes to the element around them.
#[derive(Clone, Copy, PartialEq)]
enum Tag {
    Element(Kind),
    Properties,
    Data,
    Cell,
    Unused,
}

impl Tag {
    fn of(parent: Option<Self>, name: &[u8]) -> Self {
        use Kind::*;
        Self::Element(match (parent, name) {
            (None, b"map") => Map,
            (None, b"template") => Template,
            (None | Some(Self::Element(Map)), b"tileset") => Tileset,
            (None, _) => Other,
            (Some(Self::Element(Map | Group)), b"group") => Group,
            (Some(Self::Element(Map | Group)), b"layer") => TileLayer,
            (Some(Self::Element(Map | Group | Tile)), b"objectgroup") => ObjectLayer,
            (Some(Self::Element(ObjectLayer | Template)), b"object") => Object,
            (Some(Self::Element(Tileset)), b"tile") => Tile,
            (Some(Self::Properties), b"property") => Property,
            (Some(Self::Data), b"chunk") => Chunk,
            (Some(Self::Data | Self::Element(Chunk)), b"tile") => return Self::Cell,
            (Some(Self::Element(TileLayer)), b"data") => return Self::Data,
            (Some(Self::Element(_)), b"properties") => return Self::Properties,
            _ => return Self::Unused,
        })
    }
}

fn invalid(error: impl Into<quick_xml::Error>) -> Error {
    malformed(format!("this is not valid XML: {}", error.into()))
}

/// Returns the root element. After an error, `progress` is at its line.
pub(super) fn read(text: &str, progress: &mut Progress<'_>) -> Result<Element> {
    let mut reader = Reader::from_str(text);
    reader.expand_empty_elements(true);
    let (mut tags, mut open) = (Vec::<Tag>::new(), Vec::<Element>::new());
    loop {
        progress.advance_to(reader.buffer_position());
        let parent = tags.last().copied();
        let takes_text =
            matches!(parent, Some(Tag::Data | Tag::Element(Kind::Chunk | Kind::Property)));
        match (reader.read_event().map_err(invalid)?, open.last_mut()) {
            (Event::Start(_), _) if tags.len() == MAX_DEPTH => {
                let why = format!("elements are nested more than {MAX_DEPTH} deep");
                return Err(Error::new(ErrorKind::Limit, why));
            }
            (Event::Start(start), element) => {
                let (tag, line) = (Tag::of(parent, start.local_name().as_ref()), progress.line());
                match (tag, element) {
                    (Tag::Element(kind), _) => open.push(with_attributes(kind, &start, line)?),
                    (Tag::Data, Some(layer)) => {
                        let mut data = with_attributes(Kind::Other, &start, line)?;
                        for key in ["encoding", "compression"] {
                            layer.set(key, data.take(key).unwrap_or_default(), line);
                        }
                    }
                    (Tag::Cell, Some(owner)) => owner.cells.push(cell(&start)?),
                    (Tag::Unused, Some(object)) if parent == Some(Tag::Element(Kind::Object)) => {
                        object.shape = known_shape(start.local_name().as_ref()).or(object.shape);
                    }
                    _ => {}
                }
                tags.push(tag);
            }
            (Event::End(_), _) => {
                let closed = matches!(tags.pop(), Some(Tag::Element(_))).then(|| open.pop());
                match (closed.flatten(), open.last_mut()) {
                    (Some(root), None) => return Ok(root),
                    (Some(child), Some(parent)) => progress.adopt(parent, child)?,
                    (None, _) => {}
                }
            }
            (Event::Text(text), Some(element)) if takes_text => {
                element.text += &text.unescape().unwrap_or_else(|_| String::from_utf8_lossy(&text));
            }
            (Event::CData(text), Some(element)) if takes_text => {
                element.text += &String::from_utf8_lossy(&text);
            }
            (Event::Eof, Some(_)) => return Err(malformed("the file is cut off")),
            (Event::Eof, None) => return Err(malformed("this is neither XML nor JSON from Tiled")),
            _ => {}
        }
    }
}

fn with_attributes(kind: Kind, start: &BytesStart<'_>, line: usize) -> Result<Element> {
    let mut element = Element::new(kind, line);
    for each in start.attributes().with_checks(false) {
        let each = each.map_err(invalid)?;
        if let Some(key) = known_attribute(each.key.local_name().as_ref()) {
            element.set(key, each.unescape_value().map_err(invalid)?.into_owned(), line);
        }
    }
    Ok(element)
}

/// A cell in Tiled's oldest encoding, which has an element for each.
fn cell(start: &BytesStart<'_>) -> Result<u32> {
    with_attributes(Kind::Other, start, 0)?.get("gid").map_or(Ok(0), parse_cell)
}
