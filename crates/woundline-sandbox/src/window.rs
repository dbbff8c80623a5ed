//! The window and its events. It owns its device, which eframe would not let it replace.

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

use crate::{Verdict, app::App, lacking, render::Renderer};

/// Where the display does not hold frames back, this does.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);
/// A hidden window gets no frames, and its guests must still be served.
const LONGEST_SILENCE: Duration = Duration::from_millis(25);

struct Shell {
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
    // winit's own words start with a path in its source.
    let cause = cause.to_string();
    let why = format!(
        "there is no display to open a window on ({}). `woundline run SCENARIO` needs none, and nor does \
         `woundline-sandbox --render SCENARIO --out FILE`",
        cause.rsplit(": ").next().unwrap_or_default()
    );
    Error::new(ErrorKind::Unavailable, why)
}

pub(crate) fn run(app: App, size: [u32; 2]) -> Verdict {
    let now = Instant::now();
    let mut shell =
        Shell { app, size, window: None, started: now, ran: now, next_frame: now, failure: None };
    let ran = EventLoop::new().and_then(|events| events.run_app(&mut shell));
    shell.app.game.close();
    shell.failure.or(ran.err().map(|error| no_display(&error))).map_or(Verdict::Passed, lacking)
}

impl Shell {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let attributes = Window::default_attributes()
            .with_title("Woundline")
            .with_inner_size(LogicalSize::new(self.size[0], self.size[1]));
        let window =
            Arc::new(events.create_window(attributes).map_err(|error| no_display(&error))?);
        self.app.adopt_renderer(Renderer::new(Some(Arc::clone(&window)))?);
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
        self.next_frame = started + if drawn { SHORTEST_FRAME } else { LONGEST_SILENCE };
    }
}

impl ApplicationHandler for Shell {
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
        if self.ran.elapsed() >= LONGEST_SILENCE {
            self.app.run_world(self.started.elapsed().as_secs_f64());
            self.ran = Instant::now();
        }
        let mut wake = self.ran + LONGEST_SILENCE;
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
