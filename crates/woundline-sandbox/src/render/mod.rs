//! Draws a [`Picture`] with wgpu. It keeps nothing that it cannot rebuild from the next one.

mod gpu;
mod health;
mod overlay;
mod painter;
mod programs;
mod screen;
mod shaders;
#[cfg(test)]
mod tests;

use std::{
    panic::{self, AssertUnwindSafe},
    sync::Arc,
    time::{Duration, Instant},
};

use winit::window::Window;
use woundline::Result;

use crate::scene::Picture;
use gpu::Gpu;
use health::Health;
pub(crate) use overlay::Overlay;
use painter::Painter;
use programs::Programs;
use screen::Screen;
pub(crate) use shaders::Shaders;

/// What the latest frame cost.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    /// Of the scene, without the panels.
    pub(crate) draw_calls: u32,
    /// To upload it and encode its commands.
    pub(crate) encoding: Duration,
}

/// All that lives on one device.
struct Kit {
    screen: Screen,
    programs: Programs,
    painter: Painter,
    panels: overlay::Panels,
    gpu: Gpu,
}

pub(crate) struct Renderer {
    window: Option<Arc<Window>>,
    shaders: Shaders,
    /// `None` while no device is to be had.
    kit: Option<Kit>,
    health: Health,
    pub(crate) cost: Cost,
}

impl Kit {
    fn new(window: Option<&Arc<Window>>, shaders: &Shaders) -> Result<Self> {
        let (gpu, surface) = Gpu::open(window)?;
        let screen = Screen::new(&gpu, surface)?;
        let programs = Programs::new(&gpu, shaders, screen.format)?;
        let (painter, panels) = (Painter::new(&gpu), overlay::Panels::new(&gpu, screen.format));
        Ok(Self { screen, programs, painter, panels, gpu })
    }

    fn draw(&mut self, picture: &Picture, overlay: &Overlay) -> Option<Cost> {
        let canvas = self.screen.canvas(&self.gpu, picture.size)?;
        let started = Instant::now();
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let draw_calls =
            self.painter.paint(&self.gpu, &self.programs, picture, &mut encoder, &canvas);
        self.panels.paint(&self.gpu, overlay, picture.size, &mut encoder, &canvas);
        let commands = encoder.finish();
        let encoding = started.elapsed();
        self.gpu.queue.submit([commands]);
        self.screen.present(&self.gpu);
        Some(Cost { draw_calls, encoding })
    }
}

impl Renderer {
    /// Without a window, it draws off-screen.
    pub(crate) fn new(window: Option<Arc<Window>>) -> Result<Self> {
        let shaders = Shaders::built_in();
        let kit = Some(Kit::new(window.as_ref(), &shaders)?);
        Ok(Self { window, shaders, kit, health: Health::default(), cost: Cost::default() })
    }

    /// Says whether it drew: a hidden window takes no picture. It fails while there is no device.
    pub(crate) fn draw(&mut self, picture: &Picture, overlay: &Overlay) -> Result<bool> {
        // A frame can be the first to meet what is broken, and is then drawn again.
        for is_last in [false, true] {
            let kit = self.heal()?;
            // egui's renderer panics when it meets a lost device.
            let drawn = panic::catch_unwind(AssertUnwindSafe(|| kit.draw(picture, overlay)));
            if !kit.gpu.is_lost(drawn.is_err()) && (is_last || !kit.gpu.has_fault()) {
                let cost = drawn.unwrap_or_else(|panic| panic::resume_unwind(panic));
                self.cost = cost.unwrap_or(self.cost);
                return Ok(cost.is_some());
            }
        }
        Err(gpu::unavailable("the graphics device is lost as soon as it is made"))
    }

    /// Draws off-screen, and returns the rows of RGBA from the top.
    pub(crate) fn photograph(&mut self, picture: &Picture, overlay: &Overlay) -> Result<Vec<u8>> {
        let mut take = || {
            self.draw(picture, overlay)?;
            let kit = self.kit.as_ref().expect("it has just drawn");
            kit.screen.read(&kit.gpu)
        };
        take().or_else(|_| take())
    }

    /// Waits until all that has been drawn is done.
    pub(crate) fn finish(&self) {
        self.kit.iter().for_each(|kit| _ = kit.gpu.is_lost(true));
    }

    /// Takes new source for shaders by their names, unless one of them does not compile.
    pub(crate) fn reload(&mut self, files: &[(String, Vec<u8>)]) -> Result<()> {
        let shaders = files
            .iter()
            .try_fold(self.shaders.clone(), |all, (name, file)| all.with(name, file))?;
        if shaders == self.shaders {
            return Ok(());
        }
        let kit = self.heal()?;
        kit.programs = Programs::new(&kit.gpu, &shaders, kit.screen.format)?;
        self.shaders = shaders;
        Ok(())
    }

    pub(crate) fn adapter_name(&self) -> &str {
        self.kit.as_ref().map_or("none", |kit| &kit.gpu.name)
    }
}
