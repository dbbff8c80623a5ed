//! Builds the chains of words that may name a cell's material.

use std::collections::BTreeMap;

use woundline_core::{Error, ErrorKind, Result};

use super::{
    document::{Element, Kind, Source},
    properties::Properties,
};
use crate::map::{Choice, IfUnknown};

/// The first choice, which every cell starts as.
const AIR: &str = "air";

/// The index of the choice for a tile of which nothing is said.
pub(super) const DEFAULT: u16 = 1;

pub(super) struct Palette {
    choices: Vec<Choice>,
    known: BTreeMap<(String, IfUnknown, Option<u32>), u16>,
}

impl Palette {
    pub(super) fn new() -> Self {
        let fixed = |word: &str| Choice {
            word: word.to_owned(),
            if_unknown: IfUnknown::Refuse,
            height_m: None,
            is_used: false,
            owner: Error::new(ErrorKind::NotApplicable, "a cell of no stated material"),
        };
        Self { choices: vec![fixed(AIR), fixed("rock")], known: BTreeMap::new() }
    }

    /// Returns the choice that tries an element's `material`, then its class, and then `otherwise`.
    pub(super) fn choose(
        &mut self,
        (source, element): (&Source, &Element),
        properties: &Properties,
        mut otherwise: u16,
    ) -> Result<u16> {
        let height_m = properties.height_m.or(self.choices[usize::from(otherwise)].height_m);
        let mut add = |word: &str, if_unknown: IfUnknown| {
            let key = (word.to_owned(), if_unknown, height_m.map(f32::to_bits));
            if let Some(index) = self.known.get(&key) {
                return Ok(*index);
            }
            let index = u16::try_from(self.choices.len()).map_err(|_| {
                let why = "the map combines materials and classes in more than 65536 ways";
                source.blame(element.line, Error::new(ErrorKind::Limit, why))
            })?;
            let owner = source.remark(element, element.label());
            self.choices.push(Choice {
                word: word.to_owned(),
                if_unknown,
                height_m,
                is_used: false,
                owner,
            });
            Ok::<_, Error>(*self.known.entry(key).or_insert(index))
        };
        if let Some(class) = &properties.class {
            otherwise = add(class, IfUnknown::Skip(otherwise))?;
        }
        match (&properties.material, element.kind) {
            // No material has an empty name, so this choice adds only the height.
            (None, _) if properties.height_m.is_some() => add("", IfUnknown::Skip(otherwise)),
            (None, _) => Ok(otherwise),
            // Release 1 did not read these, so a map may have them for another purpose.
            (Some(word), Kind::Map | Kind::Tileset) => add(word, IfUnknown::Warn(otherwise)),
            (Some(word), _) => add(word, IfUnknown::Refuse),
        }
    }

    pub(super) fn finish(mut self, cells: &[u16]) -> Vec<Choice> {
        cells.iter().for_each(|cell| self.choices[usize::from(*cell)].is_used = true);
        self.choices
    }
}
