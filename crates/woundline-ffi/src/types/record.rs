//! The console's output, as elements of the arrays that C reads.

use std::ffi::{CString, c_char};

use woundline::console::Record;

use crate::{boundary::out::c_text, types::common::WlArray};

/// One line of a console's output.
#[repr(C)]
pub struct WlRecord {
    /// Its kind, such as "body". It is "unmet" for an `expect` that did not hold.
    pub event: *const c_char,
    /// The output as sentences.
    pub text: *const c_char,
    /// The output as one JSON object.
    pub json: *const c_char,
}

/// The records that C was last given, with the texts that they point to.
#[derive(Default)]
pub(crate) struct RecordBuffer {
    texts: Vec<CString>,
    records: Vec<WlRecord>,
}

impl RecordBuffer {
    pub(crate) fn push(&mut self, record: &Record) {
        let [event, text, json] = [record.event().to_owned(), record.to_string(), record.to_json()]
            .map(|text| self.texts.push_mut(c_text(text)).as_ptr());
        self.records.push(WlRecord { event, text, json });
    }

    pub(crate) fn as_array(&self) -> WlArray {
        WlArray::of(&self.records)
    }
}
