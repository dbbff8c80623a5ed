//! One line of output, as text and as JSON.

use std::{borrow::Cow, fmt};

use serde_json::Value;
use woundline_core::{
    Result,
    codec::{Reader, Writer, corrupt},
    point::Point,
    text::printable,
};

pub(super) const XYZ: [&str; 3] = ["x", "y", "z"];
pub(super) const VELOCITY: [&str; 3] = ["vx", "vy", "vz"];

/// One thing that happened or was asked for. It displays as a sentence, or several lines of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    seconds: f64,
    event: Cow<'static, str>,
    fields: Vec<(Cow<'static, str>, Value)>,
    lead: String,
    item: Option<String>,
}

impl Record {
    #[doc(hidden)]
    pub fn new(seconds: f64, event: &'static str) -> Self {
        Self { seconds, event: event.into(), fields: Vec::new(), lead: String::new(), item: None }
    }

    #[doc(hidden)]
    pub fn with(mut self, field: &'static str, value: impl Into<Value>) -> Self {
        self.fields.push((field.into(), value.into()));
        self
    }

    pub(super) fn with_all(
        mut self,
        fields: impl IntoIterator<Item = (&'static str, Value)>,
    ) -> Self {
        self.fields.extend(fields.into_iter().map(|(field, value)| (field.into(), value)));
        self
    }

    /// Adds a field for each coordinate of a point, under these names.
    pub(super) fn with_point(self, fields: [&'static str; 3], point: Point) -> Self {
        self.with_all(fields.into_iter().zip(point.coordinates().iter().copied().map(f32_json)))
    }

    #[doc(hidden)]
    pub fn saying(self, lead: impl Into<String>) -> Self {
        Self { lead: lead.into(), ..self }
    }

    /// Sets a sentence that ends in a list item. A host may join records that have the same lead.
    pub(super) fn listing(self, lead: String, item: String) -> Self {
        Self { lead, item: Some(item), ..self }
    }

    pub(super) fn renamed(self, event: &'static str) -> Self {
        Self { event: event.into(), ..self }
    }

    /// The simulated time.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Its kind, such as `wounded`.
    pub fn event(&self) -> &str {
        &self.event
    }

    /// One of its fields, if it has it and it is text.
    pub fn text(&self, field: &str) -> Option<&str> {
        self.field(field)?.as_str()
    }

    /// One of its fields, if it has it and it is true or false.
    pub fn flag(&self, field: &str) -> Option<bool> {
        self.field(field)?.as_bool()
    }

    /// One of its fields, if it has it and it is a number.
    pub fn number(&self, field: &str) -> Option<f64> {
        self.field(field)?.as_f64()
    }

    fn field(&self, wanted: &str) -> Option<&Value> {
        self.fields.iter().find(|(field, _)| *field == wanted).map(|(_, value)| value)
    }

    /// Splits a sentence such as "alice bleeds: torso" at its colon, so that a host can join like
    /// records into one list.
    #[doc(hidden)]
    pub fn as_list_item(&self) -> Option<(&str, &str)> {
        Some((&self.lead, self.item.as_deref()?))
    }

    /// One JSON object on one line: `t`, `event`, then the fields of that event.
    pub fn to_json(&self) -> String {
        let fields: String = self
            .fields
            .iter()
            .map(|(field, value)| format!(",{}:{value}", Value::from(&**field)))
            .collect();
        format!(
            "{{\"t\":{},\"event\":{}{fields}}}",
            Value::from(self.seconds),
            Value::from(&*self.event)
        )
    }
}

/// Writes a record for another machine.
pub fn write_record(record: &Record, out: &mut Writer) {
    let fields = serde_json::to_string(&record.fields).expect("fields are JSON");
    out.put(&(record.seconds, &record.event, fields, &record.lead, &record.item));
}

/// Reads a record from another machine. Control characters are escaped, so that it cannot drive
/// the terminal.
pub fn read_record(input: &mut Reader<'_>) -> Result<Record> {
    let (seconds, event, fields, lead, item): (f64, &str, &str, &str, Option<&str>) =
        input.take()?;
    let fields =
        serde_json::from_str(fields).map_err(|_| corrupt("a record's fields are not JSON"))?;
    let lead = Vec::from_iter(lead.split('\n').map(printable)).join("\n");
    Ok(Record { seconds, event: printable(event).into(), fields, lead, item: item.map(printable) })
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lead)?;
        self.item.iter().try_for_each(|item| write!(f, ": {item}"))
    }
}

/// An `f32` as JSON with its own shortest digits: 0.1, not 0.10000000149.
pub(super) fn f32_json(value: f32) -> Value {
    value.to_string().parse::<f64>().map_or(Value::Null, Value::from)
}

/// "1 shard", "2 shards".
pub(super) fn plural(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
