//! A skinned, animated figure that is made in code, so that the example needs no file.

use bevy::{
    core_pipeline::tonemapping::Tonemapping,
    mesh::{
        VertexAttributeValues,
        skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    },
    prelude::*,
};
use bevy_woundline::BodyState;

/// Each joint's name, parent and place, the far end and the width of its flesh, and its swing. It looks
/// towards +z.
type Joint = (&'static str, Option<usize>, [f32; 3], [f32; 3], f32, f32);

const JOINTS: [Joint; 11] = [
    ("Hips", None, [0.0, 0.95, 0.0], [0.0, 1.36, 0.0], 0.16, 0.0),
    ("Neck", Some(0), [0.0, 1.48, 0.0], [0.0, 1.55, 0.0], 0.05, 0.0),
    ("Head", Some(1), [0.0, 1.6, 0.0], [0.0, 1.68, 0.0], 0.1, 0.1),
    ("LeftUpperArm", Some(0), [0.22, 1.42, 0.0], [0.3, 0.92, 0.0], 0.05, 0.7),
    ("LeftHand", Some(3), [0.3, 0.92, 0.0], [0.32, 0.8, 0.0], 0.04, 0.0),
    ("RightUpperArm", Some(0), [-0.22, 1.42, 0.0], [-0.3, 0.92, 0.0], 0.05, -0.7),
    ("RightHand", Some(5), [-0.3, 0.92, 0.0], [-0.32, 0.8, 0.0], 0.04, 0.0),
    ("LeftUpperLeg", Some(0), [0.1, 0.88, 0.0], [0.11, 0.12, 0.0], 0.07, -0.5),
    ("LeftFoot", Some(7), [0.11, 0.05, 0.0], [0.12, 0.05, 0.14], 0.05, 0.0),
    ("RightUpperLeg", Some(0), [-0.1, 0.88, 0.0], [-0.11, 0.12, 0.0], 0.07, 0.5),
    ("RightFoot", Some(9), [-0.11, 0.05, 0.0], [-0.12, 0.05, 0.14], 0.05, 0.0),
];

#[derive(Component)]
#[require(Transform, Visibility)]
pub(crate) struct Mannequin;

#[derive(Component)]
struct Swing(f32);

pub(crate) fn plugin(app: &mut App) {
    // The default tone mapping needs a feature of Bevy that this crate is built without.
    app.add_systems(PostStartup, |mut all: Query<&mut Tonemapping>| {
        all.iter_mut().for_each(|mut each| *each = Tonemapping::AcesFitted)
    })
    .add_systems(PostStartup, build)
    .add_systems(Update, march);
}

fn flesh(index: u16, (_, _, from, to, radius, _): Joint) -> Mesh {
    let (from, to) = (Vec3::from(from), Vec3::from(to));
    let mesh = Mesh::from(Capsule3d::new(radius, from.distance(to)))
        .rotated_by(Quat::from_rotation_arc(Vec3::Y, (to - from).normalize()))
        .translated_by(from.midpoint(to));
    let count = mesh.count_vertices();
    let joints = VertexAttributeValues::Uint16x4(vec![[index, 0, 0, 0]; count]);
    mesh.with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, joints)
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![[1.0, 0.0, 0.0, 0.0]; count])
}

fn build(
    mut commands: Commands,
    root: Single<Entity, With<Mannequin>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut bindposes: ResMut<Assets<SkinnedMeshInverseBindposes>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) -> Result {
    let (mut joints, mut mesh) = (Vec::new(), flesh(0, JOINTS[0]));
    for (index, joint @ (name, parent, at, .., swing)) in (0..).zip(JOINTS) {
        let (parent, from) = parent.map_or((*root, [0.0; 3]), |it| (joints[it], JOINTS[it].2));
        let place = Transform::from_translation(Vec3::from(at) - Vec3::from(from));
        joints.push(commands.spawn((Name::new(name), place, Swing(swing), ChildOf(parent))).id());
        mesh.merge(&flesh(index, joint))?;
    }
    let poses = Vec::from(JOINTS.map(|joint| Mat4::from_translation(-Vec3::from(joint.2))));
    commands.spawn((
        SkinnedMesh { inverse_bindposes: bindposes.add(poses), joints },
        Mesh3d(meshes.add(mesh)),
        MeshMaterial3d(materials.add(Color::srgb(0.8, 0.6, 0.45))),
        ChildOf(*root),
    ));
    Ok(())
}

fn march(
    time: Res<Time>,
    body: Single<(&BodyState, &mut Transform), Without<Swing>>,
    mut joints: Query<(&Swing, &mut Transform)>,
) {
    let (state, mut root) = body.into_inner();
    let stride = ops::sin(time.elapsed_secs() * 6.0) * state.vitals.walking_speed;
    for (swing, mut joint) in &mut joints {
        joint.rotation =
            Quat::from_rotation_x(if state.vitals.downed { 0.0 } else { swing.0 * stride });
    }
    if state.vitals.downed {
        *root = Transform::from_xyz(0.0, 0.15, 0.0).with_rotation(Quat::from_rotation_x(-1.55));
    }
}
