//! What an autopsy finds, as elements of the arrays that C reads.

use woundline::Autopsy;

use crate::types::{body::WlWound, common::WlArray};

/// One wound's share of a death.
#[repr(C)]
pub struct WlFinding {
    /// The wound, which is valid as long as the array.
    pub wound: *const WlWound,
    /// From 0 to 1.
    pub share: f64,
    /// 0 if it has healed or has left with its part, otherwise 1.
    pub present: u32,
}

/// Something that a body can lose and regain.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum WlFaculty {
    /// Being awake.
    Consciousness,
    /// The beat of at least one heart.
    Heartbeat,
    /// Moving air by its own effort.
    Breathing,
}

/// A faculty that a body lost and did not regain.
#[repr(C)]
pub struct WlFailure {
    /// The simulated time at which it was lost.
    pub at_s: f64,
    /// A `WlFaculty`.
    pub faculty: u32,
}

/// The findings that C was last given, with the wounds that they point to.
#[derive(Default)]
pub(crate) struct AutopsyBuffer {
    wounds: Vec<WlWound>,
    findings: Vec<WlFinding>,
    failures: Vec<WlFailure>,
}

impl AutopsyBuffer {
    /// Returns the findings and the failures.
    pub(crate) fn refill(&mut self, autopsy: &Autopsy) -> [WlArray; 2] {
        WlArray::refill(&mut self.wounds, autopsy.findings.iter().map(|each| each.wound.into()));
        let findings = autopsy.findings.iter().zip(&self.wounds).map(|(finding, wound)| {
            WlFinding { wound, share: finding.share, present: finding.present.into() }
        });
        let failures = (autopsy.failures.iter())
            .map(|&(faculty, at_s)| WlFailure { at_s, faculty: faculty as u32 });
        [
            WlArray::refill(&mut self.findings, findings),
            WlArray::refill(&mut self.failures, failures),
        ]
    }
}
