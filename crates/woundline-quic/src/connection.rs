//! A client's socket.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::{Arc, OnceLock},
};

use quinn::{ClientConfig, Endpoint, crypto::rustls::QuicClientConfig};
use tokio::time::timeout;
use woundline::Result;
use woundline_net::Client;

use crate::{
    identity::Fingerprint,
    pinning::PinnedCertificate,
    pipe::{Pipe, describe_error, pipe},
    socket::{ALPN, HANDSHAKE_TIMEOUT, SERVER_NAME, Socket, failure, provider, transport},
};

/// Carries one [`Client`]'s bytes over QUIC.
#[derive(Debug)]
pub struct Connection {
    pipe: Option<Pipe>,
    socket: Socket,
}

impl Connection {
    /// Starts to connect, and returns at once; a failure becomes the client's [`farewell`](Client::farewell).
    /// None of the client's bytes, its credentials included, leave before the server has proved that
    /// it holds the certificate with this fingerprint.
    pub fn open(address: SocketAddr, fingerprint: Fingerprint) -> Result<Self> {
        let doing = format!("connect to {address}");
        let pin = Arc::new(PinnedCertificate {
            wanted: fingerprint,
            impostor: OnceLock::new(),
            algorithms: provider().signature_verification_algorithms,
        });
        let builder = rustls::ClientConfig::builder_with_provider(provider())
            .with_protocol_versions(&[&rustls::version::TLS13])
            .map_err(failure(&doing))?;
        let mut tls =
            builder.dangerous().with_custom_certificate_verifier(pin.clone()).with_no_client_auth();
        tls.alpn_protocols = vec![ALPN.to_vec()];
        let mut config =
            ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).map_err(failure(&doing))?));
        config.transport_config(transport(0, 512 << 10, Some(256 << 10)));

        let socket =
            Socket::new(&doing, || Endpoint::client((bind_address(address.ip()), 0).into()))?;
        let ((pipe, pump), endpoint) = (pipe(), socket.endpoint.clone());
        socket.spawn(async move {
            let opened = timeout(HANDSHAKE_TIMEOUT, async {
                let connecting = endpoint
                    .connect_with(config, address, SERVER_NAME)
                    .map_err(|error| error.to_string())?;
                let connection = connecting.await.map_err(|error| describe_error(&error))?;
                Ok((
                    connection.open_bi().await.map_err(|error| describe_error(&error))?,
                    connection,
                ))
            });
            let why = match (opened.await, pin.impostor.get()) {
                (Ok(Ok((streams, connection))), _) => return pump.run(connection, streams).await,
                (_, Some(found)) => {
                    format!("its fingerprint is {found}, not {fingerprint}; nothing was sent to it")
                }
                (Ok(Err(why)), _) => why,
                (Err(_), _) => {
                    format!("no server answered within {} s", HANDSHAKE_TIMEOUT.as_secs())
                }
            };
            pump.fail(format!("cannot {doing}: {why}"));
        });
        Ok(Self { pipe: Some(pipe), socket })
    }

    /// Moves bytes both ways. It tells the client if the connection is lost, and closes it once the
    /// client has left.
    pub fn exchange(&mut self, client: &mut Client) {
        let Some(pipe) = &mut self.pipe else { return };
        if let Some(why) = pipe.read(|bytes| client.receive(bytes)) {
            client.leave(why);
        }
        pipe.read_datagrams().for_each(|datagram| client.receive_datagram(&datagram));
        pipe.write(|chunk| client.transmit(chunk));
        if let Some(why) = client.farewell()
            && let Some(pipe) = self.pipe.take()
        {
            pipe.close(why.message());
        }
    }

    /// Call this after [`Client::leave`]. It waits up to two seconds for the server to be told.
    pub fn close(mut self, client: &mut Client) {
        self.exchange(client);
        self.pipe = None;
        self.socket.wait_until_closed();
    }
}

/// Picks the local address. A client of a server on loopback opens no port to the outside.
fn bind_address(server: IpAddr) -> IpAddr {
    match (server.is_ipv4(), server.is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    }
}
