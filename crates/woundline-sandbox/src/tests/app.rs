//! The controls, the console, reloading and hosting. These need no graphics adapter.

use std::fs;

use egui::{Event, Key, PointerButton};
use woundline::{Posture, World, console::Record};
use woundline_core::math::vec2;
use woundline_xray::XRay;

use super::{FIELD, Harness, key_event};
use crate::game::Prognosis;

fn solid_tiles(harness: &Harness) -> u32 {
    harness.world().terrain().unwrap().solid_tiles()
}

#[test]
fn it_opens_on_the_shipped_map_with_a_player() {
    let harness = Harness::with(&[], &[]);
    assert_eq!(harness.world().terrain().unwrap().size(), [192, 72]);
    assert_eq!(harness.app.views.player, Some(harness.body("player").id));
    assert_eq!(harness.log(), "");
}

#[test]
fn the_player_walks_jumps_and_fires_each_weapon() {
    let mut harness = Harness::field();
    let start = harness.feet("player");
    harness.hold(Key::A, 30);
    harness.press(Key::Space);
    harness.run(10);
    let moved = harness.feet("player") - start;
    assert!(moved.x < -2.5 && moved.y > 1.0, "{moved}");
    harness.press(Key::Num1);
    (0..3).for_each(|_| harness.press(Key::Q));
    for _ in 0..6 {
        harness.run(30);
        harness.click(vec2(58.0, 10.5));
        harness.press(Key::E);
    }
    for weapon in ["pistol", "carbine", " rifle", "heavy_rifle", "shotgun", "turret"] {
        assert!(harness.log().contains(&format!("{weapon} #")), "{}", harness.log());
    }
    assert!(harness.body("bob").vitals.blood_lost_ml > 0.0);
}

#[test]
fn clicks_explode_paint_spawn_and_inspect() {
    let mut harness = Harness::field();
    let before = solid_tiles(&harness);
    harness.press(Key::Num3);
    harness.button(vec2(34.0, 14.0), PointerButton::Primary, true);
    harness.button(vec2(44.0, 14.0), PointerButton::Primary, false);
    assert_eq!(solid_tiles(&harness), before + 24, "a quick stroke has no gaps");

    harness.press(Key::Num4);
    harness.click(vec2(70.0, 6.0));
    assert!(harness.feet("human_1").distance(vec2(70.0, 8.0)) < 0.01);

    harness.press(Key::Num2);
    harness.click(vec2(58.0, 10.5));
    assert_eq!(
        (harness.app.interface.body.selected, harness.world().shard_counts().flying),
        (Some(harness.body("bob").id), 0)
    );
    harness.click(vec2(36.0, 7.8));
    assert!(
        harness.log().contains("mine #1 explodes at 36.0,8.0")
            && harness.world().shard_counts().flying > 20,
        "{}",
        harness.log()
    );
}

#[test]
fn time_pauses_steps_slows_and_rewinds() {
    let mut harness = Harness::field();
    harness.run(30);
    let (before, tiles) = (harness.world().tick(), solid_tiles(&harness));
    harness.command("shrapnel_explode dynamite 30,8.5");
    harness.press(Key::Z);
    let tick = harness.world().tick();
    harness.run(60);
    assert_eq!(harness.world().tick(), tick + 10);
    harness.press(Key::X);
    harness.press(Key::P);
    let tick = harness.world().tick();
    harness.press(Key::Period);
    harness.run(10);
    assert_eq!(harness.world().tick(), tick + 1);
    assert!(solid_tiles(&harness) < tiles);

    harness.hold(Key::R, 30);
    assert!(
        (before - 20..before).contains(&harness.world().tick()),
        "{before} {}",
        harness.world().tick()
    );
    assert_eq!((solid_tiles(&harness), harness.app.scene.picture.shards.len()), (tiles, 0));
}

#[test]
fn a_pause_ends_a_long_wait_and_a_rewind_never_crosses_a_load_backwards() {
    let mut harness = Harness::field();
    harness.command("save early");
    harness.command("wait 9999999");
    harness.press(Key::P);
    let tick = harness.world().tick();
    harness.run(3);
    assert!(tick > 30 && harness.world().tick() == tick);
    harness.command("load early");
    let tick = harness.world().tick();
    harness.hold(Key::R, 5);
    assert_eq!(harness.world().tick(), tick);
}

