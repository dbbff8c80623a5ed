//! Filling a `WlEvent` from the description of an event.

use std::ffi::CString;

use woundline_core::describe::{BodyKey, DescribeEvent, Value};

use super::{
    described::{WlEvent, WlEventKind},
    value::FromValue,
};
use crate::boundary::out::c_text;

impl WlEvent {
    /// `texts` keeps the string that the event may point to.
    pub(crate) fn of(tick: u64, event: &impl DescribeEvent, texts: &mut Vec<CString>) -> Self {
        let mut own = Self { tick, ..Self::default() };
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
                _ => own.store(field.name, value),
            },
        );
        match WlEventKind::from_value(Value::Word(event_type.name)) {
            WlEventKind::Unknown => Self { tick, ..Self::default() },
            kind => Self { kind, ..own },
        }
    }

    fn store_body(&mut self, BodyKey { id, name, tag }: BodyKey) {
        (self.body, self.body_name, self.body_tag) = (id.unwrap_or(0), name.into(), tag);
    }
}
