//! A client sees the server's mine go off.

use std::time::Duration;

use woundline::{Explosion, Settings, TileRect, World};
use woundline_net::{Client, ClientEvent, ClientOptions, Role, Server, ServerEvent, ServerOptions};

fn main() -> woundline::Result<()> {
    let settings = Settings::default();
    let mut world = World::new(&settings)?;
    world.fill(TileRect::between([0, 0], [255, 7]), "dirt")?;
    let mut server = Server::new(&mut world, ServerOptions::default())?;
    let mut client =
        Client::new(&settings, b"a ticket of the game's own", ClientOptions::default())?;
    let (id, mut packet) = (server.connect()?, [0; 1200]);

    for frame in 0..1200 {
        let now = Duration::from_secs(frame) / 60;
        if frame == 60 {
            world.explode(Explosion::new("mine", [128.0, 8.5]))?;
        }
        world.step();
        server.update(&mut world, now);
        world.clear_events();
        while let Some(event) = server.poll() {
            if let ServerEvent::Hello { client, .. } = event {
                server.admit(client, Role::Player)?;
            }
        }

        // A game's transport goes here.
        while let length @ 1.. = server.transmit(id, &mut packet) {
            client.receive(&packet[..length]);
        }
        while let length @ 1.. = client.transmit(&mut packet) {
            server.receive(id, &packet[..length]);
        }

        client.update(now);
        while let Some(event) = client.poll() {
            if let ClientEvent::Left(why) = event {
                return Err(why);
            }
        }
    }
    let drawn = client.shard_instances(&mut Vec::new()).len();
    println!("the client draws {drawn} shards");
    assert_eq!(drawn, world.shards().count());
    Ok(())
}
