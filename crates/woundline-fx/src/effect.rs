//! The settings' effects with their emitters looked up, so that playing one compares no names.

use woundline_core::Name;

use crate::settings::{Settings, Start};

pub(crate) struct Effect {
    name: Name,
    pub(crate) count: [u32; 2],
    pub(crate) keep_count: bool,
    /// The emitters that have any weight: each one's place among the settings', and its share.
    pub(crate) mix: Vec<(usize, f64)>,
    pub(crate) needs_faces: bool,
}

/// The effects that cues play.
#[derive(Clone, Copy)]
pub(crate) enum BuiltIn {
    Explosion,
    Muzzle,
    Impact,
    Spall,
    Shatter,
    Splash,
    Quench,
    ShardRicochet,
    ShardStrike,
    ShardShatter,
    ShardBreak,
}

/// In the order of [`BuiltIn`].
const NAMES: [&str; 11] = [
    "explosion",
    "muzzle",
    "impact",
    "spall",
    "shatter",
    "splash",
    "quench",
    "shard_ricochet",
    "shard_strike",
    "shard_shatter",
    "shard_break",
];

pub(crate) struct Effects {
    all: Vec<Effect>,
    /// A world that was saved before an effect was shipped has none of that name.
    built_in: [Option<usize>; NAMES.len()],
}

impl Effects {
    pub(crate) fn new(settings: &Settings) -> Self {
        let names = Vec::from_iter(settings.emitters.keys());
        let all = Vec::from_iter(settings.particle_effects.iter().map(|(name, effect)| {
            let used = || effect.mix.iter().filter(|(_, weight)| **weight > 0.0);
            let total: f64 = used().map(|(_, weight)| f64::from(*weight)).sum();
            let place = |emitter: &Name| names.partition_point(|each| *each < emitter);
            let mix = used().map(|(emitter, weight)| (place(emitter), f64::from(*weight) / total));
            Effect {
                name: *name,
                count: effect.count,
                keep_count: effect.keep_count,
                mix: mix.collect(),
                needs_faces: used()
                    .any(|(name, _)| settings.emitters[name].from == Start::Surfaces),
            }
        }));
        Self { built_in: NAMES.map(|name| all.iter().position(|each| each.name == name)), all }
    }

    pub(crate) fn named(&self, name: &str) -> Option<usize> {
        self.all.iter().position(|each| each.name == name)
    }

    pub(crate) fn built_in(&self, effect: BuiltIn) -> Option<usize> {
        self.built_in[effect as usize]
    }

    pub(crate) fn get(&self, index: usize) -> &Effect {
        &self.all[index]
    }
}
