//! The table of commands. Each entry reads its words and returns what to do when the line runs.

mod attack;
mod autopsy;
mod body;
mod care;
mod examine;
mod expect;
mod fields;
mod forecast;
mod gunfire;
mod lag;
mod missiles;
mod network;
mod pose;
mod saves;
mod scenery;
mod setup;
mod shrapnel;
mod status;
mod triage;

use serde::{Deserialize, Serialize};
use woundline_core::{Error, ErrorKind, Result};

use super::{
    scope::Scope,
    session::{Action, action},
    words::Words,
};

/// What a client of a server may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    /// Sends the game's own inputs, and runs the commands that only look.
    Player,
    /// May also run every other command.
    Admin,
}

impl Role {
    /// The role as a lower-case word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::Admin => "admin",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    /// A client runs it on its own view. On a server it needs an administrator, since a command
    /// such as `wind` affects everyone there.
    Local,
    Player,
    /// It changes the world or, like `forecast`, could hold up a tick.
    Admin,
}

struct Entry {
    access: Access,
    name: &'static str,
    arguments: &'static str,
    summary: &'static str,
    parse: fn(&mut Words, &mut Scope<'_>) -> Result<Action>,
}

macro_rules! table {
    ($($access:ident $parse:path: $name:literal $arguments:literal $summary:literal,)*) => {
        &[$(Entry { access: Access::$access, name: $name, arguments: $arguments, summary: $summary, parse: $parse }),*]
    };
}

const COMMANDS: &[Entry] = table! {
    Local setup::version: "version" "NUMBER" "states the version of the language that the file is in",
    Admin scenery::map: "map" "W H [D] or FILE [MATERIAL|plan]" "replaces the map with one of air or one from a file; with a depth, a 3D file or `plan`, the world is 3D and points are X,Y,Z",
    Admin scenery::fill: "fill" "MATERIAL X0,Y0 X1,Y1" "sets a rectangle of tiles, both corners included; in 3D, the voxels whose centres are in a box",
    Admin scenery::cover: "cover" "NAME MATERIAL X0,Y0 X1,Y1 or NAME off" "adds, moves or removes a box of cover that is no tile, such as a door or a car",
    Admin setup::temperature: "temperature" "C" "sets the ambient temperature",
    Admin setup::spawn: "spawn" "NAME [PRESET or FILE.toml] [X,Y]" "adds a creature with its feet at the point",
    Admin setup::spawn_part: "spawnpart" "NAME PRESET.PART [X,Y]" "adds a loose part",
    Admin setup::despawn: "despawn" "NAME or PART [pieces]" "removes a body or a part; with `pieces`, also the loose parts that came from the body",
    Admin setup::move_body: "move" "NAME X,Y" "moves a creature's feet",
    Admin pose::face: "face" "NAME L|R|front|DEGREES" "turns a creature: 0 is right, 90 is towards the viewer and 180 is left",
    Admin pose::posture: "posture" "NAME standing|crouching|prone|lying" "sets how a creature holds itself",
    Admin setup::wear: "wear" "NAME ITEM" "puts on armour: boots, helmet, vest or plate",
    Admin gunfire::hold: "hold" "NAME WEAPON" "puts a weapon preset, or `none`, in a creature's hand",
    Local setup::wind: "wind" "X,Y" "sets the wind that carries particles",
    Admin missiles::air_velocity: "air_velocity" "X,Y" "sets the wind that projectiles feel, in metres a second",
    Player setup::cursor: "cursor" "X,Y" "sets where commands act when given no point",
    Local setup::wait: "wait" "SECONDS" "runs the simulation",
    Admin saves::save: "save" "FILE" "saves the whole world",
    Admin saves::load: "load" "FILE" "replaces the world, with its settings, by a saved one",
    Player expect::expect: "expect" "NAME FIELD OP VALUE [in PERCENT%]" "checks a field of a body, of a part or of `world`; with `in`, in that share of a trial's seeds",
    Local help: "help" "[COMMAND]" "lists the commands, or explains one",
    Admin body::set_heart_rate: "setheartrate" "PART BPM" "sets a heart's rate, and holds it there",
    Admin body::detach: "detachbodypart" "PART [by NAME]" "severs a part, or takes an organ out",
    Admin body::destroy: "destroybodypart" "PART [by NAME]" "destroys a part outright",
    Admin body::attach: "attachbodypart" "PRESET.PART PART" "attaches a new or loose part to, or an organ into, PART",
    Admin body::rename: "rename" "PART NAME" "renames a part, so that a body can have two of a kind",
    Admin attack::strike: "strike" "TARGET BLOW [front|back|left|right|above|below] [by NAME]" "lands a weapon's or a cartridge's shot, or a knife, axe, club, bite or fall, on a part, an organ or a structure",
    Admin body::hurt: "hurt" "PART LAYER TYPE AMOUNT [by NAME]" "damages one layer of a part",
    Admin care::wound: "wound" "PART KIND [SIZE] [by NAME]" "opens a wound: cut, puncture, arterial, internal, burn, fracture, embedded, spinal or pneumothorax",
    Admin care::bleed: "bleed" "PART ML_PER_MIN [by NAME]" "starts a bleed of fixed rate that never clots; 0 ends it",
    Admin care::air: "air" "NAME room|blocked|vacuum|PERCENT [by NAME]" "sets what a creature has to breathe",
    Admin care::treat: "treat" "PART TREATMENT [off] [by NAME]" "gives or undoes bandage, tourniquet, splint, extract, suture, cpr, restart, needle, chest_seal, airway, oxygen, defibrillate or a drug",
    Admin care::transfuse: "transfuse" "NAME ML [blood|saline|plasma]" "gives blood, or another fluid from the settings",
    Admin care::exposure: "exposure" "NAME air|water CELSIUS or NAME none" "sets what surrounds a creature, and so warms or cools it",
    Player triage::observe: "observe" "NAME" "shows what a medic could see, hear and feel of a creature",
    Player triage::advise: "advise" "NAME" "lists the treatments that would help a creature now, best first",
    Admin forecast::forecast: "forecast" "NAME [TREATMENT [PART]]..." "shows the time to collapse and to death, without and with treatments",
    Player autopsy::autopsy: "autopsy" "NAME" "shows who and what a creature died of, or has suffered so far",
    Admin body::heal: "heal" "PART LAYER TYPE AMOUNT" "removes damage from one layer of a part",
    Admin body::effect: "effect" "PART EFFECT [off] [by NAME]" "starts or ends an effect, such as poison",
    Admin body::kill: "kill" "NAME [by NAME]" "destroys a creature's brain",
    Player examine::examine: "examine" "NAME or PART" "shows vitals, parts and wounds",
    Admin missiles::shoot: "shoot" "CARTRIDGE FROM TO [by NAME]" "fires projectiles, with the bore pointed at a point, a part or a creature",
    Admin missiles::melee: "melee" "BLOW FROM TO [by NAME]" "lands a knife, axe, club or other blow on the first body between two points, parts or creatures",
    Admin missiles::throw: "throw" "EXPLOSIVE FROM TO [FUSE_S] [by NAME]" "throws an explosive in an arc, to bounce and go off",
    Admin lag::history: "history" "SECONDS" "keeps where everyone was for so long, for `lag`; 0 keeps nothing",
    Admin lag::lag: "lag" "SECONDS" "until the next tick, aims and resolves shots and melee as the world was so long ago; 0 ends it",
    Admin shrapnel::explode: "shrapnel_explode" "[mine|dynamite|turret|gravbag|grenade|claymore|mortar] [ORIGIN] [toward POINT] [-e] [-net] [by NAME]" "sets off one of these, or any explosive in the settings; `toward` aims a fan; with -e, no tile is damaged and nobody is hurt",
    Admin gunfire::shot: "shrapnel_shot" "[pistol|rifle|shotgun|turret|POWER] [L|R|U|D] [ORIGIN] [-metal] [muzzle|impact|sparks] [by NAME]" "fires a ray, or shows one of its effects alone",
    Player gunfire::gun_info: "shrapnel_guninfo" "[all] [NAME]" "shows the held weapon's power and the fields behind it",
    Local shrapnel::highlight: "shrapnel_highlight" "[SECONDS]" "has a renderer draw all shards on top; 0 ends it",
    Admin shrapnel::debris: "shrapnel_debris" "[COUNT] [FORCE] [MATERIAL|all] [ORIGIN]" "throws loose shards",
    Local status::status: "shrapnel_status" "[mat|full]" "shows pools and counts; `full` adds every setting",
    Local network::net: "shrapnel_net" "[diag]" "shows traffic by message; `diag` tests each link from the server to a client",
    Local shrapnel::list: "shrapnel_list" "" "lists every shard, projectile and thrown thing",
    Admin shrapnel::clear: "shrapnel_clear" "" "removes every shard, projectile and thrown thing",
};

impl Entry {
    fn find(word: &str) -> Result<&'static Self> {
        let unknown = || Error::unknown("command", word, COMMANDS.iter().map(|entry| entry.name));
        COMMANDS.iter().find(|entry| entry.name == word).ok_or_else(unknown)
    }

