//! What a designer has said of a map, tileset, tile, layer or object: its class, and our properties.

use woundline_core::{
    Name, Result,
    text::{self, quote},
};

use super::{
    document::{Element, Kind, Source, is_spelling, likely_property, malformed},
    files::Files,
};

/// Longer than any material's name, so that cutting a word here cannot make it match one.
const LONGEST_WORD: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Properties {
    pub(super) material: Option<String>,
    /// Unless it is `decoration`.
    pub(super) class: Option<Name>,
    pub(super) decoration: Option<bool>,
    /// NaN if it is no number. Only a floor plan reads it, so only that refuses it.
    pub(super) height_m: Option<f32>,
}

impl Properties {
    /// A bad value on a tile layer or group, or as a tile's material, is an error. Release 1 read
    /// none elsewhere, so there it is a warning and the map still loads.
    pub(super) fn of(element: &Element, source: &Source, files: &mut Files<'_>) -> Result<Self> {
        for name in element.all(Kind::Property).filter_map(|property| property.get("name")) {
            if let Some(meant) = likely_property(name).filter(|meant| !is_spelling(name, meant)) {
                let (name, owner) = (quote(name), element.label());
                files.warn(
                    source,
                    element,
                    format!(
                        "the property {name} of {owner} has no effect; did you mean `{meant}`?"
                    ),
                );
            }
        }
        for outer in element.all(Kind::Property).filter(|outer| !outer.children.is_empty()) {
            let (outer, owner) = (outer.label(), element.label());
            let why = format!(
                "`material` and `decoration` have no effect inside {outer}; set them on {owner} itself"
            );
            files.warn(source, element, why);
        }
        let is_layer = matches!(element.kind, Kind::Group | Kind::TileLayer);
        let mut reject = |property: &Element, key: &str, valid: &str, is_error: bool| {
            let why = format!("the `{key}` of {} must be {valid}", element.label());
            if is_error {
                return Err(source.blame(property.line, malformed(why)));
            }
            files.warn(source, property, why + ", so it has no effect");
            Ok(())
        };

        let class = element.get("type").or(element.get("class")).filter(|class| !class.is_empty());
        let (decoration, class) = match class.map(Name::from_label) {
            Some(class) if class == "decoration" => (Some(true), None),
            class => (None, class),
        };
        let height = find(element, "height").filter(|(.., word)| !word.is_empty());
        let height_m = height.map(|(.., word)| word.parse().unwrap_or(f32::NAN));
        let mut own = Self { material: None, class, decoration, height_m };
        match find(element, "decoration") {
            Some((_, "string" | "bool", word)) if word == "true" || word == "false" => {
                own.decoration = Some(word == "true")
            }
            Some((property, ..)) => reject(property, "decoration", "true or false", is_layer)?,
            None => {}
        }
        match find(element, "material").filter(|_| own.decoration != Some(true)) {
            Some((_, "string", word)) => own.material = Some(word).filter(|word| !word.is_empty()),
            Some((property, ..)) => {
                reject(property, "material", "a string", is_layer || element.kind == Kind::Tile)?
            }
            None => {}
        }
        Ok(own)
    }
}

/// A property with its type, and its value in lower case. Of two spellings, the first in sorted
/// order holds.
fn find<'a>(element: &'a Element, key: &str) -> Option<(&'a Element, &'a str, String)> {
    let is_it =
        |property: &&Element| property.get("name").is_some_and(|name| is_spelling(name, key));
    let property =
        element.all(Kind::Property).rev().filter(is_it).min_by_key(|each| each.get("name"))?;
    let value = property.get("value").unwrap_or(&property.text).trim();
    let word = text::fold(&value[..value.floor_char_boundary(LONGEST_WORD)]);
    Some((property, property.get("type").unwrap_or("string"), word))
}
