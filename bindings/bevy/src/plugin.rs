//! The plug-in, and the order of its systems.

use bevy::{
    ecs::schedule::{InternedScheduleLabel, ScheduleLabel},
    prelude::*,
};
use woundline::Settings;
use woundline_net::{Client, ClientOptions, Server, ServerOptions};

use crate::{
    adopted, body,
    net::{self, FromClient, FromServer, NetClient, NetServer},
    shape,
    simulation::{self, EntityMap, Happened, Refused, Simulation},
    tracers::{self, Tracers},
};

/// The plug-in's systems. The first five run in its fixed schedule, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SystemSet)]
#[non_exhaustive]
pub enum WoundlineSystems {
    /// The level, bodies and hit shapes are made, and follow their transforms, rigs and [stances](crate::Stance).
    Follow,
    /// Shards, projectiles and thrown things fly.
    Fly,
    /// For your own systems, which may change or drop the [pending hits](woundline::World::pending_hits).
    Review,
    /// Hits are applied, and bodies are simulated.
    Land,
    /// Events become messages, and each [`BodyState`](crate::BodyState) is brought up to date.
    Report,
    /// A client's update in `PreUpdate`, and a server's in `PostUpdate`. They run once a frame, so
    /// that connections do not time out while the game is paused.
    Replicate,
    /// Drawing, in `PostUpdate`, with the `draw` feature.
    Draw,
}

#[derive(Clone)]
enum Role {
    Alone,
    Server(ServerOptions),
    Client(Vec<u8>, ClientOptions),
}

/// Runs a world in a fixed schedule, one tick each time that it runs.
///
/// Its resources are made in `PreStartup`, so your `Startup` systems can use them. Bad settings go
/// to Bevy's error handler there.
#[derive(Clone)]
pub struct WoundlinePlugin {
    settings: Settings,
    schedule: InternedScheduleLabel,
    tick_rate: Option<f64>,
    role: Role,
}

impl Default for WoundlinePlugin {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl WoundlinePlugin {
    /// Runs without a network in `FixedPostUpdate`. The rate of `Time<Fixed>` replaces the
    /// settings' tick rate.
    pub fn new(settings: Settings) -> Self {
        Self { settings, schedule: FixedPostUpdate.intern(), tick_rate: None, role: Role::Alone }
    }

    /// Runs in another of Bevy's fixed schedules.
    #[must_use]
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Runs in a schedule that you run yourself, `hertz` times a second.
    #[must_use]
    pub fn in_own_schedule(self, schedule: impl ScheduleLabel, hertz: f64) -> Self {
        Self { tick_rate: Some(hertz), ..self.in_schedule(schedule) }
    }

    /// Also serves the world, through the resource [`NetServer`].
    #[must_use]
    pub fn server(self, options: ServerOptions) -> Self {
        Self { role: Role::Server(options), ..self }
    }

    /// Shows a server's world through the resource [`NetClient`], and has no [`Simulation`].
    #[must_use]
    pub fn client(self, credentials: &[u8], options: ClientOptions) -> Self {
        Self { role: Role::Client(credentials.to_vec(), options), ..self }
    }

    fn start(&self, ecs: &mut World) -> Result {
        let rate = match self.tick_rate {
            Some(rate) => rate,
            None => simulation::rate_of(
                ecs.get_resource().ok_or("Woundline needs Bevy's `TimePlugin`")?,
            ),
        };
        let settings = self.settings.clone().with_tick_rate(rate);
        if let Role::Client(credentials, options) = &self.role {
            ecs.insert_resource(NetClient(Client::new(&settings, credentials, options.clone())?));
            return Ok(());
        }
        let mut world = woundline::World::new(&settings)?;
        if let Role::Server(options) = &self.role {
            ecs.insert_resource(NetServer(Server::new(&mut world, options.clone())?));
        }
        ecs.insert_resource(Simulation(world));
        Ok(())
    }
}

impl Plugin for WoundlinePlugin {
    fn build(&self, app: &mut App) {
        use WoundlineSystems::*;
        let (own, simulates) = (self.clone(), resource_exists::<Simulation>);
        app.init_resource::<EntityMap>()
            .init_resource::<Tracers>()
            .add_message::<Happened>()
            .add_message::<Refused>()
            .add_message::<FromClient>()
            .add_message::<FromServer>()
            .add_observer(body::remove)
            .add_observer(adopted::remove)
            .add_observer(shape::remove)
            .add_systems(PreStartup, move |ecs: &mut World| own.start(ecs))
            .add_systems(First, tracers::clear)
            .add_systems(
                PreUpdate,
                (net::update_client, net::take_tracers)
                    .chain()
                    .run_if(resource_exists::<NetClient>)
                    .in_set(Replicate),
            )
            .add_systems(
                PostUpdate,
                net::update_server
                    .run_if(resource_exists::<NetServer>)
                    .run_if(simulates)
                    .in_set(Replicate),
            )
            .configure_sets(
                self.schedule,
                (Follow, Fly, Review, Land, Report).chain().run_if(simulates),
            )
            .add_systems(
                self.schedule,
                (
                    (body::spawn_new, body::follow, adopted::follow, shape::follow)
                        .chain()
                        .in_set(Follow),
                    simulation::fly.in_set(Fly),
                    simulation::land.in_set(Land),
                    (body::refresh, adopted::adopt, adopted::refresh, simulation::report)
                        .chain()
                        .in_set(Report),
                ),
            );
        #[cfg(feature = "mesh")]
        app.add_observer(crate::level::make_3d).add_systems(
            self.schedule,
            (
                crate::level::follow.before(body::spawn_new),
                (crate::rig::bind, crate::rig::follow)
                    .chain()
                    .after(body::spawn_new)
                    .before(body::follow),
            )
                .in_set(Follow),
        );
        if self.tick_rate.is_none() {
            app.add_systems(self.schedule, simulation::warn_of_rate_mismatch.in_set(Follow));
        }
    }
}
