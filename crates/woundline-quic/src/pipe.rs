//! One stream of bytes each way between the game's thread and a QUIC connection. Every queue is bounded.

use std::sync::{Arc, OnceLock};

use quinn::{ConnectionError, RecvStream, SendStream};
use tokio::{
    sync::{
        mpsc::{self, Receiver, Sender, error::TryRecvError},
        oneshot,
    },
    time::timeout,
};

use crate::socket::PARTING_TIME;

const PIECE_BYTES: usize = 8 << 10;
const PIECES: usize = 16;

/// The game's end.
#[derive(Debug)]
pub(crate) struct Pipe {
    outgoing: Sender<Vec<u8>>,
    incoming: Receiver<Vec<u8>>,
    farewell: oneshot::Sender<String>,
    ending: Arc<OnceLock<String>>,
}

/// The socket's end.
pub(crate) struct Pump {
    outgoing: Receiver<Vec<u8>>,
    incoming: Sender<Vec<u8>>,
    farewell: oneshot::Receiver<String>,
    ending: Arc<OnceLock<String>>,
}

pub(crate) fn pipe() -> (Pipe, Pump) {
    let (out, back, farewell, ending) =
        (mpsc::channel(PIECES), mpsc::channel(PIECES), oneshot::channel(), Arc::default());
    (
        Pipe {
            outgoing: out.0,
            incoming: back.1,
            farewell: farewell.0,
            ending: Arc::clone(&ending),
        },
        Pump { outgoing: out.1, incoming: back.0, farewell: farewell.1, ending },
    )
}

impl Pipe {
    /// Hands over what has come. If nothing more can, it returns why.
    pub(crate) fn read(&mut self, mut sink: impl FnMut(&[u8])) -> Option<&str> {
        for _ in 0..PIECES {
            match self.incoming.try_recv() {
                Ok(bytes) => sink(&bytes),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    return Some(
                        self.ending.get().map_or("the connection is closed", String::as_str),
                    );
                }
            }
        }
        None
    }

    /// Takes from `source` only what there is room for.
    pub(crate) fn write(&mut self, mut source: impl FnMut(&mut [u8]) -> usize) {
        let mut piece = [0; PIECE_BYTES];
        while let Ok(room) = self.outgoing.try_reserve()
            && let length @ 1.. = source(&mut piece)
        {
            room.send(piece[..length].to_vec());
        }
    }

    pub(crate) fn close(self, reason: &str) {
        _ = self.farewell.send(reason.to_owned());
    }
}

impl Pump {
    pub(crate) fn fail(self, why: String) {
        _ = self.ending.set(why);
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
            let mut piece = vec![0; PIECE_BYTES];
            while let Ok(Some(length)) = receive.read(&mut piece).await {
                _ = self.incoming.send(piece[..length].to_vec()).await;
            }
        };
        let (mut read, mut written) = (std::pin::pin!(read), false);
        let reason = loop {
            tokio::select! {
                () = &mut read => {
                    // The far end closes next, and its reason comes with that.
                    _ = timeout(PARTING_TIME, connection.closed()).await;
                    break String::new();
                }
                () = &mut write, if !written => written = true,
                reason = &mut self.farewell => {
                    if !written {
                        _ = timeout(PARTING_TIME, &mut write).await;
                    }
                    break reason.unwrap_or_default();
                }
            }
        };
        connection
            .close_reason()
            .into_iter()
            .for_each(|error| _ = self.ending.set(explain(&error)));
        // The reason goes with the close too, in case the goodbye is stuck behind other bytes.
        connection.close(0_u32.into(), &reason.as_bytes()[..reason.floor_char_boundary(512)]);
    }
}

pub(crate) fn explain(error: &ConnectionError) -> String {
    match error {
        ConnectionError::ApplicationClosed(close) if !close.reason.is_empty() => {
            String::from_utf8_lossy(&close.reason).into_owned()
        }
        other => format!("the connection is lost: {other}"),
    }
}
