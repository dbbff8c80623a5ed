//! Drawing all that flies as one `MultiMesh`. Its colours are premultiplied, so one with no alpha adds
//! its light.

mod quads;

use godot::{
    classes::{
        MultiMesh, MultiMeshInstance2D, MultiMeshInstance3D, QuadMesh, RenderingServer, Shader,
        ShaderMaterial,
        geometry_instance_3d::ShadowCastingSetting,
        multi_mesh::TransformFormat,
        node::{InternalMode, PhysicsInterpolationMode},
    },
    prelude::*,
};
use quads::{Quad, Quads};
use woundline::World;

use crate::{frame::Coordinates, simulation::Simulation};

/// Things can be anywhere, and working out their bounds would cost more than drawing them.
const REACH: f32 = 1e6;

pub(crate) struct Batch {
    child: Gd<Node>,
    multimesh: Gd<MultiMesh>,
    is_3d: bool,
    quads: Quads,
    buffer: PackedFloat32Array,
}

fn material(code: &str) -> Gd<ShaderMaterial> {
    let (mut shader, mut material) = (Shader::new_gd(), ShaderMaterial::new_gd());
    shader.set_code(&code.replacen(
        "varying",
        concat!(include_str!("coverage.gdshaderinc"), "varying"),
        1,
    ));
    material.set_shader(&shader);
    material
}

impl Batch {
    /// Gives a world's node an internal child that draws it.
    pub(crate) fn new(parent: &mut Gd<Node>, is_3d: bool) -> Self {
        let (mut multimesh, mut quad) = (MultiMesh::new_gd(), QuadMesh::new_gd());
        quad.set_size(Vector2::splat(2.0));
        multimesh.set_transform_format(if is_3d {
            TransformFormat::TRANSFORM_3D
        } else {
            TransformFormat::TRANSFORM_2D
        });
        multimesh.set_use_colors(true);
        multimesh.set_use_custom_data(true);
        multimesh.set_mesh(&quad);
        multimesh.set_custom_aabb(Aabb::new(Vector3::splat(-REACH), Vector3::splat(2.0 * REACH)));
        let mut child: Gd<Node> = if is_3d {
            let mut child = MultiMeshInstance3D::new_alloc();
            child.set_multimesh(&multimesh);
            child.set_material_override(&material(include_str!("space.gdshader")));
            child.set_cast_shadows_setting(ShadowCastingSetting::OFF);
            child.set_as_top_level(true);
            child.upcast()
        } else {
            let mut child = MultiMeshInstance2D::new_alloc();
            child.set_multimesh(&multimesh);
            child.set_material(&material(include_str!("flat.gdshader")));
            child.set_as_top_level(true);
            let everywhere = Rect2::new(Vector2::splat(-REACH), Vector2::splat(2.0 * REACH));
            RenderingServer::singleton()
                .canvas_item_set_custom_rect_ex(child.get_canvas_item(), true)
                .rect(everywhere)
                .done();
            child.upcast()
        };
        child.set_name("Flying");
        child.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        // Adding a child notifies the parent, which is busy with this very call.
        parent.call_deferred("add_child", vslice![child, false, InternalMode::BACK]);
        Self { child, multimesh, is_3d, quads: Quads::default(), buffer: PackedFloat32Array::new() }
    }

    /// Keeps a tick's tracers for the next frame, since a frame may run several.
    pub(crate) fn keep_tracers(&mut self, world: &World) {
        self.quads.keep_tracers(world);
    }

    pub(crate) fn free(mut self) {
        if self.child.is_instance_valid() {
            self.child.queue_free();
        }
    }

    pub(crate) fn draw(&mut self, simulation: &Simulation) {
        let (stride, quads) = (if self.is_3d { 20 } else { 16 }, self.quads.gather(simulation));
        // The whole buffer is uploaded, so it shrinks again after a blast.
        let (room, wanted) = (self.buffer.len() / stride, quads.len().next_power_of_two().max(64));
        if wanted > room || wanted * 8 <= room {
            self.buffer.resize(wanted * stride);
            self.multimesh.set_visible_instance_count(0);
            self.multimesh.set_instance_count(wanted as i32);
        }
        for (quad, slot) in quads.iter().zip(self.buffer.as_mut_slice().chunks_exact_mut(stride)) {
            let Quad { centre: at, half_trail: half, radius, angle, colour, is_splinter } = *quad;
            let (transform, rest) = slot.split_at_mut(stride - 8);
            if self.is_3d {
                transform.copy_from_slice(&[
                    half.x, 0.0, 0.0, at.x, half.y, 1.0, 0.0, at.y, half.z, 0.0, 1.0, at.z,
                ]);
            } else {
                let half = Vector2::narrowed(half);
                let rim =
                    half.try_normalized().unwrap_or_else(|| Vector2::from_angle(-angle)) * radius;
                transform.copy_from_slice(&[
                    half.x + rim.x,
                    -rim.y,
                    0.0,
                    at.x,
                    half.y + rim.y,
                    rim.x,
                    0.0,
                    at.y,
                ]);
            }
            rest.copy_from_slice(&[
                colour.r,
                colour.g,
                colour.b,
                colour.a,
                radius,
                angle,
                f32::from(is_splinter),
                0.0,
            ]);
        }
        if !quads.is_empty() {
            self.multimesh.set_buffer(&self.buffer);
        }
        self.multimesh.set_visible_instance_count(quads.len() as i32);
    }
}
