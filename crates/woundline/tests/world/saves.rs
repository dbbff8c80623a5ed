use woundline::*;
use woundline_core::{
    container::{Container, Kind, Packer},
    format::{SectionReader, SectionWriter, v2},
    random::Random,
};

use crate::{determinism::act, field::*, terminal::*};

/// Small pools, so that slots are reused and shards give way.
const CROWDED: &str = "shards.capacity = 200\nhits.shape_capacity = 120\nparticles.enabled = false\n\
    [bodies]\ncapacity = 16\npart_capacity = 200\nwound_capacity = 200\nattachment_capacity = 50\n[terrain]\nheight = 24";

/// One tick of a busy scenario, which depends on the tick and the state alone.
pub(crate) fn busy_tick(field: &mut Field, seed: u64) {
    let mut random = Random::new(seed, field.world.tick(), 0);
    if field.world.tick() % 40 == 1 {
        let human = Creature::preset("human").unwrap();
        _ = field.world.spawn(&human, [random.between([42.0, 58.0]), 8.0], BodyDef::new());
    }
    while random.chance(0.4) {
        _ = act(field, (random.count([0, 24]) as u8, random.bits() as u16, random.bits() as u16));
    }
    field.world.step();
}

fn future(field: &mut Field, ticks: u64) -> Vec<(u64, Vec<Event>)> {
    let tick = |_| {
        field.world.clear_events();
        busy_tick(field, 1);
        (field.world.hash(), field.world.events().to_vec())
    };
    (0..ticks).map(tick).collect()
}

pub(crate) fn busy(ticks: u64) -> Field {
    let mut field = Field::new(CROWDED);
    future(&mut field, ticks);
    field
}

#[test]
fn a_save_or_snapshot_of_every_tick_has_the_same_future() {
    const TICKS: usize = 240;
    let expected = future(&mut busy(0), TICKS as u64 + 60);
    let (mut original, mut loaded, mut rolled_back) = (busy(0), Field::new(""), busy(0));
    let mut snapshot = original.world.snapshot().unwrap();
    for tick in 0..TICKS {
        let file = original.world.save().unwrap();
        loaded.world.load(&file).unwrap();
        original.world.snapshot_into(&mut snapshot).unwrap();
        rolled_back.world.restore(&snapshot).unwrap();
        assert!(rolled_back.world.save().unwrap() == file, "equal states make equal files");
        for (way, field) in [("loaded", &mut loaded), ("restored", &mut rolled_back)] {
            assert!(future(field, 60) == expected[tick..tick + 60], "{way} at tick {tick}");
        }
        future(&mut original, 1);
    }
    let deaths = expected
        .iter()
        .flat_map(|(_, events)| events)
        .filter(|event| matches!(event.kind, EventKind::Body(BodyEvent::Died { .. })));
    assert!(deaths.count() > 2 && original.world.shard_counts().evicted > 0);
}

#[test]
fn a_save_between_the_halves_of_a_step_keeps_the_pending_hits() {
    let (mut original, mut loaded) = (Field::new(""), Field::new(""));
    original.world.explode(Explosion::new("mine", [51.0, 9.0])).unwrap();
    original.world.begin_step().unwrap();
    loaded.world.load(&original.world.save().unwrap()).unwrap();
    assert!(
        !loaded.world.pending_hits().is_empty()
            && loaded.world.pending_hits() == original.world.pending_hits()
    );
    assert!(future(&mut loaded, 100) == future(&mut original, 100));
}

#[test]
fn a_save_brings_its_settings_and_either_half_alone() {
    let base = || Settings::default().with_seed(u64::MAX).with_tick_rate(59.94);
    for settings in [base(), base().without_bodies(), base().without_ballistics()] {
        let (mut original, mut loaded) =
            (World::new(&settings).unwrap(), World::new(&Settings::default()).unwrap());
        original.advance(0.2).unwrap();
        loaded.load(&original.save().unwrap()).unwrap();
        assert_eq!((loaded.hash(), loaded.settings()), (original.hash(), &settings));
    }
    let other = Field::new("world.seed = 1").world.snapshot().unwrap();
    Field::new("").refuses(ErrorKind::NotApplicable, |world| world.restore(&other));
}