    fn role(&self) -> Role {
        if self.access == Access::Admin { Role::Admin } else { Role::Player }
    }

    fn usage(&self) -> String {
        format!("{} {}", self.name, self.arguments).trim_end().to_owned()
    }
}

pub(super) fn check_role(command: &str, role: Role) -> Result<()> {
    if Entry::find(command)?.access == Access::Player || role == Role::Admin {
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::Refused,
        format!("`{command}` needs the `admin` role, and you are a `{}`", role.name()),
    ))
}

pub(super) fn is_local(command: &str) -> bool {
    Entry::find(command).is_ok_and(|entry| entry.access == Access::Local)
}

/// `words` is not empty.
pub(super) fn parse(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let entry = Entry::find(&words.required("the command")?.text)?;
    words.usage = entry.usage();
    let action = (entry.parse)(words, scope)?;
    words.finish()?;
    Ok(action)
}

fn help(words: &mut Words, _: &mut Scope<'_>) -> Result<Action> {
    let wanted = words.optional().map(|word| Entry::find(&word.text)).transpose()?;
    action(move |session| {
        for entry in wanted.map_or(COMMANDS, std::slice::from_ref) {
            let record = session
                .record("help")
                .with("command", entry.name)
                .with("usage", entry.usage())
                .with("summary", entry.summary)
                .with("role", entry.role().name());
            session.reply.records.push(record.saying(format!(
                "{}\n    {}",
                entry.usage(),
                entry.summary
            )));
        }
        Ok(())
    })
}
