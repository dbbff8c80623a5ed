//! What a medic can find out without instruments.

use serde::{Deserialize, Serialize};
use woundline_core::described_struct;

use super::keywords::keywords;

keywords! {
    /// What a body responds to, on the AVPU scale.
    Responsiveness, "responsiveness" {
        /// It is awake, and makes sense.
        Alert = "alert",
        /// It answers when it is spoken to.
        Voice = "voice",
        /// It responds only to pain.
        Pain = "pain",
        /// It responds to nothing.
        Unresponsive = "unresponsive",
    }
}

keywords! {
    /// How a pulse feels.
    PulseSign, "pulse" {
        /// It is easily felt.
        Normal = "normal",
        /// The pressure is low.
        Weak = "weak",
        /// None can be felt, though the heart may still beat.
        Absent = "absent",
    }
}

keywords! {
    /// How breathing looks and sounds.
    BreathSign, "breathing" {
        /// It is quiet.
        Normal = "normal",
        /// It is fast, or takes effort.
        Laboured = "laboured",
        /// It is too slow.
        Shallow = "shallow",
        /// The body tries to breathe, and no air moves.
        Obstructed = "obstructed",
        /// The body does not try.
        Absent = "absent",
    }
}

keywords! {
    /// How the skin looks and feels.
    SkinSign, "skin" {
        /// Warm and dry.
        Normal = "normal",
        /// Pale and cold: shock, thin blood, cold or death.
        Pale = "pale",
        /// Blue at the lips: too little oxygen.
        Blue = "blue",
        /// Flushed and hot: fever or heat.
        Flushed = "flushed",
    }
}

// JSON, C, C# and TypeScript all follow this list. Add a sign at its end.
described_struct! {
    /// What can be seen, heard and felt of a body. Unlike its vitals, these do not tell a corpse
    /// from a body whose heart has just stopped.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct Signs {
        /// What it responds to.
        pub responsiveness: Responsiveness,
        /// How its pulse feels.
        pub pulse: PulseSign,
        /// The beats that can be counted in a minute.
        pub pulse_rate: u32,
        /// How it breathes.
        pub breaths: BreathSign,
        /// The breaths that can be counted in a minute. It is 0 without a physiology.
        pub breath_rate: u32,
        /// How its skin looks.
        pub skin: SkinSign,
        /// One side of its chest hardly moves: a lung is collapsed or lost.
        pub uneven_chest: bool,
        /// The veins of its neck stand out: air or blood presses on the heart.
        pub swollen_neck_veins: bool,
        /// It bleeds where that can be seen.
        pub bleeding: bool,
    }
}
