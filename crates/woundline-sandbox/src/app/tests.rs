//! The sandbox under a scripted mouse and keyboard, with no window and no device.

use std::{fs, path::Path};

use clap::Parser;
use egui::{Event, Key, Modifiers, PointerButton};
use woundline::{World, console::Record};
use woundline_core::math::{Vec2, vec2};
use woundline_net::BodyView;

use super::App;
use crate::{Options, game::Prognosis, record};

pub(crate) const SIZE: [u32; 2] = [1280, 720];
const FIELD: &str = "map 96 48\nfill rock 0,0 95,7\nspawn bob 58,8\n";

pub(crate) struct Rig {
    pub(crate) app: App,
    pub(crate) folder: tempfile::TempDir,
    pub(crate) size: [u32; 2],
    frames: u32,
}

pub(crate) fn options(arguments: &[&str]) -> Options {
    Options::parse_from(["woundline-sandbox"].iter().chain(arguments))
}

impl Rig {
    /// The first file is opened. `@` in an argument is their folder.
    pub(crate) fn with(files: &[(&str, &str)], arguments: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let opened = files.first().map(|(name, _)| format!("@/{name}"));
        let arguments = opened.into_iter().chain(arguments.iter().map(|each| each.to_string()));
        let arguments = Vec::from_iter(
            arguments.map(|each| each.replace('@', folder.path().to_str().unwrap())),
        );
        let options = options(&Vec::from_iter(arguments.iter().map(String::as_str)));
        let shaders = options.shaders.as_ref().and_then(|_| options.shader_folder().unwrap());
        let mut rig = Self {
            app: App::new(options.game().unwrap(), None, shaders),
            folder,
            size: SIZE,
            frames: 0,
        };
        rig.run(3);
        rig
    }

    pub(crate) fn field() -> Self {
        Self::with(&[("a.wl", FIELD)], &[])
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.frames += 1;
        self.app.frame(
            egui::RawInput { events, ..record::input(self.size, f64::from(self.frames) / 60.0) },
            self.size,
        );
    }

    pub(crate) fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.frame(Vec::new()));
    }

    fn hold(&mut self, key: Key, frames: u32) {
        self.frame(vec![key_event(key, true)]);
        self.run(frames);
        self.frame(vec![key_event(key, false)]);
    }

    fn press(&mut self, key: Key) {
        self.hold(key, 0);
    }

    fn point_at(&mut self, tile: Vec2) -> egui::Pos2 {
        let pos =
            self.app.interface.view.camera.point_over(tile, vec2(1280.0, 720.0)).to_array().into();
        self.frame(vec![Event::PointerMoved(pos)]);
        pos
    }

    fn button(&mut self, tile: Vec2, button: PointerButton, pressed: bool) {
        let pos = self.point_at(tile);
        self.frame(vec![Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }]);
    }

    fn click(&mut self, tile: Vec2) {
        [true, false]
            .into_iter()
            .for_each(|pressed| self.button(tile, PointerButton::Primary, pressed));
    }

    /// All in one frame, as a slow one would bring it.
    pub(crate) fn command(&mut self, line: &str) {
        let tap = |key| [key_event(key, true), key_event(key, false)];
        self.frame(
            [&tap(Key::F12)[..], &[Event::Text(line.into())], &tap(Key::Enter), &tap(Key::F12)]
                .concat(),
        );
        self.run(5);
    }

    pub(crate) fn save(&mut self, name: &str, text: &str) {
        self.run(8);
        fs::write(self.folder.path().join(name), text).unwrap();
        self.run(20);
    }

    pub(crate) fn world(&self) -> &World {
        self.app.game.world().unwrap()
    }

    fn body(&self, name: &str) -> &BodyView {
        self.app.sight.named(name).unwrap()
    }

    fn feet(&self, name: &str) -> Vec2 {
        self.body(name).position.unwrap().into()
    }

    pub(crate) fn log(&self) -> String {
        self.app.interface.console.log.iter().map(|(line, _)| format!("{line}\n")).collect()
    }

    pub(crate) fn pinned(&self) -> String {
        self.app.interface.notices.pinned.values().cloned().collect()
    }
}

