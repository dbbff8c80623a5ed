//! Nodes that scripts hand over, and may have freed.

use godot::{
    meta::{GodotImmutable, conv::ByValue, shape::GodotShape},
    prelude::*,
};
use woundline::Result;

use crate::simulation::mistake;

/// What a property points to, unless that has been freed.
pub(super) fn alive<T: GodotClass>(node: &Option<Gd<T>>) -> Option<Gd<T>> {
    node.as_ref().filter(|it| it.is_instance_valid()).cloned()
}

/// A node as an argument. A typed script would pass a freed `Node` as a dangling pointer, so it comes
/// as a `Variant`.
#[derive(Clone, Copy, Debug)]
pub(super) enum NodeArgument {
    /// Null, or freed.
    Absent,
    Object(InstanceId),
    Other(VariantType),
}

impl NodeArgument {
    pub(super) fn optional(self) -> Result<Option<Gd<Node>>> {
        match self {
            Self::Absent => Ok(None),
            Self::Object(id) => Gd::try_from_instance_id(id)
                .map(Some)
                .map_err(|_| mistake("it wants a node, and was given another object")),
            Self::Other(kind) => {
                Err(mistake(format!("it wants a node, and was given a value of type {kind:?}")))
            }
        }
    }

    pub(super) fn required(self) -> Result<Gd<Node>> {
        self.optional()?.ok_or_else(|| {
            mistake("it wants a node, and was given null or one that has been freed")
        })
    }
}

impl GodotConvert for NodeArgument {
    type Via = Variant;

    fn godot_shape() -> GodotShape {
        Variant::godot_shape()
    }
}

impl FromGodot for NodeArgument {
    fn try_from_godot(value: Variant) -> std::result::Result<Self, ConvertError> {
        Ok(match value.get_type() {
            VariantType::NIL => Self::Absent,
            VariantType::OBJECT => value
                .try_to::<Gd<Object>>()
                .map_or(Self::Absent, |it| Self::Object(it.instance_id())),
            other => Self::Other(other),
        })
    }
}

/// It goes to Godot only as a parameter's default.
impl ToGodot for NodeArgument {
    type Pass = ByValue;

    fn to_godot(&self) -> Variant {
        Variant::nil()
    }
}

#[expect(unsafe_code, reason = "Godot's C interface shares a parameter's default between calls")]
// SAFETY: it is `Copy`, and reaches Godot only as null.
unsafe impl GodotImmutable for NodeArgument {}
