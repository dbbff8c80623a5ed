//! What a tile does to the shard that strikes it.

use woundline_core::math::{self, Vec2};

use super::{Scene, sweep::Moving};
use crate::{
    MaterialKind,
    outcome::{Fate, Sight},
    settings::{ImpactSettings, OnTiles},
    shard::{BREAKS_TILES, Purpose},
    terrain::{Crossing, Side},
};

/// Applies the first rule that fits. `None` means that the shard flies on with a new velocity.
#[inline]
pub(super) fn resolve(
    scene: &Scene<'_>,
    shard: &mut Moving<'_>,
    crossing: Crossing,
    contact: u32,
) -> Option<Fate> {
    let Some(material) = scene.terrain.material(crossing.tile) else { return Some(Fate::Vanish) };
    let (rules, class) = (&scene.tuning.impacts, &scene.tuning.class(shard.record.class).entry);
    let (side, normal) = (crossing.side, crossing.side.normal());
    match class.on_tiles {
        OnTiles::Vanish => return Some(Fate::Splinter(side)),
        OnTiles::Bounce => return bounce(rules, shard, normal),
        OnTiles::Rules => {}
    }

    let speed = shard.velocity.length();
    // In a long tick, gravity alone would keep a shard that lies on the floor too fast to settle.
    let arriving = (shard.velocity + Vec2::Y * shard.fall_ahead).length();
    if math::min(speed, arriving) < rules.settle_below {
        shard.velocity = Vec2::ZERO;
        return (side == Side::Below).then_some(Fate::Settle);
    }
    if material.kind == MaterialKind::Metallic
        && speed > rules.ricochet_above
        && -shard.velocity.dot(normal) < speed * scene.tuning.ricochet_sine
        && shard.record.ricochets() < rules.max_ricochets
    {
        shard.record.count_ricochet();
        shard.sight.get_or_insert((Sight::Ricochet, side, shard.position));
        shard.velocity = math::snap2(shard.velocity.reflect(normal) * rules.ricochet_keeps);
        return None;
    }
    let occasion = u64::from(shard.age) << 8 | u64::from(contact);
    if class.shatters.is_some_and(|shatters| {
        speed > shatters.above
            && Purpose::Impact
                .random(scene.seed, shard.record.id(), occasion)
                .chance(shatters.chance)
    }) {
        return Some(Fate::Shatter(side));
    }
    if shard.record.flags & BREAKS_TILES != 0
        && shard.record.breaks() < rules.max_breaks
        && scene
            .terrain
            .health(crossing.tile)
            .is_some_and(|health| speed * class.mass_kg * rules.break_factor > f32::from(health))
    {
        return Some(Fate::Break(side));
    }
    if speed > rules.stick_above
        || (material.kind == MaterialKind::Soft && speed > rules.stick_in_soft_above)
    {
        return Some(Fate::Stick(side));
    }
    // A shard that skids along a floor touches it in every few ticks, and shows nothing.
    if -shard.velocity.dot(normal) > rules.settle_below {
        shard.sight.get_or_insert((Sight::Bounce, side, shard.position));
    }
    bounce(rules, shard, normal)
}

/// Friction takes sliding speed in proportion to the push of the face, and never reverses it.
#[inline]
fn bounce(rules: &ImpactSettings, shard: &mut Moving<'_>, normal: Vec2) -> Option<Fate> {
    let (closing, sliding) = (-shard.velocity.dot(normal), shard.velocity.dot(normal.perp()));
    let grip = rules.friction * (1.0 + rules.restitution) * closing;
    let sliding = math::max(sliding.abs() - grip, 0.0).copysign(sliding);
    shard.velocity = math::snap2(normal * (closing * rules.restitution) + normal.perp() * sliding);
    None
}
