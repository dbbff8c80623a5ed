//! `WoundlineShape2D` and `WoundlineShape3D`.

use godot::{
    classes::{
        BoxShape3D, CapsuleShape2D, CapsuleShape3D, CircleShape2D, RectangleShape2D, Shape2D,
        Shape3D, SphereShape3D, notify,
    },
    prelude::*,
};
use woundline::{Geometry, Geometry3d, Result, ShapeDef, ShapeId, World};

use super::{
    handles::alive,
    member::Member,
    world::{PRIORITY, WoundlineWorld2D, WoundlineWorld3D},
};
use crate::{frame::Frame, simulation::mistake, skeleton::rotation};

/// The form of a hit shape in one dimension.
trait Form: Copy + PartialEq {
    type Shape: GodotClass;
    type Place;

    fn of(shape: Gd<Self::Shape>, at: Self::Place, frame: Frame) -> Result<Self>;
    fn def(self) -> ShapeDef;
    fn apply(self, world: &mut World, shape: ShapeId) -> Result<()>;
}

impl Form for Geometry {
    type Shape = Shape2D;
    type Place = Transform2D;

    fn of(shape: Gd<Shape2D>, at: Transform2D, frame: Frame) -> Result<Self> {
        let scale = Vector2::new(at.a.length(), at.b.length()) / frame.pixels;
        let along = |y: f32| frame.point(at * Vector2::new(0.0, y)).xy();
        Ok(match_class! { shape,
            it @ CircleShape2D => Self::Circle { centre: along(0.0), radius: it.get_radius() * scale.x },
            it @ CapsuleShape2D => {
                let half = it.get_height() / 2.0 - it.get_radius();
                Self::Capsule { from: along(half), to: along(-half), radius: it.get_radius() * scale.x }
            },
            it @ RectangleShape2D => Self::Box { centre: along(0.0), size: (it.get_size() * scale).to_array(), angle: -at.a.angle() },
            _ => return Err(mistake("its shape must be a circle, a capsule or a rectangle")),
        })
    }

    fn def(self) -> ShapeDef {
        ShapeDef::new(self)
    }

    fn apply(self, world: &mut World, shape: ShapeId) -> Result<()> {
        world.move_shape(shape, self)
    }
}

impl Form for Geometry3d {
    type Shape = Shape3D;
    type Place = Transform3D;

    fn of(shape: Gd<Shape3D>, at: Transform3D, _: Frame) -> Result<Self> {
        let (scale, turn) = (at.basis.get_scale().abs(), rotation(at.basis));
        let along = |y: f32| (at * Vector3::new(0.0, y, 0.0)).to_array();
        Ok(match_class! { shape,
            it @ SphereShape3D => Self::Sphere { centre: along(0.0), radius: it.get_radius() * scale.x },
            it @ CapsuleShape3D => {
                let half = it.get_height() / 2.0 - it.get_radius();
                Self::Capsule { from: along(half), to: along(-half), radius: it.get_radius() * scale.x }
            },
            it @ BoxShape3D => {
                Self::Box { centre: along(0.0), size: (it.get_size() * scale).to_array(), rotation: [turn.x, turn.y, turn.z, turn.w] }
            },
            _ => return Err(mistake("its shape must be a sphere, a capsule or a box")),
        })
    }

    fn def(self) -> ShapeDef {
        ShapeDef::new_3d(self)
    }

    fn apply(self, world: &mut World, shape: ShapeId) -> Result<()> {
        world.move_shape_3d(shape, self)
    }
}

