//! A client gets only the outward signs of a runner, with his poses on datagrams. It shoots at where
//! it shows him, and the server resolves the shot as the client saw it.

use std::time::Duration;

use woundline::{BodyDef, Creature, Settings, Shot, World};
use woundline_net::{Client, ClientOptions, Interest, Role, Server, ServerEvent, ServerOptions};

fn main() -> woundline::Result<()> {
    let settings = Settings::default();
    let mut world = World::new(&settings)?;
    world.set_history_s(1.0)?;
    let runner = world.spawn(&Creature::preset("human")?, [20.0, 10.0], BodyDef::new())?;
    let mut server = Server::new(&mut world, ServerOptions::default())?;
    let (id, mut client) =
        (server.connect()?, Client::new(&settings, b"", ClientOptions::default())?);
    server.use_datagrams(id, 1200)?;
    server
        .set_interest(id, Interest::new().place([30.0, 10.0]).range(100.0).bytes_per_s(10_000))?;

    let mut packet = vec![0; 1 << 16];
    for frame in 0..60_u32 {
        let now = Duration::from_secs(frame.into()) / 60;
        // Bodies move before the step, so that the history has the poses that are sent.
        world.move_body(runner, [20.0 + 0.3 * frame as f32, 10.0])?;
        world.step();
        server.update(&mut world, now);
        while let Some(event) = server.poll() {
            match event {
                ServerEvent::Hello { client, .. } => server.admit(client, Role::Player)?,
                ServerEvent::Input { bytes, .. } => {
                    let ([seen, x], []) = bytes.as_chunks() else { continue };
                    let [seen, x] = [*seen, *x].map(f64::from_le_bytes);
                    // A client may send any number, so an error here is the client's.
                    if world.begin_lag_compensation(seen).is_ok() {
                        _ = world.shoot(Shot::new(
                            world.weapon("rifle")?,
                            [x as f32, 20.0],
                            [0.0, -1.0],
                        ));
                        world.end_lag_compensation()?;
                    }
                }
                _ => {}
            }
        }

        let length = server.transmit(id, &mut packet);
        client.receive(&packet[..length]);
        while let Some(datagram) = server.transmit_datagram(id) {
            client.receive_datagram(&datagram);
        }
        client.update(now);
        if let Some([x, _]) =
            client.body(runner).and_then(|view| view.position).filter(|_| frame == 40)
        {
            client.send([client.pose_tick(), x.into()].map(f64::to_le_bytes).as_flattened())?;
        }
        let length = client.transmit(&mut packet);
        server.receive(id, &packet[..length]);
    }

    let seen = client.body(runner).expect("he is in range");
    assert!(seen.is_outward_only && seen.vitals.downed);
    println!("the runner is down, and the client cannot tell how much blood he has left");
    Ok(())
}
