//! What a server lets its clients see and read.

use std::ffi::c_char;

use woundline::{BodyId, Error, ErrorKind, internal};
use woundline_core::text::path_key;
use woundline_net::ClientId;

use crate::{
    boundary::{
        arguments::text,
        out::Out,
        status::{CallResult, WlStatus},
    },
    calls::server::{WlServer, with_host},
    handles::{
        context::lock,
        host::{Host, Visibility},
    },
    types::{common::WlArray, files::WlFile},
};

fn visibility_of(host: &mut Host, client: u64) -> CallResult<&mut Visibility> {
    let client = ClientId::from_bits(client);
    if host.server.farewell(client).is_some() {
        return Err(Error::new(ErrorKind::StaleId, format!("{client} has gone")).into());
    }
    Ok(host.visibility.entry(client).or_default())
}

/// Hides a body from a client, with its events and lost parts, or with 0 shows it. It takes effect
/// in the next update. While any body is hidden from it, a client needs the role of an
/// administrator to run commands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_set_hidden(
    server: *mut WlServer,
    client: u64,
    body: u64,
    hidden: u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_host(server, |host, world, _| {
            let (visibility, body) = (visibility_of(host, client)?, BodyId::from_bits(body));
            if visibility.hides_all == (hidden != 0) {
                visibility.exceptions.remove(&body);
            } else {
                internal::feet(world, body)?;
                visibility.exceptions.insert(body);
            }
            Ok(())
        })
    }
}

/// Hides every body from a client, those yet to be spawned too, or with 0 shows every one. It
/// replaces what `wl_server_set_hidden` has set, which can then make new exceptions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_set_all_hidden(
    server: *mut WlServer,
    client: u64,
    hidden: u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_host(server, |host, _, _| {
            *visibility_of(host, client)? =
                Visibility { hides_all: hidden != 0, ..Visibility::default() };
            Ok(())
        })
    }
}

/// Gives the server copies of the files that administrators' commands may name, in place of any
/// before. `save` can only replace one of them, so give an empty file for each that it may write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_set_files(
    server: *mut WlServer,
    files: *const WlFile,
    count: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_host(server, |host, _, _| {
            let given = WlFile::checked(files, count)?.into_iter();
            *lock(&host.files.0) = given.map(|(path, bytes)| (path, bytes.to_vec())).collect();
            host.server.set_files(host.files.clone());
            Ok(())
        })
    }
}

/// The bytes of one of those files, which an administrator's `save` may have replaced.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_file(
    server: *mut WlServer,
    path: *const c_char,
    file: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_host(server, |host, _, buffers| {
            let (out, path) = (Out::required("file", file)?, path_key(text("path", path)?));
            let files = lock(&host.files.0);
            let found =
                files.get(&path).ok_or_else(|| Error::unknown("file", &path, files.keys()))?;
            buffers.server_file.clone_from(found);
            out.put(WlArray::of(&buffers.server_file))
        })
    }
}
