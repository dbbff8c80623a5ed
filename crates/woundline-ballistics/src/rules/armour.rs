//! What the armour on one of the game's own shapes takes out of a hit.

use woundline_core::{armour::ArmourKind, math, random::Random, source::SourceKind};

/// How a hit's damage is shared between a piece of armour and its wearer.
pub(crate) struct Absorption {
    pub(crate) through: f32,
    pub(crate) absorbed: f32,
    /// What the armour has left. At 0 it is worn out.
    pub(crate) durability: f32,
}

/// Armour divides the damage of a hit, and stops all of the damage from debris underfoot.
pub(crate) fn absorb(
    armour: &ArmourKind,
    durability: f32,
    damage: f32,
    kind: SourceKind,
) -> Absorption {
    let through = if kind == SourceKind::Debris { 0.0 } else { damage / armour.divisor() };
    let absorbed = damage - through;
    Absorption { through, absorbed, durability: math::max(durability - absorbed, 0.0) }
}

/// Whether the shard itself gets through with the damage, so that it can embed or break a bone.
pub(crate) fn is_pierced(armour: &ArmourKind, through: f32, mut random: Random) -> bool {
    random.chance(1.0 / armour.divisor()) && through > 0.0
}
