//! Kinds of creature.

use wasm_bindgen::prelude::*;

use crate::js::{
    Result, Typed, read,
    types::{Bytes, Solids, Text},
};

/// A kind of creature, to spawn bodies from.
#[wasm_bindgen]
pub struct Creature(pub(crate) woundline::Creature);

#[wasm_bindgen]
impl Creature {
    /// The preset `human`, `action` or `classic`; or, with `file`, a creature file under this name.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &Text, file: Option<Bytes>) -> Result<Creature> {
        let name = read::text("the creature's name", name)?;
        Ok(Self(match file {
            Some(file) => woundline::Creature::from_toml(&name, read::bytes("the file", &file)?)?,
            None => woundline::Creature::preset(&name)?,
        }))
    }

    /// The shapes of its parts, organs, bones and arteries.
    pub fn solids(&self) -> Solids {
        Vec::from_iter(self.0.anatomy().solids()).typed()
    }
}
