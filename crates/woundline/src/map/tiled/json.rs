//! Reads Tiled's JSON files: `.tmj`, `.tsj` and `.tj`. It visits the text in place of deriving a
//! struct, so that it knows each value's line and takes whatever type an unused value has.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor},
};
use woundline_core::{Error, Result};

use super::{
    cells::parse_cell,
    document::{Element, Kind, Progress, known_attribute, known_shape, malformed},
};

/// Returns the root element. After an error, `progress` is at its line.
pub(super) fn read(text: &str, progress: &mut Progress<'_>) -> Result<Element> {
    let mut reader = Reader { text, progress, failure: None };
    let mut root = Element::new(Kind::Other, 1);
    let value = Value { role: Role::Fields, element: &mut root, reader: &mut reader };
    if let Err(error) = value.deserialize(&mut serde_json::Deserializer::from_str(text)) {
        return Err(reader.failure.unwrap_or_else(|| {
            let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
            reader.progress.advance_to(lines.map(str::len).sum());
            let why = format!("this is not valid JSON for Tiled: {error}");
            malformed(if error.is_eof() { "the file is cut off" } else { &why })
        }));
    }
    // Old files do not state their type.
    root.kind = match root.take("type").as_deref() {
        Some("map") => Kind::Map,
        Some("tileset") => Kind::Tileset,
        Some("template") => Kind::Template,
        None if root.get("orientation").is_some() => Kind::Map,
        None if root.get("tilewidth").is_some() => Kind::Tileset,
        _ => Kind::Other,
    };
    Ok(root)
}

struct Reader<'a, 'p> {
    text: &'a str,
    progress: &'a mut Progress<'p>,
    /// An error of our own, whose kind would be lost on the way through serde.
    failure: Option<Error>,
}

/// What a value gives to the element that it is in.
#[derive(Clone, Copy)]
enum Role {
    Fields,
    Attribute(&'static str),
    Shape(&'static str),
    Cells,
    Cell,
    Child(Kind),
    /// A list, or before Tiled 1.2 an object whose keys are their names or ids.
    Children(Kind),
    /// Before Tiled 1.2, the properties of tiles, by id.
    TileProperties,
}

impl Role {
    fn of(key: &str) -> Option<Self> {
        Some(match key {
            // Its `type` then says which kind of layer it is.
            "layers" => Self::Children(Kind::Group),
            "tilesets" => Self::Children(Kind::Tileset),
            "tiles" => Self::Children(Kind::Tile),
            "chunks" => Self::Children(Kind::Chunk),
            "objects" => Self::Children(Kind::Object),
            "properties" => Self::Children(Kind::Property),
            "tileproperties" => Self::TileProperties,
            "object" => Self::Child(Kind::Object),
            "objectgroup" => Self::Child(Kind::ObjectLayer),
            "data" => Self::Cells,
            _ => {
                let attribute = known_attribute(key.as_bytes()).map(Self::Attribute);
                return attribute.or_else(|| known_shape(key.as_bytes()).map(Self::Shape));
            }
        })
    }
}

/// It borrows from the text unless it has an escape, which tells where in the text it is.
#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

struct Value<'v, 'a, 'p> {
    role: Role,
    element: &'v mut Element,
    reader: &'v mut Reader<'a, 'p>,
}

impl<'a, 'p> Value<'_, 'a, 'p> {
    fn inner(&mut self, role: Role) -> Value<'_, 'a, 'p> {
        Value { role, element: self.element, reader: self.reader }
    }

    fn next_key<'de, A: MapAccess<'de>>(
        &mut self,
        map: &mut A,
    ) -> Result<Option<Cow<'de, str>>, A::Error> {
        let key = map.next_key::<Key<'de>>()?.map(|key| key.0);
        if let Some(Cow::Borrowed(key)) = key {
            self.reader.progress.advance_to(key.as_ptr().addr() - self.reader.text.as_ptr().addr());
        }
        Ok(key)
    }

    fn adopt<E: de::Error>(&mut self, mut child: Element) -> Result<(), E> {
        if child.kind == Kind::Group {
            child.kind = match child.take("type").as_deref() {
                Some("group") => Kind::Group,
                Some("objectgroup") => Kind::ObjectLayer,
                Some("tilelayer") | None => Kind::TileLayer,
                Some(_) => Kind::Other,
            };
        }
        self.reader.progress.adopt(self.element, child).map_err(|error| {
            self.reader.failure = Some(error);
            E::custom("past a limit")
        })
    }

    fn scalar<E: de::Error>(self, value: impl ToString) -> Result<(), E> {
        match self.role {
            Role::Attribute(key) => {
                self.element.set(key, value.to_string(), self.reader.progress.line())
            }
            Role::Cells => self.element.text = value.to_string(),
            Role::Cell => {
                self.element.cells.push(parse_cell(&value.to_string()).map_err(E::custom)?)
            }
            _ => {}
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Value<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Value<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        match self.role {
            // Scripts write a NaN as null. Taken as left out, it would put a place at 0.
            Role::Attribute("x" | "y" | "offsetx" | "offsety") => self.scalar("null"),
            _ => Ok(()),
        }
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        if let (Role::Shape(shape), true) = (self.role, value) {
            self.element.shape = Some(shape);
        }
        self.scalar(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        // Nearly all of a file is these, so they are not turned into text and back.
        let (Role::Cell, Ok(cell)) = (self.role, u32::try_from(value)) else {
            return self.scalar(value);
        };
        self.element.cells.push(cell);
        Ok(())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        match self.role {
            Role::Children(kind) => {
                while list.next_element_seed(self.inner(Role::Child(kind)))?.is_some() {}
            }
            Role::Cells => while list.next_element_seed(self.inner(Role::Cell))?.is_some() {},
            role => {
                if let Role::Shape(shape) = role {
                    self.element.shape = Some(shape);
                }
                IgnoredAny.visit_seq(list)?;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        let (kind, key_is, role) = match self.role {
            Role::Fields => {
                let mut is_first = true;
                while let Some(key) = self.next_key(&mut map)? {
                    if std::mem::take(&mut is_first) {
                        self.element.line = self.reader.progress.line();
                    }
                    match Role::of(&key) {
                        Some(role) => map.next_value_seed(self.inner(role))?,
                        None => _ = map.next_value::<IgnoredAny>()?,
                    }
                }
                return Ok(());
            }
            Role::Child(kind) => {
                let mut child = Element::new(kind, self.reader.progress.line());
                Value { role: Role::Fields, element: &mut child, reader: self.reader }
                    .visit_map(map)?;
                return self.adopt(child);
            }
            // A property whose type is a class has its members in the same form.
            Role::Children(Kind::Property) | Role::Attribute("value") => {
                (Kind::Property, "name", Role::Attribute("value"))
            }
            Role::Children(kind) => (kind, "id", Role::Fields),
            Role::TileProperties => (Kind::Tile, "id", Role::Children(Kind::Property)),
            role => {
                if let Role::Shape(shape) = role {
                    self.element.shape = Some(shape);
                }
                return IgnoredAny.visit_map(map).map(drop);
            }
        };
        while let Some(key) = self.next_key(&mut map)? {
            let mut child = Element::new(kind, self.reader.progress.line());
            child.set(key_is, key.into_owned(), child.line);
            map.next_value_seed(Value { role, element: &mut child, reader: self.reader })?;
            self.adopt(child)?;
        }
        Ok(())
    }
}
