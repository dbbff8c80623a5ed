//! The keyboard, and the panel that lists the controls.

use egui::{Align2, Context, Event, Grid, Key, RichText};
use woundline::Posture;

use super::{Interface, Request, UiContext, theme, tools::Tool};
use crate::game::GameCommand;

const CONTROLS: [(&str, &str); 14] = [
    ("Left click", "use the tool, or inspect a creature"),
    ("Right click", "inspect a creature"),
    ("1 to 5", "pick a tool"),
    ("Q E", "pick its kind"),
    ("A D", "walk"),
    ("Space", "jump, or stand up"),
    ("S  C", "crouch, lie down"),
    ("Right drag", "pan, as the arrows do"),
    ("Wheel", "zoom"),
    ("P  .", "pause, step one tick"),
    ("Z X", "slower, faster"),
    ("Hold R", "rewind"),
    ("~ or F12", "console"),
    ("F1", "hide this"),
];

#[derive(Default)]
pub(super) struct Keys {
    pub(super) hidden: bool,
    walking: f32,
}

impl Keys {
    pub(super) fn show(&self, egui: &Context, covered: bool) {
        if self.hidden || covered {
            return;
        }
        theme::panel(egui, "controls", Align2::LEFT_TOP, [theme::MARGIN, theme::TOP], |ui| {
            Grid::new("controls").min_row_height(14.0).spacing([12.0, 1.0]).show(ui, |ui| {
                for (keys, what) in CONTROLS {
                    ui.label(RichText::new(keys).monospace().size(11.0).color(theme::ACCENT));
                    ui.label(RichText::new(what).size(12.0));
                    ui.end_row();
                }
            });
        });
    }
}

/// Takes a posture, or stands up from it.
fn toggle_posture(cx: &mut UiContext<'_>, posture: Posture) {
    let now = cx.views.player.and_then(|body| cx.views.body(body)?.posture);
    cx.send(GameCommand::Posture(if now == Some(posture) { Posture::Standing } else { posture }));
}

impl Interface {
    pub(super) fn read_keys(&mut self, egui: &Context, cx: &mut UiContext<'_>) {
        let mut typing = self.console.is_open || self.file_picker.is_open;
        let mut pressed = Vec::new();
        // Handled in order, since a slow frame can hold both the key that opens the console and the
        // line typed into it.
        egui.input_mut(|input| {
            input.events.retain(|event| match event {
                Event::Key {
                    key: Key::Backtick | Key::F12, pressed: true, repeat: false, ..
                } if !self.file_picker.is_open => {
                    self.console.is_open ^= true;
                    typing = self.console.is_open;
                    false
                }
                Event::Text(text) if !self.file_picker.is_open && (text == "`" || text == "~") => {
                    false
                }
                Event::Key {
                    key: key @ (Key::Escape | Key::F1 | Key::F3 | Key::F5),
                    pressed: true,
                    repeat,
                    ..
                } => {
                    pressed.extend((!repeat).then_some(*key));
                    false
                }
                Event::Key { .. } | Event::Text(_) | Event::Paste(_)
                    if typing && !self.file_picker.is_open =>
                {
                    self.console.backlog.push_back(event.clone());
                    false
                }
                // Keys with Ctrl are left to egui, which uses them to zoom the panels.
                Event::Key { key, pressed: true, repeat, modifiers, .. }
                    if !typing && !modifiers.command =>
                {
                    pressed.extend((!repeat || *key == Key::Period).then_some(*key));
                    false
                }
                _ => true,
            });
        });
        pressed.into_iter().for_each(|key| self.press(key, cx));

        let held = |key: Key| !typing && egui.input(|input| input.key_down(key));
        cx.time_control.rewinding = held(Key::R);
        let walking = f32::from(held(Key::D)) - f32::from(held(Key::A));
        if std::mem::replace(&mut self.keys.walking, walking) != walking {
            cx.send(GameCommand::Walk(walking));
        }
        self.view.following |= walking != 0.0;
    }

    fn press(&mut self, key: Key, cx: &mut UiContext<'_>) {
        match key {
            Key::Num1 => self.tools.tool = Tool::Fire,
            Key::Num2 => self.tools.tool = Tool::Explode,
            Key::Num3 => self.tools.tool = Tool::Paint,
            Key::Num4 => self.tools.tool = Tool::Spawn,
            Key::Num5 => self.tools.tool = Tool::Throw,
            Key::Q => self.tools.cycle(cx, -1),
            Key::E => self.tools.cycle(cx, 1),
            Key::Space | Key::W => cx.send(GameCommand::Jump),
            Key::S => toggle_posture(cx, Posture::Crouching),
            Key::C => toggle_posture(cx, Posture::Prone),
            Key::P => cx.time_control.paused ^= true,
            Key::Period => cx.time_control.step(),
            Key::Z => cx.time_control.change_speed(-1),
            Key::X => cx.time_control.change_speed(1),
            Key::H => cx.scene.shows_hit_shapes ^= true,
            Key::F => self.view.following = true,
            Key::F1 => self.keys.hidden ^= true,
            Key::F3 => self.stats.is_open ^= true,
            Key::F5 => cx.requests.push(Request::Restart),
            Key::Escape if self.file_picker.is_open => self.file_picker.is_open = false,
            Key::Escape if self.console.is_open => self.console.is_open = false,
            Key::Escape => self.body.selected = None,
            _ => {}
        }
    }
}
