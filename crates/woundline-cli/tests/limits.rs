//! Each limit from just under and just over, in a process whose memory is capped.
#![cfg(target_os = "linux")]

use std::{env, fmt::Debug, io::Write, process::Command, thread};

use base64::Engine;
use woundline::{console::Script, *};
use woundline_net::{Server, ServerOptions};

/// Room for a default world and the largest text, and for nothing that is past a limit.
const TIGHT_MIB: u32 = 200;

/// Runs the calling test again in a process with so much address space, and `test` only there.
fn capped(mib: u32, test: impl FnOnce()) {
    if env::var_os("CAPPED").is_some() {
        return test();
    }
    let output = Command::new("sh")
        .args(["-c", &format!("ulimit -v {}; exec \"$@\"", mib * 1024), "sh"])
        .arg(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap(), "--include-ignored", "--nocapture"])
        // Each further arena of malloc would take 64 MiB of addresses.
        .envs([("CAPPED", "1"), ("MALLOC_ARENA_MAX", "1")])
        .output()
        .unwrap();
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success() && out.contains(" 1 passed"), "{}\n{err}", output.status);
}

#[track_caller]
fn refused<T: Debug>(outcome: Result<T>, words: &str) {
    let error = outcome.unwrap_err();
    assert!(error.message().contains(words), "{error}");
}

fn world(settings: &str) -> Result<World> {
    World::new(&Settings::from_toml(settings)?)
}

fn padded(text: &str, length: usize) -> Vec<u8> {
    let mut file = format!("{text}\n#").into_bytes();
    file.resize(length, b'x');
    file
}

fn creature_of(parts: u32) -> Result<Creature> {
    let part =
        |number| format!("p{number} = {{ volume_ml = 99, layers = ['bone'], on = 'core' }}\n");
    let root = "figures_from = 'classic'\n[parts]\ncore = { volume_ml = 99, layers = ['bone'] }\n";
    Creature::from_toml("thing", root.to_owned() + &(1..parts).map(part).collect::<String>())
}

/// Each layer is air.
fn map_of(side: u32, layers: usize) -> Result<Map> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    (0..side).for_each(|_| packer.write_all(&vec![0; side as usize * 4]).unwrap());
    let data = base64::engine::general_purpose::STANDARD.encode(packer.finish().unwrap());
    let size = format!("width='{side}' height='{side}'");
    let layer =
        format!("<layer {size}><data encoding='base64' compression='zlib'>{data}</data></layer>");
    let file = format!(
        "<map version='1.10' orientation='orthogonal' {size} tilewidth='8' tileheight='8'>{}</map>",
        layer.repeat(layers)
    );
    Map::from_tmx("big.tmx", |_| Ok(file.clone().into()))
}

const MOST_PARTICLES: &str =
    "particles = { lit_capacity = 4000000, glowing_capacity = 0, spark_capacity = 0 }";
const MOST_BODIES: &str = "bodies = { capacity = 1000000, part_capacity = 1000000 }";

#[test]
fn one_past_each_limit_is_refused_for_that_and_not_for_memory() {
    capped(TIGHT_MIB, || {
        let mut field = world("").unwrap();
        for [width, height] in [[8193, 8192], [8192, 8193]] {
            refused(field.new_map(width, height), "from 1 to 8192");
        }
        refused(world("shards.capacity = 4000001"), "4000000");
        refused(field.scatter(Scatter::new([9.0; 2], 4_000_001, 1.0)), "4000000");
        refused(
            world(&MOST_PARTICLES.replace("spark_capacity = 0", "spark_capacity = 1")),
            "4000000",
        );
        refused(world("bodies.capacity = 1000001"), "1000000");
        refused(creature_of(257), "256");
        let file = padded("", MAX_FILE_BYTES + 1);
        refused(Settings::from_toml(&file), "16 MiB");
        refused(Creature::from_toml("big", &file), "16 MiB");
        refused(Script::parse(&field, &file, |_| unreachable!()), "16 MiB");
        refused(Server::new(&mut field, ServerOptions::default().max_clients(257)), "256");
    });
}

