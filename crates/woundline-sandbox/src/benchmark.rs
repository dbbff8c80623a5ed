//! `--benchmark`: what a frame costs the CPU, as the shards and particles multiply.

use std::time::{Duration, Instant};

use woundline::{Scatter, Settings, World};
use woundline_host::diagnostic::{ExitStatus, Failure, unavailable};

use crate::{
    app::{App, idle_input},
    game::{Game, LocalGame},
    options::Options,
    render::Renderer,
};

const FRAMES: usize = 30;

/// The shipped scene, with so many shards and about as many particles in the air.
pub(crate) fn crowded(options: &Options, count: u32) -> Result<App, Failure> {
    let mut local = LocalGame::new(&options.settings_flags, &options.engine_flags, None)?;
    local.open(None)?;
    let each = count / 3;
    local.world.retune(&Settings::from_toml(format!(
        "shards.capacity = {count}\n\
         particles = {{ lit_capacity = {}, glowing_capacity = {each}, spark_capacity = {each} }}\n\
         particle_effects.crowd = {{ count = [1000, 1000], mix = {{ grit = 1, ember = 1, glob = 1 }} }}",
        count - 2 * each
    ))?)?;
    let sky = [50.0, 58.0];
    local.world.scatter(Scatter::new(sky, count, 30.0))?;
    (0..count / 500).try_for_each(|_| local.world.play_effect("crowd", sky, [0.0; 2]))?;
    (0..12).for_each(|_| World::step(&mut local.world));
    let mut app = App::new(Game::Local(Box::new(local)), None, None);
    app.interface.view.centre_on(sky.into());
    Ok(app)
}

pub(crate) fn run(options: &Options) -> Result<ExitStatus, Failure> {
    let mut renderer = match Renderer::new(None) {
        Ok(renderer) => renderer,
        Err(error) => return Ok(unavailable(error)),
    };
    let size = options.size.unwrap_or([1280, 720]);
    println!("{}, {}x{}, medians of {FRAMES} frames", renderer.adapter_name(), size[0], size[1]);
    println!(" shards  particles  draw calls  gathering ms  encoding ms  CPU in all, ms");
    for count in [1_000, 100_000] {
        let mut app = crowded(options, count)?;
        app.present(idle_input(size, 0.0), size);
        let mut times: [Vec<Duration>; 2] = Default::default();
        for _ in 0..FRAMES {
            let started = Instant::now();
            app.sync_views();
            app.scene.compose(&app.game, &app.views, &app.interface.view.camera, size, 1.0);
            times[0].push(started.elapsed());
            renderer.draw(&app.scene.picture, &Default::default())?;
            times[1].push(renderer.cost.encoding);
            // A software device would otherwise draw on the CPU that the next frame is timed on.
            renderer.finish();
        }
        let [gathering, encoding] =
            times.map(|mut each| each.select_nth_unstable(FRAMES / 2).1.as_secs_f64() * 1e3);
        let picture = &app.scene.picture;
        let particles: usize = picture.particles.iter().map(Vec::len).sum();
        println!(
            "{:7}  {particles:9}  {:10}  {gathering:12.2}  {encoding:11.2}  {:14.2}",
            picture.shards.len(),
            renderer.cost.draw_calls,
            gathering + encoding
        );
    }
    Ok(ExitStatus::Passed)
}
