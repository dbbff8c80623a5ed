//! A 3D world's level from meshes, static colliders, grid maps and CSG shapes.

use godot::{
    classes::{
        AnimatableBody3D, CollisionObject3D, CollisionShape3D, ConcavePolygonShape3D, CsgShape3D,
        GridMap, Mesh, MeshInstance3D, Shape3D, Skeleton3D, StaticBody3D, WorldBoundaryShape3D,
    },
    prelude::*,
};
use woundline::{MeshId, Result, World};

use crate::simulation::logged;

/// The metadata that gives the material of a node and its descendants.
const MATERIAL: &str = "woundline_material";
/// The material that keeps a node out of the level.
const NOTHING: &str = "air";
/// How many meshes a tick checks for a node that has gone.
const CHECKS: usize = 64;
/// Half the side of the square that stands for an endless plane, in metres.
const PLANE_M: f32 = 1000.0;

#[derive(Default)]
pub(crate) struct Level {
    /// Each mesh's node, id and digest.
    meshes: Vec<(InstanceId, MeshId, u64)>,
    next_check: usize,
}

/// Triangles in the world's space, as three corners each, by their materials.
type Faces = Vec<(String, Vec<[f32; 3]>)>;

impl Level {
    /// Adds a node and its descendants as they now are, in place of what they had added before. A node
    /// that is refused is logged, and leaves the others in.
    pub(crate) fn add(&mut self, world: &mut World, root: &Gd<Node>, usual: &str) {
        self.remove(world, root);
        let mut above = std::iter::successors(root.get_parent(), |it| it.get_parent());
        let inherited =
            above.find_map(|node| material_of(&node)).unwrap_or_else(|| usual.to_owned());
        let mut waiting = vec![(root.clone(), inherited)];
        while let Some((node, inherited)) = waiting.pop() {
            let material = material_of(&node).unwrap_or(inherited);
            for (material, corners) in faces_of(&node, &material, world) {
                if material != NOTHING && !corners.is_empty() {
                    logged(&node, self.add_mesh(world, &node, &material, &corners));
                }
            }
            let children = Vec::from_iter(node.get_children().iter_shared().filter(is_still));
            waiting.extend(children.into_iter().rev().map(|child| (child, material.clone())));
        }
    }

    fn add_mesh(
        &mut self,
        world: &mut World,
        node: &Gd<Node>,
        material: &str,
        corners: &[[f32; 3]],
    ) -> Result<()> {
        let triangles = Vec::from_iter(
            (0..corners.len() as u32 / 3).map(|it| [0, 1, 2].map(|corner| it * 3 + corner)),
        );
        let mesh = woundline::Mesh::new(corners, &triangles, material)?;
        self.meshes.push((node.instance_id(), world.add_mesh(&mesh)?, mesh.digest()));
        Ok(())
    }

    pub(crate) fn remove(&mut self, world: &mut World, root: &Gd<Node>) {
        let is_under = |id: InstanceId| {
            Gd::<Node>::try_from_instance_id(id)
                .is_ok_and(|node| node == *root || root.is_ancestor_of(&node))
        };
        self.meshes
            .extract_if(.., |(node, ..)| is_under(*node))
            .for_each(|it| remove_mesh(world, it));
    }

    /// Takes out the meshes of nodes that have been freed, a few at a time.
    pub(crate) fn forget_freed(&mut self, world: &mut World) {
        let start = if self.next_check < self.meshes.len() { self.next_check } else { 0 };
        self.next_check = (start + CHECKS).min(self.meshes.len());
        let freed =
            self.meshes.extract_if(start..self.next_check, |(node, ..)| !node.lookup_validity());
        freed.for_each(|it| remove_mesh(world, it));
    }
}

fn remove_mesh(world: &mut World, (_, id, digest): (InstanceId, MeshId, u64)) {
    // After a load, the id may belong to another mesh.
    if world.level().and_then(|level| level.mesh(id)).is_ok_and(|mesh| mesh.digest() == digest) {
        world.remove_mesh(id).expect("it is there");
    }
}

fn material_of(node: &Gd<Node>) -> Option<String> {
    node.has_meta(MATERIAL)
        .then(|| node.get_meta(MATERIAL).stringify().to_string().trim().to_lowercase())
}

fn is<T: Inherits<Node>>(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<T>().is_ok()
}

