//! A server and two players, each an app of its own. One sets off a mine, and both see the other wounded.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_woundline::{
    woundline::{BodyDef, BodyEvent, Creature, EventKind, Explosion, Name, TileRect},
    woundline_net::{ClientEvent, ClientId, ClientOptions, Role, ServerEvent, ServerOptions},
    *,
};

/// On the server, whose body an entity is.
#[derive(Component)]
struct Player(ClientId);

/// On a client, how many wounds it has seen.
#[derive(Default, Resource)]
struct Seen(usize);

fn headless(woundline: WoundlinePlugin) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, woundline));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(16)));
    app
}

fn main() -> Result {
    let mut server = headless(WoundlinePlugin::default().server(ServerOptions::default()));
    server.add_systems(Startup, lay_ground).add_systems(Update, referee).update();
    let mut players = Vec::new();
    for name in ["alice", "bob"] {
        let mut app =
            headless(WoundlinePlugin::default().client(name.as_bytes(), ClientOptions::default()));
        app.init_resource::<Seen>().add_systems(Update, watch);
        if name == "alice" {
            app.add_systems(Update, ask_for_a_mine);
        }
        players.push((name, server.world_mut().resource_mut::<NetServer>().connect()?, app));
    }

    let mut packet = [0; 1200];
    for _frame in 0..200 {
        server.update();
        for (_, id, app) in &mut players {
            app.update();
            // A game's transport goes here.
            let mut server = server.world_mut().resource_mut::<NetServer>();
            let mut client = app.world_mut().resource_mut::<NetClient>();
            while let length @ 1.. = server.transmit(*id, &mut packet) {
                client.receive(&packet[..length]);
            }
            while let length @ 1.. = client.transmit(&mut packet) {
                server.receive(*id, &packet[..length]);
            }
        }
    }

    let mut views = Vec::new();
    for (name, _, app) in &mut players {
        let mut bodies = app.world_mut().query::<&BodyState>();
        let bob = bodies
            .iter(app.world())
            .find(|body| body.vitals.name == "bob")
            .ok_or("bob is not seen")?;
        let (wounds, lost) = (app.world().resource::<Seen>().0, bob.vitals.blood_lost_ml);
        println!("{name} has seen {wounds} wounds, and bob lose {lost:.0} mL of blood");
        views.push((wounds, lost));
    }
    assert!(views[0] == views[1] && views[0].1 > 0.0);
    Ok(())
}

fn lay_ground(mut world: ResMut<Simulation>) -> Result {
    Ok(world.fill(TileRect::between([0, 0], [255, 7]), "rock")?)
}

fn referee(
    mut commands: Commands,
    mut messages: MessageReader<FromClient>,
    mut server: ResMut<NetServer>,
    mut world: ResMut<Simulation>,
    players: Query<(Entity, &Player, &Transform)>,
    embodied: Query<(&Player, &BodyState), Added<BodyState>>,
) -> Result {
    for (player, body) in &embodied {
        // It may have gone again already.
        _ = server.set_player(player.0, Some(body.id));
    }
    let find = |client: &ClientId| players.iter().find(|(_, player, _)| player.0 == *client);
    for message in messages.read() {
        match &message.0 {
            ServerEvent::Hello { client, credentials, .. } => {
                let named = Name::new(&String::from_utf8_lossy(credentials.as_bytes()));
                match named.and_then(|name| server.admit(*client, Role::Player).map(|()| name)) {
                    Ok(name) => {
                        let body =
                            Body::with_def(&Creature::preset("human")?, BodyDef::new().name(name));
                        let x = (client.to_bits() % 12) as f32 * 20.0;
                        commands.spawn((Player(*client), body, Transform::from_xyz(x, 8.0, 0.0)));
                    }
                    Err(error) => server.dismiss(*client, error.message()),
                }
            }
            // The client only asks. The server says where.
            ServerEvent::Input { client, bytes, .. } if bytes == b"mine" => {
                if let Some((entity, _, place)) = find(client) {
                    world.explode(
                        Explosion::new("mine", [place.translation.x + 17.0, 8.5])
                            .attack(attack_by(entity)),
                    )?;
                }
            }
            ServerEvent::Left { client, .. } => {
                find(client).into_iter().for_each(|(entity, ..)| commands.entity(entity).despawn())
            }
            _ => {}
        }
    }
    Ok(())
}

fn ask_for_a_mine(
    mut messages: MessageReader<FromServer>,
    mut client: ResMut<NetClient>,
) -> Result {
    if messages.read().any(|message| matches!(message.0, ClientEvent::Joined)) {
        client.send(b"mine")?;
    }
    Ok(())
}

fn watch(mut happenings: MessageReader<Happened>, mut seen: ResMut<Seen>) {
    let is_wound = |happened: &&Happened| {
        matches!(happened.event.kind, EventKind::Body(BodyEvent::Wounded { .. }))
    };
    seen.0 +=
        happenings.read().filter(is_wound).filter(|happened| happened.entity.is_some()).count();
}
