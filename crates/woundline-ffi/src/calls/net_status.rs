//! Who is connected, and what has been sent.

use std::mem::offset_of;

use woundline_net::ClientId;

use crate::{
    boundary::{out::Out, status::WlStatus, structs::Extensible},
    calls::{
        client::{WlClient, with_client, with_client_buffers},
        server::{WlServer, with_server},
    },
    types::{
        common::WlArray,
        net::{WlAdmitted, WlRole, WlTraffic},
        shard::WlShardInfo,
    },
};

/// A `WlAdmitted` for each client that is in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_clients(
    server: *mut WlServer,
    clients: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_server(server, |server, _, buffers| {
            let out = Out::required("clients", clients)?;
            let each = (server.clients())
                .map(|(client, role)| WlAdmitted { client: client.to_bits(), role: role.into() });
            out.put(WlArray::refill(&mut buffers.clients, each))
        })
    }
}

/// A `WlTraffic` for each kind of message that a client has been sent. There are none once it has
/// gone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_traffic(
    server: *mut WlServer,
    client: u64,
    traffic: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_server(server, |server, _, buffers| {
            let each = server.traffic(ClientId::from_bits(client)).map(WlTraffic::from);
            Out::required("traffic", traffic)?.put(WlArray::refill(&mut buffers.traffic, each))
        })
    }
}

/// A `WlTraffic` for each kind of message that the client has received.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_traffic(
    client: *mut WlClient,
    traffic: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_client_buffers(client, |client, buffers| {
            let each = client.traffic().map(WlTraffic::from);
            Out::required("traffic", traffic)?.put(WlArray::refill(&mut buffers.traffic, each))
        })
    }
}

/// A client's role, and counters of its corrections.
#[repr(C)]
pub struct WlClientInfo {
    /// Set this to the struct's size.
    pub size: u32,
    /// 1 once it has been given a role, otherwise 0.
    pub admitted: u32,
    /// The last tick that the server has finished and this client has run.
    pub confirmed_tick: u64,
    /// The times that a shard was eased from where it was shown.
    pub eased: u64,
    /// Divergences that were repaired.
    pub repairs: u64,
    /// Snapshots, the first included.
    pub snapshots: u64,
    /// Blasts, flashes and impacts that were played.
    pub effects: u64,
    /// What it may do, once it is admitted.
    pub role: WlRole,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlClientInfo {
    const FIRST_SIZE: usize = offset_of!(Self, role) + size_of::<WlRole>();
}

/// Reads a client's role and counters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_info(
    client: *mut WlClient,
    info: *mut WlClientInfo,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_client(client, |client| {
            let (role, counts) = (client.role(), client.counts());
            Out::sized("info", info)?.put(WlClientInfo {
                size: 0,
                admitted: role.is_some().into(),
                confirmed_tick: client.confirmed_tick(),
                eased: counts.eased,
                repairs: counts.repairs,
                snapshots: counts.snapshots,
                effects: counts.effects,
                role: role.map_or(WlRole::Player, WlRole::from),
            })
        })
    }
}

/// The `WlShardInfo` of every shard at the confirmed tick, without any prediction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_confirmed_shards(
    client: *mut WlClient,
    shards: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_client_buffers(client, |client, buffers| {
            let each = client.confirmed_shards().map(WlShardInfo::from);
            Out::required("shards", shards)?
                .put(WlArray::refill(&mut buffers.confirmed_shards, each))
        })
    }
}
