//! The command language of scenario files and consoles.

use std::{collections::BTreeMap, ffi::c_char, io, mem::offset_of, sync::Mutex};

use woundline::{
    BodyId, World,
    console::{Console, Record, Script},
};
use woundline_core::text::path_key;

use crate::{
    boundary::{
        arguments::{file, free, items, optional_text, text},
        out::Out,
        status::{CallResult, WlStatus},
        structs::Extensible,
    },
    calls::shots::WlWeapon,
    handles::{
        context::lock,
        owners::WlWorld,
        simulation::{Handle, Instance, Simulation},
    },
    types::{
        common::{WlArray, WlVec2, WlVec3},
        net::role_of,
        record::RecordBuffer,
    },
};

/// One user's console on a world.
pub struct WlConsole {
    handle: Handle,
    state: Mutex<ConsoleState>,
}

#[derive(Default)]
struct ConsoleState {
    console: Console,
    /// The files that commands may name, by path.
    files: BTreeMap<String, Vec<u8>>,
    /// The script that is waiting to resume, and how many of its commands have run.
    script: Option<(Script, usize)>,
    records: RecordBuffer,
}

/// The output of commands. Their effects on the world are reported in the world's events.
#[repr(C)]
pub struct WlReply {
    /// Set this to the struct's size.
    pub size: u32,
    /// 1 if commands remain for `wl_console_resume`, otherwise 0.
    pub unfinished: u32,
    /// The ticks to run before resuming.
    pub wait_ticks: u64,
    /// Each a `WlRecord`, valid until this console next runs.
    pub records: WlArray,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlReply {
    const FIRST_SIZE: usize = offset_of!(Self, records) + size_of::<WlArray>();
}

/// One field of a host's weapon object. It will never grow.
#[repr(C)]
pub struct WlField {
    /// Its name.
    pub name: *const c_char,
    /// Its value, as text.
    pub value: *const c_char,
}

impl ConsoleState {
    fn parse(&self, world: &World, commands: &[u8]) -> CallResult<Script> {
        let read = |path: &str| {
            let found = self.files.get(&path_key(path)).cloned();
            found.ok_or_else(|| io::Error::other("the console has not been given it"))
        };
        Ok(Script::parse(world, commands, read)?)
    }

    /// A failing command ends the script, and the reply holds the output of the commands before it.
    fn resume(&mut self, instance: &mut Instance, out: Out<WlReply>) -> CallResult {
        self.records = RecordBuffer::default();
        let result = self.run_until_wait(instance);
        let (unfinished, wait_ticks) =
            (self.script.is_some().into(), *result.as_ref().unwrap_or(&0));
        out.put(WlReply { size: 0, unfinished, wait_ticks, records: self.records.as_array() })
            .and(result.map(drop))
    }

    fn run_until_wait(&mut self, instance: &mut Instance) -> CallResult<u64> {
        let (Some((script, done)), Simulation::World(world, server)) =
            (self.script.take(), &mut instance.simulation)
        else {
            return Ok(0);
        };
        for (done, command) in (1..).zip(script.commands()).skip(done) {
            let reply = match server {
                Some(host) => host.server.run(world, &mut self.console, command)?,
                None => self.console.run(world, command)?,
            };
            let unmet = reply.unmet.map(|unmet| {
                Record::new(world.seconds(), "unmet")
                    .with("message", unmet.to_string())
                    .saying(unmet.to_string())
            });
            reply.records.iter().chain(&unmet).for_each(|record| self.records.push(record));
            self.files.extend(reply.saved.map(|file| (path_key(&file.path), file.bytes)));
            if reply.wait_ticks > 0 {
                self.script = (done < script.commands().len()).then_some((script, done));
                return Ok(reply.wait_ticks);
            }
        }
        Ok(0)
    }
}

/// Runs a call on a console, which is null or live.
unsafe fn with_console(
    console: *const WlConsole,
    call: impl FnOnce(&mut ConsoleState, &mut Instance) -> CallResult,
) -> WlStatus {
    // SAFETY: the caller's promise.
    let console = unsafe { console.as_ref() };
    console.map_or(WlStatus::NullPointer, |console| {
        console.handle.run(|instance| call(&mut lock(&console.state), instance))
    })
}

/// Creates a console, with its cursor in the middle of the map. A client uses `wl_client_command`
/// instead.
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
        handle.run(|instance| {
            let out = Out::handle("console", console)?;
            instance.simulation.world_mut()?;
            out.put_boxed(WlConsole { handle: handle.clone(), state: Mutex::default() })
        })
    }
}

