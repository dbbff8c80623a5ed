//! Real sockets on loopback. Each wait is bounded.

use std::{
    net::Ipv4Addr,
    thread,
    time::{Duration, Instant},
};

use woundline::*;
use woundline_net::*;
use woundline_quic::*;

struct Harness {
    world: World,
    server: Server,
    listener: Listener,
    identity: Identity,
    clients: Vec<(Client, Connection)>,
    events: Vec<ServerEvent>,
    started: Instant,
}

impl Harness {
    fn new(options: ServerOptions) -> Self {
        let (mut world, identity) =
            (World::new(&Settings::default()).unwrap(), Identity::generate().unwrap());
        let server = Server::new(&mut world, options).unwrap();
        let listener = Listener::bind((Ipv4Addr::LOCALHOST, 0).into(), &identity).unwrap();
        Self {
            world,
            server,
            listener,
            identity,
            clients: vec![],
            events: vec![],
            started: Instant::now(),
        }
    }

    fn join(&mut self, fingerprint: Fingerprint) {
        let client =
            Client::new(&Settings::default(), b"secret", ClientOptions::default()).unwrap();
        self.clients
            .push((client, Connection::open(self.listener.address(), fingerprint).unwrap()));
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&Self) -> bool) {
        while !done(self) {
            assert!(self.started.elapsed() < Duration::from_secs(60), "{:?}", self.events);
            self.listener.exchange(&mut self.server);
            self.server.update(&mut self.world, self.started.elapsed());
            while let Some(event) = self.server.poll() {
                if let ServerEvent::Hello { client, .. } = event {
                    self.server.admit(client, Role::Player).unwrap();
                }
                self.events.push(event);
            }
            for (client, connection) in &mut self.clients {
                connection.exchange(client);
                client.update(self.started.elapsed());
            }
            thread::sleep(Duration::from_millis(2));
        }
    }

    fn farewell(&mut self, index: usize) -> String {
        self.until(|harness| harness.clients[index].0.farewell().is_some());
        self.clients[index].0.farewell().unwrap().to_string()
    }
}

#[test]
fn nothing_is_sent_to_a_server_with_another_certificate() {
    let mut harness = Harness::new(ServerOptions::default());
    harness.join(Identity::generate().unwrap().fingerprint());
    assert!(
        harness
            .farewell(0)
            .contains(&format!("its fingerprint is {}", harness.identity.fingerprint()))
    );
    harness.join(harness.identity.fingerprint());
    harness.until(|harness| harness.clients[1].0.world().is_some());
    assert!(
        matches!(harness.events[..], [ServerEvent::Hello { client, .. }] if client.to_bits() == 1)
    );
}

#[test]
fn a_large_world_arrives_whole_and_a_flood_drops_its_sender_alone() {
    let mut harness = Harness::new(ServerOptions::default().max_clients(2));
    harness.world.scatter(Scatter::new([100.0, 60.0], 60_000, 5.0)).unwrap();
    (0..2).for_each(|_| harness.join(harness.identity.fingerprint()));
    harness.until(|harness| {
        harness.clients.iter().all(|(client, _)| client.confirmed_shards().count() == 60_000)
    });
    harness.join(harness.identity.fingerprint());
    assert!(harness.farewell(2).contains("the server is full"));

    (0..5000).for_each(|_| harness.clients[1].0.send(b"x").unwrap());
    assert!(harness.farewell(1).contains("too often"));
    harness.world.clear_shards().unwrap();
    harness.until(|harness| harness.clients[0].0.confirmed_shards().count() == 0);
    harness.server.close(&mut harness.world, "closing time");
    assert_eq!(harness.farewell(0), "closing time");
}

#[test]
fn an_identity_and_its_fingerprint_read_back_as_people_keep_them() {
    let [identity, other] = [(); 2].map(|()| Identity::generate().unwrap());
    let (pem, text) = (identity.to_pem(), identity.fingerprint().to_string());
    assert_eq!(
        Identity::from_pem(format!("\u{feff}{}", pem.replace('\n', "\r\n"))).unwrap().fingerprint(),
        identity.fingerprint()
    );
    assert_eq!(
        format!(" {}:{}\n", text[..2].to_uppercase(), &text[2..]).parse(),
        Ok(identity.fingerprint())
    );
    assert!(text[1..].parse::<Fingerprint>().is_err() && !format!("{identity:?}").contains("KEY"));
    let key_at = |pem: &str| pem.find("-----BEGIN PRIVATE").unwrap();
    let mixed = format!("{}{}", &pem[..key_at(&pem)], &other.to_pem()[key_at(&other.to_pem())..]);
    for bad in ["", &pem[..key_at(&pem)], &mixed] {
        assert_eq!(Identity::from_pem(bad).unwrap_err().kind(), ErrorKind::Corrupt);
    }
}

#[test]
fn poses_go_as_datagrams() {
    let mut harness = Harness::new(ServerOptions::default());
    let body = harness
        .world
        .spawn(&Creature::preset("human").unwrap(), [9.0, 9.0], BodyDef::new())
        .unwrap();
    harness.join(harness.identity.fingerprint());
    harness.until(|harness| harness.clients[0].0.body(body).is_some());
    let (client, started) = (harness.server.clients().next().unwrap().0, harness.started);
    let poses = |rows: &mut dyn Iterator<Item = Traffic>| {
        rows.filter(|row| row.kind == "poses").map(|row| row.messages).sum::<u64>()
    };

    // One that the listener is kept from taking shows which lane they are on.
    harness.world.move_body(body, [10.0, 9.0]).unwrap();
    thread::sleep(Duration::from_millis(40));
    harness.server.update(&mut harness.world, started.elapsed());
    assert!(harness.server.transmit_datagram(client).is_some());

    let before = poses(&mut harness.clients[0].0.traffic());
    for step in 1..=10 {
        harness.world.move_body(body, [10.0 + step as f32, 9.0]).unwrap();
        harness.until(|harness| {
            harness.clients[0].0.body(body).unwrap().position == Some([10.0 + step as f32, 9.0])
        });
    }
    assert!(poses(&mut harness.clients[0].0.traffic()) >= before + 10);
}
