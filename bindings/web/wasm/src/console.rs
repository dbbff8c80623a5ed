//! Scenarios and the console.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use woundline::{
    BodyId,
    console::{Command, Console, SavedFile},
};
use woundline_core::check;

use crate::{
    js::{Id, Result, ToJs, Typed, object, read, types},
    world::{World, records},
};

impl ToJs for SavedFile {
    fn to_js(&self) -> JsValue {
        object(&[
            ("path", &self.path),
            ("bytes", &JsValue::from(Uint8Array::from(&self.bytes[..]))),
        ])
    }
}

/// A scenario with every word checked, to run a command at a time.
#[wasm_bindgen]
pub struct Script(woundline::console::Script);

impl Script {
    fn command(&self, index: f64) -> Result<&Command> {
        let last = self.0.commands().len() as f64 - 1.0;
        let index: usize =
            read::whole("the index", check::within("the command's index", index, 0.0..=last)?)?;
        Ok(&self.0.commands()[index])
    }
}

#[wasm_bindgen]
impl Script {
    /// Checks a text against a world. `files` has the maps, creatures and saves that it names.
    #[wasm_bindgen(constructor)]
    pub fn new(world: &World, text: &types::Bytes, files: Option<types::Files>) -> Result<Script> {
        let text = read::bytes("the scenario", text)?;
        let read_file = |path: &str| read::file(files.as_deref(), path);
        Ok(Self(woundline::console::Script::parse(&world.inner, text, read_file)?))
    }

    /// How many commands it has.
    #[wasm_bindgen(getter)]
    pub fn length(&self) -> usize {
        self.0.commands().len()
    }

    /// The total of its `wait` commands.
    #[wasm_bindgen(getter)]
    pub fn seconds(&self) -> f64 {
        self.0.seconds()
    }

    /// The line of a command, counted from 1.
    pub fn line(&self, index: f64) -> Result<usize> {
        Ok(self.command(index)?.line())
    }
}

/// Runs the command language of scenario files.
#[wasm_bindgen]
#[derive(Default)]
pub struct CommandConsole(Console);

#[wasm_bindgen]
impl CommandConsole {
    #[wasm_bindgen(constructor)]
    pub fn new() -> CommandConsole {
        Self::default()
    }

    /// Runs a whole text at once, with its waits, as `woundline run` does. It takes the world's events.
    pub fn run(
        &mut self,
        world: &mut World,
        text: &types::Bytes,
        files: Option<types::Files>,
    ) -> Result<types::Outcome> {
        let (script, world) = (Script::new(world, text, files)?.0, &mut world.inner);
        let (mut told, mut unmet, mut saved) = (Vec::new(), Vec::new(), Vec::new());
        for command in script.commands() {
            let reply = self.0.run(world, command)?;
            told.extend(records(world).chain(reply.records));
            world.clear_events();
            unmet.extend(reply.unmet);
            saved.extend(reply.saved);
            for _ in 0..reply.wait_ticks {
                world.step();
                told.extend(records(world));
                world.clear_events();
            }
        }
        Ok(object(&[("records", &told), ("unmet", &unmet), ("saved", &saved)]).typed())
    }

    /// Runs one command of a script, and leaves its ticks and the world's events to the caller.
    #[wasm_bindgen(js_name = runCommand)]
    pub fn run_command(
        &mut self,
        world: &mut World,
        script: &Script,
        index: f64,
    ) -> Result<types::Reply> {
        let reply = self.0.run(&mut world.inner, script.command(index)?)?;
        let reply = object(&[
            ("records", &reply.records),
            ("wait_ticks", &reply.wait_ticks),
            ("unmet", &reply.unmet),
            ("saved", &reply.saved),
        ]);
        Ok(reply.typed())
    }

    /// Sets the body that `player` and a bare part's name stand for.
    #[wasm_bindgen(js_name = setPlayer)]
    pub fn set_player(&mut self, body: Option<f64>) -> Result<()> {
        body.map(BodyId::read).transpose().map(|body| self.0.set_player(body))
    }

    /// Sets where commands act when they are given no point.
    #[wasm_bindgen(js_name = setCursor)]
    pub fn set_cursor(&mut self, point: &types::Point) -> Result<()> {
        Ok(self.0.put_cursor(read::point("the cursor", point)?)?)
    }
}
