//! The server's and the client's roles. The game carries the bytes, over any reliable and ordered channel.

use bevy::prelude::*;
use woundline_net::{Client, ClientEvent, Server, ServerEvent};

use crate::{
    body::{BodyState, Stance, place_at},
    simulation::{EntityMap, Happened, Simulation},
    tracers::Tracers,
};

/// The server. Give it connections and bytes, and take its bytes; the plug-in updates and polls it.
#[derive(Debug, Resource, Deref, DerefMut)]
pub struct NetServer(pub Server);

/// The client. Give it bytes and inputs, and take its bytes; the plug-in updates and polls it.
#[derive(Debug, Resource, Deref, DerefMut)]
pub struct NetClient(pub Client);

/// On a server: a client has said hello, sent an input or gone.
#[derive(Clone, Debug, Message, Deref)]
pub struct FromClient(pub ServerEvent);

/// On a client: any event but the world's own, which come as [`Happened`].
#[derive(Clone, Debug, Message, Deref)]
pub struct FromServer(pub ClientEvent);

/// On a client, an entity that the plug-in spawns, moves and despawns for a body that it sees.
#[derive(Clone, Copy, Debug, Component)]
#[require(Transform)]
#[non_exhaustive]
pub struct RemoteBody;

pub(crate) fn update_server(
    time: Res<Time<Real>>,
    mut server: ResMut<NetServer>,
    mut simulation: ResMut<Simulation>,
    mut messages: MessageWriter<FromClient>,
) {
    server.update(&mut simulation, time.elapsed());
    messages.write_batch(std::iter::from_fn(|| server.poll()).map(FromClient));
}

type Remote<'a> = (&'a mut BodyState, &'a mut Transform, Option<&'a Stance>);

pub(crate) fn update_client(
    mut commands: Commands,
    time: Res<Time<Real>>,
    mut client: ResMut<NetClient>,
    mut bodies: Query<Remote<'_>, With<RemoteBody>>,
    mut entities: ResMut<EntityMap>,
    mut world_events: MessageWriter<Happened>,
    mut messages: MessageWriter<FromServer>,
) {
    client.update(time.elapsed());
    for body in client.bodies() {
        let state = BodyState { id: body.id, vitals: body.vitals };
        // If the server sends no poses, the game moves the entity itself.
        let placed = |old: Transform| place_at(old, (body.position, body.position_3d), body.facing);
        let known = entities.bodies.get(&body.id);
        let (entity, old_stance) = match known
            .and_then(|entity| Some((*entity, bodies.get_mut(*entity).ok()?)))
        {
            Some((entity, (mut old, mut transform, stance))) => {
                old.set_if_neq(state);
                transform.set_if_neq(placed(*transform));
                (entity, stance.copied())
            }
            None => {
                let entity = commands.spawn((RemoteBody, state, placed(Transform::IDENTITY))).id();
                entities.bodies.insert(body.id, entity);
                (entity, None)
            }
        };
        let stance =
            body.facing.zip(body.posture).map(|(facing, posture)| Stance::new(facing, posture));
        if let Some(stance) = stance.filter(|stance| old_stance != Some(*stance)) {
            commands.entity(entity).try_insert(stance);
        }
    }
    while let Some(event) = client.poll() {
        match event {
            ClientEvent::World(event) => _ = world_events.write(entities.message_for(event)),
            other => _ = messages.write(FromServer(other)),
        }
    }
    for (_, entity) in entities.bodies.extract_if(.., |id, _| client.body(*id).is_none()) {
        commands.entity(entity).try_despawn();
    }
}

pub(crate) fn take_tracers(client: Res<NetClient>, mut tracers: ResMut<Tracers>) {
    client.world().into_iter().for_each(|world| tracers.add(world));
}
