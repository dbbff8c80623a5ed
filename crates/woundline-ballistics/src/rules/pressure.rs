//! The pressure of a physical explosive.

use woundline_core::math;

use crate::settings::Physical;

/// The peak incident pressure of a burst of TNT on the ground, in kPa, against the range in metres
/// over the cube root of the charge in kg. These are points of Kingery and Bulmash's curve.
const INCIDENT: [(f32, f32); 18] = [
    (0.3684, 7703.0),
    (0.5848, 3776.0),
    (0.7368, 2493.0),
    (1.0, 1354.0),
    (1.17, 965.9),
    (1.71, 407.6),
    (2.0, 283.7),
    (3.0, 115.7),
    (3.684, 76.07),
    (5.0, 43.23),
    (5.848, 33.17),
    (7.368, 23.07),
    (10.0, 14.89),
    (15.0, 8.758),
    (20.0, 6.102),
    (34.2, 2.96),
    (50.0, 1.735),
    (85.5, 0.8157),
];

/// The scaled ranges between which the curve is followed. Nearer, it is level, and further it is 0.
const NEAREST: f32 = 0.2;
const FARTHEST: f32 = 100.0;

/// A scaled range within which walls make a room.
const ROOM: f32 = 15.0;

/// Weaker pressure damages no tile.
const HARMLESS_TO_TILES_KPA: f32 = 50.0;

impl Physical {
    fn tiles(&self, scaled_range: f32) -> f32 {
        scaled_range * self.scale * self.tiles_per_metre
    }

    /// How far its pressure is felt, in tiles.
    pub(crate) fn reach(&self) -> f32 {
        self.tiles(FARTHEST)
    }

    /// How far away a wall still throws its wave back, in tiles.
    pub(crate) fn room_reach(&self) -> f32 {
        self.tiles(ROOM)
    }

    /// In the open, at a distance in tiles.
    pub(crate) fn incident_kpa(&self, distance: f32) -> f32 {
        let range = math::max(distance / self.tiles(1.0), NEAREST);
        if range >= FARTHEST {
            return 0.0;
        }
        let next = INCIDENT.partition_point(|point| point.0 < range).clamp(1, INCIDENT.len() - 1);
        let (near, far) = (INCIDENT[next - 1], INCIDENT[next]);
        let slope = libm::logf(far.1 / near.1) / libm::logf(far.0 / near.0);
        near.1 * libm::powf(range / near.0, slope)
    }

    /// The pressure of a long wave that would harm a body as much as this one does. It is Bowen's
    /// scaling, with a wave that lasts 2 ms for a charge of 1 kg.
    pub(crate) fn felt_kpa(&self, incident_kpa: f32) -> f32 {
        incident_kpa / (1.0 + 6.76 * libm::powf(2.0 * self.scale, -1.064))
    }

    /// The pressure that counts against a tile.
    pub(crate) fn crushing_kpa(&self, distance: f32) -> f32 {
        math::max(self.incident_kpa(distance) - HARMLESS_TO_TILES_KPA, 0.0)
    }
}

/// What a room multiplies the pressure by. `closed` is the share of the sky that its walls and ceiling
/// hide, each counted by how near it is. One wall does little, and it takes all of them to trap a wave.
pub(crate) fn room_factor(gain: f32, closed: f32) -> f32 {
    1.0 + gain * closed * closed * closed
}

/// How much a wall counts that is this share of the [room's reach](Physical::room_reach) away.
pub(crate) fn wall_weight(share: f32) -> f32 {
    1.0 - share * share
}
