//! Treatments.

pub(crate) mod treatment;
