//! Filling a `WlEvent` from the description of an event.

use std::ffi::CString;

use woundline_core::describe::{BodyKey, DescribeEvent, Kind, Value};

use super::{
    described::{WlEvent, WlEventKind},
    value::FromValue,
};
use crate::boundary::out::c_text;

impl WlEvent {
    /// Appends an event to `buffer`. It is filled in place, since the struct is costly to copy.
    /// `texts` keeps the string that it may point to.
    pub(crate) fn push(
        buffer: &mut Vec<Self>,
        tick: u64,
        event: &impl DescribeEvent,
        texts: &mut Vec<CString>,
    ) {
        let own = buffer.push_mut(Self { tick, ..Self::default() });
        let event_type = event.describe(
            #[inline(always)]
            |field, value| match value {
                Value::Body(body) => own.store_body(body),
                Value::Part(part) => {
                    own.store_body(part.body);
                    (own.part, own.part_name) = (part.id, part.name.into());
                    own.store("attached", Value::Flag(part.attached));
                }
                Value::Text(text) => own.text = texts.push_mut(c_text(text)).as_ptr(),
                Value::Word(fate) if field.name == "fate" => {
                    own.store("dropped", Value::Flag(fate == "dropped"))
                }
                _ if matches!(field.kind, Kind::Word(set) if set.name == "ImpactKind") => {
                    own.store("impact_kind", value)
                }
                _ => own.store(field.name, value),
            },
        );
        own.kind = WlEventKind::from_value(Value::Word(event_type.name));
        if own.kind == WlEventKind::Unknown {
            *own = Self { tick, ..Self::default() };
        }
    }

    fn store_body(&mut self, BodyKey { id, name, tag }: BodyKey) {
        (self.body, self.body_name, self.body_tag) = (id.unwrap_or(0), name.into(), tag);
    }
}
