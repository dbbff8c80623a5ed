//! `--render`: a scenario drawn off-screen.

mod dry_run;
mod gif_writer;

use std::{
    io::{self, Write},
    path::Path,
};

use woundline::{Error, ErrorKind, console::Record};
use woundline_core::math::vec2;
use woundline_host::{
    diagnostic::{ExitStatus, Failure, unavailable},
    files::{self, OutputKind},
    output::Output,
};

use crate::{
    app::{App, idle_input},
    game::{Game, LocalGame},
    options::{Options, RecordingOptions},
    render::Renderer,
    scene::{Camera, Grid},
};
use dry_run::DryRun;
use gif_writer::GifWriter;

/// While nothing flies, a GIF keeps its normal speed for this long, and then speeds up.
const REAL_TIME_QUIET_S: f64 = 1.5;
/// Blood and limbs are animated at every tick for this long after an event, and before a picture.
/// Otherwise most ticks skip that work.
const ANIMATION_S: f64 = 3.0;

fn start(scenario: &Path, options: &Options) -> Result<LocalGame, Failure> {
    let mut local = LocalGame::new(&options.settings_flags, &options.engine_flags, None)?;
    local.open(Some(scenario)).map(|()| local)
}

/// Runs the lines that are due, and returns whether there is another tick to run.
fn has_next_tick(local: &mut LocalGame, until: Option<f64>) -> bool {
    local.run_due_commands();
    let half_a_tick = 0.5 / local.world.settings().tick_rate();
    local.playback.is_playing()
        && !local.broken
        && until.is_none_or(|end| local.world.seconds() + half_a_tick < end)
}

struct Recorder<'a> {
    app: App,
    options: &'a RecordingOptions,
    size: [u32; 2],
    /// The simulated time of the latest event.
    latest_event_s: f64,
    ended: bool,
}

impl Recorder<'_> {
    fn local(&mut self) -> &mut LocalGame {
        self.app.game.local().expect("a recording runs its own world")
    }

    /// Runs up to the first tick at or after `seconds`, and interpolates the picture back to that
    /// exact time.
    fn run_to(&mut self, seconds: f64) {
        let until = self.options.until;
        while self.local().world.seconds() < seconds {
            self.ended = !has_next_tick(self.local(), until);
            if self.ended {
                break;
            }
            self.local().tick();
            let (now, tick) = (self.local().world.seconds(), self.local().world.tick());
            if self.app.dispatch_events() {
                self.latest_event_s = now;
            }
            if now - self.latest_event_s < ANIMATION_S
                || seconds - now < ANIMATION_S
                || tick.is_multiple_of(30)
            {
                self.app.sync_views();
            }
        }
        let (ended, local) = (self.ended, self.local());
        let ahead = (local.world.seconds() - seconds) * local.world.settings().tick_rate();
        local.tick_fraction = if ended { 1.0 } else { (1.0 - ahead).clamp(0.0, 1.0) };
        self.app.sync_views();
    }

    fn is_quiet(&mut self) -> bool {
        let world = &self.local().world;
        world.shard_counts().flying == 0
            && world.projectiles().next().is_none()
            && world.thrown().next().is_none()
            && world.particle_counts().live == 0
            && !self.app.scene.is_busy()
    }

    fn screenshot(&mut self) -> Result<Vec<u8>, Failure> {
        let app = &mut self.app;
        app.interface.body.selected =
            self.options.inspect.and_then(|name| Some(app.views.named(&name)?.id));
        // A panel needs a few frames to find its size, and to get its forecast.
        for _ in 0..if self.options.inspect.is_some() { 4 } else { 2 } {
            app.present(idle_input(self.size, 0.0), self.size);
            app.game.local().into_iter().for_each(LocalGame::execute_commands);
            app.dispatch_events();
        }
        let renderer = app.renderer.as_mut().expect("a recording has a renderer");
        Ok(renderer.screenshot(&app.scene.picture, &app.overlay)?)
    }

    fn record_gif(&mut self, dry_run: &DryRun, path: &Path) -> Result<GifWriter, Failure> {
        let unwritable = |error: io::Error| Failure::unwritable(path, &error);
        let mut gif_writer = GifWriter::new(self.size, self.options.fps).map_err(unwritable)?;
        let (frame_s, mut now) =
            (self.options.speed / self.options.fps, self.local().world.seconds());
        // One tick in, so that the first frame shows no shard that has yet to move.
        now += 1.0 / self.local().world.settings().tick_rate();
        let mut quiet_s = 0.0;
        while !self.ended {
            self.run_to(now);
            gif_writer.add(&self.screenshot()?).map_err(unwritable)?;
            quiet_s = if self.is_quiet() {
                quiet_s + frame_s.max((quiet_s - REAL_TIME_QUIET_S) * 0.25)
            } else {
                0.0
            };
            let leap = (quiet_s - REAL_TIME_QUIET_S) * 0.25;
            now += frame_s.max(leap.min(dry_run.next_action_after(now) - now));
        }
        Ok(gif_writer)
    }
}

