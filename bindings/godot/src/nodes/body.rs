//! `WoundlineBody2D` and `WoundlineBody3D`.

use godot::{
    classes::{Skeleton2D, Skeleton3D, notify},
    prelude::*,
};
use woundline::{
    Aim, BodyDef, BodyId, Error, Name, PartId, Posture, Result, Side, Source, Treatment, World,
    internal,
};
use woundline_core::point::Point;
use woundline_net::BodyView;

use super::{
    handles::{NodeArgument, alive},
    member::Member,
    world::{PRIORITY, WoundlineWorld2D, WoundlineWorld3D},
};
use crate::{
    frame::Coordinates,
    reports,
    resources::{Definition, WoundlineCreature},
    simulation::{Simulation, logged, mistake},
    skeleton::{Bound, Stance, Table},
};

/// With no name, it is the body's root.
fn part_of(world: &World, body: BodyId, name: &GString) -> Result<PartId> {
    let root = world.bodies()?.parts(body)?.next().filter(|_| name.is_empty());
    root.map_or_else(|| world.bodies()?.find_part(body, &name.to_string()), Ok)
}

/// A user's drug wins over a treatment of the same name, as at the console.
fn treatment_of(world: &World, word: &str, ml: f64) -> Result<Treatment> {
    let drugs = world.settings().drugs().map(|drug| (drug.as_str(), Treatment::Drug(*drug)));
    let fluids =
        world.settings().fluids().map(|fluid| (fluid.as_str(), Treatment::Fluid(*fluid, ml)));
    let all = Vec::from_iter(drugs.chain(Treatment::WORDS.iter().copied()).chain(fluids));
    let found = all.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|it| it.1).ok_or_else(|| Error::unknown("treatment", word, all.iter().map(|it| it.0)))
}

/// A client's copy of the body, if this is a client.
fn view(simulation: &Simulation, body: BodyId) -> Option<&BodyView> {
    simulation.network.client()?.body(body)
}

fn parts_of(simulation: &Simulation, body: BodyId) -> Result<Vec<Name>> {
    if let Some(view) = view(simulation, body) {
        return Ok(view.parts.iter().map(|it| it.info.part.name).collect());
    }
    let bodies = simulation.own.bodies()?;
    Ok(bodies.parts(body)?.filter_map(|part| Some(bodies.part_ref(part)?.name)).collect())
}

fn middle_of(simulation: &Simulation, body: BodyId, name: &GString) -> Result<Option<Point>> {
    let is_3d = simulation.own.is_3d();
    let Some(view) = view(simulation, body) else {
        let (outline, anchor) =
            internal::pose(&simulation.own, part_of(&simulation.own, body, name)?);
        return Ok(outline.map(|outline| Point::new(anchor + outline.centre(), is_3d)));
    };
    let part = view
        .parts
        .iter()
        .find(|it| name.is_empty() || it.info.part.name.matches(&name.to_string()));
    let part = part.ok_or_else(|| {
        Error::unknown(
            "part",
            &name.to_string(),
            view.parts.iter().map(|it| it.info.part.name.as_str()),
        )
    })?;
    Ok(part.geometry.map(|it| it.centre().into()).or(part.geometry_3d.map(|it| it.centre().into())))
}

