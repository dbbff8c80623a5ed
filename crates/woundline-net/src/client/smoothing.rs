//! Hiding the jumps when the display is corrected: a shard that moved is eased to its new place,
//! and one that is gone fades out.

use std::{collections::BTreeMap, time::Duration};

use woundline::{ShardId, ShardInstance3d};
use woundline_ballistics::Ballistics;
use woundline_core::math::Vec3;

const FADE: Duration = Duration::from_millis(150);

#[derive(Default)]
pub(super) struct Smoothing {
    now: Duration,
    /// For each eased shard, the offset from its true position to where it was drawn, and when.
    eased: BTreeMap<ShardId, (Vec3, Duration)>,
    fading: Vec<(ShardInstance3d, Duration)>,
    /// The shards before a correction, in order, and whether each is there after it.
    before: Vec<(ShardId, ShardInstance3d, bool)>,
}

impl Smoothing {
    pub(super) fn advance(&mut self, now: Duration) {
        self.now = now;
        self.eased.retain(|_, (_, since)| now.saturating_sub(*since) < FADE);
        self.fading.retain(|(_, since)| now.saturating_sub(*since) < FADE);
    }

    pub(super) fn remember(&mut self, shown: &Ballistics) {
        self.before.extend(shown.shard_instances().map(|(id, instance)| (id, instance, false)));
        self.before.sort_unstable_by_key(|(id, ..)| *id);
    }

    /// Compares the same tick with what was remembered, and returns how many shards have moved.
    pub(super) fn compare(&mut self, shown: &Ballistics) -> u64 {
        let (mut before, mut moved) = (std::mem::take(&mut self.before), 0);
        for (id, new) in shown.shard_instances() {
            let Ok(index) = before.binary_search_by_key(&id, |(id, ..)| *id) else { continue };
            let (_, old, kept) = &mut before[index];
            *kept = true;
            if old.position != new.position {
                let drawn = Vec3::from(self.displaced(id, *old).position);
                self.eased.insert(id, (drawn - Vec3::from(new.position), self.now));
                moved += 1;
            }
        }
        for (id, old, _) in before.drain(..).filter(|(.., kept)| !kept) {
            self.fading.push((
                ShardInstance3d { velocity: [0.0; 3], ..self.displaced(id, old) },
                self.now,
            ));
        }
        self.before = before;
        moved
    }

    pub(super) fn draw(&self, shown: &Ballistics) -> impl Iterator<Item = ShardInstance3d> {
        let fading = self.fading.iter().map(|(instance, since)| ShardInstance3d {
            opacity: instance.opacity * self.left(*since),
            ..*instance
        });
        shown.shard_instances().map(|(id, instance)| self.displaced(id, instance)).chain(fading)
    }

    fn displaced(&self, id: ShardId, instance: ShardInstance3d) -> ShardInstance3d {
        let Some((offset, since)) = self.eased.get(&id) else { return instance };
        ShardInstance3d {
            position: (Vec3::from(instance.position) + *offset * self.left(*since)).into(),
            ..instance
        }
    }

    /// The share of a fade that is left, from 1 to 0.
    fn left(&self, since: Duration) -> f32 {
        1.0 - self.now.saturating_sub(since).div_duration_f32(FADE)
    }
}
