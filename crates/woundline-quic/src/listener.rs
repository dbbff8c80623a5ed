//! The server's socket.

use std::{collections::BTreeMap, net::SocketAddr, sync::Arc};

use quinn::{Endpoint, ServerConfig, crypto::rustls::QuicServerConfig};
use tokio::{
    sync::{Semaphore, mpsc},
    time::timeout,
};
use woundline::Result;
use woundline_net::{ClientId, Server};

use crate::{
    identity::Identity,
    pipe::{Pipe, pipe},
    socket::{ALPN, HANDSHAKE_TIMEOUT, Socket, failure, provider, transport},
};

const MAX_HANDSHAKES: usize = 256;
/// With this many handshakes under way, a new client must first prove that its address is not
/// spoofed.
const MAX_UNVALIDATED_HANDSHAKES: usize = 16;

/// A datagram of this size fits in the smallest packet that QUIC allows a path.
const DATAGRAM_BYTES: usize = 1100;

#[derive(Debug)]
struct NewConnection {
    address: SocketAddr,
    pipe: Pipe,
    /// For datagrams, which are sent without waiting.
    connection: quinn::Connection,
}

/// Accepts QUIC connections for one [`Server`], and carries their bytes. Poses go as datagrams.
#[derive(Debug)]
pub struct Listener {
    address: SocketAddr,
    arrivals: mpsc::Receiver<NewConnection>,
    clients: BTreeMap<ClientId, NewConnection>,
    socket: Socket,
}

impl Listener {
    /// Listens on a UDP address. With port 0, the system picks one.
    pub fn bind(address: SocketAddr, identity: &Identity) -> Result<Self> {
        let doing = format!("listen on {address}");
        let mut tls = rustls::ServerConfig::builder_with_provider(provider())
            .with_protocol_versions(&[&rustls::version::TLS13])
            .and_then(|builder| {
                builder
                    .with_no_client_auth()
                    .with_single_cert(vec![identity.certificate.clone()], identity.key.clone_key())
            })
            .map_err(failure(&doing))?;
        tls.alpn_protocols = vec![ALPN.to_vec()];
        let mut config = ServerConfig::with_crypto(Arc::new(
            QuicServerConfig::try_from(tls).map_err(failure(&doing))?,
        ));
        config
            .transport_config(transport(1, 64 << 10, None))
            .max_incoming(MAX_HANDSHAKES)
            .incoming_buffer_size(16 << 10);
        let socket = Socket::new(&doing, || Endpoint::server(config, address))?;
        let (arrive, arrivals) = mpsc::channel(MAX_HANDSHAKES);
        socket.spawn(accept(socket.endpoint.clone(), arrive));
        Ok(Self {
            address: socket.endpoint.local_addr().map_err(failure(&doing))?,
            arrivals,
            clients: BTreeMap::new(),
            socket,
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where a client connected from.
    pub fn client_address(&self, client: ClientId) -> Option<SocketAddr> {
        self.clients.get(&client).map(|each| each.address)
    }

    /// Tells the server of new and lost connections, moves bytes both ways, and closes the
    /// connections of clients that it has dismissed.
    pub fn exchange(&mut self, server: &mut Server) {
        while let Ok(arrival) = self.arrivals.try_recv() {
            match server.connect() {
                Ok(client) => {
                    let most = arrival.connection.max_datagram_size().unwrap_or(0);
                    // With too little room for them, poses stay on the stream.
                    _ = server.use_datagrams(client, most.min(DATAGRAM_BYTES));
                    self.clients.insert(client, arrival);
                }
                Err(full) => arrival.pipe.close(full.message()),
            }
        }
        for (client, NewConnection { pipe, connection, .. }) in &mut self.clients {
            if let Some(why) = pipe.read(|bytes| server.receive(*client, bytes)) {
                server.disconnect(*client, why);
            }
            pipe.write(|chunk| server.transmit(*client, chunk));
            while let Some(datagram) = server.transmit_datagram(*client) {
                // One that cannot be sent is lost, like any other.
                _ = connection.send_datagram(datagram.into());
            }
        }
        for (client, gone) in
            self.clients.extract_if(.., |client, _| server.farewell(*client).is_some())
        {
            gone.pipe.close(server.farewell(client).unwrap_or_default());
        }
    }

    /// Stops listening. Call it after [`Server::close`]: it waits up to two seconds for the clients
    /// to be told.
    pub fn close(mut self, server: &mut Server) {
        self.socket.endpoint.set_server_config(None);
        self.exchange(server);
        self.clients.clear();
        self.socket.wait_until_closed();
    }
}

async fn accept(endpoint: Endpoint, arrive: mpsc::Sender<NewConnection>) {
    let handshakes = Arc::new(Semaphore::new(MAX_HANDSHAKES));
    while let Some(incoming) = endpoint.accept().await {
        if MAX_HANDSHAKES - handshakes.available_permits() >= MAX_UNVALIDATED_HANDSHAKES
            && !incoming.remote_address_validated()
        {
            _ = incoming.retry();
            continue;
        }
        let (Ok(permit), arrive) = (handshakes.clone().try_acquire_owned(), arrive.clone()) else {
            incoming.refuse();
            continue;
        };
        tokio::spawn(async move {
            let opened = timeout(HANDSHAKE_TIMEOUT, async {
                let connection = incoming.await.ok()?;
                Some((connection.accept_bi().await.ok()?, connection))
            });
            let Ok(Some((streams, connection))) = opened.await else { return };
            let (pipe, pump) = pipe();
            let address = connection.remote_address();
            if arrive
                .send(NewConnection { address, pipe, connection: connection.clone() })
                .await
                .is_ok()
            {
                drop(permit);
                pump.run(connection, streams).await;
            }
        });
    }
}
