//! The command language of scenario files and consoles.

use std::{
    collections::BTreeMap,
    ffi::{CString, c_char},
    io,
    sync::Mutex,
};

use woundline::{
    BodyId,
    console::{Console, Record, Script},
};

use crate::{
    boundary::{self, Growing, Out, c_text, file, items, lock, text},
    context::{Outcome, WlStatus},
    explosions::WlWeapon,
    handle::{Core, Handle, Simulation},
    types::{WlArray, WlVec2},
    world::WlWorld,
};

/// One user's console on a world.
pub struct WlConsole {
    handle: Handle,
    desk: Mutex<Desk>,
}

#[derive(Default)]
struct Desk {
    console: Console,
    /// By their paths, as commands name them.
    files: BTreeMap<String, Vec<u8>>,
    /// With how many of its commands have run.
    script: Option<(Script, usize)>,
    /// What the latest reply points into.
    texts: Vec<CString>,
    records: Vec<WlRecord>,
}

/// One line of a console's output.
#[repr(C)]
pub struct WlRecord {
    /// Its kind, such as "body". It is "unmet" for an `expect` that did not hold.
    pub event: *const c_char,
    /// As sentences.
    pub text: *const c_char,
    /// As one JSON object.
    pub json: *const c_char,
}

/// What commands gave back. What they did to the world is in the world's events.
#[repr(C)]
pub struct WlReply {
    /// Set this to the struct's size.
    pub size: u32,
    /// 1 if commands remain, for `wl_console_resume`, and else 0.
    pub unfinished: u32,
    /// The ticks to run before that.
    pub wait_ticks: u64,
    /// Each a `WlRecord`, valid until this console next runs.
    pub records: WlArray,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Growing for WlReply {}

/// One field of a host's weapon object. It will never grow.
#[repr(C)]
pub struct WlField {
    /// Its name.
    pub name: *const c_char,
    /// Its value, as text.
    pub value: *const c_char,
}

impl Desk {
    fn note(&mut self, record: &Record) {
        let [event, text, json] = [record.event().to_owned(), record.to_string(), record.to_json()]
            .map(|text| self.texts.push_mut(c_text(text)).as_ptr());
        self.records.push(WlRecord { event, text, json });
    }

    /// A command that fails ends its text, and the reply has the output of those before it.
    fn play(&mut self, core: &mut Core, out: Out<WlReply>) -> Outcome {
        (self.texts, self.records) = Default::default();
        let played = self.play_until_a_wait(core);
        let (unfinished, wait_ticks) =
            (self.script.is_some().into(), *played.as_ref().unwrap_or(&0));
        out.put(WlReply { size: 0, unfinished, wait_ticks, records: WlArray::of(&self.records) })
            .and(played.map(drop))
    }

    fn play_until_a_wait(&mut self, core: &mut Core) -> Outcome<u64> {
        let (Some((script, done)), Simulation::World(world, server)) =
            (self.script.take(), &mut core.simulation)
        else {
            return Ok(0);
        };
        for (done, command) in (1..).zip(script.commands()).skip(done) {
            let reply = match server {
                Some(server) => server.run(world, &mut self.console, command)?,
                None => self.console.run(world, command)?,
            };
            let unmet = reply.unmet.map(|unmet| {
                Record::new(world.seconds(), "unmet")
                    .with("message", unmet.to_string())
                    .saying(unmet.to_string())
            });
            reply.records.iter().chain(&unmet).for_each(|record| self.note(record));
            self.files.extend(
                reply.saved.map(|file| (woundline_core::text::path_key(&file.path), file.bytes)),
            );
            if reply.wait_ticks > 0 {
                self.script = (done < script.commands().len()).then_some((script, done));
                return Ok(reply.wait_ticks);
            }
        }
        Ok(0)
    }
}

/// Runs a call on a console, which is null or live.
unsafe fn at_desk(
    console: *const WlConsole,
    call: impl FnOnce(&mut Desk, &mut Core) -> Outcome,
) -> WlStatus {
    // SAFETY: the caller's promise.
    let console = unsafe { console.as_ref() };
    console.map_or(WlStatus::NullPointer, |console| {
        console.handle.run(|core| call(&mut lock(&console.desk), core))
    })
}

/// A console with its cursor in the middle of the map. A client has `wl_client_command` instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_new(
    world: *mut WlWorld,
    console: *mut *mut WlConsole,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        let Some(handle) = world.as_ref().map(AsRef::<Handle>::as_ref) else {
            return WlStatus::NullPointer;
        };
        handle.run(|core| {
            let out = Out::handle("console", console)?;
            core.simulation.own_world()?;
            out.give(WlConsole { handle: handle.clone(), desk: Mutex::default() })
        })
    }
}