macro_rules! body_class {
    ($(#[doc = $doc:tt])* $Body:ident: $Node:ident, $INode:ident, $Vector:ident, $Notification:ident, $World:ident, $Skeleton:ident) => {
        $(#[doc = $doc])*
        #[derive(GodotClass)]
        #[class(init, base = $Node)]
        pub(super) struct $Body {
            /// What kind of creature it is. Without one it is a `human`. It is read when the body is spawned.
            #[export]
            creature: Option<Gd<WoundlineCreature>>,
            /// The world that it lives in. Without one it stays in the first that is nearest in the scene. In another world it is a new body.
            #[export]
            #[var(get)]
            world: Option<Gd<$World>>,
            /// The skeleton that its parts follow. Bones with Godot's humanoid names, such as `Hips` and `LeftUpperArm`, are found by themselves.
            #[export]
            #[var(get)]
            skeleton: Option<Gd<$Skeleton>>,
            /// The bones of parts, for other names. A value is a bone, or two with the part between them:
            /// `{"head": "Skull", "arm_left": "Shoulder.L, Wrist.L"}`.
            #[export]
            bones: VarDictionary,
            /// How it holds the parts that follow no bone.
            #[export]
            #[var(hint = ENUM, hint_string = "standing,crouching,prone,lying")]
            #[init(val = "standing".into())]
            posture: GString,
            /// On a client, this node is moved so that the body is where the server's is shown. It is usually the body's parent.
            #[export]
            #[var(get)]
            puppet: Option<Gd<$Node>>,
            member: Member,
            id: Option<BodyId>,
            /// The attacks that can hit it.
            mask: u32,
            /// The body and the world's era that `refreshed` was last emitted for.
            announced: Option<(BodyId, u64)>,
            /// Whether it is to be spawned if the world does not have it.
            is_due: bool,
            /// The bones that were found, with the body, its count of parts, the skeleton and the table that they were found for.
            bound: Option<((BodyId, usize, InstanceId, u32), Vec<Bound<Gd<$Skeleton>>>)>,
            base: Base<$Node>,
        }

        #[godot_api]
        impl $INode for $Body {
            fn on_notification(&mut self, what: notify::$Notification) {
                match what {
                    notify::$Notification::READY => {
                        let mut node = self.to_gd();
                        node.set_physics_process_priority(PRIORITY - 1);
                        node.set_process_priority(1 - PRIORITY);
                        node.set_physics_process(true);
                        node.set_process(true);
                    }
                    notify::$Notification::PHYSICS_PROCESS => {
                        let outcome = self.follow();
                        self.member.report(&self.to_gd().upcast(), outcome);
                    }
                    notify::$Notification::PROCESS => self.move_puppet(),
                    // Out of the tree or disabled, it keeps its wounds and cannot be hit.
                    notify::$Notification::ENTER_TREE | notify::$Notification::ENABLED => {
                        let is_paused = self.base().is_inside_tree() && self.base().get_tree().is_paused();
                        self.set_active(self.base().is_inside_tree() && (is_paused || self.base().can_process()));
                    }
                    notify::$Notification::EXIT_TREE | notify::$Notification::DISABLED => self.set_active(false),
                    _ => {}
                }
            }
        }

        impl Drop for $Body {
            fn drop(&mut self) {
                if let Some((shared, tag)) = self.member.joined() {
                    shared.borrow_mut().despawn(tag);
                }
            }
        }

        #[godot_api]
        impl $Body {
            /// Each event about this body, as the world gives it.
            #[signal]
            fn happened(event: VarDictionary);

            /// A bullet, a fragment or a blast has met it. The event has the `part`, `point`, `direction`, `damage` and `attacker`.
            #[signal]
            fn hit(event: VarDictionary);

            /// A `part` has taken `damage`, after any armour.
            #[signal]
            fn wounded(event: VarDictionary);

            /// It can no longer act, as when it is unconscious or dead. The event's `attacker` is the one most to blame.
            #[signal]
            fn downed(event: VarDictionary);

            /// It has died. The event has the `cause` and the `attacker`.
            #[signal]
            fn died(event: VarDictionary);

            /// A part has come off. Each part beyond it is announced too. The bone is empty if the part follows none.
            #[signal]
            fn severed(part: GString, bone: GString);

            /// A part has been destroyed.
            #[signal]
            fn destroyed(part: GString, bone: GString);

            /// It has another body: it was spawned, respawned or loaded, or has come from the server. Show what [method get_lost_bones] says.
            #[signal]
            fn refreshed();

            /// The names of the parts and organs that it has.
            #[func]
            fn get_parts(&mut self) -> PackedStringArray {
                self.read(|it, body| Ok(parts_of(it, body)?.iter().map(|name| GString::from(name.as_str())).collect()))
            }

            /// The bones of the parts that it lacks.
            #[func]
            fn get_lost_bones(&mut self) -> PackedStringArray {
                let table = self.table().and_then(Result::ok).map(|(_, table)| table).unwrap_or_default();
                self.read(|it, body| Ok(table.bones_without(&parts_of(it, body)?).map(GString::from).collect()))
            }

            /// Its state, such as `alive`, `downed`, `blood_ml`, `pain`, `walking_speed` and `conditions`. It is empty on a client that does not see it yet.
            #[func]
            fn get_vitals(&mut self) -> VarDictionary {
                self.read(|it, body| {
                    let vitals = view(it, body).map_or_else(|| it.own.bodies()?.vitals(body), |view| Ok(view.vitals))?;
                    Ok(reports::vitals(it, &vitals))
                })
            }

            /// What a medic can observe, such as `pulse`, `breaths`, `skin` and `responsiveness`.
            #[func]
            fn get_signs(&mut self) -> VarDictionary {
                self.read(|it, body| {
                    let signs = view(it, body).map_or_else(|| it.own.bodies()?.signs(body), |view| Ok(view.signs))?;
                    Ok(reports::described(it, &signs))
                })
            }

            /// The global middle of a part, such as `head`.
            #[func]
            fn get_part_position(&mut self, part: GString) -> $Vector {
                self.read(|it, body| {
                    let middle = middle_of(it, body, &part)?.ok_or_else(|| mistake(format!("`{part}` has no hit shape")))?;
                    Ok($Vector::narrowed(it.frame.point_back(middle)))
                })
            }

            /// On the server, the treatments that would help it now, best first. Each has the `treatment`, `part` and `ml` for [method treat].
            #[func]
            fn get_advice(&mut self) -> Array<VarDictionary> {
                self.change(|it, body| {
                    let bodies = it.own.bodies()?;
                    Ok(bodies.advice(body)?.iter().map(|advice| reports::advice(bodies, advice)).collect())
                })
                .unwrap_or_default()
            }

            /// Gives a treatment such as `bandage`, `tourniquet` or `cpr`, a drug such as `painkiller`, or so many mL of a fluid such as `blood`.
            #[func]
            fn treat(&mut self, treatment: GString, #[opt(default = "")] part: GString, #[opt(default = 500.0)] ml: f64) -> bool {
                self.change(|it, body| {
                    let treatment = treatment_of(&it.own, treatment.to_string().trim(), ml)?;
                    it.own.treat(part_of(&it.own, body, &part)?, treatment)
                })
                .is_some()
            }

            /// Puts on armour, such as `helmet`, `vest` or `plate`.
            #[func]
            fn wear(&mut self, armour: GString) -> bool {
                self.change(|it, body| it.own.wear(body, &armour.to_string())).is_some()
            }

            /// Takes armour off, and returns whether it was worn.
            #[func]
            fn take_off(&mut self, armour: GString) -> bool {
                self.change(|it, body| it.own.take_off(body, &armour.to_string())) == Some(true)
            }

            /// Lands a blow such as `knife`, `axe` or `rifle` on a part, from its `front`, `back`, `left` or `right`. It returns the track, whose
            /// `path` lists all that it crossed.
            #[func]
            fn strike(
                &mut self,
                blow: GString,
                part: GString,
                #[opt(default = NodeArgument::Absent)] attacker: NodeArgument,
                #[opt(default = "front")] side: GString,
            ) -> VarDictionary {
                self.change(|it, body| {
                    let by = attacker.optional()?.map_or(Ok(0), |node| it.enrol(&node))?;
                    let (blow, aim) = (it.own.blow(&blow.to_string())?, Aim::side(side.to_string().parse::<Side>()?));
                    let track = it.own.strike(part_of(&it.own, body, &part)?, blow.source(Source::direct(by, 0)), aim)?;
                    Ok(reports::track(&track))
                })
                .unwrap_or_default()
            }

            /// Cuts a part off.
            #[func]
            fn sever(&mut self, part: GString) -> bool {
                self.change(|it, body| it.own.sever(part_of(&it.own, body, &part)?)).is_some()
            }

            /// Kills it at once.
            #[func]
            fn kill(&mut self) -> bool {
                self.change(|it, body| it.own.kill(body)).is_some()
            }

            /// Replaces it with a whole and healthy body.
            #[func]
            fn respawn(&mut self) -> bool {
                let outcome = self.member.joined().map_or(Ok(()), |(shared, tag)| {
                    let mut simulation = shared.borrow_mut();
                    simulation.world()?;
                    simulation.creature(self.definition())?;
                    simulation.despawn(tag);
                    Ok(())
                });
                self.is_due |= outcome.is_ok();
                logged(&self.to_gd().upcast(), outcome).and_then(|()| self.change(|_, _| Ok(()))).is_some()
            }

            #[func]
            fn get_world(&self) -> Option<Gd<$World>> {
                alive(&self.world)
            }

            #[func]
            fn get_skeleton(&self) -> Option<Gd<$Skeleton>> {
                alive(&self.skeleton)
            }

            #[func]
            fn get_puppet(&self) -> Option<Gd<$Node>> {
                alive(&self.puppet)
            }

            #[func(gd_self)]
            fn _on_part_lost(mut this: Gd<Self>, signal: StringName, part: GString) {
                let table = this.bind().table().and_then(Result::ok).map(|(_, table)| table).unwrap_or_default();
                this.call_deferred("emit_signal", vslice![signal, part, table.bone_of(&part.to_string())]);
            }
        }

        impl $Body {
            fn definition(&self) -> Definition {
                self.creature.as_ref().map_or(Definition::Preset("human".to_owned()), |it| it.bind().definition())
            }

            fn skeleton(&self) -> Option<Gd<$Skeleton>> {
                alive(&self.skeleton).filter(|it| it.is_inside_tree())
            }

            fn table(&self) -> Option<Result<(Gd<$Skeleton>, Table)>> {
                self.skeleton().map(|skeleton| Table::new(&skeleton, &self.bones).map(|table| (skeleton, table)))
            }

            /// Calls with its body, which it spawns if that is due. It is `None` if the world lacks the body.
            fn with_body<T>(&mut self, call: impl FnOnce(&mut Self, &mut Simulation, BodyId) -> Result<T>) -> Result<Option<T>> {
                let node = self.to_gd().upcast::<Node>();
                let (shared, tag, is_new) = self.member.join(&node, alive(&self.world), |mut it| it.bind_mut().shared())?;
                let simulation = &mut *shared.borrow_mut();
                self.id = simulation.body(tag, self.id);
                self.is_due |= is_new || self.announced.is_some_and(|it| it.1 != simulation.era);
                if self.is_due && simulation.world().is_ok() {
                    if self.id.is_none() {
                        let creature = simulation.creature(self.definition())?;
                        let feet = simulation.frame.point(self.base().get_global_position());
                        // The console knows it by its parent's name, if that is free and a name at all.
                        let name = node.get_parent().and_then(|it| Name::new(&it.get_name().to_string()).ok());
                        let name = name.filter(|name| simulation.own.bodies().is_ok_and(|it| !it.has_owner_name(*name)));
                        let def = name.map_or(BodyDef::new(), |name| BodyDef::new().name(name)).tag(tag);
                        let body = match feet.z() {
                            Some(_) => simulation.own.spawn_3d(&creature, feet.vec3().into(), def),
                            None => simulation.own.spawn(&creature, feet.xy(), def),
                        }?;
                        self.id = Some(body);
                        // A mistake in the pose is logged by the next tick.
                        _ = self.pose(simulation, body);
                    }
                    self.is_due = false;
                }
                if let Some(body) = self.id.filter(|body| self.announced != Some((*body, simulation.era))) {
                    (self.announced, self.bound) = (Some((body, simulation.era)), None);
                    _ = simulation.world().map(|world| world.set_body_mask(body, self.mask));
                    node.clone().call_deferred("emit_signal", vslice!["refreshed"]);
                }
                self.id.map(|body| call(self, simulation, body)).transpose()
            }

            fn read<T: Default>(&mut self, call: impl FnOnce(&Simulation, BodyId) -> Result<T>) -> T {
                let outcome = self.with_body(|_, simulation, body| call(simulation, body));
                logged(&self.to_gd().upcast(), outcome).flatten().unwrap_or_default()
            }

            fn change<T>(&mut self, call: impl FnOnce(&mut Simulation, BodyId) -> Result<T>) -> Option<T> {
                let outcome = self.with_body(|_, simulation, body| simulation.world().map(drop).and_then(|()| call(simulation, body)));
                let outcome = outcome.and_then(|found| {
                    self.member.joined().map(|(shared, _)| shared.borrow_mut().world().map(drop)).transpose()?;
                    found.ok_or_else(|| mistake("its body is no longer in the world; call `respawn`"))
                });
                logged(&self.to_gd().upcast(), outcome)
            }

            fn follow(&mut self) -> Result<()> {
                self.with_body(|this, simulation, body| match simulation.network.client() {
                    Some(_) => Ok(()),
                    None => this.pose(simulation, body),
                })
                .map(drop)
            }

            /// With a mistake in its bones, it still follows its node.
            fn pose(&mut self, simulation: &mut Simulation, body: BodyId) -> Result<()> {
                let (skeleton, parts) = (self.skeleton(), simulation.own.bodies()?.parts(body)?.count());
                let key = skeleton.as_ref().map(|it| (body, parts, it.instance_id(), self.bones.hash_u32()));
                let mut outcome = Ok(());
                if key != self.bound.as_ref().map(|it| it.0) {
                    let bones = self.table().map(|it| it.and_then(|(skeleton, table)| table.bind(&skeleton, &simulation.own, body)));
                    self.bound = key.zip(bones.and_then(|bones| bones.map_err(|error| outcome = Err(error)).ok()));
                }
                let posture = self.posture.to_string().parse::<Posture>();
                let stance = Stance {
                    node: &self.to_gd().upcast::<$Node>(),
                    posture: posture.clone().unwrap_or_default(),
                    skeleton: skeleton.as_ref().zip(self.bound.as_ref().map(|it| &it.1[..])),
                };
                stance.apply(&mut simulation.own, body, simulation.frame).and(outcome).and(posture.map(drop))
            }

            fn set_active(&mut self, is_active: bool) {
                self.mask = if is_active { u32::MAX } else { 0 };
                if let Some((shared, tag)) = self.member.joined() {
                    let mut simulation = shared.borrow_mut();
                    _ = simulation.body(tag, self.id).map(|body| simulation.world()?.set_body_mask(body, self.mask));
                }
            }

            fn move_puppet(&mut self) {
                let puppet = alive(&self.puppet).filter(|it| it.is_inside_tree());
                let Some((mut puppet, (shared, _))) = puppet.zip(self.member.joined()) else { return };
                let feet = {
                    let simulation = shared.borrow();
                    let view = self.id.and_then(|body| view(&simulation, body));
                    let feet = view.and_then(|it| it.position_3d.map(Point::from).or(it.position.map(Point::from)));
                    feet.map(|feet| $Vector::narrowed(simulation.frame.point_back(feet)))
                };
                if let Some(feet) = feet {
                    let to = puppet.get_global_position() + feet - self.base().get_global_position();
                    let _lent = self.base_mut();
                    puppet.set_global_position(to);
                }
            }
        }
    };
}

body_class! {
    /// A creature in a [WoundlineWorld2D], which can be hit, bleed and die.
    ///
    /// Put it at your character's feet. It looks to the right, or to the left when it or its skeleton is mirrored.
    WoundlineBody2D: Node2D, INode2D, Vector2, CanvasItemNotification, WoundlineWorld2D, Skeleton2D
}

body_class! {
    /// A creature in a [WoundlineWorld3D], which can be hit, bleed and die.
    ///
    /// Put it at your character's feet. It looks along its -z, or along the +z of its skeleton.
    WoundlineBody3D: Node3D, INode3D, Vector3, Node3DNotification, WoundlineWorld3D, Skeleton3D
}
