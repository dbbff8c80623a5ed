//! Ids as plain numbers. A `bigint` would be garbage at each use, and cannot go into JSON.

use wasm_bindgen::JsValue;
use woundline::{BodyId, MeshId, PartId, ShapeId};
use woundline_net::ClientId;

use super::{Result, read::whole, write::ToJs};

/// Enough for the largest pool. That leaves a number 28 bits to count the uses of a slot.
const INDEX_BITS: u32 = 25;

pub(super) fn packed(bits: u64) -> f64 {
    (bits >> 32 << INDEX_BITS | bits & ((1 << INDEX_BITS) - 1)) as f64
}

pub(crate) trait Id: Sized {
    fn read(number: f64) -> Result<Self>;
    fn number(self) -> f64;
}

macro_rules! ids {
    ($($id:ident $what:literal)*) => {$(
        impl Id for $id {
            fn read(number: f64) -> Result<Self> {
                let packed: u64 = whole($what, number)?;
                Ok(Self::from_bits(packed >> INDEX_BITS << 32 | packed & ((1 << INDEX_BITS) - 1)))
            }

            fn number(self) -> f64 {
                packed(self.to_bits())
            }
        }

        impl ToJs for $id {
            fn to_js(&self) -> JsValue {
                self.number().into()
            }
        }
    )*};
}

ids! { BodyId "a body's id" PartId "a part's id" ShapeId "a shape's id" MeshId "a mesh's id" }

/// A server only counts its clients.
impl Id for ClientId {
    fn read(number: f64) -> Result<Self> {
        whole("a client's id", number).map(Self::from_bits)
    }

    fn number(self) -> f64 {
        self.to_bits() as f64
    }
}
