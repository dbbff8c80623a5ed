//! A client joins a server in the same program, over a real socket.

use std::{
    net::Ipv4Addr,
    thread,
    time::{Duration, Instant},
};

use woundline::{Settings, World};
use woundline_net::{Client, ClientOptions, Role, Server, ServerEvent, ServerOptions};
use woundline_quic::{Connection, Identity, Listener};

fn main() -> woundline::Result<()> {
    let (settings, identity) = (Settings::default(), Identity::generate()?);
    let mut world = World::new(&settings)?;
    let mut server = Server::new(&mut world, ServerOptions::default())?;
    let mut listener = Listener::bind((Ipv4Addr::LOCALHOST, 0).into(), &identity)?;

    let mut client = Client::new(&settings, b"", ClientOptions::default())?;
    let mut connection = Connection::open(listener.address(), identity.fingerprint())?;

    let started = Instant::now();
    while client.world().is_none() {
        listener.exchange(&mut server);
        world.step();
        server.update(&mut world, started.elapsed());
        while let Some(event) = server.poll() {
            if let ServerEvent::Hello { client, .. } = event {
                server.admit(client, Role::Player)?;
            }
        }
        listener.exchange(&mut server);

        connection.exchange(&mut client);
        client.update(started.elapsed());
        if let Some(why) = client.farewell() {
            return Err(why.clone());
        }
        thread::sleep(Duration::from_secs(1) / 60);
    }
    println!("joined at tick {}", client.confirmed_tick());
    server.close(&mut world, "the example is over");
    listener.close(&mut server);
    Ok(())
}
