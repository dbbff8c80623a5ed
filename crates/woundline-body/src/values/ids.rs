//! The ids by which a game names bodies and parts.

use woundline_core::define_id;

define_id! {
    /// A creature. It lasts through death and the loss of every part, until it is despawned.
    BodyId
}

define_id! {
    /// A limb or organ. It keeps its id when it is severed or attached again.
    PartId
}
