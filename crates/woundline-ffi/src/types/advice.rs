//! Advice, as an element of the array that C reads.

use super::common::WlName;

/// A treatment that would help. Give it with the call that its `kind` stands for.
#[repr(C)]
pub struct WlAdvice {
    /// The part, which is the root if it is for the whole body.
    pub part: u64,
    /// How much blood or fluid.
    pub ml: f64,
    /// A `WlCareKind`.
    pub kind: u32,
    /// A `WlTreatment`, if that is its kind.
    pub treatment: u32,
    /// From 0 to 1. Above 0.8 the body has minutes to live, and below 0.3 the treatment can wait.
    pub urgency: f32,
    /// The drug or the fluid.
    pub name: WlName,
}