/// Whether a node is scenery, and not a thing that moves or that has a body or a hit shape.
fn is_still(node: &Gd<Node>) -> bool {
    let is_ours =
        |node: &Gd<Node>| node.is_class("WoundlineBody3D") || node.is_class("WoundlineShape3D");
    let is_static = is::<StaticBody3D>(node) && !is::<AnimatableBody3D>(node);
    (is_static || !is::<CollisionObject3D>(node))
        && !is::<Skeleton3D>(node)
        && !is_ours(node)
        && !node.get_children().iter_shared().any(|child| is_ours(&child))
}

fn placed(corners: PackedVector3Array, at: Transform3D) -> Vec<[f32; 3]> {
    corners.as_slice().iter().map(|corner| (at * *corner).to_array()).collect()
}

fn shape_faces(shape: Gd<Shape3D>) -> PackedVector3Array {
    if let Ok(boundary) = shape.clone().try_cast::<WorldBoundaryShape3D>() {
        let plane = boundary.get_plane();
        let turn = Quaternion::from_rotation_arc(
            Vector3::UP,
            plane.normal.try_normalized().unwrap_or(Vector3::UP),
        );
        let corners =
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        return corners.map(|(x, z)| turn * Vector3::new(x * PLANE_M, plane.d, z * PLANE_M)).into();
    }
    match shape.try_cast::<ConcavePolygonShape3D>() {
        Ok(concave) => concave.get_faces(),
        // Godot has triangles for each kind of shape, to draw it with.
        Err(shape) => shape.get_debug_mesh().map(|mesh| mesh.get_faces()).unwrap_or_default(),
    }
}

fn faces_of(node: &Gd<Node>, material: &str, world: &World) -> Faces {
    let Ok(spatial) = node.clone().try_cast::<Node3D>() else { return Faces::new() };
    let corners = match_class! { node.clone(),
        grid @ GridMap => return grid_faces(&grid, material, world),
        collider @ CollisionShape3D => {
            let counts = !collider.is_disabled() && node.get_parent().is_some_and(|it| is::<StaticBody3D>(&it));
            collider.get_shape().filter(|_| counts).map(shape_faces)
        },
        instance @ MeshInstance3D => {
            // A collider above or below it stands for it.
            let near = std::iter::successors(node.get_parent(), |it| it.get_parent());
            let has_collider = near.chain(node.get_children().iter_shared()).any(|it| is::<StaticBody3D>(&it));
            instance.get_mesh().filter(|_| !has_collider && instance.is_visible_in_tree()).map(|it| it.get_faces())
        },
        mut solid @ CsgShape3D => (solid.is_root_shape() && solid.is_visible_in_tree()).then(|| {
            // It would build its mesh only at the end of its first frame.
            solid.call("_update_shape", &[]);
            solid.bake_static_mesh().map(|mesh| mesh.get_faces()).unwrap_or_default()
        }),
        _ => None,
    };
    Faces::from_iter(
        corners.map(|it| (material.to_owned(), placed(it, spatial.get_global_transform()))),
    )
}

/// An item is of the material that it is named after, if any. Its colliders stand for its mesh.
fn grid_faces(grid: &Gd<GridMap>, usual: &str, world: &World) -> Faces {
    let Some(library) = grid.get_mesh_library() else { return Faces::new() };
    let each_item = |item: &i32| {
        let shapes = Vec::from_iter(library.get_item_shapes(*item).iter_shared());
        let mut pieces = Vec::from_iter(shapes.as_chunks().0.iter().filter_map(|[shape, at]| {
            Some((shape_faces(shape.try_to().ok()?), at.try_to::<Transform3D>().ok()?))
        }));
        let mesh = library.get_item_mesh(*item).filter(|_| pieces.is_empty());
        pieces.extend(
            mesh.map(|mesh: Gd<Mesh>| (mesh.get_faces(), library.get_item_mesh_transform(*item))),
        );
        let mut corners = Vec::new();
        for cell in grid.get_used_cells_by_item(*item).iter_shared() {
            let basis = grid.get_cell_item_basis(cell).scaled(Vector3::ONE * grid.get_cell_scale());
            let at = grid.get_global_transform() * Transform3D::new(basis, grid.map_to_local(cell));
            corners.extend(
                pieces.iter().flat_map(|(faces, within)| placed(faces.clone(), at * *within)),
            );
        }
        let name = library.get_item_name(*item).to_string().to_lowercase();
        let is_material = world.level().is_ok_and(|level| level.material_id(&name).is_ok());
        (if is_material { name } else { usual.to_owned() }, corners)
    };
    library.get_item_list().as_slice().iter().map(each_item).collect()
}
