//! `--render`: a scenario drawn off-screen.

mod animation;
mod rehearsal;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::Args;
use woundline::{Error, ErrorKind, Name, console::Record};
use woundline_core::math::vec2;
use woundline_host::{atomic::AtomicFile, diagnostic::Failure, files, output::Output};

use crate::{
    Verdict,
    app::App,
    game::{Game, Own},
    lacking,
    render::Renderer,
    scene::{Camera, Grid},
};
use animation::Animation;
use rehearsal::Rehearsal;

/// A stretch in which nothing flies is shown at its true pace for this long, and then ever faster.
const PATIENCE_S: f64 = 1.5;
/// Blood and limbs are followed tick by tick for this long after an event, and before a picture.
const SETTLING_S: f64 = 3.0;

#[derive(Args)]
#[group(id = "recording")]
pub(crate) struct Options {
    /// Draw this scenario, save or replay without a window
    #[arg(long, value_name = "SCENARIO", requires = "out")]
    pub(crate) render: Option<PathBuf>,
    /// A .png for the last frame, or a .gif for the whole run
    #[arg(long, value_name = "FILE", requires = "render")]
    out: Option<PathBuf>,
    /// The middle of the picture and its width, in the game's units [default: all that happens]
    #[arg(long, value_name = "X,Y,WIDTH", requires = "render", value_parser = view, allow_hyphen_values = true)]
    view: Option<[f32; 3]>,
    /// Stop at this many simulated seconds
    #[arg(long, value_name = "SECONDS", requires = "render", value_parser = |word: &str| number(word, 0.0, 1e9))]
    until: Option<f64>,
    /// Show this creature's panel
    #[arg(long, value_name = "NAME", requires = "render", value_parser = Name::new)]
    inspect: Option<Name>,
    /// Frames a second of a GIF
    #[arg(long, value_name = "N", requires = "render", default_value_t = 25.0, value_parser = |word: &str| number(word, 1.0, 50.0))]
    fps: f64,
    /// Simulated seconds in each second of a GIF, while something flies
    #[arg(long, value_name = "FACTOR", requires = "render", default_value_t = 1.0, value_parser = |word: &str| number(word, 0.01, 1000.0))]
    speed: f64,
}

fn number(typed: &str, least: f64, most: f64) -> Result<f64, String> {
    let number = typed.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("write a number from {least} to {most}"))
}

fn view(typed: &str) -> Result<[f32; 3], String> {
    let numbers = Vec::from_iter(typed.split(',').map(|word| number(word, -1e9, 1e9)));
    match numbers[..] {
        [Ok(x), Ok(y), Ok(width)] if width > 0.0 => Ok([x, y, width].map(|each| each as f32)),
        _ => Err(String::from("write X,Y,WIDTH, such as 96,40,60")),
    }
}

/// A frame in which the user does nothing.
pub(crate) fn input(size: [u32; 2], seconds: f64) -> egui::RawInput {
    let screen =
        egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(size[0] as f32, size[1] as f32));
    egui::RawInput { screen_rect: Some(screen), time: Some(seconds), ..Default::default() }
}

fn start(scenario: &Path, options: &crate::Options) -> Result<Own, Failure> {
    let mut own = Own::new(&options.rules, &options.engine, None)?;
    own.open(Some(scenario)).map(|()| own)
}

/// Whether there is another tick to run, once the lines that are due have run.
fn goes_on(own: &mut Own, until: Option<f64>) -> bool {
    own.prepare();
    let half_a_tick = 0.5 / own.world.settings().tick_rate();
    own.programme.is_playing()
        && !own.broken
        && until.is_none_or(|end| own.world.seconds() + half_a_tick < end)
}

struct Studio<'a> {
    app: App,
    options: &'a Options,
    size: [u32; 2],
    /// The simulated time of the latest event.
    latest_event_s: f64,
    ended: bool,
}

