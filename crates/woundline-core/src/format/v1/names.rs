//! The names that release 1 took, and the keys that made a user's own entry complete.

/// The words that release 1 refused as the name of a drug. A later treatment's word stays free.
pub const TREATMENTS: &[&str] =
    &["bandage", "tourniquet", "splint", "extract", "suture", "cpr", "restart", "transfuse"];

/// The built-in creatures.
pub const PRESETS: &[&str] = &["human", "classic"];

/// A table of named entries, in a settings or creature file. Each list is of words between spaces.
pub struct NamedTable {
    pub key: &'static str,
    /// The built-in entries.
    pub shipped: &'static str,
    /// A complete entry has all of these keys.
    pub required: &'static str,
    /// If there are any of these, it also has at least one.
    pub one_of: &'static str,
    /// Other tables, whose entry of the same name belongs with this one.
    pub companions: &'static str,
}

pub const TABLES: &[NamedTable] = &[
    NamedTable {
        key: "materials",
        shipped: "air bedrock concrete dirt glass ice metal ore organic plastic rock rubber sand \
                  snow water wood",
        required: "kind",
        one_of: "",
        companions: "",
    },
    NamedTable {
        key: "shard_materials",
        shipped: "electronic heavy metal stone wood",
        required: "life_s",
        one_of: "",
        companions: "",
    },
    NamedTable {
        key: "classes",
        shipped: "heavy hot massive medium micro",
        required: "mass_kg gravity drag speed size damage",
        one_of: "",
        companions: "",
    },
    NamedTable {
        key: "explosives",
        shipped: "dynamite gravbag mine turret",
        required: "range tile_damage pressure shards speed material mix",
        one_of: "",
        companions: "particle_effects",
    },
    NamedTable {
        key: "armour",
        shipped: "boots helmet vest",
        required: "divisor durability",
        one_of: "",
        companions: "",
    },
    NamedTable {
        key: "weapons",
        shipped: "pistol rifle shotgun turret",
        required: "structure_damage",
        one_of: "",
        companions: "",
    },
    NamedTable {
        key: "effects",
        shipped: "burning poison",
        required: "",
        one_of: "harms heals",
        companions: "",
    },
    NamedTable {
        key: "drugs",
        shipped: "painkiller stimulant",
        required: "duration_s",
        one_of: "pain_relief pulse pressure breathing clotting",
        companions: "",
    },
    NamedTable {
        key: "particle_effects",
        shipped: "dynamite explosion gravbag impact mine muzzle quench shard_break \
                  shard_ricochet shard_shatter shard_strike sparks splash turret",
        required: "count mix",
        one_of: "",
        companions: "",
    },
    NamedTable {
        key: "emitters",
        shipped: "chunk cold_steam crater_dust droplet ember fire flash front_dust glob grit \
                  hot_spark muzzle_flash muzzle_smoke needle plume pop puff ricochet_spark smoke \
                  steam streak surface_dust surface_spark wisp",
        required: "pool speed life_s size",
        one_of: "colour color",
        companions: "",
    },
    NamedTable {
        key: "parts",
        shipped: "arm_left arm_right brain eye_left eye_right foot_left foot_right hand_left \
                  hand_right head heart hook_left hook_right leg_left leg_right lung_left \
                  lung_right peg_leg prosthetic_leg_left prosthetic_leg_right torso",
        required: "volume_ml layers",
        one_of: "",
        companions: "rig",
    },
];
