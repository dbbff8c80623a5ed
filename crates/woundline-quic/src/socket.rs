//! What both ends share: the socket with its thread, and QUIC's settings.

use std::{
    fmt::Display,
    io,
    sync::{Arc, mpsc},
    time::Duration,
};

use quinn::{Endpoint, TransportConfig, VarInt};
use rustls::crypto::CryptoProvider;
use tokio::runtime::{Builder, Runtime};
use woundline::{Error, ErrorKind, Result};

/// The protocol's name has no version in it, so that a mismatch reaches the hello message, which
/// can explain it.
pub(crate) const ALPN: &[u8] = b"woundline";
pub(crate) const SERVER_NAME: &str = "woundline";
pub(crate) const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);
/// How long to wait for the last bytes to arrive when closing.
pub(crate) const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

#[allow(
    deprecated,
    reason = "`ring` lacks post-quantum key exchange, but builds wherever a game does"
)]
pub(crate) fn provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

pub(crate) fn failure<E: Display>(doing: &str) -> impl Fn(E) -> Error {
    move |error| Error::new(ErrorKind::Unavailable, format!("cannot {doing}: {error}"))
}

/// Lets the peer open `streams` streams, and send `window` bytes ahead of what has been read.
/// With `datagram_bytes`, it may send datagrams, of which so many bytes can wait.
pub(crate) fn transport(
    streams: u32,
    window: u32,
    datagram_bytes: Option<usize>,
) -> Arc<TransportConfig> {
    let mut config = TransportConfig::default();
    config
        .max_concurrent_bidi_streams(streams.into())
        .max_concurrent_uni_streams(0_u32.into())
        .datagram_receive_buffer_size(datagram_bytes)
        // A pose that has waited is worse than none, and QUIC drops the oldest.
        .datagram_send_buffer_size(32 << 10)
        .stream_receive_window(window.into())
        .receive_window(window.into())
        .send_window(256 << 10)
        .keep_alive_interval(Some(Duration::from_secs(1)))
        .max_idle_timeout(Some(VarInt::from_u32(10_000).into()));
    Arc::new(config)
}

#[derive(Debug)]
pub(crate) struct Socket {
    pub(crate) endpoint: Endpoint,
    /// `None` only while it is dropped.
    runtime: Option<Runtime>,
}

impl Socket {
    pub(crate) fn new(
        doing: &str,
        endpoint: impl FnOnce() -> io::Result<Endpoint>,
    ) -> Result<Self> {
        let runtime = Builder::new_multi_thread()
            .worker_threads(1)
            .thread_name("woundline-quic")
            .enable_all()
            .build()
            .map_err(failure(doing))?;
        let made = {
            let _context = runtime.enter();
            endpoint()
        };
        match made {
            Ok(endpoint) => Ok(Self { endpoint, runtime: Some(runtime) }),
            Err(error) => {
                runtime.shutdown_background();
                Err(failure(doing)(error))
            }
        }
    }

    pub(crate) fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        if let Some(runtime) = &self.runtime {
            runtime.spawn(task);
        }
    }

    /// Waits, for a bounded time, until every connection has closed.
    pub(crate) fn wait_until_closed(&self) {
        let ((done, idle), endpoint) = (mpsc::channel(), self.endpoint.clone());
        self.spawn(async move {
            endpoint.wait_idle().await;
            _ = done.send(());
        });
        _ = idle.recv_timeout(2 * CLOSE_TIMEOUT);
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        // An ordinary drop would panic in a game that is itself asynchronous.
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}
