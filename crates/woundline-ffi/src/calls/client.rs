//! The client's side of replication.

use std::{ffi::c_char, mem::offset_of, time::Duration};

use woundline::{BodyId, Name, Settings};
use woundline_net::{Client, ClientEvent, ClientOptions};

use crate::{
    boundary::{
        arguments::{check_flags, duration, file, free, items, items_mut, span, text},
        out::{Out, zeroed},
        status::{CallResult, WlStatus, bad_argument, not_applicable},
        structs::{Extensible, read_struct},
    },
    handles::{
        context::{WlContext, with_context},
        owners::WlWorld,
        simulation::{Handle, OutputBuffers, Simulation, with_instance},
    },
    types::{
        common::{WlArray, WlRect, WlVec2, WlVec3},
        net::WlNetEventKind,
        terrain::WlTile,
    },
};

/// One connection to a server, and the view that it gives.
pub struct WlClient {
    world: WlWorld,
    reports_settings: bool,
}

impl AsRef<Handle> for WlClient {
    fn as_ref(&self) -> &Handle {
        self.world.as_ref()
    }
}

/// Bits of `WlClientDef.flags`.
#[repr(u32)]
pub enum WlClientFlags {
    /// None of them.
    None = 0,
    /// Uses the server's settings, instead of disconnecting when they differ.
    AdoptSettings = 1,
    /// The display does not trail the messages at all.
    NoDelay = 2,
    /// Raises an event that names the settings that it has adopted.
    ReportSettings = 4,
}

/// How to join.
#[repr(C)]
pub struct WlClientDef {
    /// Set this to the struct's size.
    pub size: u32,
    /// `WlClientFlags`.
    pub flags: u32,
    /// A TOML file, which must match the server's but for the seed and the particles. It may be empty.
    pub settings: *const c_char,
    /// Its length in bytes.
    pub settings_length: usize,
    /// Bytes from which the server's game decides on a role. They may be empty.
    pub credentials: *const u8,
    /// Its length in bytes.
    pub credentials_length: usize,
    /// How far the display trails the quickest messages, so that most of the others are still in
    /// time: at most 1, and 0 stands for 0.05.
    pub delay_s: f64,
    /// How long the server may be silent; 0 stands for 10.
    pub timeout_s: f64,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers and raw pointers.
unsafe impl Extensible for WlClientDef {
    const FIRST_SIZE: usize = offset_of!(Self, credentials_length) + size_of::<usize>();
}

impl WlClientDef {
    fn has(&self, flag: WlClientFlags) -> bool {
        self.flags & flag as u32 != 0
    }

    fn options(&self) -> CallResult<ClientOptions> {
        check_flags(self.flags, WlClientFlags::ReportSettings as u32 * 2 - 1)?;
        let options =
            ClientOptions::default().adopt_settings(self.has(WlClientFlags::AdoptSettings));
        let delay_s = woundline_core::check::within("`delay_s`", self.delay_s, 0.0..=1.0)?;
        let options = match (delay_s != 0.0, self.has(WlClientFlags::NoDelay)) {
            (false, false) => options,
            (true, true) => {
                let why = "`def` has both a `delay_s` and `WL_CLIENT_FLAGS_NO_DELAY`";
                return Err(bad_argument(why.into()));
            }
            _ => options.delay(Duration::from_secs_f64(delay_s)),
        };
        Ok(match self.timeout_s {
            0.0 => options,
            seconds => options.timeout(span("`timeout_s`", seconds)?),
        })
    }
}

/// Runs a call on a client, which is null or live.
pub(super) unsafe fn with_client_buffers(
    client: *const WlClient,
    call: impl FnOnce(&mut Client, &mut OutputBuffers) -> CallResult,
) -> WlStatus {
    // SAFETY: the caller's promise.
    unsafe {
        with_instance(client, |instance| match &mut instance.simulation {
            Simulation::Client(client, _) => call(client, &mut instance.buffers),
            _ => unreachable!("a client's handle is on a client"),
        })
    }
}

/// Like [`with_client_buffers`], for a call that returns no array.
pub(super) unsafe fn with_client(
    client: *const WlClient,
    call: impl FnOnce(&mut Client) -> CallResult,
) -> WlStatus {
    // SAFETY: the caller's promise.
    unsafe { with_client_buffers(client, |client, _| call(client)) }
}

/// Creates a client, and queues its first message to the server.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_new(
    context: *const WlContext,
    def: *const WlClientDef,
    client: *mut *mut WlClient,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_context(context, |context| {
            let (out, def) = (Out::handle("client", client)?, read_struct("def", def)?);
            let options = def.options()?;
            let settings =
                Settings::from_toml(file("settings", def.settings, def.settings_length)?)?;
            let credentials = items("credentials", def.credentials, def.credentials_length)?;
            let client = Box::new(Client::new(&settings, credentials, options)?);
            let handle = Handle::new(context, Simulation::Client(client, Vec::new()));
            out.put_boxed(WlClient {
                world: WlWorld::new(handle, false),
                reports_settings: def.has(WlClientFlags::ReportSettings),
            })
        })
    }
}

/// Frees a client and its world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_free(client: *mut WlClient) {
    // SAFETY: the crate's contract.
    unsafe { free(client) }
}

