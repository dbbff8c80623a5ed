//! Filling a `WlVitals` from the description of the vitals.

use std::mem::offset_of;

use woundline::Vitals;
use woundline_core::{
    describe::{DescribeStruct, Value},
    point::Point,
};

use super::{common::WlName, described::WlVitals};
use crate::boundary::structs::Extensible;

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlVitals {
    const FIRST_SIZE: usize = offset_of!(Self, name) + size_of::<WlName>();
}

impl WlVitals {
    pub(crate) fn of(vitals: &Vitals, feet: Option<Point>) -> Self {
        let feet = feet.unwrap_or_default();
        let mut own = Self { feet: feet.xy().into(), feet_z: feet.vec3().z, ..Self::default() };
        vitals.describe(
            #[inline(always)]
            |field, value| own.store(field.name, value),
        );
        own.store("physiology", Value::Flag(vitals.mean_pressure.is_some()));
        own
    }
}
