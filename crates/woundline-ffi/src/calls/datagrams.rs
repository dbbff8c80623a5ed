//! The unreliable lane for poses.

use woundline_net::ClientId;

use crate::{
    boundary::{arguments::items, out::Out, status::WlStatus},
    calls::{
        client::{WlClient, with_client},
        server::{WlServer, with_server},
    },
    types::common::WlArray,
};

/// Sends a client the poses of moving bodies as datagrams of at most `max_bytes`, from 256 to 65,536.
/// With 0, or once none has been acknowledged for 5 s, they go on the reliable channel again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_use_datagrams(
    server: *mut WlServer,
    client: u64,
    max_bytes: u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_server(server, |server, _, _| {
            Ok(server.use_datagrams(ClientId::from_bits(client), max_bytes as usize)?)
        })
    }
}

/// The bytes of the next datagram for a client, or none. Take them all after each update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_transmit_datagram(
    server: *mut WlServer,
    client: u64,
    datagram: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_server(server, |server, _, buffers| {
            let out = Out::required("datagram", datagram)?;
            buffers.datagram =
                server.transmit_datagram(ClientId::from_bits(client)).unwrap_or_default();
            out.put(WlArray::of(&buffers.datagram))
        })
    }
}

/// Takes one of the server's datagrams, whole. One that is doubled or late does no harm.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_client_receive_datagram(
    client: *mut WlClient,
    bytes: *const u8,
    length: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_client(client, |client| {
            items("bytes", bytes, length).map(|bytes| client.receive_datagram(bytes))
        })
    }
}
