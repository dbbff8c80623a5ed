//! The server's side of replication, over any reliable and ordered channel.

use std::{collections::BTreeMap, ffi::c_char, mem::offset_of};

use woundline::{BodyId, World};
use woundline_net::{ClientId, Mode, Server, ServerEvent, ServerOptions};

use crate::{
    boundary::{
        arguments::{check_flags, duration, free, items, items_mut, span, text},
        out::{Out, zeroed},
        status::{CallResult, WlStatus, not_applicable},
        structs::{Extensible, read_struct},
    },
    handles::{
        host::{Host, SharedFiles},
        owners::WlWorld,
        simulation::{Handle, OutputBuffers, Simulation, with_instance},
    },
    types::{
        common::WlArray,
        net::{WlNetEventKind, as_text, role_of},
    },
};

/// Serves one world to its clients.
pub struct WlServer(Handle);

impl AsRef<Handle> for WlServer {
    fn as_ref(&self) -> &Handle {
        &self.0
    }
}

impl Drop for WlServer {
    fn drop(&mut self) {
        self.0.run(|instance| {
            if let Simulation::World(world, server) = &mut instance.simulation {
                server
                    .take()
                    .into_iter()
                    .for_each(|mut host| host.server.close(world, "the server has shut down"));
            }
            Ok(())
        });
    }
}

/// Bits of `WlServerDef.flags`.
#[repr(u32)]
pub enum WlServerFlags {
    /// None of them.
    None = 0,
    /// Sends every shard and tile change, in place of the inputs that they follow from.
    Explicit = 1,
    /// Sends no tiles, as the game synchronises its own. It needs `WL_SERVER_FLAGS_EXPLICIT`.
    NoTiles = 2,
    /// Sends no flashes or impacts.
    NoEffects = 4,
    /// Sends no bodies.
    NoBodies = 8,
    /// Sends bodies without their positions, as the game synchronises its own.
    NoPoses = 16,
    /// Takes no commands.
    NoCommands = 32,
    /// Raises an event for each command of a client, for a log.
    ReportCommands = 64,
}

/// How to serve.
#[derive(Default)]
#[repr(C)]
pub struct WlServerDef {
    /// Set this to the struct's size.
    pub size: u32,
    /// `WlServerFlags`.
    pub flags: u32,
    /// From 1 to 256; 0 stands for 256.
    pub max_clients: u32,
    /// The bytes that may wait for a client before they give way to a snapshot; 0 stands for 1 MiB.
    pub max_backlog: u32,
    /// How many more may connect to a full server, to be admitted only as administrators; up to 16.
    pub admin_places: u32,
    /// How long a client may take to be admitted, or go without reading; 0 stands for 10.
    pub timeout_s: f64,
    /// How many times a second the poses of moving bodies are sent, from 1 to 240; 0 stands for 30.
    pub pose_rate: f64,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers.
unsafe impl Extensible for WlServerDef {
    const FIRST_SIZE: usize = offset_of!(Self, max_clients) + size_of::<u32>();
}

impl WlServerDef {
    fn checked(&self) -> CallResult<ServerOptions> {
        check_flags(self.flags, WlServerFlags::ReportCommands as u32 * 2 - 1)?;
        let lacks = |flag: WlServerFlags| self.flags & flag as u32 == 0;
        let options = ServerOptions::default()
            .mode(if lacks(WlServerFlags::Explicit) { Mode::Seeded } else { Mode::Explicit })
            .tiles(lacks(WlServerFlags::NoTiles))
            .effects(lacks(WlServerFlags::NoEffects))
            .bodies(lacks(WlServerFlags::NoBodies))
            .poses(lacks(WlServerFlags::NoPoses))
            .commands(lacks(WlServerFlags::NoCommands))
            .admin_places(self.admin_places);
        let options = match self.max_backlog {
            0 => options,
            bytes => options.max_backlog(bytes as usize),
        };
        let options = match self.timeout_s {
            0.0 => options,
            seconds => options.timeout(span("`timeout_s`", seconds)?),
        };
        let options =
            if self.pose_rate == 0.0 { options } else { options.pose_rate(self.pose_rate) };
        Ok(if self.max_clients == 0 { options } else { options.max_clients(self.max_clients) })
    }
}

/// Runs a call on a server, which is null or live.
pub(super) unsafe fn with_host(
    server: *const WlServer,
    call: impl FnOnce(&mut Host, &mut World, &mut OutputBuffers) -> CallResult,
) -> WlStatus {
    // SAFETY: the caller's promise.
    unsafe {
        with_instance(server, |instance| match &mut instance.simulation {
            Simulation::World(world, Some(host)) => call(host, world, &mut instance.buffers),
            _ => unreachable!("a world has its server for as long as the handle lives"),
        })
    }
}

/// Like [`with_host`], for a call that needs only the `Server`.
pub(super) unsafe fn with_server(
    server: *const WlServer,
    call: impl FnOnce(&mut Server, &mut World, &mut OutputBuffers) -> CallResult,
) -> WlStatus {
    // SAFETY: the caller's promise.
    unsafe { with_host(server, |host, world, buffers| call(&mut host.server, world, buffers)) }
}

/// Creates a server for a world, which can have only one. `def` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_new(
    world: *mut WlWorld,
    def: *const WlServerDef,
    server: *mut *mut WlServer,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        let Some(handle) = world.as_ref().map(AsRef::<Handle>::as_ref) else {
            return WlStatus::NullPointer;
        };
        handle.run(|instance| {
            let out = Out::handle("server", server)?;
            let def = if def.is_null() { WlServerDef::default() } else { read_struct("def", def)? };
            let options = def.checked()?;
            let Simulation::World(world, host @ None) = &mut instance.simulation else {
                return Err(not_applicable("this world has a server already, or is a client's"));
            };
            *host = Some(Box::new(Host {
                server: Server::new(world, options)?,
                visibility: BTreeMap::new(),
                files: SharedFiles::default(),
                reports_commands: def.flags & WlServerFlags::ReportCommands as u32 != 0,
            }));
            out.put_boxed(WlServer(handle.clone()))
        })
    }
}

