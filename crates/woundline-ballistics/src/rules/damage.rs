//! What a shard does to a target, before armour.

use woundline_core::{random::Random, source::SourceKind};

use crate::settings::{ClassEntry, HitSettings};

pub(crate) struct ShardDamage {
    pub(crate) damage: f32,
    /// The mass whose momentum the target takes: 0 unless the class knocks down.
    pub(crate) impulse_mass_kg: f32,
    pub(crate) embeds: bool,
    pub(crate) breaks_bone: bool,
}

/// Whether a shard is so slow that it passes through targets.
#[inline]
pub(crate) fn is_harmless(rules: &HitSettings, speed_squared: f32) -> bool {
    speed_squared < rules.harmless_below * rules.harmless_below
}

/// `kind` is `Shard` for one in flight, or `Debris` for one that is trodden on. A `delicate`
/// target, such as a head, takes the full damage of classes that would otherwise glance off.
pub(crate) fn of_shard(
    rules: &HitSettings,
    class: &ClassEntry,
    damage_percent: u8,
    speed: f32,
    kind: SourceKind,
    delicate: bool,
    mut random: Random,
) -> ShardDamage {
    let share = match kind {
        SourceKind::Debris => rules.tread_damage,
        _ if delicate => 1.0,
        _ => class.glancing,
    };
    let is_slow = kind == SourceKind::Shard && speed < rules.full_damage_above;
    let pace = if is_slow { speed / rules.full_damage_above } else { 1.0 };
    let energy = pace * pace;
    ShardDamage {
        damage: random.between(class.damage) * share * energy * (f32::from(damage_percent) / 100.0),
        impulse_mass_kg: if class.knocks_down { class.mass_kg } else { 0.0 },
        embeds: random.chance(class.embeds * energy * energy),
        breaks_bone: random.chance(class.breaks_bone * energy * energy)
            && kind == SourceKind::Shard,
    }
}
