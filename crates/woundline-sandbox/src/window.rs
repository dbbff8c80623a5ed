//! The window and its event loop. It uses winit directly, because eframe would not let the renderer
//! replace a lost device.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Window, WindowId},
};
use woundline::{Error, ErrorKind, Result};
use woundline_host::diagnostic::{ExitStatus, unavailable};

use crate::{app::App, render::Renderer};

/// Caps the frame rate on a display without vsync.
const MIN_FRAME_TIME: Duration = Duration::from_millis(4);
/// A hidden window gets no redraws, so the world is updated at least this often to serve its
/// guests.
const MAX_UPDATE_INTERVAL: Duration = Duration::from_millis(25);

struct WindowHandler {
    app: App,
    size: [u32; 2],
    window: Option<(Arc<Window>, egui_winit::State)>,
    started: Instant,
    /// When the world last ran.
    ran: Instant,
    next_frame: Instant,
    failure: Option<Error>,
}

fn no_display(cause: &dyn std::error::Error) -> Error {
    // winit's message starts with a path in its source code, which is cut off below.
    let cause = cause.to_string();
    let why = format!(
        "there is no display to open a window on ({}). `woundline run SCENARIO` needs none, and nor does \
         `woundline-sandbox --render SCENARIO --out FILE`",
        cause.rsplit(": ").next().unwrap_or_default()
    );
    Error::new(ErrorKind::Unavailable, why)
}

pub(crate) fn run(app: App, size: [u32; 2]) -> ExitStatus {
    let now = Instant::now();
    let mut handler = WindowHandler {
        app,
        size,
        window: None,
        started: now,
        ran: now,
        next_frame: now,
        failure: None,
    };
    let ran = EventLoop::new().and_then(|events| events.run_app(&mut handler));
    handler.app.game.close();
    handler
        .failure
        .or(ran.err().map(|error| no_display(&error)))
        .map_or(ExitStatus::Passed, unavailable)
}

impl WindowHandler {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let attributes = Window::default_attributes()
            .with_title("Woundline")
            .with_inner_size(LogicalSize::new(self.size[0], self.size[1]));
        let window =
            Arc::new(events.create_window(attributes).map_err(|error| no_display(&error))?);
        self.app.set_renderer(Renderer::new(Some(Arc::clone(&window)))?);
        let scale = Some(window.scale_factor() as f32);
        let state = egui_winit::State::new(
            self.app.egui.clone(),
            egui::ViewportId::ROOT,
            &window,
            scale,
            None,
            Some(2048),
        );
        self.window = Some((window, state));
        Ok(())
    }

    fn frame(&mut self) {
        let Some((window, state)) = &mut self.window else { return };
        let (size, started): ([u32; 2], _) = (window.inner_size().into(), Instant::now());
        let mut drawn = false;
        if !size.contains(&0) {
            let input = egui::RawInput {
                time: Some(self.started.elapsed().as_secs_f64()),
                ..state.take_egui_input(window)
            };
            state.handle_platform_output(window, self.app.frame(input, size));
            window.pre_present_notify();
            drawn = self.app.draw();
            self.ran = Instant::now();
        }
        self.next_frame = started + if drawn { MIN_FRAME_TIME } else { MAX_UPDATE_INTERVAL };
    }
}

impl ApplicationHandler for WindowHandler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            self.failure = self.open(events).err();
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => self.app.quitting = true,
            WindowEvent::RedrawRequested => self.frame(),
            _ => self
                .window
                .iter_mut()
                .for_each(|(window, state)| _ = state.on_window_event(window, &event)),
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.app.quitting || self.failure.is_some() {
            return events.exit();
        }
        if self.ran.elapsed() >= MAX_UPDATE_INTERVAL {
            self.app.run_world(self.started.elapsed().as_secs_f64());
            self.ran = Instant::now();
        }
        let mut wake = self.ran + MAX_UPDATE_INTERVAL;
        match &self.window {
            Some((window, _)) if Instant::now() >= self.next_frame => window.request_redraw(),
            _ => wake = wake.min(self.next_frame),
        }
        events.set_control_flow(ControlFlow::WaitUntil(wake));
    }

    /// The surface and the clipboard must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        (self.app.renderer, self.window) = (None, None);
    }
}