#[test]
fn a_watched_scenario_or_replay_ends_as_it_does_elsewhere_even_after_a_rewind() {
    let scenario = format!(
        "{FIELD}shrapnel_explode 57,8.5\nwait 0.5\nshrapnel_explode 62,8.5\nwait 1\nexamine bob"
    );
    let mut world = World::new(&Default::default()).unwrap();
    world.start_recording().unwrap();
    let mut console = woundline::console::Console::new();
    for command in
        woundline::console::Script::parse(&world, &scenario, |_| Ok(Vec::new())).unwrap().commands()
    {
        (0..console.run(&mut world, command).unwrap().wait_ticks).for_each(|_| world.step());
    }
    let mut harness = Harness::with(&[("a.wl", &scenario)], &[]);
    fs::write(harness.folder.path().join("a.replay"), world.finish_recording().unwrap()).unwrap();
    for file in ["a.wl", "a.replay"] {
        harness.command(&format!("open {file}"));
        harness.run(40);
        harness.hold(Key::R, 25);
        while harness.world().tick() < world.tick() {
            harness.run(1);
        }
        assert_eq!(Record::end(harness.world()), Record::end(&world), "{file}");
    }
    harness.run(2);
    assert!(harness.log().contains("matches its recording"), "{}", harness.log());
}

#[test]
fn a_file_that_cannot_be_opened_leaves_the_scene_as_it_was() {
    let mut harness = Harness::with(
        &[("a.wl", FIELD), ("late.wl", "map 9 9\nspawn x\nspawn x"), ("typo.wl", "\nspwan x")],
        &[],
    );
    harness.command("save a.save");
    harness.command("kill bob");
    ["late.wl", "typo.wl", "none.wl"]
        .into_iter()
        .for_each(|file| harness.command(&format!("open {file}")));
    assert!(!harness.body("bob").vitals.alive);
    for cause in ["late.wl, line 3", "did you mean `spawn`", "cannot read `none.wl`"] {
        assert!(harness.log().contains(cause), "{}", harness.log());
    }
    harness.command("open a.save");
    assert!(harness.body("bob").vitals.alive && harness.app.views.bodies.len() == 2);
}

#[test]
fn the_console_completes_recalls_and_acts_at_the_mouse() {
    let mut harness = Harness::field();
    harness.point_at(vec2(30.0, 9.0));
    harness.frame(vec![
        key_event(Key::Backtick, true),
        Event::Text("`".into()),
        key_event(Key::Backtick, false),
    ]);
    for (typed, completed) in
        [("shrapnel_ex", "shrapnel_explode "), ("dy", "shrapnel_explode dynamite ")]
    {
        harness.frame(vec![
            Event::Text(typed.into()),
            key_event(Key::Tab, true),
            key_event(Key::Tab, false),
        ]);
        harness.run(4);
        assert_eq!(harness.app.interface.console.line, completed);
    }
    harness.press(Key::Enter);
    for word in ["tre", "b", "leg_l", "tou"] {
        harness.frame(vec![Event::Text(word.into())]);
        harness.press(Key::Tab);
    }
    assert!(harness.log().contains("dynamite #1 explodes at 30.0,9.0"), "{}", harness.log());
    for (key, line) in [
        (Key::ArrowUp, "shrapnel_explode dynamite "),
        (Key::ArrowDown, "treat bob.leg_left tourniquet "),
    ] {
        harness.press(key);
        assert_eq!(harness.app.interface.console.line, line);
    }
}

#[test]
fn the_fallen_lie_where_they_are_drawn_and_the_panel_tells_their_fate() {
    let mut harness = Harness::field();
    harness.click(vec2(58.0, 10.5));
    harness.command("wound bob.leg_left arterial");
    harness.run(40);
    let prognosis = |harness: &Harness| harness.app.interface.body.prognosis.clone().unwrap().1;
    assert!(matches!(prognosis(&harness), Prognosis::Forecast { death: Some(_), .. }));
    harness.command("treat bob.leg_left tourniquet");
    harness.run(40);
    assert!(matches!(prognosis(&harness), Prognosis::Forecast { death: None, .. }));
    harness.command("fill air 50,5 66,7");
    harness.command("kill bob");
    harness.run(200);
    assert!(matches!(prognosis(&harness), Prognosis::Text(text) if text.contains("bob died")));
    let each = harness.body("bob").parts.iter().filter_map(|part| part.geometry?.bounds().ok());
    let top = each.fold(0.0, |top: f32, [_, high]| top.max(high[1]));
    assert!(
        top < 6.7
            && (top - harness.app.scene.actors.bodies[&harness.body("bob").id].bounds()[1].y).abs()
                < 0.1,
        "{top}"
    );
}

