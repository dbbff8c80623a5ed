//! Postures, melee, collapsing and the X-ray, as a user sees them.

use egui::Key;
use woundline::{Pose, Posture};
use woundline_core::math::vec2;

use super::{FIELD, Harness};

/// The top of a creature as it is drawn, and as the world has it.
fn tops(harness: &Harness, name: &str) -> [f32; 2] {
    let body = harness.body(name);
    let each = body.parts.iter().filter_map(|part| part.geometry?.bounds().ok());
    let real = each.fold(0.0, |top: f32, [_, high]| top.max(high[1]));
    [harness.app.scene.actors.bodies[&body.id].bounds()[1].y, real]
}

/// All the text that the panels show.
fn panel_text(harness: &mut Harness) -> String {
    fn gather(shape: &egui::Shape, into: &mut String) {
        match shape {
            egui::Shape::Text(text) => into.extend([text.galley.text(), "\n"]),
            egui::Shape::Vec(shapes) => shapes.iter().for_each(|shape| gather(shape, into)),
            _ => {}
        }
    }
    let (app, mut text) = (&mut harness.app, String::new());
    let mut output = app.egui.run_ui(crate::app::idle_input(harness.size, 1e3), |ui| {
        let mut cx = crate::ui::UiContext {
            game: &app.game,
            views: &app.views,
            scene: &mut app.scene,
            time_control: &mut Default::default(),
            renderer: None,
            requests: &mut Vec::new(),
            screen: vec2(1280.0, 720.0),
            now_s: 1e3,
        };
        app.interface.show(ui, &mut cx);
    });
    output.textures_delta.clear();
    output.shapes.iter().for_each(|each| gather(&each.shape, &mut text));
    text
}

#[test]
fn keys_turn_the_player_and_take_it_down_and_up() {
    let mut harness = Harness::field();
    harness.hold(Key::A, 10);
    assert_eq!(harness.body("player").facing, Some(Pose::LEFT));
    for (key, posture) in [
        (Key::S, Posture::Crouching),
        (Key::C, Posture::Prone),
        (Key::C, Posture::Standing),
        (Key::S, Posture::Crouching),
        (Key::Space, Posture::Standing),
    ] {
        harness.press(key);
        harness.run(40);
        let [drawn, real] = tops(&harness, "player");
        assert_eq!(harness.body("player").posture, Some(posture));
        assert!((drawn - real).abs() < 0.02, "{posture:?}: {drawn} {real}");
    }
}

#[test]
fn a_knife_leaves_a_track_that_the_panel_reads_out() {
    let mut harness = Harness::field();
    let beside = harness.feet("player") + vec2(2.0, 0.0);
    harness.command(&format!("spawn cy {},8", beside.x));
    harness.press(Key::Num1);
    let weapons = harness.world().settings().weapons().map(|name| name.to_string());
    let blows = woundline_host::play::player::melee_weapons(harness.world());
    let all = Vec::from_iter(weapons.chain(blows.map(|name| name.to_string())));
    let [from, to] = ["rifle", "knife"].map(|name| all.iter().position(|it| it == name).unwrap());
    (from..to).for_each(|_| harness.press(Key::E));
    harness.click(beside + vec2(0.0, 2.6));
    harness.run(3);
    harness.app.interface.body.selected = Some(harness.body("cy").id);
    harness.run(3);
    let text = panel_text(&mut harness);
    assert!(text.contains("knife entered the left arm") && text.contains("side\n"), "{text}");
}

#[test]
fn a_watched_body_is_only_drawn_falling_until_the_scenario_ends() {
    let scenario = format!("{FIELD}wait 0.2\ndetachbodypart bob.head\nwait 4");
    let mut harness = Harness::with(&[("a.wl", &scenario)], &[]);
    harness.run(35);
    let [falling, _] = tops(&harness, "bob");
    harness.run(150);
    let [lying, real] = tops(&harness, "bob");
    assert!(lying < 9.7 && falling > lying + 0.5 && real > 11.0, "{falling} {lying} {real}");

    while harness.world().tick() > 38 {
        harness.hold(Key::R, 1);
    }
    assert!(tops(&harness, "bob")[0] > lying + 0.5);
    // It never jumps up to fall again when the world takes over.
    harness.run(150);
    for _ in 0..120 {
        harness.run(1);
        assert!((tops(&harness, "bob")[0] - lying).abs() < 0.1);
    }
    assert!((tops(&harness, "bob")[1] - lying).abs() < 0.1);
}