/// Frees a server and drops its clients. The world keeps running.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_free(server: *mut WlServer) {
    // SAFETY: the crate's contract.
    unsafe { free(server) }
}

/// Registers a new connection, and gives its number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_connect(server: *mut WlServer, client: *mut u64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_server(server, |server, _, _| {
            Out::required("client", client)?.put(server.connect()?.to_bits())
        })
    }
}

/// Takes the next bytes from a client. Bad bytes affect only that client.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_receive(
    server: *mut WlServer,
    client: u64,
    bytes: *const u8,
    length: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_server(server, |server, _, _| {
            items("bytes", bytes, length)
                .map(|bytes| server.receive(ClientId::from_bits(client), bytes))
        })
    }
}

/// Call it each frame, after the world has run. It handles the received bytes, queues the world's
/// changes for the clients, and returns each `WlNetEvent`. `now_s` is any clock that never goes
/// back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_update(
    server: *mut WlServer,
    now_s: f64,
    events: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_host(server, |host, world, buffers| {
            let out = Out::required("events", events)?;
            host.update(world, duration(now_s)?);
            buffers.net.clear();
            while let Some(event) = host.server.poll() {
                match event {
                    ServerEvent::Hello { client, credentials, .. } => buffers.net.push(
                        WlNetEventKind::Hello,
                        client.to_bits(),
                        0,
                        credentials.as_bytes(),
                    ),
                    ServerEvent::Input { client, bytes, .. } => {
                        buffers.net.push(WlNetEventKind::Message, client.to_bits(), 0, bytes)
                    }
                    ServerEvent::Left { client, reason, .. } => {
                        buffers.net.push(WlNetEventKind::Left, client.to_bits(), 0, reason)
                    }
                    ServerEvent::Command { client, line, error, .. } if host.reports_commands => {
                        let (kind, text) = match error {
                            None => (WlNetEventKind::Command, line),
                            Some(error) => (
                                WlNetEventKind::RefusedCommand,
                                format!("{line}\n{}", error.message()),
                            ),
                        };
                        buffers.net.push(kind, client.to_bits(), 0, text)
                    }
                    ServerEvent::Diagnosed(records) => {
                        buffers.net.push(WlNetEventKind::Answer, 0, 0, as_text(&records))
                    }
                    _ => {}
                }
            }
            out.put(buffers.net.as_array())
        })
    }
}

/// Fills `buffer` with the next bytes for a client, and gives how many; 0 when there are none for now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_transmit(
    server: *mut WlServer,
    client: u64,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_server(server, |server, _, _| {
            let (out, buffer) =
                (Out::required("length", length)?, items_mut("buffer", buffer, capacity)?);
            out.put(server.transmit(ClientId::from_bits(client), zeroed(buffer)))
        })
    }
}

/// Lets in a client that has said hello, with a `WlRole`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_admit(
    server: *mut WlServer,
    client: u64,
    role: u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_server(server, |server, _, _| {
            Ok(server.admit(ClientId::from_bits(client), role_of(role)?)?)
        })
    }
}

/// Drops a client at once, and queues the reason for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_dismiss(
    server: *mut WlServer,
    client: u64,
    reason: *const c_char,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_server(server, |server, _, _| {
            text("reason", reason).map(|reason| server.dismiss(ClientId::from_bits(client), reason))
        })
    }
}

/// Reports that the transport has lost a client. It is dropped in the next update, after its last
/// bytes have been read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_disconnect(
    server: *mut WlServer,
    client: u64,
    reason: *const c_char,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_server(server, |server, _, _| {
            server.disconnect(ClientId::from_bits(client), text("reason", reason)?);
            Ok(())
        })
    }
}

/// Dismisses every client with this reason, and stops following the world. Transmit their goodbyes,
/// and then free the server.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_close(server: *mut WlServer, reason: *const c_char) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_server(server, |server, world, _| {
            server.close(world, text("reason", reason)?);
            Ok(())
        })
    }
}

/// Tells a client which body is its own, or with 0 that none is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_set_player(
    server: *mut WlServer,
    client: u64,
    body: u64,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_server(server, |server, world, _| {
            let body = (body != 0).then(|| BodyId::from_bits(body));
            body.map(|body| woundline::internal::feet(world, body)).transpose()?;
            Ok(server.set_player(ClientId::from_bits(client), body)?)
        })
    }
}

/// Sends a message of the game's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_send(
    server: *mut WlServer,
    client: u64,
    bytes: *const u8,
    length: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_server(server, |server, _, _| {
            Ok(server.send(ClientId::from_bits(client), items("bytes", bytes, length)?)?)
        })
    }
}
