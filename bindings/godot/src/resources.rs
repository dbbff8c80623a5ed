//! Settings and creatures as resources. Each holds the text of the file that the command line reads.

use godot::prelude::*;
use woundline::{Creature, Result, Settings};

/// The settings of a Woundline world: its explosives, cartridges, armour, materials and limits.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub(crate) struct WoundlineSettings {
    /// TOML that overrides only the keys that it names, such as `world.seed = 7`. It is read when the world starts.
    #[export(multiline)]
    toml: GString,
}

#[godot_api]
impl WoundlineSettings {
    /// What is wrong with the text, with its line, or an empty string.
    #[func]
    fn check(&self) -> GString {
        complaint(self.read())
    }

    pub(crate) fn read(&self) -> Result<Settings> {
        Settings::from_toml(self.toml.to_string())
    }
}

/// A kind of creature for a Woundline body: a preset, or one of your own.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub(crate) struct WoundlineCreature {
    /// `human` is believable, `action` is the same on a shooter's clock, and `classic` is arcade-paced.
    #[export]
    #[var(hint = ENUM, hint_string = "human,action,classic")]
    #[init(val = "human".into())]
    preset: GString,
    /// The text of a creature's file. If there is any, it replaces the preset.
    #[export(multiline)]
    toml: GString,
}

#[godot_api]
impl WoundlineCreature {
    /// What is wrong with the creature, with its line, or an empty string.
    #[func]
    fn check(&self) -> GString {
        complaint(self.definition().read())
    }

    pub(crate) fn definition(&self) -> Definition {
        match self.toml.to_string() {
            text if text.trim().is_empty() => Definition::Preset(self.preset.to_string()),
            text => Definition::Toml(text),
        }
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Definition {
    Preset(String),
    Toml(String),
}

impl Definition {
    pub(crate) fn read(&self) -> Result<Creature> {
        match self {
            Self::Preset(name) => Creature::preset(name),
            Self::Toml(text) => Creature::from_toml("creature", text),
        }
    }
}

fn complaint<T>(outcome: Result<T>) -> GString {
    outcome.err().map(|error| GString::from(&error.to_string())).unwrap_or_default()
}
