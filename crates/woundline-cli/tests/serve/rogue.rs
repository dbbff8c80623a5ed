//! A client that speaks QUIC well, and our protocol badly.

use std::{sync::Arc, time::Duration};

use quinn::{ClientConfig, Endpoint, crypto::rustls::QuicClientConfig};
use rustls::pki_types::{CertificateDer, pem::PemObject};

use crate::process::TestServer;

#[test]
fn a_malformed_oversized_or_too_frequent_message_drops_its_sender_alone() {
    let mut hosted = TestServer::new(&[]);
    let mut alice = hosted.join("alice", &[]);
    let mut roots = rustls::RootCertStore::empty();
    roots
        .add(
            CertificateDer::from_pem_file(hosted.folder.path().join("state/identity.pem")).unwrap(),
        )
        .unwrap();
    #[allow(deprecated, reason = "`ring` is the only provider that is built")]
    let mut tls =
        rustls::ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
    tls.alpn_protocols = vec![b"woundline".to_vec()];
    let config = ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).unwrap()));
    let runtime = tokio::runtime::Runtime::new().unwrap();

    for (bytes, reason) in [
        (vec![2, 99, 99], "cannot be read"),
        (vec![0xff, 0xff, 0x7f], "past the limit"),
        (b"\x06\x02\x04jump".repeat(3000), "too often"),
        (b"\x0c\x02\x0awalk r nan".to_vec(), "input is malformed"),
    ] {
        let session = async {
            let endpoint = Endpoint::client(([127, 0, 0, 1], 0).into()).unwrap();
            let connection = endpoint
                .connect_with(config.clone(), hosted.address.parse().unwrap(), "woundline")
                .unwrap()
                .await
                .unwrap();
            let (mut send, mut receive) = connection.open_bi().await.unwrap();
            let versions = [woundline_net::PROTOCOL_VERSION, woundline::SIMULATION_VERSION];
            send.write_all(&[&b"\x06WLNT"[..], &versions.map(|each| each as u8)].concat())
                .await
                .unwrap();
            receive.read_exact(&mut [0]).await.unwrap();
            _ = send.write_all(&bytes).await;
            connection.closed().await.to_string()
        };
        let told = runtime
            .block_on(async { tokio::time::timeout(Duration::from_secs(60), session).await })
            .unwrap();
        assert!(told.contains(reason), "{told}");
        hosted.server.next("left", reason);
    }
    alice.type_in("shrapnel_net diag");
    assert_eq!((alice.next("diagnosis", "")["ok"].as_bool(), alice.finish()), (Some(true), 0));
}
