//! A 3D level from Bevy's meshes.

use std::collections::BTreeMap;

use bevy::{
    ecs::system::SystemParam,
    mesh::{PrimitiveTopology, skinning::SkinnedMesh},
    prelude::*,
};
use woundline::{Error, ErrorKind, MeshId, VoxelGrid};

use crate::{
    body::placement,
    simulation::{EntityMap, Refused, Simulation},
};

/// Makes the world 3D, and the `Mesh3d` of this entity and of its descendants part of its level, each
/// as soon as it has loaded. A descendant with one of its own has that one's material. Skinned meshes
/// are left out.
///
/// A mesh leaves the level with this component or its entity. To move one, insert this again.
#[derive(Clone, Debug, PartialEq, Component)]
#[require(Transform)]
pub struct LevelMesh {
    material: String,
}

impl LevelMesh {
    /// Of a material of the settings, such as `concrete` or `plank`.
    pub fn new(material: &str) -> Self {
        Self { material: material.to_owned() }
    }
}

/// What a mesh of the level was made from.
type Origin = (AssetId<Mesh>, LevelMesh, GlobalTransform);

#[derive(Default)]
pub(crate) struct Built {
    /// With each mesh's id and digest, unless it was refused.
    meshes: BTreeMap<Entity, (Origin, Option<(MeshId, u64)>)>,
    is_loading: bool,
}

type Edited = Or<(Changed<LevelMesh>, Changed<Mesh3d>, (Changed<ChildOf>, With<Mesh3d>))>;

#[derive(SystemParam)]
pub(crate) struct Scenery<'w, 's> {
    roots: Query<'w, 's, (Entity, Ref<'static, LevelMesh>)>,
    meshes: Query<'w, 's, (Entity, &'static Mesh3d), Without<SkinnedMesh>>,
    parents: Query<'w, 's, &'static ChildOf>,
    transforms: TransformHelper<'w, 's>,
    assets: Option<Res<'w, Assets<Mesh>>>,
    edited: Query<'w, 's, (), Edited>,
    lost_roots: RemovedComponents<'w, 's, LevelMesh>,
    lost_meshes: RemovedComponents<'w, 's, Mesh3d>,
}

impl Scenery<'_, '_> {
    fn has_changed(&mut self) -> bool {
        self.lost_roots.read().count() + self.lost_meshes.read().count() > 0
            || !self.edited.is_empty()
    }

    fn wanted(&self) -> BTreeMap<Entity, Origin> {
        let each = self.meshes.iter().filter_map(|(entity, mesh)| {
            let mut upwards = [entity].into_iter().chain(self.parents.iter_ancestors(entity));
            let (_, root) = upwards.find_map(|each| self.roots.get(each).ok())?;
            Some((
                entity,
                (mesh.id(), LevelMesh::clone(&root), placement(entity, &self.transforms)),
            ))
        });
        each.collect()
    }
}

fn convert(mesh: &Mesh, (_, root, at): &Origin) -> woundline::Result<woundline::Mesh> {
    let refuse =
        |why: &str| Error::new(ErrorKind::OutOfRange, format!("a mesh of the level {why}"));
    let points = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok().and_then(|it| it.as_float3());
    let points = points.ok_or_else(|| refuse("needs positions that are kept in the main world"))?;
    if mesh.primitive_topology() != PrimitiveTopology::TriangleList {
        return Err(refuse("must be a list of triangles"));
    }
    let indices = match mesh.indices() {
        Some(indices) => Vec::from_iter(indices.iter().map(|index| index as u32)),
        None => Vec::from_iter(0..points.len() as u32),
    };
    let points =
        Vec::from_iter(points.iter().map(|it| at.transform_point((*it).into()).to_array()));
    woundline::Mesh::new(&points, indices.as_chunks().0, &root.material)
}

/// At once, so that the game can make 3D calls before the first tick. `follow` reports a refusal.
pub(crate) fn make_3d(_: On<Add, LevelMesh>, simulation: Option<ResMut<Simulation>>) {
    _ = simulation.filter(|it| !it.is_3d()).map(|mut it| it.new_level(VoxelGrid::default()));
}

pub(crate) fn follow(
    mut scenery: Scenery,
    mut built: Local<Built>,
    mut simulation: ResMut<Simulation>,
    mut entities: ResMut<EntityMap>,
    mut refusals: MessageWriter<Refused>,
) {
    if !(scenery.has_changed() | std::mem::take(&mut built.is_loading)) {
        return;
    }
    for (entity, _) in scenery.roots.iter().filter(|(_, root)| root.is_changed()) {
        if !simulation.is_3d()
            && let Err(error) = simulation.new_level(VoxelGrid::default())
        {
            refusals.write(Refused::new(entity, error));
        }
    }
    if !simulation.is_3d() {
        return;
    }
    let wanted = scenery.wanted();
    let gone =
        built.meshes.extract_if(.., |entity, (origin, _)| wanted.get(entity) != Some(origin));
    for (id, digest) in gone.filter_map(|(_, (_, added))| added) {
        entities.meshes.remove(&id);
        // After a `load`, the id may belong to another mesh.
        if simulation.level().and_then(|level| level.mesh(id)).is_ok_and(|it| it.digest() == digest)
        {
            simulation.remove_mesh(id).expect("it is there");
        }
    }
    for (entity, origin) in wanted {
        if built.meshes.contains_key(&entity) {
            continue;
        }
        let Some(mesh) = scenery.assets.as_ref().and_then(|assets| assets.get(origin.0)) else {
            built.is_loading = true;
            continue;
        };
        let added =
            convert(mesh, &origin).and_then(|it| Ok((simulation.add_mesh(&it)?, it.digest())));
        let added = added.map_err(|error| refusals.write(Refused::new(entity, error))).ok();
        entities.meshes.extend(added.map(|(id, _)| (id, entity)));
        built.meshes.insert(entity, (origin, added));
    }
}
