//! What we use of one of Tiled's files, in one form for XML and JSON. The rest is skipped unchecked,
//! so it can never refuse a map.

use std::str::FromStr;

use woundline_core::{Error, ErrorKind, Result, text::quote};

/// The most elements that are kept of one map, with its tilesets and templates.
const MAX_ELEMENTS: u32 = 1 << 20;

/// An error does not show a longer line, which could hold a million cells.
const LONGEST_SHOWN_LINE: usize = 300;

const ATTRIBUTES: [&str; 26] = [
    "class",
    "gid",
    "compression",
    "encoding",
    "firstgid",
    "height",
    "id",
    "infinite",
    "name",
    "offsetx",
    "offsety",
    "orientation",
    "parallaxx",
    "parallaxy",
    "rotation",
    "source",
    "template",
    "tilecount",
    "tileheight",
    "tilewidth",
    "type",
    "value",
    "width",
    "x",
    "y",
    "columns",
];

/// The shapes of an object that is no rectangle.
const SHAPES: [&str; 6] = ["point", "ellipse", "capsule", "polygon", "polyline", "text"];

/// The custom properties that mean something to us.
const PROPERTIES: [&str; 2] = ["material", "decoration"];

pub(super) fn known_attribute(name: &[u8]) -> Option<&'static str> {
    ATTRIBUTES.into_iter().find(|known| known.as_bytes() == name)
}

pub(super) fn known_shape(name: &[u8]) -> Option<&'static str> {
    SHAPES.into_iter().find(|known| known.as_bytes() == name)
}

/// The one of our properties that a name is, or is one slip of the finger away from.
pub(super) fn likely_property(name: &str) -> Option<&'static str> {
    let name = Some(name.trim()).filter(|name| name.len() < 16)?.to_ascii_lowercase();
    PROPERTIES.into_iter().find(|known| strsim::osa_distance(&name, known) <= 1)
}

pub(super) fn is_spelling(name: &str, key: &str) -> bool {
    name.trim().eq_ignore_ascii_case(key)
}

pub(super) fn malformed(why: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Syntax, why)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Map,
    Tileset,
    Template,
    Tile,
    Group,
    TileLayer,
    ObjectLayer,
    Chunk,
    Object,
    Property,
    Other,
}

impl Kind {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Tileset => "tileset",
            Self::Template => "template",
            Self::Tile => "tile",
            Self::Group | Self::TileLayer | Self::ObjectLayer => "layer",
            Self::Chunk => "chunk",
            Self::Object => "object",
            Self::Property => "property",
            Self::Other => "file of another program",
        }
    }
}

pub(super) struct Element {
    pub(super) kind: Kind,
    pub(super) line: usize,
    /// Each with its value and its line.
    attributes: Vec<(&'static str, String, usize)>,
    pub(super) children: Vec<Element>,
    pub(super) shape: Option<&'static str>,
    /// The cells of a layer or chunk as text, or a property's value of several lines.
    pub(super) text: String,
    /// Those cells, if the file lists them one by one.
    pub(super) cells: Vec<u32>,
}

impl Element {
    pub(super) fn new(kind: Kind, line: usize) -> Self {
        let (attributes, children, cells) = (Vec::new(), Vec::new(), Vec::new());
        Self { kind, line, attributes, children, shape: None, text: String::new(), cells }
    }

    /// Of two values, the last holds.
    pub(super) fn set(&mut self, key: &'static str, value: String, line: usize) {
        self.take(key);
        self.attributes.push((key, value, line));
    }

    pub(super) fn take(&mut self, key: &str) -> Option<String> {
        let index = self.attributes.iter().position(|(each, ..)| *each == key)?;
        Some(self.attributes.swap_remove(index).1)
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(each, ..)| *each == key).map(|(_, value, _)| value.as_str())
    }

    /// The line of an attribute, or else its own.
    pub(super) fn line_of(&self, key: &str) -> usize {
        self.attributes.iter().find(|(each, ..)| *each == key).map_or(self.line, |(.., line)| *line)
    }

    /// A number that only decides a warning, so that a bad one is no error.
    pub(super) fn hint(&self, key: &str) -> Option<f32> {
        self.get(key)?.trim().parse().ok()
    }

    pub(super) fn all(&self, kind: Kind) -> impl DoubleEndedIterator<Item = &Self> {
        self.children.iter().filter(move |child| child.kind == kind)
    }

