//! These need an adapter, which a fresh machine may lack. `.ci/run` installs one and runs them.

use super::{Harness, options};
use crate::{app::idle_input, benchmark, render::Renderer};

fn with_renderer(mut harness: Harness) -> Harness {
    harness.size = [480, 270];
    harness.app.interface.view.camera.zoom = 10.0;
    harness.app.set_renderer(Renderer::new(None).unwrap());
    harness
}

fn renderer(harness: &mut Harness) -> &mut Renderer {
    harness.app.renderer.as_mut().unwrap()
}

fn screenshot(harness: &mut Harness) -> Vec<u8> {
    harness.run(1);
    let app = &mut harness.app;
    app.renderer.as_mut().unwrap().screenshot(&app.scene.picture, &app.overlay).unwrap()
}

fn mid_explosion() -> Harness {
    let mut harness = with_renderer(Harness::field());
    harness.command("shrapnel_explode 55,8.5");
    screenshot(&mut harness);
    harness
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_device_or_pipeline_destroyed_in_mid_explosion_changes_no_pixel_of_the_next_picture() {
    let (mut calm, mut troubled, mut before) = (mid_explosion(), mid_explosion(), Vec::new());
    for (repairs, kind, name) in [(1, "device", ""), (2, "pipeline", "sparks"), (3, "device", "")] {
        renderer(&mut troubled).sabotage(kind, name).unwrap();
        let picture = screenshot(&mut calm);
        assert!(picture != before && picture == screenshot(&mut troubled), "{kind}");
        assert_eq!(
            [&mut calm, &mut troubled].map(|harness| renderer(harness).repairs()),
            [0, repairs]
        );
        before = picture;
    }
    assert!(calm.world().shard_counts().flying > 0);
    assert_eq!(calm.world().hash(), troubled.world().hash());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_broken_shader_is_rebuilt_within_60_frames_and_the_status_tells() {
    let mut harness = with_renderer(Harness::field());
    harness.size = [32, 32];
    harness.command("sabotage shader terrain");
    for frame in 0..60 {
        assert_eq!(renderer(&mut harness).repairs(), 0, "{frame}");
        assert!(harness.app.draw());
    }
    assert_eq!(renderer(&mut harness).repairs(), 1);
    harness.command("sabotage pipeline lit");
    harness.command("shrapnel_status mat");
    for line in [
        "device   main      ok; repairs: 0",
        "shader   terrain   ok; repairs: 1",
        "pipeline lit       repaired; repairs: 1",
    ] {
        assert!(harness.log().contains(line), "{}", harness.log());
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn draw_calls_do_not_grow_with_the_count() {
    let mut renderer = Renderer::new(None).unwrap();
    let [few, many] = [1_000, 100_000].map(|count| {
        let mut app = benchmark::crowded(&options(&[]), count).unwrap();
        app.present(idle_input([320, 180], 0.0), [320, 180]);
        let picture = &app.scene.picture;
        let particles: usize = picture.particles.iter().map(Vec::len).sum();
        assert_eq!([picture.shards.len(), particles], [count as usize; 2]);
        assert!(renderer.draw(picture, &app.overlay).unwrap());
        renderer.cost.draw_calls
    });
    assert_eq!(few, many);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_saved_shader_is_taken_in_and_a_broken_one_keeps_the_last_good_version() {
    let mut harness = with_renderer(Harness::with(
        &[("a.wl", "map 96 48\nfill rock 0,0 95,7")],
        &["--shaders", "@"],
    ));
    // In the ground, beside the panels.
    let ground = |harness: &mut Harness| screenshot(harness)[(215 * 480 + 470) * 4..][..3].to_vec();
    let red = "@fragment\nfn terrain() -> @location(0) vec4f {\n    return vec4f(0.5, 0.0, 0.0, 1.0);\n}\n";
    let grey = ground(&mut harness);
    harness.save("terrain.wgsl", &format!("\u{feff}{}", red.replace('\n', "\r\n")));
    let painted = ground(&mut harness);
    assert!(
        painted != grey && painted[0] > 150 && painted[1] == 0,
        "{painted:?} {}",
        harness.pinned()
    );
    for (broken, cause) in [
        (red.replace("0.5", "rouge"), "line 3: no definition in scope"),
        (red.replace("fn terrain", "fn other"), "entry point"),
    ] {
        harness.save("terrain.wgsl", &broken);
        assert!(
            harness.pinned().contains("terrain.wgsl") && harness.pinned().contains(cause),
            "{}",
            harness.pinned()
        );
        renderer(&mut harness).sabotage("device", "").unwrap();
        assert_eq!(ground(&mut harness), painted);
    }
    harness.save("terrain.wgsl", red);
    assert_eq!(harness.pinned(), "");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_highlight_shows_a_shard_through_a_wall() {
    let mut harness = with_renderer(Harness::with(
        &[("a.wl", "map 96 48\nfill bedrock 0,0 95,7\nshrapnel_debris 9 1 62,8.2")],
        &[],
    ));
    harness.run(120);
    // The shards lie on the floor, so only their glow can show below it.
    let orange_below = |harness: &mut Harness| {
        let floor = harness
            .app
            .interface
            .view
            .camera
            .point_over([0.0, 7.9].into(), [480.0, 270.0].into())
            .y as usize;
        let picture = screenshot(harness);
        let rows = picture.chunks(480 * 4).skip(floor).take(3);
        rows.flat_map(|row| row[350 * 4..].chunks(4))
            .filter(|pixel| pixel[0] > 200 && pixel[2] < 120)
            .count()
    };
    assert_eq!(orange_below(&mut harness), 0);
    harness.command("shrapnel_highlight");
    assert!(orange_below(&mut harness) > 5);
}
