//! Guns and throws, and what is drawn of them. These need no graphics adapter.

use egui::Key;
use woundline::ParticlePool;
use woundline_core::math::{Vec2, vec2};

use super::{FIELD, Harness};
use crate::scene::MAX_HOLES;

/// The player stands at 48.5,8, and `bob` at 58,8.
fn range(more: &str) -> Harness {
    Harness::with(&[("a.wl", &format!("{FIELD}{more}"))], &[])
}

fn holes(harness: &Harness) -> usize {
    harness.app.scene.holes.len()
}

fn is_lit_at(harness: &Harness, point: Vec2) -> bool {
    harness.app.scene.picture.beams.iter().any(|beam| beam.distance(point) < 0.1)
}

fn has_figure_at(harness: &Harness, point: Vec2) -> bool {
    harness.app.scene.picture.figures.iter().any(|figure| figure.distance(point) < 0.0)
}

#[test]
fn a_tracer_ends_at_the_wall_lingers_and_fades() {
    for shot in ["shoot rifle 20,20.5 30,20.5", "shrapnel_shot rifle R 20,20.5"] {
        let mut harness = range("fill concrete 40,18 40,22");
        harness.command(shot);
        assert_eq!(harness.world().projectiles().count(), 0);
        assert!(is_lit_at(&harness, vec2(39.0, 20.5)), "{shot}");
        assert!(!is_lit_at(&harness, vec2(42.0, 20.5)), "{shot}");
        harness.run(20);
        assert!(harness.app.scene.picture.beams.is_empty(), "{shot}");
    }
}

#[test]
fn holes_go_with_their_tile_their_shape_their_map_and_a_rewind() {
    let mut harness = range("fill wood 30,18 30,22\ncover door metal 35,18 36,22");
    harness.run(60);
    let shoot = |harness: &mut Harness| {
        harness.command("shoot rifle 20,20.5 30,20.5");
        holes(harness)
    };
    assert_eq!(shoot(&mut harness), 3, "into the wood, out of it, and into the door");
    harness.hold(Key::R, 25);
    assert_eq!((holes(&harness), shoot(&mut harness)), (0, 3));
    harness.command("cover door metal 37,18 38,22");
    assert_eq!(holes(&harness), 2);
    harness.command("fill air 30,20 30,20");
    assert_eq!((holes(&harness), shoot(&mut harness)), (0, 1));
    harness.command("map 96 48");
    assert_eq!(holes(&harness), 0);
}

#[test]
fn glass_and_water_keep_no_holes_and_a_wall_only_so_many() {
    let mut harness = range("fill glass 30,18 30,22\nfill water 32,18 60,22");
    harness.command("shoot rifle 20,20.5 30,20.5");
    assert!(harness.log().contains("enters water"), "{}", harness.log());
    assert_eq!(holes(&harness), 0);

    let volley = "shoot shotgun 20,20.5 30,20.5\n".repeat(MAX_HOLES / 8);
    let mut harness = range(&format!("fill bedrock 30,8 30,40\n{volley}"));
    harness.run(5);
    assert_eq!(holes(&harness), MAX_HOLES);
}

#[test]
fn a_thrown_explosive_is_drawn_until_it_goes_off() {
    let mut harness = range("");
    harness.press(Key::Num5);
    harness.click(vec2(58.0, 10.5));
    harness.click(vec2(58.0, 10.5));
    harness.run(170);
    let [thrown] = Vec::from_iter(harness.world().thrown())[..] else {
        panic!("{}", harness.log())
    };
    let place = Vec2::from(thrown.position) + Vec2::Y * 0.1;
    assert!(has_figure_at(&harness, place) && !harness.app.scene.picture.beams.is_empty());
    harness.run(30);
    assert!(harness.log().contains("dynamite #1 explodes"), "{}", harness.log());
    assert!(harness.app.scene.picture.beams.is_empty());
    assert!(harness.body("bob").vitals.damage > 0.0);
}

#[test]
fn a_full_pool_is_reported() {
    let files = [("a.wl", FIELD), ("s.toml", "projectiles.capacity = 1")];
    let mut harness = Harness::with(&files, &["--config", "@/s.toml"]);
    harness.command("shoot pistol 20,20 20,30");
    harness.press(Key::Num1);
    harness.click(vec2(58.0, 10.5));
    harness.run(2);
    assert!(harness.log().contains("too many projectiles"), "{}", harness.log());
}

#[test]
fn a_guest_sees_cover_tracers_holes_and_throws_and_its_own_flash_at_once() {
    let scene = format!("{FIELD}cover door metal 51,8 52,16");
    let mut host = Harness::with(&[("a.wl", &scene)], &["--host", "127.0.0.1:0", "--state", "@"]);
    let mut guest = host.guest();
    host.until(&mut guest, |_, guest| {
        guest.app.views.player.is_some() && has_figure_at(guest, vec2(51.5, 14.0))
    });

    // The host is not run, so it cannot have answered.
    guest.press(Key::Num1);
    guest.click(vec2(51.0, 13.0));
    guest.run(1);
    assert!(!guest.world().particle_instances(ParticlePool::Glowing, &mut Vec::new()).is_empty());
    host.until(&mut guest, |_, guest| !guest.app.scene.picture.beams.is_empty());
    host.until(&mut guest, |_, guest| holes(guest) == 1);
    assert!(host.log().contains("rifle #1"), "{}", host.log());

    host.command("cover door off");
    host.until(&mut guest, |_, guest| !has_figure_at(guest, vec2(51.5, 14.0)) && holes(guest) == 0);
    guest.press(Key::Num5);
    guest.click(vec2(70.0, 12.0));
    host.until(&mut guest, |_, guest| guest.world().thrown().count() == 1);
}
