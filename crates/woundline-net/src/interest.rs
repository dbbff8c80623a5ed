//! Which bodies one client is sent, and how much of them.

use woundline::{BodyId, Result};
use woundline_core::{check, point::Point};

/// The least budget, which leaves a little over once the clock has been sent.
const MIN_BYTES_PER_S: u32 = 500;

/// Which bodies a client is sent, for [`Server::set_interest`](crate::Server::set_interest).
///
/// The client gets the full state of its [own body](crate::Server::set_player) and of its
/// [patients](Self::patients), wherever they are. Of the rest it gets poses,
/// [outward signs](crate::BodyView::is_outward_only) and the events that an onlooker would see, with
/// hits rounded. A player's commands can then read only the bodies whose full state it gets.
///
/// ```
#[doc = include_str!("../examples/fair_hits.rs")]
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Interest {
    pub(crate) place: Option<Point>,
    pub(crate) range: Option<f32>,
    pub(crate) bytes_per_s: Option<u32>,
    pub(crate) patients: Vec<BodyId>,
    pub(crate) full_state: bool,
}

impl Interest {
    /// Outward signs of every body, at any distance and whatever they cost.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets where the client looks from. Without it, that is where its own body is, or last was.
    #[must_use]
    pub fn place(self, point: [f32; 2]) -> Self {
        Self { place: Some(point.into()), ..self }
    }

    /// As [`place`](Self::place), in a 3D world.
    #[must_use]
    pub fn place_3d(self, point: [f32; 3]) -> Self {
        Self { place: Some(point.into()), ..self }
    }

    /// Sends only the bodies and loose parts within this distance of the place, in the game's
    /// units, with their events. One that is being sent is kept up to a tenth farther.
    #[must_use]
    pub fn range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// Sets a budget, of 500 bytes a second or more. All that the client is sent counts, but only
    /// the states and poses of other bodies give way: near and hurt ones go first, and none waits for ever.
    #[must_use]
    pub fn bytes_per_s(self, bytes: u32) -> Self {
        Self { bytes_per_s: Some(bytes), ..self }
    }

    /// Sets the bodies that the client treats.
    #[must_use]
    pub fn patients(self, bodies: &[BodyId]) -> Self {
        Self { patients: bodies.to_vec(), ..self }
    }

    /// Whether it gets the full state of every body in range, as a spectator might. A client that
    /// has been given no interest has this alone.
    #[must_use]
    pub fn full_state(self, full_state: bool) -> Self {
        Self { full_state, ..self }
    }

    pub(crate) fn check(&self, is_3d: bool) -> Result<()> {
        self.place.map(|place| place.checked("the place", is_3d)).transpose()?;
        check::within("the range", self.range.unwrap_or(0.0), 0.0..=check::MAX_COORDINATE)?;
        let bytes = self.bytes_per_s.unwrap_or(MIN_BYTES_PER_S);
        check::within("the budget in bytes a second", bytes, MIN_BYTES_PER_S..=u32::MAX).map(drop)
    }
}