impl Studio<'_> {
    fn own(&mut self) -> &mut Own {
        self.app.game.own().expect("a recording runs its own world")
    }

    /// Runs the ticks that reach a moment, and has the picture show that very moment.
    fn run_to(&mut self, seconds: f64) {
        let until = self.options.until;
        while self.own().world.seconds() < seconds {
            self.ended = !goes_on(self.own(), until);
            if self.ended {
                break;
            }
            self.own().tick();
            let (now, tick) = (self.own().world.seconds(), self.own().world.tick());
            if self.app.hear() {
                self.latest_event_s = now;
            }
            if now - self.latest_event_s < SETTLING_S
                || seconds - now < SETTLING_S
                || tick.is_multiple_of(30)
            {
                self.app.observe();
            }
        }
        let (ended, own) = (self.ended, self.own());
        let ahead = (own.world.seconds() - seconds) * own.world.settings().tick_rate();
        own.tick_fraction = if ended { 1.0 } else { (1.0 - ahead).clamp(0.0, 1.0) };
        self.app.observe();
    }

    fn is_quiet(&mut self) -> bool {
        let world = &self.own().world;
        world.shard_counts().flying == 0
            && world.particle_counts().live == 0
            && !self.app.scene.is_busy()
    }

    fn photograph(&mut self) -> Result<Vec<u8>, Failure> {
        let app = &mut self.app;
        app.interface.body.selected =
            self.options.inspect.and_then(|name| Some(app.sight.named(&name)?.id));
        // A panel takes some frames to find its size, and to hear its forecast.
        for _ in 0..if self.options.inspect.is_some() { 4 } else { 2 } {
            app.present(input(self.size, 0.0), self.size);
            app.game.own().into_iter().for_each(Own::obey_orders);
            app.hear();
        }
        let renderer = app.renderer.as_mut().expect("a recording has a renderer");
        Ok(renderer.photograph(&app.scene.picture, &app.overlay)?)
    }

    fn film(&mut self, rehearsal: &Rehearsal, path: &Path) -> Result<Animation, Failure> {
        let unwritable = |error: io::Error| Failure::unwritable(path, &error);
        let mut animation = Animation::new(self.size, self.options.fps).map_err(unwritable)?;
        let (frame_s, mut now) =
            (self.options.speed / self.options.fps, self.own().world.seconds());
        // One tick in, so that the first frame shows no shard that has yet to move.
        now += 1.0 / self.own().world.settings().tick_rate();
        let mut quiet_s = 0.0;
        while !self.ended {
            self.run_to(now);
            animation.add(&self.photograph()?).map_err(unwritable)?;
            quiet_s = if self.is_quiet() {
                quiet_s + frame_s.max((quiet_s - PATIENCE_S) * 0.25)
            } else {
                0.0
            };
            let leap = (quiet_s - PATIENCE_S) * 0.25;
            now += frame_s.max(leap.min(rehearsal.next_action_after(now) - now));
        }
        Ok(animation)
    }
}

pub(crate) fn record(scenario: &Path, all: &crate::Options) -> Result<Verdict, Failure> {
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
    let mut file =
        files::spare(scenario, out).and_then(|()| AtomicFile::create(out)).map_err(unwritable)?;
    let rehearsal = Rehearsal::of(start(scenario, all)?, options.until)?;
    if let Some(name) = options.inspect.filter(|name| !rehearsal.places.contains_key(name)) {
        return Err(Error::unknown("creature", &name, rehearsal.places.keys()).into());
    }
    let renderer = match Renderer::new(None) {
        Ok(renderer) => renderer,
        Err(error) => return Ok(lacking(error)),
    };

    let size = all.size.unwrap_or(if is_gif { [640, 360] } else { [1280, 720] });
    let (own, screen) = (start(scenario, all)?, vec2(size[0] as f32, size[1] as f32));
    let bounds = options.view.map(|[x, y, width]| {
        [-0.5, 0.5].map(|side| Grid::of(&own.world).tiles([x + side * width, y]))
    });
    let mut app =
        App::new(Game::Own(Box::new(own)), Some(Output::new(all.json)), all.shader_folder()?);
    app.adopt_renderer(renderer);
    let camera = bounds.map_or_else(
        || rehearsal.camera(screen, options.inspect),
        |bounds| Camera::framing(bounds, screen),
    );
    app.interface.show_only_the_scene(camera, is_gif);
    let mut studio = Studio { app, options, size, latest_event_s: 0.0, ended: false };
    if is_gif {
        studio.film(&rehearsal, out)?.write(&mut file).map_err(unwritable)?;
    } else {
        studio.run_to(rehearsal.end_s);
        studio.run_to(f64::INFINITY);
        write_png(&mut file, size, &studio.photograph()?).map_err(unwritable)?;
    }
    file.commit().map_err(unwritable)?;
    let (end, unmet) = (Record::end(&studio.own().world), studio.own().unmet);
    studio.app.say(vec![end]);
    Ok(if unmet { Verdict::Unmet } else { Verdict::Passed })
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
