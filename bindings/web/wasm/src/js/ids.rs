//! Ids as plain numbers. A `bigint` would be garbage at each use, and cannot go into JSON.

use wasm_bindgen::JsValue;
use woundline::{BodyId, MeshId, PartId, ShapeId};
use woundline_net::ClientId;

use super::{Result, error::bad, read::whole, write::ToJs};

/// Enough for the largest pool. With its kind, that leaves a number 26 bits to count the uses of a slot.
const INDEX_BITS: u32 = 25;

/// An id's lowest two bits say which of these it is, so that one of another kind is refused.
const KINDS: [&str; 4] = ["a body's id", "a part's id", "a shape's id", "a mesh's id"];

pub(crate) trait Id: Sized {
    fn read(number: f64) -> Result<Self>;
    fn number(self) -> f64;
}

macro_rules! ids {
    ($($id:ident $kind:literal)*) => {$(
        impl Id for $id {
            fn read(number: f64) -> Result<Self> {
                let id: u64 = whole(KINDS[$kind], number)?;
                if id & 3 != $kind {
                    return Err(bad(format!("{id} is {}, not {}", KINDS[id as usize & 3], KINDS[$kind])));
                }
                Ok(Self::from_bits(id >> 2 >> INDEX_BITS << 32 | id >> 2 & ((1 << INDEX_BITS) - 1)))
            }

            fn number(self) -> f64 {
                let bits = self.to_bits();
                ((bits >> 32 << INDEX_BITS | bits & ((1 << INDEX_BITS) - 1)) << 2 | $kind) as f64
            }
        }

        impl ToJs for $id {
            fn to_js(&self) -> JsValue {
                self.number().into()
            }
        }
    )*};
}

ids! { BodyId 0 PartId 1 ShapeId 2 MeshId 3 }

/// A server only counts its clients.
impl Id for ClientId {
    fn read(number: f64) -> Result<Self> {
        whole("a client's id", number).map(Self::from_bits)
    }

    fn number(self) -> f64 {
        self.to_bits() as f64
    }
}
