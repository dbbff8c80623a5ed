//! Finding the entities near a place without looking at them all.

use woundline_core::math::{self, Vec3};

/// Places in rows, and in each row from left to right. A row runs along x.
pub(super) struct Nearby {
    /// Each one's row, place and index.
    sorted: Vec<(i32, Vec3, usize)>,
    /// A place's row is how far it is along this.
    across: Vec3,
}

impl Nearby {
    /// `range` is the farthest that it will be asked to look.
    pub(super) fn new(places: impl Iterator<Item = Vec3>, range: f32, is_3d: bool) -> Self {
        let across = if is_3d { Vec3::Z } else { Vec3::Y } / math::max(range, math::TINY);
        let each = places.enumerate().map(|(index, at)| (math::floor(at.dot(across)), at, index));
        let mut sorted = Vec::from_iter(each);
        sorted.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.x.total_cmp(&b.1.x)));
        Self { sorted, across }
    }

    /// The index and the distance of each that is within `range`.
    pub(super) fn within(&self, place: Vec3, range: f32) -> impl Iterator<Item = (usize, f32)> {
        let row = math::floor(place.dot(self.across));
        let rows = (row.saturating_sub(1)..=row.saturating_add(1)).flat_map(move |row| {
            let first = self.sorted.partition_point(|it| (it.0, it.1.x) < (row, place.x - range));
            self.sorted[first..]
                .iter()
                .take_while(move |it| it.0 == row && it.1.x <= place.x + range)
        });
        let each = rows.map(move |(_, at, index)| (*index, at.distance(place)));
        each.filter(move |(_, distance)| *distance <= range)
    }
}
