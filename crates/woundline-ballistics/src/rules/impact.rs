//! What a solid surface does to a shard that strikes it.

use woundline_core::{math, random::Random};

use crate::settings::{ClassEntry, ImpactSettings, MaterialKind, OnTiles, Tuning};

/// A shard at the moment that it meets a surface.
pub(crate) struct Contact {
    pub(crate) speed: f32,
    /// The part of the speed that points into the surface: `speed` times the sine of the angle.
    pub(crate) closing_speed: f32,
    /// The speed without what gravity has added for the rest of the tick. At a low tick rate,
    /// that alone would keep a shard on the floor too fast to settle.
    pub(crate) arrival_speed: f32,
    pub(crate) material: MaterialKind,
    /// How often the shard has ricocheted so far.
    pub(crate) ricochets: u8,
    /// How many things it has broken so far, or `None` if it may break nothing.
    pub(crate) breaks: Option<u8>,
}

/// What happens to the shard.
pub(crate) enum Response {
    Vanish,
    /// It loses all its speed, and settles if the surface is a floor.
    Stop,
    /// Its velocity is mirrored, and scaled by `ricochet_keeps`.
    Ricochet,
    Shatter,
    /// It breaks through, and its velocity is scaled by `break_keeps`.
    Break,
    Stick,
    /// See [`bounce`]. Only a hard bounce is shown, since a shard that skids along a floor
    /// bounces every few ticks.
    Bounce {
        hard: bool,
    },
}

/// Picks the first rule that fits. `health` is the damage that would break the obstacle, if any
/// would. It and `random` are closures because most contacts need neither.
#[inline]
pub(crate) fn respond(
    tuning: &Tuning,
    class: &ClassEntry,
    contact: &Contact,
    health: impl FnOnce() -> Option<u16>,
    random: impl FnOnce() -> Random,
) -> Response {
    match class.on_tiles {
        OnTiles::Vanish => return Response::Vanish,
        OnTiles::Bounce => return Response::Bounce { hard: false },
        OnTiles::Rules => {}
    }
    let (rules, speed) = (&tuning.impacts, contact.speed);
    if math::min(speed, contact.arrival_speed) < rules.settle_below {
        return Response::Stop;
    }
    if contact.material == MaterialKind::Metallic
        && speed > rules.ricochet_above
        && contact.closing_speed < speed * tuning.ricochet_sine
        && contact.ricochets < rules.max_ricochets
    {
        return Response::Ricochet;
    }
    if class.shatters.is_some_and(|rule| speed > rule.above && random().chance(rule.chance)) {
        return Response::Shatter;
    }
    if contact.breaks.is_some_and(|breaks| breaks < rules.max_breaks)
        && health()
            .is_some_and(|health| speed * class.mass_kg * rules.break_factor > f32::from(health))
    {
        return Response::Break;
    }
    if speed > rules.stick_above
        || (contact.material == MaterialKind::Soft && speed > rules.stick_in_soft_above)
    {
        return Response::Stick;
    }
    Response::Bounce { hard: contact.closing_speed > rules.settle_below }
}

/// The speeds away from the surface and along it after a bounce. Friction takes sliding speed in
/// proportion to the impulse from the surface, and never reverses it.
#[inline]
pub(crate) fn bounce(rules: &ImpactSettings, closing: f32, sliding: f32) -> (f32, f32) {
    let grip = rules.friction * (1.0 + rules.restitution) * closing;
    (closing * rules.restitution, math::max(sliding.abs() - grip, 0.0).copysign(sliding))
}

/// How many pieces a shard shatters into, and the share of its speed that each keeps. Whatever
/// the masses in the settings, the pieces have no more energy than the whole had.
pub(crate) fn shatter(
    rules: &ImpactSettings,
    mass_kg: f32,
    piece_mass_kg: f32,
    random: &mut Random,
) -> (u32, f32) {
    let pieces = random.count([2, 3]);
    let mass_ratio = mass_kg / (pieces as f32 * piece_mass_kg);
    (pieces, math::min(rules.shatter_keeps, mass_ratio.sqrt()))
}