#[test]
fn a_cut_off_damaged_or_newer_file_is_refused_and_changes_nothing() {
    let (source, mut field) = (busy(60), busy(30));
    let body = source.world.bodies().unwrap().bodies().next().unwrap();
    type Open = fn(&mut World, &[u8]) -> Result<()>;
    let mut recorded = busy(5);
    recorded.world.start_recording().unwrap();
    future(&mut recorded, 20);
    let files: [(Vec<u8>, Open); 3] = [
        (source.world.save().unwrap(), World::load),
        (source.world.save_body(body).unwrap(), |world, file| {
            world.load_body(file, [9.0, 9.0]).map(drop)
        }),
        (recorded.world.finish_recording().unwrap(), |world, file| {
            Replay::open(file, world).map(drop)
        }),
    ];
    for (index, (file, open)) in files.iter().enumerate() {
        let before = field.world.hash();
        let mut message = |file: &[u8]| open(&mut field.world, file).unwrap_err().to_string();
        for at in (0..file.len()).filter(|at| at % 97 == 0 || *at < 24 || at + 16 > file.len()) {
            // A replay opens once it has its first state, and has a test of its own.
            if index < 2 || at < 1000 {
                assert!(message(&file[..at]).contains("cut off"), "{at}");
            }
            let mut damaged = file.clone();
            damaged[at] ^= 0x10;
            assert!(!message(&damaged).contains("cut off"), "{at}");
        }
        let mut newer = file.clone();
        newer[8] = 3;
        assert!(message(&newer).contains("version 3"), "{}", message(&newer));
        assert!(message(&files[(index + 1) % 3].0).contains(", not a"));
        assert!(message(b"spawn alice").contains("magic number"));
        assert_eq!(field.world.hash(), before);
    }
}

/// A checksum only stops accidents.
#[test]
fn a_forged_file_is_refused_or_runs_without_a_panic() {
    let (source, mut random) = (busy(100), Random::new(3, 0, 0));
    let body = source.world.bodies().unwrap().bodies().last().unwrap();
    // Set FORGERIES for a longer search.
    let rounds = std::env::var("FORGERIES").map_or(250, |rounds| rounds.parse().unwrap());
    for (kind, file) in [
        (Kind::Save, source.world.save().unwrap()),
        (Kind::Body, source.world.save_body(body).unwrap()),
        (Kind::Save, include_bytes!("../release_1/files/mid_step.save").to_vec()),
    ] {
        let file = Container::open(kind, &file, 9).unwrap();
        let (version, block, mut refused) = (file.version, file.only_block().unwrap(), 0);
        // Settings and creatures are text, which has tests of its own.
        let is_text = |at: usize| {
            block[at.saturating_sub(8)..block.len().min(at + 8)]
                .iter()
                .all(|byte| (10..127).contains(byte))
        };
        let places = Vec::from_iter((0..block.len()).filter(|at| !is_text(*at)));
        let mut field = busy(0);
        let empty = field.world.save().unwrap();
        for _ in 0..rounds {
            let mut forged = block.clone();
            let byte = &mut forged[places[random.bits() as usize % places.len()]];
            *byte = if random.chance(0.5) {
                *byte ^ 1 << random.count([0, 7])
            } else {
                random.bits() as u8
            };
            let mut packer = Packer::new(kind, version);
            packer.block(&forged, 9).unwrap();
            let (file, before) = (packer.finish(), field.world.hash());
            let opened = if kind == Kind::Save {
                field.world.load(&file)
            } else {
                field.world.load_body(&file, [50.0, 8.0]).map(drop)
            };
            if opened.is_ok() {
                future(&mut field, 13);
                field.world.load(&field.world.save().unwrap()).unwrap();
                field.world.load(&empty).unwrap();
            } else {
                assert_eq!(field.world.hash(), before);
                refused += 1;
            }
        }
        assert!(refused > rounds / 10, "{refused}");
    }
}

/// A save with each section passed through `edit`, which may drop it.
fn edited(file: &[u8], edit: impl Fn(&str, &[u8]) -> Option<(String, Vec<u8>)>) -> Vec<u8> {
    let block = Container::open(Kind::Save, file, 9).unwrap().only_block().unwrap();
    let mut out = SectionWriter::default();
    for (tag, contents) in SectionReader::new(&block, v2::TAGS).unwrap().0 {
        edit(tag, contents).into_iter().for_each(|(tag, contents)| out.bytes(&tag, &contents));
    }
    Packer::whole(Kind::Save, &out.finish(), 9).unwrap()
}