macro_rules! shape_class {
    ($(#[doc = $doc:tt])* $Shape:ident: $Node:ident, $INode:ident, $Notification:ident, $World:ident, $Resource:ident, $Form:ident) => {
        $(#[doc = $doc])*
        #[derive(GodotClass)]
        #[class(init, base = $Node)]
        pub(super) struct $Shape {
            /// Its form: round, a capsule or a box. It can be the very resource that a collider has.
            #[export]
            shape: Option<Gd<$Resource>>,
            /// A material such as `plank` or `sheet_metal` makes it cover, which slows bullets and shelters from a blast. Without one, it stops all that hits it.
            #[export]
            cover: GString,
            /// The world that it is in. Without one it takes the nearest in the scene.
            #[export]
            #[var(get)]
            world: Option<Gd<$World>>,
            member: Member,
            /// Its id, and what the world was last told.
            sent: Option<(ShapeId, $Form, GString)>,
            base: Base<$Node>,
        }

        #[godot_api]
        impl $INode for $Shape {
            fn on_notification(&mut self, what: notify::$Notification) {
                match what {
                    notify::$Notification::READY => {
                        let mut node = self.to_gd();
                        node.set_physics_process_priority(PRIORITY - 1);
                        node.set_physics_process(true);
                        // So that the scene's other `_ready` calls can hit it. A mistake is logged by the next tick.
                        _ = node.can_process().then(|| self.follow());
                    }
                    notify::$Notification::PHYSICS_PROCESS => {
                        let outcome = self.follow();
                        self.member.report(&self.to_gd().upcast(), outcome);
                    }
                    notify::$Notification::EXIT_TREE | notify::$Notification::DISABLED => self.leave(),
                    _ => {}
                }
            }
        }

        #[godot_api]
        impl $Shape {
            /// A bullet, a fragment or a blast has met it. The event has the `point`, `direction`, `damage`, `impulse` and `attacker`.
            #[signal]
            fn hit(event: VarDictionary);

            #[func]
            fn get_world(&self) -> Option<Gd<$World>> {
                alive(&self.world)
            }
        }

        impl $Shape {
            fn follow(&mut self) -> Result<()> {
                let node = self.to_gd().upcast::<Node>();
                let (shared, tag, _) = self.member.join(&node, alive(&self.world), |mut it| it.bind_mut().shared())?;
                let mut simulation = shared.borrow_mut();
                let shape = self.shape.clone().ok_or_else(|| mistake("it has no shape"))?;
                let form = $Form::of(shape, self.base().get_global_transform(), simulation.frame)?;
                let Ok(world) = simulation.world() else { return Ok(()) };
                let cover = self.cover.to_string();
                let def = if cover.trim().is_empty() { form.def() } else { form.def().material(cover.trim()) }.tag(tag);
                // After a load the shape is gone, and its id may be another's.
                let id = match self.sent.as_ref().filter(|it| world.shape_tag(it.0) == Ok(tag)) {
                    None => world.add_shape(def)?,
                    Some((id, _, old)) if *old != self.cover => world.redefine_shape(*id, def).map(|()| *id)?,
                    Some((id, old, ..)) if *old != form => form.apply(world, *id).map(|()| *id)?,
                    Some((id, ..)) => *id,
                };
                self.sent = Some((id, form, self.cover.clone()));
                Ok(())
            }

            fn leave(&mut self) {
                if let Some(((shared, tag), (id, ..))) = self.member.joined().zip(self.sent.take()) {
                    let world = &mut shared.borrow_mut().own;
                    if world.shape_tag(id) == Ok(tag) {
                        world.remove_shape(id).expect("it is there");
                    }
                }
            }
        }
    };
}

shape_class! {
    /// A thing of your own that can be hit in a [WoundlineWorld2D], such as a crate or a door. Hits push the nearest [RigidBody2D] above it.
    WoundlineShape2D: Node2D, INode2D, CanvasItemNotification, WoundlineWorld2D, Shape2D, Geometry
}

shape_class! {
    /// A thing of your own that can be hit in a [WoundlineWorld3D], such as a crate or a door. Hits push the nearest [RigidBody3D] above it.
    WoundlineShape3D: Node3D, INode3D, Node3DNotification, WoundlineWorld3D, Shape3D, Geometry3d
}
