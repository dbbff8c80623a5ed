//! Names every public item that `woundline_quic` had in release 1. If this stops compiling, so does
//! somebody's game: mend the library, and never this file.

#![allow(clippy::type_complexity, reason = "it spells out signatures")]

#[macro_use]
#[path = "../../woundline/tests/release_1_api/macros.rs"]
mod macros;

use std::{
    fmt::{Debug, Display},
    hash::Hash,
    net::SocketAddr,
    panic::{RefUnwindSafe, UnwindSafe},
    str::FromStr,
};

use woundline_quic::{Connection, Fingerprint, Identity, Listener};

members! { Connection:
    open: fn(SocketAddr, Fingerprint) -> woundline::Result<Connection>;
    exchange: fn(&mut Connection, &mut woundline_net::Client); close: fn(Connection, &mut woundline_net::Client);
}
members! { Identity:
    generate: fn() -> woundline::Result<Identity>; to_pem: fn(&Identity) -> String;
    fingerprint: fn(&Identity) -> Fingerprint;
}
generic! { fn from_pem(a: impl AsRef<[u8]>) -> woundline::Result<Identity> { Identity::from_pem(a) } }
members! { Listener:
    bind: fn(SocketAddr, &Identity) -> woundline::Result<Listener>; address: fn(&Listener) -> SocketAddr;
    client_address: fn(&Listener, woundline_net::ClientId) -> Option<SocketAddr>;
    exchange: fn(&mut Listener, &mut woundline_net::Server); close: fn(Listener, &mut woundline_net::Server);
}

implements! { Connection, Fingerprint, Identity, Listener: Send + Sync + Unpin + Debug }
implements! { Fingerprint, Identity: UnwindSafe + RefUnwindSafe }
implements! { Fingerprint: Clone + Copy + PartialEq + Eq + Hash + FromStr<Err = woundline::Error> + Display }