fn key_event(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

fn solid_tiles(rig: &Rig) -> u32 {
    rig.world().terrain().unwrap().solid_tiles()
}

#[test]
fn it_opens_on_the_shipped_map_with_a_player() {
    let rig = Rig::with(&[], &[]);
    assert_eq!(rig.world().terrain().unwrap().size(), [192, 72]);
    assert_eq!(rig.app.sight.player, Some(rig.body("player").id));
    assert_eq!(rig.log(), "");
}

#[test]
fn the_player_walks_jumps_and_fires_each_weapon() {
    let mut rig = Rig::field();
    let start = rig.feet("player");
    rig.hold(Key::A, 30);
    rig.press(Key::Space);
    rig.run(10);
    let moved = rig.feet("player") - start;
    assert!(moved.x < -2.5 && moved.y > 1.0, "{moved}");
    rig.press(Key::Num1);
    for _ in 0..4 {
        rig.run(30);
        rig.click(vec2(58.0, 10.5));
        rig.press(Key::E);
    }
    for weapon in ["pistol", "rifle", "shotgun", "turret"] {
        assert!(rig.log().contains(&format!("{weapon} #")), "{}", rig.log());
    }
    assert!(rig.body("bob").vitals.blood_lost_ml > 0.0);
}

#[test]
fn clicks_explode_paint_spawn_and_inspect() {
    let mut rig = Rig::field();
    let before = solid_tiles(&rig);
    rig.press(Key::Num3);
    rig.button(vec2(34.0, 14.0), PointerButton::Primary, true);
    rig.button(vec2(44.0, 14.0), PointerButton::Primary, false);
    assert_eq!(solid_tiles(&rig), before + 24, "a quick stroke has no gaps");

    rig.press(Key::Num4);
    rig.click(vec2(70.0, 6.0));
    assert!(rig.feet("human_1").distance(vec2(70.0, 8.0)) < 0.01);

    rig.press(Key::Num2);
    rig.click(vec2(58.0, 10.5));
    assert_eq!(
        (rig.app.interface.body.selected, rig.world().shard_counts().flying),
        (Some(rig.body("bob").id), 0)
    );
    rig.click(vec2(36.0, 7.8));
    assert!(
        rig.log().contains("mine #1 explodes at 36.0,8.0")
            && rig.world().shard_counts().flying > 20,
        "{}",
        rig.log()
    );
}

#[test]
fn time_pauses_steps_slows_and_rewinds() {
    let mut rig = Rig::field();
    rig.run(30);
    let (before, tiles) = (rig.world().tick(), solid_tiles(&rig));
    rig.command("shrapnel_explode dynamite 30,8.5");
    rig.press(Key::Z);
    let tick = rig.world().tick();
    rig.run(60);
    assert_eq!(rig.world().tick(), tick + 10);
    rig.press(Key::X);
    rig.press(Key::P);
    let tick = rig.world().tick();
    rig.press(Key::Period);
    rig.run(10);
    assert_eq!(rig.world().tick(), tick + 1);
    assert!(solid_tiles(&rig) < tiles);

    rig.hold(Key::R, 30);
    assert!((before - 20..before).contains(&rig.world().tick()), "{before} {}", rig.world().tick());
    assert_eq!((solid_tiles(&rig), rig.app.scene.picture.shards.len()), (tiles, 0));
}

#[test]
fn a_pause_ends_a_long_wait_and_a_rewind_never_crosses_a_load_backwards() {
    let mut rig = Rig::field();
    rig.command("save early");
    rig.command("wait 9999999");
    rig.press(Key::P);
    let tick = rig.world().tick();
    rig.run(3);
    assert!(tick > 30 && rig.world().tick() == tick);
    rig.command("load early");
    let tick = rig.world().tick();
    rig.hold(Key::R, 5);
    assert_eq!(rig.world().tick(), tick);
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
    let mut rig = Rig::with(&[("a.wl", &scenario)], &[]);
    fs::write(rig.folder.path().join("a.replay"), world.finish_recording().unwrap()).unwrap();
    for file in ["a.wl", "a.replay"] {
        rig.command(&format!("open {file}"));
        rig.run(40);
        rig.hold(Key::R, 25);
        while rig.world().tick() < world.tick() {
            rig.run(1);
        }
        assert_eq!(Record::end(rig.world()), Record::end(&world), "{file}");
    }
    rig.run(2);
    assert!(rig.log().contains("matches its recording"), "{}", rig.log());
}

#[test]
fn a_file_that_cannot_be_opened_leaves_the_scene_as_it_was() {
    let mut rig = Rig::with(
        &[("a.wl", FIELD), ("late.wl", "map 9 9\nspawn x\nspawn x"), ("typo.wl", "\nspwan x")],
        &[],
    );
    rig.command("save a.save");
    rig.command("kill bob");
    ["late.wl", "typo.wl", "none.wl"]
        .into_iter()
        .for_each(|file| rig.command(&format!("open {file}")));
    assert!(!rig.body("bob").vitals.alive);
    for cause in ["late.wl, line 3", "did you mean `spawn`", "cannot read `none.wl`"] {
        assert!(rig.log().contains(cause), "{}", rig.log());
    }
    rig.command("open a.save");
    assert!(rig.body("bob").vitals.alive && rig.app.sight.bodies.len() == 2);
}

#[test]
fn the_console_completes_recalls_and_acts_at_the_mouse() {
    let mut rig = Rig::field();
    rig.point_at(vec2(30.0, 9.0));
    rig.frame(vec![
        key_event(Key::Backtick, true),
        Event::Text("`".into()),
        key_event(Key::Backtick, false),
    ]);
    for (typed, completed) in
        [("shrapnel_ex", "shrapnel_explode "), ("dy", "shrapnel_explode dynamite ")]
    {
        rig.frame(vec![
            Event::Text(typed.into()),
            key_event(Key::Tab, true),
            key_event(Key::Tab, false),
        ]);
        rig.run(4);
        assert_eq!(rig.app.interface.console.line, completed);
    }
    rig.press(Key::Enter);
    for word in ["tre", "b", "leg_l", "tou"] {
        rig.frame(vec![Event::Text(word.into())]);
        rig.press(Key::Tab);
    }
    assert!(rig.log().contains("dynamite #1 explodes at 30.0,9.0"), "{}", rig.log());
    for (key, line) in [
        (Key::ArrowUp, "shrapnel_explode dynamite "),
        (Key::ArrowDown, "treat bob.leg_left tourniquet "),
    ] {
        rig.press(key);
        assert_eq!(rig.app.interface.console.line, line);
    }
}

#[test]
fn the_fallen_lie_where_they_are_drawn_and_the_panel_tells_their_fate() {
    let mut rig = Rig::field();
    rig.click(vec2(58.0, 10.5));
    rig.command("wound bob.leg_left arterial");
    rig.run(40);
    let prognosis = |rig: &Rig| rig.app.interface.body.prognosis.clone().unwrap().1;
    assert!(matches!(prognosis(&rig), Prognosis::Forecast { death: Some(_), .. }));
    rig.command("treat bob.leg_left tourniquet");
    rig.run(40);
    assert!(matches!(prognosis(&rig), Prognosis::Forecast { death: None, .. }));
    rig.command("fill air 50,5 66,7");
    rig.command("kill bob");
    rig.run(90);
    assert!(matches!(prognosis(&rig), Prognosis::Text(text) if text.contains("bob died")));
    let each = rig.body("bob").parts.iter().filter_map(|part| part.geometry?.bounds().ok());
    let top = each.fold(0.0, |top: f32, [_, high]| top.max(high[1]));
    assert!(
        top < 6.2
            && (top - rig.app.scene.actors.bodies[&rig.body("bob").id].bounds()[1].y).abs() < 0.1,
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
    let mut rig = Rig::with(&files, &["--config", "@/s.toml"]);
    rig.command("fill sand 1,9 2,9");
    let power = |rig: &Rig| rig.world().weapon("pistol").unwrap().power();
    rig.save("s.toml", "weapons.pistol.structure_damage = 100");
    assert_eq!((power(&rig), solid_tiles(&rig)), (150.0, 96 * 8 + 2));
    rig.save("s.toml", "\nweapons.pistol.structure_damag = 2");
    assert!(power(&rig) == 150.0 && rig.pinned().contains("s.toml, line 2"), "{}", rig.pinned());
    rig.save("s.toml", "world.tick_rate = 30");
    assert!(rig.pinned().contains("restart"), "{}", rig.pinned());
    rig.press(Key::F5);
    assert_eq!((rig.world().settings().tick_rate(), rig.pinned()), (30.0, String::new()));

    rig.save("beast.toml", &beast(3000));
    assert_eq!(rig.body("bob").vitals.blood_ml.round(), 3000.0);
    assert!(rig.body("bob").parts[0].armour.is_some());
    rig.save("beast.toml", "extends = 'humna'");
    rig.command("spawn cat beast.toml 70,8");
    assert!(
        rig.body("cat").vitals.blood_ml.round() == 3000.0
            && rig.pinned().contains("beast.toml, line 1")
    );

    rig.save("a.wl", "map 20 20\nspawn dog");
    assert!(rig.app.sight.named("dog").is_some());
}

#[test]
fn a_guest_shares_the_world_through_a_blast_a_retuning_and_a_restart() {
    let mut host = Rig::with(
        &[("a.wl", FIELD), ("s.toml", "")],
        &["--host", "127.0.0.1:0", "--state", "@/state", "--config", "@/s.toml"],
    );
    let address =
        host.log().split("listening on ").nth(1).unwrap().split(',').next().unwrap().to_owned();
    let state = Path::join(host.folder.path(), "state");
    let mut guest = Rig::with(&[], &["--connect", &address, "--state", state.to_str().unwrap()]);
    let until = |host: &mut Rig, guest: &mut Rig, done: &dyn Fn(&Rig, &Rig) -> bool| {
        for _ in 0..3000 {
            host.run(1);
            guest.run(1);
            if guest.app.game.world().is_some() && done(host, guest) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("{}\n{}", host.log(), guest.log());
    };
    let is_whole =
        |_: &Rig, guest: &Rig| guest.app.sight.bodies.len() == 3 && solid_tiles(guest) == 96 * 8;
    until(&mut host, &mut guest, &is_whole);
    assert_eq!(guest.app.sight.player, Some(host.body("player_2").id));
    guest.command("shrapnel_explode dynamite 20,8.5");
    until(&mut host, &mut guest, &|host, guest| {
        solid_tiles(host) < 96 * 8 && solid_tiles(host) == solid_tiles(guest)
    });
    assert!(!guest.app.scene.picture.shards.is_empty());
    host.save("s.toml", "weapons.pistol.structure_damage = 100");
    until(&mut host, &mut guest, &|_, guest| {
        guest.world().weapon("pistol").unwrap().power() == 150.0
    });
    host.press(Key::F5);
    until(&mut host, &mut guest, &is_whole);
    let tiles =
        |rig: &Rig| rig.app.scene.picture.tiles.texels.iter().filter(|texel| texel[0] != 0).count();
    until(&mut host, &mut guest, &|_, guest| {
        tiles(guest) == guest.app.scene.picture.tiles.size[0] as usize * 8
    });
}
