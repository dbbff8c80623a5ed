//! The settings as a 3D world runs them: every length in tiles becomes one in metres.

use super::{ExplosiveEntry, Settings};

impl Settings {
    /// The settings of a world whose "tile" is a metre, in which everything behaves as it did.
    pub(crate) fn in_metres(&self) -> Self {
        let (mut all, tile_m) = (self.clone(), self.metres_per_tile());
        let Self {
            terrain,
            shards,
            impacts,
            hits,
            blast,
            custom_explosion,
            classes,
            explosives,
            shots,
            ..
        } = &mut all;
        (terrain.origin, terrain.tile_size, terrain.metres_per_tile) = ([0.0; 2], 1.0, Some(1.0));
        let mut lengths = vec![
            &mut shards.gravity,
            &mut shards.max_speed,
            &mut impacts.settle_below,
            &mut impacts.ricochet_above,
            &mut impacts.stick_in_soft_above,
            &mut impacts.stick_above,
            &mut hits.harmless_below,
            &mut hits.full_damage_above,
            &mut hits.tread_reach,
            &mut blast.ground_reach,
            &mut shots.range,
            &mut shots.full_range,
            &mut shots.chip_speed,
        ];
        for class in classes.values_mut() {
            lengths.extend(&mut class.size);
            lengths.extend(class.shatters.as_mut().map(|rule| &mut rule.above));
        }
        for explosive in explosives.values_mut() {
            if let ExplosiveEntry::Arcade(entry) = explosive {
                lengths.extend([&mut entry.range, &mut entry.speed]);
            }
        }
        lengths.into_iter().for_each(|length| *length *= tile_m);
        // These multiply a speed, a range, and the root of a range.
        impacts.break_factor /= tile_m;
        custom_explosion.shards /= tile_m;
        custom_explosion.speed *= tile_m.sqrt();
        all
    }
}