    /// "the layer `ground`", for messages.
    pub(super) fn label(&self) -> String {
        match (self.kind, self.get("name").filter(|name| !name.is_empty())) {
            (Kind::Tile, _) => format!("the tile {}", quote(self.get("id").unwrap_or_default())),
            (kind, Some(name)) => format!("the {} {}", kind.name(), quote(name)),
            (kind, None) => format!("the {}", kind.name()),
        }
    }
}

/// What the readers of both formats keep track of.
pub(super) struct Progress<'a> {
    text: &'a str,
    /// A byte, and its line.
    latest: (usize, usize),
    /// Counted over all the files of one map.
    elements: &'a mut u32,
}

impl<'a> Progress<'a> {
    pub(super) fn new(text: &'a str, elements: &'a mut u32) -> Self {
        Self { text, latest: (0, 1), elements }
    }

    pub(super) fn line(&self) -> usize {
        self.latest.1
    }

    /// Moves on to a byte of the text. Any that is not ahead is ignored.
    pub(super) fn advance_to(&mut self, byte: usize) {
        if let Some(passed) = self.text.as_bytes().get(self.latest.0..byte) {
            self.latest =
                (byte, self.line() + passed.iter().filter(|each| **each == b'\n').count());
        }
    }

    /// Gives a finished element to its parent, unless it is of no use to us.
    pub(super) fn adopt(&mut self, parent: &mut Element, child: Element) -> Result<()> {
        // A near miss of `height` is more likely the game's own `weight`.
        let is_ours = |name: &str| likely_property(name).is_some() || is_spelling(name, "height");
        let is_foreign = || child.children.is_empty() && !child.get("name").is_some_and(is_ours);
        if child.kind == Kind::Other || (child.kind == Kind::Property && is_foreign()) {
            return Ok(());
        }
        *self.elements += 1;
        if *self.elements > MAX_ELEMENTS {
            let why = format!(
                "the map has more than {MAX_ELEMENTS} layers, chunks, objects and described tiles"
            );
            return Err(Error::new(ErrorKind::Limit, why));
        }
        parent.children.push(child);
        Ok(())
    }
}

/// A file, kept for its errors.
pub(super) struct Source {
    pub(super) path: String,
    pub(super) text: String,
}

impl Source {
    /// Points an error at a line, and shows that line.
    pub(super) fn blame(&self, line: usize, error: Error) -> Error {
        let text = self.text.lines().nth(line.saturating_sub(1)).map(str::trim);
        let text = text.filter(|text| text.len() <= LONGEST_SHOWN_LINE).unwrap_or_default();
        error.on_line(line, text, 0..text.len()).in_file(&self.path)
    }

    /// A remark on an element. Unlike [`blame`](Self::blame), it does not search the text.
    pub(super) fn remark(&self, element: &Element, words: impl AsRef<str>) -> Error {
        Error::new(ErrorKind::NotApplicable, words)
            .on_line(element.line, "", 0..0)
            .in_file(&self.path)
    }

    pub(super) fn whole<T: FromStr>(&self, element: &Element, key: &str) -> Result<T> {
        self.parse(element, key, "", "a whole number within range")
    }

    /// A pair of attributes, each 0 if it is left out.
    pub(super) fn point(&self, element: &Element, [x, y]: [&str; 2]) -> Result<[f32; 2]> {
        Ok([self.parse(element, x, "0", "a number")?, self.parse(element, y, "0", "a number")?])
    }

    /// The `width` and `height` of a map, layer or chunk.
    pub(super) fn size(&self, element: &Element) -> Result<[u32; 2]> {
        let [width, height] = [self.whole(element, "width")?, self.whole(element, "height")?];
        let checked = woundline_ballistics::check_map_size(width, height);
        checked
            .map(|()| [width, height])
            .map_err(|error| self.blame(element.line_of("width"), error))
    }

    fn parse<T: FromStr>(
        &self,
        element: &Element,
        key: &str,
        default: &str,
        what: &str,
    ) -> Result<T> {
        let text = element.get(key).unwrap_or(default);
        text.trim().parse().map_err(|_| {
            let why = match element.get(key) {
                Some(_) => format!("`{key}` must be {what}, not {}", quote(text)),
                None => format!("{} has no `{key}`", element.label()),
            };
            self.blame(element.line_of(key), malformed(why))
        })
    }
}