pub(crate) fn record(scenario: &Path, all: &Options) -> Result<ExitStatus, Failure> {
    let (options, out) = (&all.recording, all.recording.out.as_deref().expect("clap requires it"));
    let (is_gif, unwritable) =
        (files::has_extension(out, "gif"), |error: io::Error| Failure::unwritable(out, &error));
    if !is_gif && !files::has_extension(out, "png") {
        return Err(unwritable(io::Error::other("its name must end in .png or .gif")));
    }
    if scenario == "-" {
        return Err(Error::new(
            ErrorKind::NotApplicable,
            "a recording reads its scenario twice, so it needs a file",
        )
        .into());
    }
    // The files are read first, so that the picture cannot replace one of them.
    let rehearsal = start(scenario, all)?;
    let kind = if is_gif { OutputKind::Gif } else { OutputKind::Png };
    let mut file = kind.create(out).map_err(unwritable)?;
    let dry_run = DryRun::of(rehearsal, options.until)?;
    if let Some(name) = options.inspect.filter(|name| !dry_run.places.contains_key(name)) {
        return Err(Error::unknown("creature", &name, dry_run.places.keys()).into());
    }
    let renderer = match Renderer::new(None) {
        Ok(renderer) => renderer,
        Err(error) => return Ok(unavailable(error)),
    };

    let size = all.size.unwrap_or(if is_gif { [640, 360] } else { [1280, 720] });
    let (local, screen) = (start(scenario, all)?, vec2(size[0] as f32, size[1] as f32));
    let bounds = options.view.map(|[x, y, width]| {
        [-0.5, 0.5].map(|side| Grid::of(&local.world).tiles([x + side * width, y]))
    });
    let mut app =
        App::new(Game::Local(Box::new(local)), Some(Output::new(all.json)), all.shader_folder()?);
    app.set_renderer(renderer);
    let camera = bounds.map_or_else(
        || dry_run.camera(screen, options.inspect),
        |bounds| Camera::framing(bounds, screen),
    );
    app.interface.show_only_the_scene(camera, is_gif);
    let mut recorder = Recorder { app, options, size, latest_event_s: 0.0, ended: false };
    if is_gif {
        recorder.record_gif(&dry_run, out)?.write(&mut file).map_err(unwritable)?;
    } else {
        recorder.run_to(dry_run.end_s);
        recorder.run_to(f64::INFINITY);
        write_png(&mut file, size, &recorder.screenshot()?).map_err(unwritable)?;
    }
    file.commit().map_err(unwritable)?;
    let (end, unmet) = (Record::end(&recorder.local().world), recorder.local().unmet);
    recorder.app.print(vec![end]);
    Ok(if unmet { ExitStatus::CheckFailed } else { ExitStatus::Passed })
}

fn write_png(out: impl Write, [width, height]: [u32; 2], rgba: &[u8]) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    let (mut writer, rgb) = (
        encoder.write_header()?,
        Vec::from_iter(rgba.chunks(4).flat_map(|pixel| &pixel[..3]).copied()),
    );
    writer.write_image_data(&rgb)?;
    Ok(writer.finish()?)
}
