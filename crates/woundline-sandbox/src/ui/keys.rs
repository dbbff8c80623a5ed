//! The keyboard, and the panel that lists the controls.

use egui::{Align2, Context, Event, Grid, Key, RichText};

use super::{Desk, Interface, Request, theme, tools::Tool};
use crate::game::Order;

const CONTROLS: [(&str, &str); 13] = [
    ("Left click", "use the tool, or inspect a creature"),
    ("Right click", "inspect a creature"),
    ("1 2 3 4", "pick a tool"),
    ("Q E", "pick its kind"),
    ("A D", "walk"),
    ("Space", "jump"),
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

impl Interface {
    pub(super) fn read_keys(&mut self, egui: &Context, desk: &mut Desk<'_>) {
        let mut typing = self.console.is_open || self.opener.is_open;
        let mut pressed = Vec::new();
        // In order, since a slow frame can bring the key that opens the console with the line for it.
        egui.input_mut(|input| {
            input.events.retain(|event| match event {
                Event::Key {
                    key: Key::Backtick | Key::F12, pressed: true, repeat: false, ..
                } if !self.opener.is_open => {
                    self.console.is_open ^= true;
                    typing = self.console.is_open;
                    false
                }
                Event::Text(text) if !self.opener.is_open && (text == "`" || text == "~") => false,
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
                    if typing && !self.opener.is_open =>
                {
                    self.console.backlog.push_back(event.clone());
                    false
                }
                // With Ctrl, a key is egui's: it zooms the panels.
                Event::Key { key, pressed: true, repeat, modifiers, .. }
                    if !typing && !modifiers.command =>
                {
                    pressed.extend((!repeat || *key == Key::Period).then_some(*key));
                    false
                }
                _ => true,
            });
        });
        pressed.into_iter().for_each(|key| self.press(key, desk));

        let held = |key: Key| !typing && egui.input(|input| input.key_down(key));
        desk.pace.rewinding = held(Key::R);
        let walking = f32::from(held(Key::D)) - f32::from(held(Key::A));
        if std::mem::replace(&mut self.keys.walking, walking) != walking {
            desk.order(Order::Walk(walking));
        }
        self.view.following |= walking != 0.0;
    }

    fn press(&mut self, key: Key, desk: &mut Desk<'_>) {
        match key {
            Key::Num1 => self.tools.tool = Tool::Fire,
            Key::Num2 => self.tools.tool = Tool::Explode,
            Key::Num3 => self.tools.tool = Tool::Paint,
            Key::Num4 => self.tools.tool = Tool::Spawn,
            Key::Q => self.tools.cycle(desk, -1),
            Key::E => self.tools.cycle(desk, 1),
            Key::Space | Key::W => desk.order(Order::Jump),
            Key::P => desk.pace.paused ^= true,
            Key::Period => desk.pace.step(),
            Key::Z => desk.pace.change_speed(-1),
            Key::X => desk.pace.change_speed(1),
            Key::H => desk.scene.shows_hit_shapes ^= true,
            Key::F => self.view.following = true,
            Key::F1 => self.keys.hidden ^= true,
            Key::F3 => self.meters.is_open ^= true,
            Key::F5 => desk.requests.push(Request::Restart),
            Key::Escape if self.opener.is_open => self.opener.is_open = false,
            Key::Escape if self.console.is_open => self.console.is_open = false,
            Key::Escape => self.body.selected = None,
            _ => {}
        }
    }
}