#[test]
fn a_missing_section_is_idle_unless_others_need_it() {
    let (source, mut field) = (busy(100), busy(0));
    let file = source.world.save().unwrap();
    let keeping = |keep: &dyn Fn(&str) -> bool| {
        edited(&file, |tag, contents| keep(tag).then(|| (tag.into(), contents.into())))
    };
    field.world.load(&keeping(&|tag| tag == "settings")).unwrap();
    assert_eq!(field.world.hash(), World::new(source.world.settings()).unwrap().hash());
    field.world.load(&keeping(&|tag| tag != "shards")).unwrap();
    assert!(source.world.shard_counts().flying > 0 && field.world.shard_counts().flying == 0);
    for needed in ["settings", "clock", "shapes", "creatures", "parts", "wounds", "placements"] {
        let file = keeping(&|tag| tag != needed);
        assert!(field.world.load(&file).is_err(), "{needed}");
    }
}

#[test]
fn a_section_from_a_later_release_is_refused_by_name() {
    let mut field = busy(10);
    let file = edited(&field.world.save().unwrap(), |tag, contents| {
        Some((tag.replace("simulation", "weather"), contents.into()))
    });
    field.refuses(ErrorKind::Unavailable, |world| world.load(&file));
    assert!(field.world.load(&file).unwrap_err().message().contains("`weather`"));
}

/// Nothing makes up for what stored settings lack, so no code may count on a built-in entry.
#[test]
fn a_save_whose_settings_lack_any_one_entry_is_refused_or_runs() {
    let mut field = busy(0);
    let (file, settings) = (field.world.save().unwrap(), field.world.settings().to_toml());
    let (all, mut ran) = (settings.parse::<toml::Table>().unwrap(), 0);
    for (table, entries) in all.iter().filter_map(|(key, value)| Some((key, value.as_table()?))) {
        for name in entries.keys().filter(|name| entries[*name].is_table() && table != "emitters") {
            let mut fewer = all.clone();
            fewer[table].as_table_mut().unwrap().remove(name);
            let text = woundline_core::codec::Writer::encode(&fewer.to_string());
            let file =
                edited(&file, |tag, _| (tag == "settings").then(|| (tag.into(), text.clone())));
            let mut world = World::new(&Settings::default().with_shard_capacity(1)).unwrap();
            if world.load(&file).is_ok() {
                assert!(!world.settings().to_toml().contains(&format!("[{table}.{name}]")));
                _ = world.fill(TileRect::between([0, 0], [20, 3]), "metal");
                _ = world.explode(Explosion::custom(5.0, 900.0, [9.0, 5.0]));
                _ = world.explode(Explosion::new("mine", [9.0, 5.0]));
                (0..5).for_each(|_| world.step());
                ran += 1;
            }
        }
    }
    assert!(ran > 30 && field.world.load(&file).is_ok(), "{ran}");
}

#[test]
fn save_refuses_what_load_would() {
    let mut world = World::new(&Settings::from_toml("world.max_save_mib = 1").unwrap()).unwrap();
    world.scatter(Scatter::new([100.0, 60.0], 60_000, 5.0)).unwrap();
    assert!(world.save().unwrap_err().message().contains("raise `world.max_save_mib`"));
}

#[test]
fn one_body_goes_on_in_another_world_as_it_would_have() {
    let script = "fill rock 0,0 99,7\nspawn bob\nspawn alice 50,8\nwear alice vest\nhold alice rifle\nshrapnel_explode 54,9 by bob\nwait 1\n\
        wound alice.leg_left arterial\ndetachbodypart alice.arm_left\neffect alice.torso poison\ntreat alice painkiller\nwait 2";
    for settings in [Settings::default().with_seed(4), Settings::default().without_ballistics()] {
        let mut home = Terminal::new(script).world;
        home.clear_shards().unwrap();
        let alice = home.bodies().unwrap().find_body("alice").unwrap();
        let mut away = World::new(&settings).unwrap();
        away.spawn(&Creature::preset("classic").unwrap(), [1.0; 2], BodyDef::new()).unwrap();
        (0..42).for_each(|_| away.step());
        let twin = away.load_body(&home.save_body(alice).unwrap(), [20.0, 8.0]).unwrap();
        if away.terrain().is_ok() {
            assert_eq!(away.held_weapon(twin).unwrap().unwrap().0.name(), "rifle");
            assert!(away.take_off(twin, "vest").unwrap());
        }
        for _ in 0..60 * 900 {
            assert_eq!(away.bodies().unwrap().vitals(twin), home.bodies().unwrap().vitals(alice));
            home.step();
            away.step();
        }
        assert!(!away.bodies().unwrap().vitals(twin).unwrap().alive);
    }
}
