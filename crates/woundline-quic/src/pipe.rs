//! One stream of bytes each way between the game's thread and a QUIC connection, and the server's
//! datagrams. Every queue is bounded.

use std::sync::{Arc, OnceLock};

use quinn::{ConnectionError, RecvStream, SendStream};
use tokio::{
    sync::{
        mpsc::{self, Receiver, Sender, error::TryRecvError},
        oneshot,
    },
    time::timeout,
};

use crate::socket::CLOSE_TIMEOUT;

const CHUNK_BYTES: usize = 8 << 10;
const MAX_QUEUED_CHUNKS: usize = 16;
const MAX_QUEUED_DATAGRAMS: usize = 256;

/// The end that the game's thread holds.
#[derive(Debug)]
pub(crate) struct Pipe {
    outgoing: Sender<Vec<u8>>,
    incoming: Receiver<Vec<u8>>,
    datagrams: Receiver<Vec<u8>>,
    goodbye: oneshot::Sender<String>,
    disconnect_reason: Arc<OnceLock<String>>,
}

/// The end that the socket's thread holds, which copies bytes to and from the connection.
pub(crate) struct Pump {
    outgoing: Receiver<Vec<u8>>,
    incoming: Sender<Vec<u8>>,
    datagrams: Sender<Vec<u8>>,
    goodbye: oneshot::Receiver<String>,
    disconnect_reason: Arc<OnceLock<String>>,
}

pub(crate) fn pipe() -> (Pipe, Pump) {
    let (out, back, goodbye, disconnect_reason) = (
        mpsc::channel(MAX_QUEUED_CHUNKS),
        mpsc::channel(MAX_QUEUED_CHUNKS),
        oneshot::channel(),
        Arc::default(),
    );
    let datagrams = mpsc::channel(MAX_QUEUED_DATAGRAMS);
    (
        Pipe {
            outgoing: out.0,
            incoming: back.1,
            datagrams: datagrams.1,
            goodbye: goodbye.0,
            disconnect_reason: Arc::clone(&disconnect_reason),
        },
        Pump {
            outgoing: out.1,
            incoming: back.0,
            datagrams: datagrams.0,
            goodbye: goodbye.1,
            disconnect_reason,
        },
    )
}

impl Pipe {
    /// Passes the received bytes to `sink`. Once the connection has ended, it returns the reason.
    pub(crate) fn read(&mut self, mut sink: impl FnMut(&[u8])) -> Option<&str> {
        for _ in 0..MAX_QUEUED_CHUNKS {
            match self.incoming.try_recv() {
                Ok(bytes) => sink(&bytes),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    return Some(
                        self.disconnect_reason
                            .get()
                            .map_or("the connection is closed", String::as_str),
                    );
                }
            }
        }
        None
    }

    pub(crate) fn read_datagrams(&mut self) -> impl Iterator<Item = Vec<u8>> {
        std::iter::from_fn(|| self.datagrams.try_recv().ok()).take(MAX_QUEUED_DATAGRAMS)
    }

    /// Takes from `source` only what there is room for.
    pub(crate) fn write(&mut self, mut source: impl FnMut(&mut [u8]) -> usize) {
        let mut chunk = [0; CHUNK_BYTES];
        while let Ok(room) = self.outgoing.try_reserve()
            && let length @ 1.. = source(&mut chunk)
        {
            room.send(chunk[..length].to_vec());
        }
    }

    pub(crate) fn close(self, reason: &str) {
        _ = self.goodbye.send(reason.to_owned());
    }
}

impl Pump {
    pub(crate) fn fail(self, why: String) {
        _ = self.disconnect_reason.set(why);
    }

    pub(crate) async fn run(
        mut self,
        connection: quinn::Connection,
        (mut send, mut receive): (SendStream, RecvStream),
    ) {
        let mut write = std::pin::pin!(async {
            while let Some(bytes) = self.outgoing.recv().await
                && send.write_all(&bytes).await.is_ok()
            {}
            _ = send.finish();
            _ = send.stopped().await;
        });
        let read = async {
            let mut chunk = vec![0; CHUNK_BYTES];
            while let Ok(Some(length)) = receive.read(&mut chunk).await {
                _ = self.incoming.send(chunk[..length].to_vec()).await;
            }
        };
        let (mut read, mut written) = (std::pin::pin!(read), false);
        let reason = loop {
            tokio::select! {
                () = &mut read => {
                    // The peer closes the connection next, which is when we learn its reason.
                    _ = timeout(CLOSE_TIMEOUT, connection.closed()).await;
                    break String::new();
                }
                Ok(datagram) = connection.read_datagram() => {
                    _ = self.datagrams.try_send(datagram.to_vec());
                }
                () = &mut write, if !written => written = true,
                reason = &mut self.goodbye => {
                    if !written {
                        _ = timeout(CLOSE_TIMEOUT, &mut write).await;
                    }
                    break reason.unwrap_or_default();
                }
            }
        };
        connection
            .close_reason()
            .into_iter()
            .for_each(|error| _ = self.disconnect_reason.set(describe_error(&error)));
        // The reason goes with the close too, in case the goodbye is stuck behind other bytes.
        connection.close(0_u32.into(), &reason.as_bytes()[..reason.floor_char_boundary(512)]);
    }
}

pub(crate) fn describe_error(error: &ConnectionError) -> String {
    match error {
        ConnectionError::ApplicationClosed(close) if !close.reason.is_empty() => {
            String::from_utf8_lossy(&close.reason).into_owned()
        }
        other => format!("the connection is lost: {other}"),
    }
}