#[test]
fn a_saved_file_is_taken_in_and_a_broken_one_keeps_the_last_good_version() {
    let beast = |ml: u32| format!("extends = 'human'\n[physiology.blood]\nvolume_ml = {ml}\n");
    let files = [
        ("a.wl", "map 96 48\nfill rock 0,0 95,7\nspawn bob beast.toml 58,8\nwear bob vest"),
        ("s.toml", ""),
        ("beast.toml", &beast(4000)),
    ];
    let mut harness = Harness::with(&files, &["--config", "@/s.toml"]);
    harness.command("fill sand 1,9 2,9");
    let power = |harness: &Harness| harness.world().weapon("pistol").unwrap().power();
    harness.save("s.toml", "weapons.pistol.structure_damage = 100");
    assert_eq!((power(&harness), solid_tiles(&harness)), (150.0, 96 * 8 + 2));
    harness.save("s.toml", "\nweapons.pistol.structure_damag = 2");
    assert!(
        power(&harness) == 150.0 && harness.pinned().contains("s.toml, line 2"),
        "{}",
        harness.pinned()
    );
    harness.save("s.toml", "world.tick_rate = 30");
    assert!(harness.pinned().contains("restart"), "{}", harness.pinned());
    harness.press(Key::F5);
    assert_eq!((harness.world().settings().tick_rate(), harness.pinned()), (30.0, String::new()));

    harness.save("beast.toml", &beast(3000));
    assert_eq!(harness.body("bob").vitals.blood_ml.round(), 3000.0);
    assert!(harness.body("bob").parts[0].armour.is_some());
    harness.save("beast.toml", "extends = 'humna'");
    harness.command("spawn cat beast.toml 70,8");
    assert!(
        harness.body("cat").vitals.blood_ml.round() == 3000.0
            && harness.pinned().contains("beast.toml, line 1")
    );

    harness.save("a.wl", "map 20 20\nspawn dog");
    assert!(harness.app.views.named("dog").is_some());
}

#[test]
fn a_guest_shares_the_world_through_a_blast_a_retuning_and_a_restart() {
    let mut host = Harness::with(
        &[("a.wl", FIELD), ("s.toml", "")],
        &["--host", "127.0.0.1:0", "--state", "@", "--config", "@/s.toml"],
    );
    let mut guest = host.guest();
    let is_whole = |_: &Harness, guest: &Harness| {
        guest.app.views.bodies.len() == 3 && solid_tiles(guest) == 96 * 8
    };
    host.until(&mut guest, is_whole);
    assert_eq!(guest.app.views.player, Some(host.body("player_2").id));
    guest.command("shrapnel_explode dynamite 20,8.5");
    host.until(&mut guest, |host, guest| {
        solid_tiles(host) < 96 * 8 && solid_tiles(host) == solid_tiles(guest)
    });
    assert!(!guest.app.scene.picture.shards.is_empty());
    guest.press(Key::S);
    guest.command("strike bob.leg_left knife");
    host.until(&mut guest, |host, guest| {
        let [ours, theirs] = [host, guest]
            .map(|each| XRay::new(each.body("bob"), [400.0; 2]).unwrap().marks(None, None).len());
        guest.body("player_2").posture == Some(Posture::Crouching)
            && !guest.body("bob").tracks.is_empty()
            && ours == theirs
    });
    host.save("s.toml", "weapons.pistol.structure_damage = 100");
    host.until(&mut guest, |_, guest| guest.world().weapon("pistol").unwrap().power() == 150.0);
    host.press(Key::F5);
    host.until(&mut guest, is_whole);
    let tiles = |harness: &Harness| {
        harness.app.scene.picture.tiles.texels.iter().filter(|texel| texel[0] != 0).count()
    };
    host.until(&mut guest, |_, guest| {
        tiles(guest) == guest.app.scene.picture.tiles.size[0] as usize * 8
    });
}
