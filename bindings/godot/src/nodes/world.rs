//! `WoundlineWorld2D` and `WoundlineWorld3D`.

use godot::{
    classes::{Engine, TileMapLayer, notify},
    prelude::*,
};
use woundline::{Explosion, ProjectileDef, Result, Settings, Shot, Throw, VoxelGrid, World};

use super::{
    handles::{NodeArgument, alive},
    runner::Runner,
};
use crate::{
    frame::Frame,
    level::Level,
    resources::WoundlineSettings,
    simulation::{Shared, Simulation, logged, mistake},
    tiles::Tiles,
};

/// A world ticks after the game's scripts have moved things, and after its bodies have followed.
pub(super) const PRIORITY: i32 = 1000;
/// The group of all worlds, in which a body without one of its own looks.
pub(super) const GROUP: &str = "woundline_worlds";

macro_rules! world_class {
    (
        $(#[doc = $doc:tt])* $World:ident: $Node:ident, $INode:ident, $Vector:ident, $Notification:ident;
        fields { $($fields:tt)* }
        methods { $($methods:tt)* }
    ) => {
        $(#[doc = $doc])*
        #[derive(GodotClass)]
        #[class(init, base = $Node)]
        pub(super) struct $World {
            $($fields)*
            /// Overrides for the explosives, cartridges, materials and limits. The tick rate is the physics rate when the world starts.
            #[export]
            settings: Option<Gd<WoundlineSettings>>,
            /// Whether it draws shards, particles, tracers and thrown things. Turn it off on a dedicated server.
            #[export]
            #[init(val = true)]
            draws: bool,
            /// Whether the server's world is shown to the other peers, when this node's [member Node.multiplayer] has a peer.
            /// Each needs this node and its bodies at the same paths.
            #[export]
            #[init(val = true)]
            replicates: bool,
            /// Whether a client is sent only the outward signs of all bodies but its own. See [method set_player].
            #[export]
            hides_vitals: bool,
            /// How many seconds of poses are kept for [method begin_lag_compensation].
            #[export(range = (0.0, 2.0, 0.05))]
            history_s: f64,
            /// It starts when it is first needed, and not again if that fails.
            runner: Option<Result<Runner>>,
            base: Base<$Node>,
        }

        #[godot_api]
        impl $INode for $World {
            fn on_notification(&mut self, what: notify::$Notification) {
                // A script that extends this class may have its own `_enter_tree`, `_ready` and `_process`.
                let node = || self.to_gd().upcast::<Node>();
                match what {
                    notify::$Notification::ENTER_TREE => node().add_to_group(GROUP),
                    notify::$Notification::READY => {
                        let mut node = node();
                        node.set_physics_process_priority(PRIORITY);
                        node.set_process_priority(-PRIORITY);
                        node.set_process(true);
                        node.set_physics_process(true);
                        _ = self.runner();
                    }
                    notify::$Notification::PHYSICS_PROCESS => {
                        let mut node = node();
                        let outcome = self.runner().ok().map(|runner| runner.tick(&mut node));
                        outcome.and_then(|outcome| logged(&node, outcome));
                    }
                    notify::$Notification::PROCESS => {
                        let (mut node, hides_vitals, draws) = (node(), self.hides_vitals, self.draws);
                        let seconds = node.get_process_delta_time();
                        _ = self.runner().map(|runner| runner.frame(&mut node, seconds, hides_vitals, draws));
                    }
                    _ => {}
                }
            }
        }

        #[godot_api]
        impl $World {
            /// Each event of the world, with its kind under `event`. Bodies and attackers are nodes, and points are global.
            #[signal]
            fn happened(event: VarDictionary);

            /// An explosion has gone off, at the event's `point`.
            #[signal]
            fn exploded(event: VarDictionary);

            /// On a client: the server's world has arrived.
            #[signal]
            fn joined();

            /// On a client: the server's world is lost. While its peer is connected, it tries to join again every two seconds. Without a peer it runs a world of its own.
            #[signal]
            fn left(reason: GString);

            /// Sets off an explosive of the settings, such as `grenade` or `mine`, at a global point. The attacker is the node to blame, if any. A claymore needs an `aim`.
            /// Like each call that changes the world, it returns false and logs the cause if it is refused.
            #[func]
            fn explode(
                &mut self,
                kind: GString,
                at: $Vector,
                #[opt(default = NodeArgument::Absent)] attacker: NodeArgument,
                #[opt(default = $Vector::ZERO)] aim: $Vector,
            ) -> bool {
                self.attempt(|it| {
                    let explosion = Explosion::at(&kind.to_string(), it.frame.point(at)).attack(it.attack_by(attacker.optional()?)?.0);
                    let explosion = if aim == $Vector::ZERO { explosion } else { explosion.aimed(it.frame.vector(aim)) };
                    it.world()?.explode(explosion)
                })
                .is_some()
            }

            /// Throws an explosive in an arc through `target`. With a fuse of 0 it has its usual one.
            #[func]
            fn throw(
                &mut self,
                kind: GString,
                from: $Vector,
                target: $Vector,
                #[opt(default = NodeArgument::Absent)] attacker: NodeArgument,
                #[opt(default = 0.0)] fuse_s: f32,
            ) -> bool {
                self.attempt(|it| {
                    let (attack, body) = it.attack_by(attacker.optional()?)?;
                    let explosion = Explosion::at(&kind.to_string(), it.frame.point(from)).attack(attack);
                    let throw = Throw::towards(explosion, it.frame.point(target));
                    let (throw, world) = (if fuse_s == 0.0 { throw } else { throw.fuse_s(fuse_s) }, it.world()?);
                    match body {
                        Some(body) => world.throw_as(body, throw),
                        None => world.throw(throw),
                    }
                })
                .is_some()
            }

            /// Fires a bullet that flies, drops and pierces cover, such as `pistol_9mm`, `rifle_556` or `buckshot`. An attacker that is a
            /// Woundline body, or the parent of one, is not hit by its own shot.
            #[func]
            fn fire(
                &mut self,
                cartridge: GString,
                from: $Vector,
                direction: $Vector,
                #[opt(default = NodeArgument::Absent)] attacker: NodeArgument,
            ) -> bool {
                self.attempt(|it| {
                    let (attack, body) = it.attack_by(attacker.optional()?)?;
                    let shot = ProjectileDef::of(&cartridge.to_string(), it.frame.point(from), it.frame.vector(direction));
                    match body {
                        Some(body) => it.world()?.fire_as(body, shot.attack(attack)),
                        None => it.world()?.fire(shot.attack(attack)),
                    }
                })
                .is_some()
            }

            /// As [method fire], but the shot of a weapon such as `pistol` or `rifle` lands at once, along a ray.
            #[func]
            fn shoot(
                &mut self,
                weapon: GString,
                from: $Vector,
                direction: $Vector,
                #[opt(default = NodeArgument::Absent)] attacker: NodeArgument,
            ) -> bool {
                self.attempt(|it| {
                    let (attack, body) = it.attack_by(attacker.optional()?)?;
                    let shot = Shot::of(it.own.weapon(&weapon.to_string())?, it.frame.point(from), it.frame.vector(direction));
                    match body {
                        Some(body) => it.world()?.shoot_as(body, shot.attack(attack)),
                        None => it.world()?.shoot(shot.attack(attack)),
                    }
                })
                .is_some()
            }

            /// Runs commands of Woundline's console, and returns their output. Their points are the library's own, which in 2D are tiles.
            #[func]
            fn run(&mut self, commands: GString) -> GString {
                GString::from(&self.attempt(|it| it.run(&commands.to_string())).unwrap_or_default())
            }

            /// The whole world as bytes, which the command line also opens.
            #[func]
            fn save_world(&mut self) -> PackedByteArray {
                self.attempt(|it| it.world()?.save()).unwrap_or_default().into()
            }

            /// Goes back to a save of this scene. Your game puts the nodes back, in this frame, and each finds its body again by its path.
            /// A node that finds none gets a new one, and a body without a node is dropped.
            #[func]
            fn load_world(&mut self, bytes: PackedByteArray) -> bool {
                let is_loaded = self.attempt(|it| it.load(bytes.as_slice())).is_some();
                _ = self.runner().map(|runner| runner.show_tiles(None));
                is_loaded
            }

            /// The ticks that have run. A client that has yet to join has 0.
            #[func]
            fn get_tick(&mut self) -> i64 {
                self.attempt(|it| Ok(it.shown().map_or(0, World::tick) as i64)).unwrap_or(0)
            }

            /// On the server, says which Woundline body is a peer's own.
            #[func]
            fn set_player(&mut self, peer: i64, body: NodeArgument) -> bool {
                self.attempt(|it| it.enrol(&body.required()?).map(|tag| it.network.players.insert(peer, tag))).is_some()
            }

            /// The tick at which this peer shows bodies. A client sends it to the server with each attack.
            #[func]
            fn get_pose_tick(&mut self) -> f64 {
                let tick = |it: &mut Simulation| it.network.client().map_or(it.own.tick() as f64, |client| client.pose_tick());
                self.attempt(|it| Ok(tick(it))).unwrap_or(0.0)
            }

            /// Until [method end_lag_compensation], shots meet bodies as they were at a client's [method get_pose_tick], within [member history_s].
            #[func]
            fn begin_lag_compensation(&mut self, tick: f64) -> bool {
                self.attempt(|it| it.world()?.begin_lag_compensation(tick)).is_some()
            }

            /// Shots meet the present again.
            #[func]
            fn end_lag_compensation(&mut self) -> bool {
                self.attempt(|it| it.world()?.end_lag_compensation()).is_some()
            }

            /// Checks that this build gives the same results as on every other machine. It returns an empty string if so.
            #[func]
            fn self_test() -> GString {
                woundline::self_test(1).err().map(|error| GString::from(&error.to_string())).unwrap_or_default()
            }

            $($methods)*

            #[rpc(any_peer, reliable, call_remote)]
            fn _open(&mut self, attempt: i64, bytes: PackedByteArray) {
                let peer = self.sender();
                self.attempt(|it| it.network.open(peer, attempt));
                self._to_server(attempt, bytes);
            }

            #[rpc(any_peer, reliable, call_remote)]
            fn _to_server(&mut self, attempt: i64, bytes: PackedByteArray) {
                let (peer, mut node) = (self.sender(), self.to_gd().upcast());
                _ = self.shared().map(|it| it.borrow_mut().network.receive_from_client(&mut node, peer, attempt, bytes.as_slice()));
            }

            // The server need not be this node's authority, so these check the sender themselves.
            #[rpc(any_peer, reliable, call_remote)]
            fn _to_client(&mut self, attempt: i64, bytes: PackedByteArray) {
                self.hear_server(attempt, &bytes, true);
            }

            #[rpc(any_peer, unreliable, call_remote)]
            fn _to_client_unreliably(&mut self, attempt: i64, bytes: PackedByteArray) {
                self.hear_server(attempt, &bytes, false);
            }
        }

        impl $World {
            pub(super) fn shared(&mut self) -> Result<Shared> {
                Ok(self.runner()?.simulation.clone())
            }

            fn runner(&mut self) -> Result<&mut Runner> {
                let node = self.to_gd().upcast::<Node>();
                if self.runner.is_none() {
                    if !node.is_inside_tree() {
                        return Err(mistake("the world must be in the tree"));
                    }
                    let started = self.settings().and_then(|settings| self.start(settings));
                    logged(&node, started.as_ref().map_err(Clone::clone));
                    self.runner = Some(started);
                }
                let runner = self.runner.as_mut().expect("it is made above");
                let runner = runner.as_mut().map_err(|error| mistake(format!("the world has not started: {error}")))?;
                if node.is_inside_tree() {
                    runner.take_side(&node, self.replicates)?;
                }
                let history_s = if self.history_s > 0.0 { self.history_s.clamp(0.0, 2.0) } else { 0.0 };
                if std::mem::replace(&mut runner.history_s, history_s) != history_s {
                    runner.simulation.borrow_mut().own.set_history_s(history_s)?;
                }
                Ok(runner)
            }

            fn settings(&self) -> Result<Settings> {
                let settings = self.settings.as_ref().map_or_else(|| Ok(Settings::default()), |it| it.bind().read())?;
                Ok(settings.with_tick_rate(Engine::singleton().get_physics_ticks_per_second().into()))
            }

            fn attempt<T>(&mut self, call: impl FnOnce(&mut Simulation) -> Result<T>) -> Option<T> {
                let outcome = self.shared().and_then(|shared| call(&mut shared.borrow_mut()));
                logged(&self.to_gd().upcast(), outcome)
            }

            fn sender(&self) -> i64 {
                self.base().get_multiplayer().map_or(0, |api| api.get_remote_sender_id().into())
            }

            fn hear_server(&mut self, attempt: i64, bytes: &PackedByteArray, is_reliable: bool) {
                if self.sender() == 1 && let Ok(shared) = self.shared() {
                    shared.borrow_mut().network.receive_from_server(attempt, bytes.as_slice(), is_reliable);
                }
            }
        }
    };
}

world_class! {
    /// A side-view world in which bullets and fragments fly, break tiles and wound each [WoundlineBody2D].
    ///
    /// It runs in the physics frames, and follows [member Engine.time_scale]. Its points are global pixels, and a human is four tiles tall.
    WoundlineWorld2D: Node2D, INode2D, Vector2, CanvasItemNotification;
    fields {
        /// The terrain, as it is when the world starts. A tile's custom data layer `material` names what it is made of, and `air` leaves it
        /// out. A cell is erased when it breaks.
        #[export]
        #[var(get)]
        tiles: Option<Gd<TileMapLayer>>,
        /// The material of a cell that names none, such as `dirt`, `rock` or `bedrock`.
        #[export]
        #[init(val = "dirt".into())]
        tile_material: GString,
        /// Woundline's tiles along one cell's side. Choose it so that your people are four tiles tall.
        #[export(range = (1.0, 16.0))]
        #[init(val = 1)]
        tiles_per_cell: u32,
        /// A tile's side when there is no [member tiles]. The world is then empty, with its lower left corner at this node.
        #[export]
        #[init(val = 16.0)]
        tile_pixels: f32,
    }
    methods {
        /// Takes in the cells that your game has set or erased since the world started. Call it on each peer that has changed them.
        #[func]
        fn update_tiles(&mut self) -> bool {
            let outcome = self.runner().and_then(Runner::read_tiles);
            logged(&self.to_gd().upcast(), outcome).is_some()
        }

        #[func]
        fn get_tiles(&self) -> Option<Gd<TileMapLayer>> {
            alive(&self.tiles)
        }
    }
}

world_class! {
    /// A 3D world in which bullets and fragments fly through a level and wound each [WoundlineBody3D].
    ///
    /// It runs in the physics frames, and follows [member Engine.time_scale]. Its points are global, and in metres.
    WoundlineWorld3D: Node3D, INode3D, Vector3, Node3DNotification;
    fields {
        /// The root of the level, or else this node. Its static colliders, grid maps, CSG shapes and other meshes are read when the world starts.
        /// The metadata `woundline_material` names what a node and its descendants are made of, and `air` leaves them out.
        #[export]
        #[var(get)]
        level: Option<Gd<Node>>,
        /// The material of all that names none, such as `concrete` or `plank`.
        #[export]
        #[init(val = "concrete".into())]
        level_material: GString,
    }
    methods {
        /// Adds a node and its descendants to the level, or brings them up to date. They leave it when they are freed.
        #[func]
        fn add_to_level(&mut self, node: NodeArgument) -> bool {
            let material = self.level_material.to_string();
            self.edit_level(node, |level, world, node| level.add(world, node, &material))
        }

        #[func]
        fn get_level(&self) -> Option<Gd<Node>> {
            alive(&self.level)
        }

        /// Takes a node and its descendants out of the level.
        #[func]
        fn remove_from_level(&mut self, node: NodeArgument) -> bool {
            self.edit_level(node, Level::remove)
        }
    }
}

impl WoundlineWorld2D {
    fn start(&self, settings: Settings) -> Result<Runner> {
        if !(1..=16).contains(&self.tiles_per_cell) || !(0.01..=1e4).contains(&self.tile_pixels) {
            return Err(mistake(
                "`tiles_per_cell` must be from 1 to 16, and `tile_pixels` from 0.01 to 10,000",
            ));
        }
        let (world, frame, tiles) = match self.tiles.as_ref().filter(|it| it.is_instance_valid()) {
            Some(layer) => {
                let (world, frame, tiles) = Tiles::build(
                    layer,
                    (self.tiles_per_cell, &self.tile_material.to_string()),
                    settings,
                )?;
                (world, frame, Some(tiles))
            }
            None => {
                let world = World::new(&settings)?;
                let frame = Frame::with_corner(
                    self.base().get_global_position(),
                    self.tile_pixels,
                    world.terrain()?,
                );
                (world, frame, None)
            }
        };
        Ok(Runner::new(
            Simulation::new(world, frame, self.base().instance_id()),
            Level::default(),
            tiles,
        ))
    }
}

impl WoundlineWorld3D {
    fn start(&self, settings: Settings) -> Result<Runner> {
        let (mut world, mut level) = (World::new(&settings)?, Level::default());
        world.new_level(VoxelGrid::default())?;
        let root = alive(&self.level).unwrap_or_else(|| self.to_gd().upcast());
        if !root.is_inside_tree() {
            return Err(mistake("its level must be in the tree"));
        }
        level.add(&mut world, &root, &self.level_material.to_string());
        world.clear_events();
        Ok(Runner::new(
            Simulation::new(world, Frame::SPACE, self.base().instance_id()),
            level,
            None,
        ))
    }

    fn edit_level(
        &mut self,
        node: NodeArgument,
        edit: impl FnOnce(&mut Level, &mut World, &Gd<Node>),
    ) -> bool {
        let outcome = self.runner().and_then(|runner| {
            let node = node.required()?;
            if !node.is_inside_tree() {
                return Err(mistake("a node of the level must be in the tree"));
            }
            // A client's level is the server's.
            _ = runner
                .simulation
                .borrow_mut()
                .world()
                .map(|world| edit(&mut runner.level, world, &node));
            Ok(())
        });
        logged(&self.to_gd().upcast(), outcome).is_some()
    }
}
