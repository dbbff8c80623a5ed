//! These need an adapter, which a fresh machine may lack. `.ci/run` installs one and runs them.

use super::Renderer;
use crate::{
    app::tests::{Rig, options},
    benchmark,
};

fn with_renderer(mut rig: Rig) -> Rig {
    rig.size = [480, 270];
    rig.app.interface.view.camera.zoom = 10.0;
    rig.app.adopt_renderer(Renderer::new(None).unwrap());
    rig
}

fn renderer(rig: &mut Rig) -> &mut Renderer {
    rig.app.renderer.as_mut().unwrap()
}

fn photograph(rig: &mut Rig) -> Vec<u8> {
    rig.run(1);
    let app = &mut rig.app;
    app.renderer.as_mut().unwrap().photograph(&app.scene.picture, &app.overlay).unwrap()
}

fn mid_explosion() -> Rig {
    let mut rig = with_renderer(Rig::field());
    rig.command("shrapnel_explode 55,8.5");
    photograph(&mut rig);
    rig
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_device_or_pipeline_destroyed_in_mid_explosion_changes_no_pixel_of_the_next_picture() {
    let (mut calm, mut troubled, mut before) = (mid_explosion(), mid_explosion(), Vec::new());
    for (repairs, kind, name) in [(1, "device", ""), (2, "pipeline", "sparks"), (3, "device", "")] {
        renderer(&mut troubled).sabotage(kind, name).unwrap();
        let picture = photograph(&mut calm);
        assert!(picture != before && picture == photograph(&mut troubled), "{kind}");
        assert_eq!([&mut calm, &mut troubled].map(|rig| renderer(rig).repairs()), [0, repairs]);
        before = picture;
    }
    assert!(calm.world().shard_counts().flying > 0);
    assert_eq!(calm.world().hash(), troubled.world().hash());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_broken_shader_is_rebuilt_within_60_frames_and_the_status_tells() {
    let mut rig = with_renderer(Rig::field());
    rig.size = [32, 32];
    rig.command("sabotage shader terrain");
    for frame in 0..60 {
        assert_eq!(renderer(&mut rig).repairs(), 0, "{frame}");
        assert!(rig.app.draw());
    }
    assert_eq!(renderer(&mut rig).repairs(), 1);
    rig.command("sabotage pipeline lit");
    rig.command("shrapnel_status mat");
    for line in [
        "device   main      ok; repairs: 0",
        "shader   terrain   ok; repairs: 1",
        "pipeline lit       repaired; repairs: 1",
    ] {
        assert!(rig.log().contains(line), "{}", rig.log());
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn draw_calls_do_not_grow_with_the_count() {
    let mut renderer = Renderer::new(None).unwrap();
    let [few, many] = [1_000, 100_000].map(|count| {
        let mut app = benchmark::crowded(&options(&[]), count).unwrap();
        app.present(crate::record::input([320, 180], 0.0), [320, 180]);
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
    let mut rig =
        with_renderer(Rig::with(&[("a.wl", "map 96 48\nfill rock 0,0 95,7")], &["--shaders", "@"]));
    // In the ground, beside the panels.
    let ground = |rig: &mut Rig| photograph(rig)[(215 * 480 + 470) * 4..][..3].to_vec();
    let red = "@fragment\nfn terrain() -> @location(0) vec4f {\n    return vec4f(0.5, 0.0, 0.0, 1.0);\n}\n";
    let grey = ground(&mut rig);
    rig.save("terrain.wgsl", &format!("\u{feff}{}", red.replace('\n', "\r\n")));
    let painted = ground(&mut rig);
    assert!(painted != grey && painted[0] > 150 && painted[1] == 0, "{painted:?} {}", rig.pinned());
    for (broken, cause) in [
        (red.replace("0.5", "rouge"), "line 3: no definition in scope"),
        (red.replace("fn terrain", "fn other"), "entry point"),
    ] {
        rig.save("terrain.wgsl", &broken);
        assert!(
            rig.pinned().contains("terrain.wgsl") && rig.pinned().contains(cause),
            "{}",
            rig.pinned()
        );
        renderer(&mut rig).sabotage("device", "").unwrap();
        assert_eq!(ground(&mut rig), painted);
    }
    rig.save("terrain.wgsl", red);
    assert_eq!(rig.pinned(), "");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_highlight_shows_a_shard_through_a_wall() {
    let mut rig = with_renderer(Rig::with(
        &[("a.wl", "map 96 48\nfill bedrock 0,0 95,7\nshrapnel_debris 9 1 62,8.2")],
        &[],
    ));
    rig.run(120);
    // The shards lie on the floor, so only their glow can show below it.
    let orange_below = |rig: &mut Rig| {
        let floor =
            rig.app.interface.view.camera.point_over([0.0, 7.9].into(), [480.0, 270.0].into()).y
                as usize;
        let picture = photograph(rig);
        let rows = picture.chunks(480 * 4).skip(floor).take(3);
        rows.flat_map(|row| row[350 * 4..].chunks(4))
            .filter(|pixel| pixel[0] > 200 && pixel[2] < 120)
            .count()
    };
    assert_eq!(orange_below(&mut rig), 0);
    rig.command("shrapnel_highlight");
    assert!(orange_below(&mut rig) > 5);
}
