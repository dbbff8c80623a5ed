//! The console: its log, its line and its history.

use std::collections::VecDeque;

use egui::{
    Align2, Color32, Context, Event, Id, Key, Label, RichText, ScrollArea, TextEdit, TextStyle,
    text::{CCursor, CCursorRange},
};
use woundline::console::Record;
use woundline_core::{math::Vec2, text::printable};
use woundline_host::{
    diagnostic::{self, Failure},
    output::timeline,
};

use super::{Request, UiContext, completion::Completion, theme};
use crate::scene::Grid;

const MAX_LINES: usize = 4000;
const MAX_HISTORY: usize = 200;

#[derive(Default)]
pub(crate) struct Console {
    pub(crate) is_open: bool,
    pub(crate) log: VecDeque<(String, Color32)>,
    pub(crate) line: String,
    history: Vec<String>,
    /// How far back in the history the line is from, and what was being typed before.
    recalled: Option<(usize, String)>,
    completion: Completion,
    /// The input that is not handled yet. A key that depends on the text typed before it waits a
    /// frame, until that text is in the line.
    pub(super) backlog: VecDeque<Event>,
}

impl Console {
    fn write(&mut self, text: &str, colour: Color32) {
        self.log.extend(text.lines().map(|line| (line.to_owned(), colour)));
        self.log.drain(..self.log.len().saturating_sub(MAX_LINES));
    }

    pub(super) fn print(&mut self, records: &[Record]) {
        timeline(records).iter().for_each(|entry| self.write(entry, theme::TEXT));
    }

    pub(super) fn show_error(&mut self, failure: &Failure) {
        self.write(&diagnostic::render(&failure.without_line_number(), false), theme::BAD);
    }

    fn submit(&mut self, cx: &mut UiContext<'_>, cursor: Vec2) {
        let line = std::mem::take(&mut self.line);
        self.recalled = None;
        if line.trim().is_empty() {
            return;
        }
        self.write(&format!("> {}", printable(&line)), theme::ACCENT);
        self.history.retain(|each| *each != line);
        self.history.push(line.clone());
        self.history.drain(..self.history.len().saturating_sub(MAX_HISTORY));
        cx.requests
            .push(Request::Typed(line, cx.game.world().map(|world| Grid::of(world).units(cursor))));
    }

    fn recall(&mut self, by: isize) {
        let (back, draft) = self.recalled.take().unwrap_or_else(|| (0, self.line.clone()));
        let back = back.saturating_add_signed(by).min(self.history.len());
        self.line = self.history.get(self.history.len() - back).unwrap_or(&draft).clone();
        self.recalled = (back > 0).then_some((back, draft));
    }

    /// Handles the console's own keys in order, and leaves the rest to the text field. Returns
    /// whether it replaced the line.
    fn take_keys(
        &mut self,
        egui: &Context,
        cx: &mut UiContext<'_>,
        cursor: Vec2,
        focused: bool,
    ) -> bool {
        let (mut passed, mut replaced) = (Vec::new(), false);
        while let Some(event) = self.backlog.pop_front_if(|_| focused) {
            let Event::Key {
                key: key @ (Key::Enter | Key::Tab | Key::ArrowUp | Key::ArrowDown),
                pressed: true,
                ..
            } = event
            else {
                passed.push(event);
                continue;
            };
            if !passed.is_empty() {
                self.backlog.push_front(event);
                break;
            }
            match key {
                Key::Enter => self.submit(cx, cursor),
                Key::Tab => self.line = self.completion.complete(&self.line, cx),
                _ => self.recall(if key == Key::ArrowUp { 1 } else { -1 }),
            }
            replaced = true;
        }
        egui.input_mut(|input| input.events.extend(passed));
        replaced
    }

    pub(super) fn show(&mut self, egui: &Context, cx: &mut UiContext<'_>, cursor: Vec2) {
        // What was typed before the console was closed still runs.
        if !self.is_open && self.backlog.is_empty() {
            return;
        }
        let id = Id::unique("console line");
        theme::panel(egui, "console", Align2::LEFT_TOP, [theme::MARGIN, theme::TOP], |ui| {
            ui.set_width((cx.screen.x - super::BODY_PANEL_WIDTH - 32.0).max(cx.screen.x / 2.0));
            ui.spacing_mut().item_spacing.y = 1.0;
            let (height, row) = (cx.screen.y * 0.26, ui.text_style_height(&TextStyle::Monospace));
            let log = ScrollArea::both()
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false);
            log.stick_to_bottom(true).show_rows(ui, row, self.log.len(), |ui, rows| {
                for (text, colour) in self.log.range(rows) {
                    ui.add(
                        Label::new(RichText::new(text).monospace().color(*colour))
                            .extend()
                            .selectable(true),
                    );
                }
            });
            let focused = ui.memory(|memory| memory.has_focus(id)) && !ui.is_sizing_pass();
            if self.take_keys(egui, cx, cursor, focused) {
                let mut state = TextEdit::load_state(egui, id).unwrap_or_default();
                state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(
                    self.line.chars().count(),
                ))));
                state.store(egui, id);
            }
            ui.add_space(4.0);
            let field = TextEdit::singleline(&mut self.line)
                .id(id)
                .font(TextStyle::Monospace)
                .lock_focus(true)
                .char_limit(1000);
            let field = ui.add(field.desired_width(f32::INFINITY).hint_text(
                "help lists the commands, and Tab completes. They act at the mouse cursor.",
            ));
            if !field.has_focus()
                && (!self.backlog.is_empty() || ui.memory(|memory| memory.focused().is_none()))
            {
                field.request_focus();
            }
            ui.add_space(2.0);
            ui.add(
                Label::new(
                    theme::faint(self.completion.hint(&self.line, cx)).monospace().size(11.0),
                )
                .truncate(),
            );
        });
    }
}
