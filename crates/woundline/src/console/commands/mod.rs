//! The table of commands. Each entry reads its words and returns what to do when the line runs.

mod body;
mod care;
mod examine;
mod expect;
mod fields;
mod gunfire;
mod prognosis;
mod setup;
mod shrapnel;

use woundline_core::{Error, Result};

use super::{
    Session,
    script::{Action, Scope},
    words::Words,
};

struct Entry {
    name: &'static str,
    arguments: &'static str,
    summary: &'static str,
    parse: fn(&mut Words, &mut Scope<'_>) -> Result<Action>,
}

macro_rules! table {
    ($($parse:path: $name:literal $arguments:literal $summary:literal,)*) => {
        &[$(Entry { name: $name, arguments: $arguments, summary: $summary, parse: $parse }),*]
    };
}

const COMMANDS: &[Entry] = table! {
    setup::version: "version" "NUMBER" "states the version of the language that the file is in",
    setup::map: "map" "W H or FILE.tmx" "replaces the map with one of air, or one made in Tiled",
    setup::fill: "fill" "MATERIAL X0,Y0 X1,Y1" "sets a rectangle of tiles, both corners included",
    setup::temperature: "temperature" "C" "sets the ambient temperature",
    setup::spawn: "spawn" "NAME [PRESET or FILE.toml] [X,Y]" "adds a creature with its feet at the point",
    setup::spawn_part: "spawnpart" "NAME PRESET.PART [X,Y]" "adds a loose part",
    setup::despawn: "despawn" "NAME or PART" "removes a body or a part",
    setup::move_body: "move" "NAME X,Y" "moves a creature's feet",
    setup::wear: "wear" "NAME ITEM" "puts on armour: boots, helmet or vest",
    gunfire::hold: "hold" "NAME WEAPON" "puts a weapon preset, or `none`, in a creature's hand",
    setup::wind: "wind" "X,Y" "sets the wind that carries particles",
    setup::cursor: "cursor" "X,Y" "sets where commands act when given no point",
    setup::wait: "wait" "SECONDS" "runs the simulation",
    expect::expect: "expect" "NAME FIELD OP VALUE" "checks a field of a body, of a part or of `world`",
    help: "help" "[COMMAND]" "lists the commands, or explains one",
    body::set_heart_rate: "setheartrate" "PART BPM" "sets a heart's rate, and holds it there",
    body::detach: "detachbodypart" "PART" "severs a part, or takes an organ out",
    body::destroy: "destroybodypart" "PART" "destroys a part outright",
    body::attach: "attachbodypart" "PRESET.PART PART" "attaches a new or loose part to, or an organ into, PART",
    body::rename: "rename" "PART NAME" "renames a part, so that a body can have two of a kind",
    body::hurt: "hurt" "PART LAYER TYPE AMOUNT [by NAME]" "damages one layer of a part",
    care::wound: "wound" "PART KIND [SIZE] [by NAME]" "opens a wound: cut, puncture, arterial, internal, burn, fracture or embedded",
    care::bleed: "bleed" "PART ML_PER_MIN [by NAME]" "starts a bleed of fixed rate that never clots; 0 ends it",
    care::air: "air" "NAME room|blocked|vacuum|PERCENT" "sets what a creature has to breathe",
    care::treat: "treat" "PART TREATMENT [off]" "gives or undoes bandage, tourniquet, splint, extract, suture, cpr, restart or a drug",
    care::transfuse: "transfuse" "NAME ML" "gives blood",
    prognosis::forecast: "forecast" "NAME [TREATMENT [PART]]..." "shows the time to collapse and to death, without and with treatments",
    prognosis::autopsy: "autopsy" "NAME" "shows who and what a creature died of, or has suffered so far",
    body::heal: "heal" "PART LAYER TYPE AMOUNT" "removes damage from one layer of a part",
    body::effect: "effect" "PART EFFECT [off]" "starts or ends an effect, such as poison",
    body::kill: "kill" "NAME" "destroys a creature's brain",
    examine::examine: "examine" "NAME or PART" "shows vitals, parts and wounds",
    shrapnel::explode: "shrapnel_explode" "[mine|dynamite|turret|gravbag] [ORIGIN] [-e] [by NAME]" "sets off an explosion; with -e, no tile is damaged and nobody is hurt",
    gunfire::shot: "shrapnel_shot" "[pistol|rifle|shotgun|turret|POWER] [L|R|U|D] [ORIGIN] [-metal] [muzzle|impact|sparks]" "fires a shot, or shows one of its effects alone",
    gunfire::gun_info: "shrapnel_guninfo" "[all] [NAME]" "shows the held weapon's power and the fields behind it",
    shrapnel::highlight: "shrapnel_highlight" "[SECONDS]" "has a renderer draw all shards on top; 0 ends it",
    shrapnel::debris: "shrapnel_debris" "[COUNT] [FORCE] [MATERIAL|all] [ORIGIN]" "throws loose shards",
    shrapnel::status: "shrapnel_status" "[mat|full]" "shows pools and counts; `full` adds every setting",
    shrapnel::list: "shrapnel_list" "" "lists every shard",
    shrapnel::clear: "shrapnel_clear" "" "removes every shard",
};

impl Entry {
    fn find(word: &str) -> Result<&'static Self> {
        let unknown = || Error::unknown("command", word, COMMANDS.iter().map(|entry| entry.name));
        COMMANDS.iter().find(|entry| entry.name == word).ok_or_else(unknown)
    }

    fn usage(&self) -> String {
        format!("{} {}", self.name, self.arguments).trim_end().to_owned()
    }
}

/// `words` is not empty.
pub(super) fn parse(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let entry = Entry::find(&words.required("the command")?.text)?;
    words.usage = entry.usage();
    let action = (entry.parse)(words, scope)?;
    words.finish()?;
    Ok(action)
}

fn action(run: impl Fn(&mut Session<'_>) -> Result<()> + Send + Sync + 'static) -> Result<Action> {
    Ok(Box::new(run))
}

fn help(words: &mut Words, _: &mut Scope<'_>) -> Result<Action> {
    let wanted = words.optional().map(|word| Entry::find(&word.text)).transpose()?;
    action(move |session| {
        for entry in wanted.map_or(COMMANDS, std::slice::from_ref) {
            let record = session
                .record("help")
                .with("command", entry.name)
                .with("usage", entry.usage())
                .with("summary", entry.summary);
            session.reply.records.push(record.saying(format!(
                "{}\n    {}",
                entry.usage(),
                entry.summary
            )));
        }
        Ok(())
    })
}