#[test]
fn what_is_allowed_and_does_not_fit_is_an_error_and_no_abort() {
    capped(TIGHT_MIB, || {
        let mut field = world("").unwrap();
        let before = field.hash();
        refused(field.new_map(8192, 8192), "out of memory");
        assert_eq!(field.hash(), before);
        for settings in ["shards.capacity = 4000000", MOST_PARTICLES, MOST_BODIES] {
            refused(world(settings), "out of memory");
        }
        refused(map_of(8192, 1).and_then(|map| field.load_map(&map)), "out of memory");
    });
}

#[test]
fn the_largest_texts_creature_and_crowd_of_clients_are_taken() {
    capped(TIGHT_MIB, || {
        let mut field = world("").unwrap();
        assert_eq!(
            Settings::from_toml(padded("world.seed = 7", MAX_FILE_BYTES)).unwrap().seed(),
            7
        );
        let script = Script::parse(&field, padded("wait 3", MAX_FILE_BYTES), |_| unreachable!());
        assert_eq!(script.unwrap().seconds(), 3.0);
        let body = field.spawn(&creature_of(256).unwrap(), [9.0; 2], BodyDef::new()).unwrap();
        assert_eq!(field.bodies().unwrap().vitals(body).unwrap().parts, 256);
        let mut server = Server::new(&mut field, ServerOptions::default()).unwrap();
        (0..256).for_each(|_| _ = server.connect().unwrap());
        refused(server.connect(), "256");
    });
}

#[test]
fn the_longest_save_that_is_written_is_read() {
    capped(TIGHT_MIB, || {
        let (mut field, mut longest) = (world("world.max_save_mib = 1").unwrap(), Vec::new());
        // Up to the limit in ever smaller steps, until one more shard is too many.
        for count in [16384, 4096, 1024, 256, 64, 16, 4, 1] {
            loop {
                let before = field.snapshot().unwrap();
                field.scatter(Scatter::new([99.0; 2], count, 5.0)).unwrap();
                match field.save() {
                    Ok(file) => longest = file,
                    past => {
                        refused(past, "raise `world.max_save_mib`");
                        field.restore(&before).unwrap();
                        break;
                    }
                }
            }
        }
        let before = field.hash();
        field.load(&longest).unwrap();
        assert!(field.hash() == before && field.shard_counts().flying > 10_000);
    });
}

#[test]
#[ignore = "slow"]
fn the_largest_map_and_pools_run_when_full() {
    capped(1024, || {
        let mut field =
            world("terrain = { width = 8192, height = 8192 }\nshards.capacity = 4000000").unwrap();
        field.fill(TileRect::between([8100, 8100], [8191, 8101]), "rock").unwrap();
        field.scatter(Scatter::new([8180.0, 8110.0], 4_000_000, 9.0)).unwrap();
        assert_eq!(field.scatter(Scatter::new([9.0; 2], 1, 9.0)).unwrap().refused, 1);
        field.step();
        assert_eq!(field.shard_counts().flying, 4_000_000);
        drop(field);

        let cloud =
            "\nparticle_effects.cloud = { count = [4000000, 4000000], mix = { smoke = 1 } }";
        let mut field = world(&(MOST_PARTICLES.to_owned() + cloud)).unwrap();
        field.play_effect("cloud", [99.0; 2], [0.0; 2]).unwrap();
        field.step();
        assert_eq!(field.particle_counts().live, 4_000_000);
    });
}

#[test]
#[ignore = "slow"]
fn a_million_bodies_run() {
    capped(2048, || {
        let (mut field, creature) = (world(MOST_BODIES).unwrap(), creature_of(1).unwrap());
        (0..1_000_000).for_each(|_| _ = field.spawn(&creature, [9.0; 2], BodyDef::new()).unwrap());
        refused(field.spawn(&creature, [9.0; 2], BodyDef::new()), "bodies.capacity");
        (0..6).for_each(|_| field.step());
        assert_eq!(field.bodies().unwrap().part_count(), 1_000_000);
    });
}

#[test]
#[ignore = "slow"]
fn a_map_that_decompresses_past_the_limit_is_refused() {
    capped(TIGHT_MIB, || refused(map_of(4097, 4), "256 MiB"));
}

#[test]
#[ignore = "slow"]
fn a_map_that_decompresses_to_the_limit_is_read() {
    capped(2048, || assert_eq!(map_of(8192, 1).unwrap().size(), [8192; 2]));
}