/// A world's memory is given back once its consoles and server are freed too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_free(console: *mut WlConsole) {
    // SAFETY: the crate's contract.
    unsafe { boundary::free(console) }
}

/// Gives it a copy of a file that commands may name: a map, its tilesets, a creature or a save. It reads no disk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_add_file(
    console: *mut WlConsole,
    path: *const c_char,
    bytes: *const u8,
    length: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        at_desk(console, |desk, _| {
            desk.files.insert(
                woundline_core::text::path_key(text("path", path)?),
                items("bytes", bytes, length)?.to_vec(),
            );
            Ok(())
        })
    }
}

/// The bytes of a file that it was given or that `save` has made, valid until that is replaced.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_file(
    console: *mut WlConsole,
    path: *const c_char,
    file: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        at_desk(console, |desk, _| {
            let path = woundline_core::text::path_key(text("path", path)?);
            let found = desk
                .files
                .get(&path)
                .ok_or_else(|| woundline::Error::unknown("file", &path, desk.files.keys()))?;
            Out::needed("file", file)?.put(WlArray::of(found))
        })
    }
}

/// Checks a line or a whole scenario, then runs it up to its first `wait`, in place of any that is
/// unfinished. If a command fails, those before it have run, and `reply` has their output.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_run(
    console: *mut WlConsole,
    commands: *const c_char,
    length: usize,
    reply: *mut WlReply,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        at_desk(console, |desk, core| {
            let out = Out::sized("reply", reply)?;
            let read = |path: &str| {
                desk.files
                    .get(&woundline_core::text::path_key(path))
                    .cloned()
                    .ok_or_else(|| io::Error::other("the console has not been given it"))
            };
            desk.script = Some((
                Script::parse(core.simulation.world()?, file("commands", commands, length)?, read)?,
                0,
            ));
            desk.play(core, out)
        })
    }
}

/// Goes on after a `wait`, up to the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_resume(
    console: *mut WlConsole,
    reply: *mut WlReply,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { at_desk(console, |desk, core| desk.play(core, Out::sized("reply", reply)?)) }
}

/// Sets where commands act when they are given no point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_set_cursor(console: *mut WlConsole, point: WlVec2) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { at_desk(console, |desk, _| Ok(desk.console.set_cursor(point.into())?)) }
}

/// Sets the body that `player` and a bare part name stand for, or with 0 none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_set_player(console: *mut WlConsole, body: u64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        at_desk(console, |desk, core| {
            let body = (body != 0).then(|| BodyId::from_bits(body));
            if let Some(body) = body {
                core.simulation.own_bodies()?.vitals(body)?;
            }
            desk.console.set_player(body);
            Ok(())
        })
    }
}

/// Has `shrapnel_status mat` give this name in its field `renderer`, for the host to add its own findings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_set_renderer(
    console: *mut WlConsole,
    name: *const c_char,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        at_desk(console, |desk, _| {
            desk.console.set_renderer(woundline::Name::new(text("name", name)?)?);
            Ok(())
        })
    }
}

/// Has `shrapnel_guninfo` describe one of the host's own weapons, with its fields for `all`. A null
/// `label` ends that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_show_weapon(
    console: *mut WlConsole,
    label: *const c_char,
    weapon: WlWeapon,
    fields: *const WlField,
    count: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        at_desk(console, |desk, core| {
            let Some(label) = boundary::optional_text("label", label)? else {
                desk.console.hide_weapon();
                return Ok(());
            };
            let each = items("fields", fields, count)?
                .iter()
                .map(|field| Ok((text("name", field.name)?, text("value", field.value)?)));
            let fields: Vec<(&str, &str)> = each.collect::<Outcome<_>>()?;
            desk.console.show_weapon(label, weapon.checked(core.simulation.world()?)?, &fields);
            Ok(())
        })
    }
}

/// The seconds for which a renderer should still draw all shards on top, with an orange glow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_highlight(
    console: *mut WlConsole,
    seconds: *mut f64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        at_desk(console, |desk, core| {
            Out::needed("seconds", seconds)?
                .put(desk.console.highlight_seconds(core.simulation.world()?))
        })
    }
}
