//! Draws a [`Picture`] with wgpu. It keeps nothing that it cannot rebuild from the next one.

mod gpu;
mod overlay;
mod painter;
mod pipelines;
mod recovery;
mod screen;
mod shaders;

use std::{
    panic::{self, AssertUnwindSafe},
    sync::Arc,
    time::{Duration, Instant},
};

use winit::window::Window;
use woundline::Result;

use crate::scene::Picture;
use gpu::Gpu;
pub(crate) use overlay::Overlay;
use painter::Painter;
use pipelines::Pipelines;
use recovery::RecoveryState;
use screen::Screen;
pub(crate) use shaders::Shaders;

/// What the latest frame cost.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    /// Counts the scene's draw calls, and not the panels'.
    pub(crate) draw_calls: u32,
    /// The time to upload the frame and encode its commands.
    pub(crate) encoding: Duration,
}

/// Everything that must be rebuilt when the device is lost.
struct DeviceResources {
    screen: Screen,
    pipelines: Pipelines,
    painter: Painter,
    panels: overlay::Panels,
    gpu: Gpu,
}

pub(crate) struct Renderer {
    window: Option<Arc<Window>>,
    shaders: Shaders,
    /// `None` while there is no device.
    resources: Option<DeviceResources>,
    recovery: RecoveryState,
    pub(crate) cost: Cost,
}

impl DeviceResources {
    fn new(window: Option<&Arc<Window>>, shaders: &Shaders) -> Result<Self> {
        let (gpu, surface) = Gpu::open(window)?;
        let screen = Screen::new(&gpu, surface)?;
        let pipelines = Pipelines::new(&gpu, shaders, screen.format)?;
        let (painter, panels) = (Painter::new(&gpu), overlay::Panels::new(&gpu, screen.format));
        Ok(Self { screen, pipelines, painter, panels, gpu })
    }

    fn draw(&mut self, picture: &Picture, overlay: &Overlay) -> Option<Cost> {
        let canvas = self.screen.canvas(&self.gpu, picture.size)?;
        let started = Instant::now();
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let draw_calls =
            self.painter.paint(&self.gpu, &self.pipelines, picture, &mut encoder, &canvas);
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
        let resources = Some(DeviceResources::new(window.as_ref(), &shaders)?);
        Ok(Self {
            window,
            shaders,
            resources,
            recovery: RecoveryState::default(),
            cost: Cost::default(),
        })
    }

    /// Returns whether it drew, which it does not for a hidden window. Fails while there is no
    /// device.
    pub(crate) fn draw(&mut self, picture: &Picture, overlay: &Overlay) -> Result<bool> {
        // Drawing may be what reveals a broken resource, so the frame is tried once more after
        // recovery.
        for is_last in [false, true] {
            let resources = self.recover()?;
            // egui's renderer panics when it meets a lost device.
            let drawn = panic::catch_unwind(AssertUnwindSafe(|| resources.draw(picture, overlay)));
            if !resources.gpu.is_lost(drawn.is_err()) && (is_last || !resources.gpu.has_fault()) {
                let cost = drawn.unwrap_or_else(|panic| panic::resume_unwind(panic));
                self.cost = cost.unwrap_or(self.cost);
                return Ok(cost.is_some());
            }
        }
        Err(gpu::unavailable("the graphics device is lost as soon as it is made"))
    }

    /// Draws off-screen, and returns the rows of RGBA from the top.
    pub(crate) fn screenshot(&mut self, picture: &Picture, overlay: &Overlay) -> Result<Vec<u8>> {
        let mut take = || {
            self.draw(picture, overlay)?;
            let resources = self.resources.as_ref().expect("it has just drawn");
            resources.screen.read(&resources.gpu)
        };
        take().or_else(|_| take())
    }

    /// Waits until all that has been drawn is done.
    pub(crate) fn finish(&self) {
        self.resources.iter().for_each(|resources| _ = resources.gpu.is_lost(true));
    }

    /// Replaces the source of the named shaders. If one does not compile, none is replaced.
    pub(crate) fn reload(&mut self, files: &[(String, Vec<u8>)]) -> Result<()> {
        let shaders = files
            .iter()
            .try_fold(self.shaders.clone(), |all, (name, file)| all.with(name, file))?;
        if shaders == self.shaders {
            return Ok(());
        }
        let resources = self.recover()?;
        resources.pipelines = Pipelines::new(&resources.gpu, &shaders, resources.screen.format)?;
        self.shaders = shaders;
        Ok(())
    }

    pub(crate) fn adapter_name(&self) -> &str {
        self.resources.as_ref().map_or("none", |resources| &resources.gpu.name)
    }
}