/// Frees a console. A world's memory is released only once its consoles and server are freed too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_free(console: *mut WlConsole) {
    // SAFETY: the crate's contract.
    unsafe { free(console) }
}

/// Gives the console a copy of a file that commands may name: a map, its tilesets, a creature or a
/// save. The console never reads the disk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_add_file(
    console: *mut WlConsole,
    path: *const c_char,
    bytes: *const u8,
    length: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_console(console, |state, _| {
            state
                .files
                .insert(path_key(text("path", path)?), items("bytes", bytes, length)?.to_vec());
            Ok(())
        })
    }
}

/// The bytes of a file that the console was given or that `save` has made, valid until that file is
/// replaced.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_file(
    console: *mut WlConsole,
    path: *const c_char,
    file: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_console(console, |state, _| {
            let path = path_key(text("path", path)?);
            let found = state
                .files
                .get(&path)
                .ok_or_else(|| woundline::Error::unknown("file", &path, state.files.keys()))?;
            Out::required("file", file)?.put(WlArray::of(found))
        })
    }
}

/// Checks a line or a whole scenario, then runs it up to its first `wait`. It replaces any
/// unfinished scenario. If a command fails, those before it have run, and `reply` has their output.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_run(
    console: *mut WlConsole,
    commands: *const c_char,
    length: usize,
    reply: *mut WlReply,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_console(console, |state, instance| {
            let out = Out::sized("reply", reply)?;
            let script =
                state.parse(instance.simulation.world()?, file("commands", commands, length)?)?;
            state.script = Some((script, 0));
            state.resume(instance, out)
        })
    }
}

/// Checks a line or a scenario, and that a `WlRole` may run it, but runs nothing. If `seconds` is
/// not null, it receives the time that its waits add up to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_check(
    console: *mut WlConsole,
    commands: *const c_char,
    length: usize,
    role: u32,
    seconds: *mut f64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_console(console, |state, instance| {
            let commands = file("commands", commands, length)?;
            Script::check_role(commands, role_of(role)?)?;
            Out::optional(seconds)
                .put(state.parse(instance.simulation.world()?, commands)?.seconds())
        })
    }
}

/// Resumes a scenario after a `wait`, and runs it up to the next one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_resume(
    console: *mut WlConsole,
    reply: *mut WlReply,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_console(console, |state, instance| state.resume(instance, Out::sized("reply", reply)?))
    }
}

/// Sets where commands act when they are given no point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_set_cursor(console: *mut WlConsole, point: WlVec2) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_console(console, |state, _| Ok(state.console.set_cursor(point.into())?)) }
}

/// As `wl_console_set_cursor`, for a 3D world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_set_cursor_3d(
    console: *mut WlConsole,
    point: WlVec3,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_console(console, |state, _| Ok(state.console.set_cursor_3d(point.into())?)) }
}

/// Sets the body that `player` and a bare part name stand for, or with 0 none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_set_player(console: *mut WlConsole, body: u64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_console(console, |state, instance| {
            let body = (body != 0).then(|| BodyId::from_bits(body));
            if let Some(body) = body {
                instance.simulation.local_bodies()?.vitals(body)?;
            }
            state.console.set_player(body);
            Ok(())
        })
    }
}

/// Sets the name that `shrapnel_status mat` reports in its field `renderer`. A host that sees that
/// field should test its renderer and add the results.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_console_set_renderer(
    console: *mut WlConsole,
    name: *const c_char,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_console(console, |state, _| {
            state.console.set_renderer(woundline::Name::new(text("name", name)?)?);
            Ok(())
        })
    }
}

/// Makes `shrapnel_guninfo` describe one of the host's own weapons. `fields` are what its `all`
/// option adds. A null `label` undoes this.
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
        with_console(console, |state, instance| {
            let Some(label) = optional_text("label", label)? else {
                state.console.hide_weapon();
                return Ok(());
            };
            let each = items("fields", fields, count)?
                .iter()
                .map(|field| Ok((text("name", field.name)?, text("value", field.value)?)));
            let fields: Vec<(&str, &str)> = each.collect::<CallResult<_>>()?;
            state.console.show_weapon(
                label,
                weapon.checked(instance.simulation.world()?)?,
                &fields,
            );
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
        with_console(console, |state, instance| {
            Out::required("seconds", seconds)?
                .put(state.console.highlight_seconds(instance.simulation.world()?))
        })
    }
}