/// The client's view of the server's world. Read its tiles, shards, particles, bodies and events as
/// for any world. Null for a null client.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_world(client: *mut WlClient) -> *mut WlWorld {
    // SAFETY: the crate's contract. No handle is ever written through.
    unsafe { client.as_ref() }
        .map_or(std::ptr::null_mut(), |client| std::ptr::from_ref(&client.world).cast_mut())
}

/// Takes the next bytes from the server.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_receive(
    client: *mut WlClient,
    bytes: *const u8,
    length: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_client(client, |client| {
            items("bytes", bytes, length).map(|bytes| client.receive(bytes))
        })
    }
}

/// Call it each frame. It handles the received bytes, advances the shown world, and returns each
/// `WlNetEvent`. `now_s` is any clock that never goes back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_update(
    client: *mut WlClient,
    now_s: f64,
    events: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        let reports_settings = client.as_ref().is_some_and(|client| client.reports_settings);
        with_instance(client, |instance| {
            let Simulation::Client(client, world_events) = &mut instance.simulation else {
                unreachable!("a client's handle is on a client")
            };
            let (out, buffers) = (Out::required("events", events)?, &mut instance.buffers);
            client.update(duration(now_s)?);
            if let Some(world) = client.world() {
                buffers.tracers.add(world.tracers());
                buffers.tracers_3d.add(world.tracers_3d());
            }
            buffers.net.clear();
            while let Some(event) = client.poll() {
                match event {
                    ClientEvent::World(event) => world_events.push(event),
                    ClientEvent::Joined => buffers.net.push(WlNetEventKind::Joined, 0, 0, ""),
                    ClientEvent::Resynchronised => {
                        buffers.net.push(WlNetEventKind::Resynchronised, 0, 0, "")
                    }
                    ClientEvent::Message(bytes) => {
                        buffers.net.push(WlNetEventKind::Message, 0, 0, bytes)
                    }
                    ClientEvent::Left(why) => {
                        buffers.net.push(WlNetEventKind::Left, 0, 0, why.to_string())
                    }
                    ClientEvent::Answer(answer) => buffers.net.push_answer(answer),
                    ClientEvent::SettingsDiffer(lines) if reports_settings => {
                        buffers.net.push(WlNetEventKind::SettingsDiffer, 0, 0, lines.join("\n"))
                    }
                    _ => {}
                }
            }
            out.put(buffers.net.as_array())
        })
    }
}

/// Fills `buffer` with the next bytes for the server, and gives how many; 0 when there are none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_transmit(
    client: *mut WlClient,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_client(client, |client| {
            let (out, buffer) =
                (Out::required("length", length)?, items_mut("buffer", buffer, capacity)?);
            out.put(client.transmit(zeroed(buffer)))
        })
    }
}

/// Sends an input of the game's own, of at most 4,096 bytes, for the server's game to validate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_send(
    client: *mut WlClient,
    bytes: *const u8,
    length: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_client(client, |client| Ok(client.send(items("bytes", bytes, length)?)?)) }
}

/// Runs one line of the console's language, and gives the number that its answer will have if `request` is not null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_command(
    client: *mut WlClient,
    line: *const c_char,
    request: *mut u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_client(client, |client| {
            Out::optional(request).put(client.command(text("line", line)?)?)
        })
    }
}

/// Sets where its commands act when they are given no point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_set_cursor(client: *mut WlClient, point: WlVec2) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_client(client, |client| Ok(client.set_cursor(point.into())?)) }
}

/// As `wl_client_set_cursor`, for a 3D world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_set_cursor_3d(client: *mut WlClient, point: WlVec3) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_client(client, |client| Ok(client.set_cursor_3d(point.into())?)) }
}

/// Like `wl_console_set_renderer`, for a client.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_set_renderer(
    client: *mut WlClient,
    name: *const c_char,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_client(client, |client| {
            client.set_renderer(Name::new(text("name", name)?)?);
            Ok(())
        })
    }
}

/// Like `wl_console_highlight`, for a client.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_highlight(client: *mut WlClient, seconds: *mut f64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_client(client, |client| {
            Out::required("seconds", seconds)?.put(client.highlight_seconds())
        })
    }
}

/// The body that the server has assigned to this client, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_player(client: *mut WlClient, body: *mut u64) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_client(client, |client| {
            Out::required("body", body)?.put(client.player().map_or(0, BodyId::to_bits))
        })
    }
}

/// As `wl_world_write_tiles`, for a game that synchronises its own terrain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_write_tiles(
    client: *mut WlClient,
    rect: WlRect,
    tiles: *const WlTile,
    count: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_client(client, |client| {
            let world =
                client.world().ok_or_else(|| not_applicable("the client has not joined yet"))?;
            let tiles = WlTile::checked(world.terrain()?, rect, items("tiles", tiles, count)?)?;
            Ok(client.write_tiles(rect.into(), &tiles)?)
        })
    }
}

/// Leaves, and queues the reason for the server. Call it too when the transport has lost the server.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_leave(client: *mut WlClient, reason: *const c_char) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_client(client, |client| text("reason", reason).map(|reason| client.leave(reason)))
    }
}
