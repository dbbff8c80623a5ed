//! Triangle meshes, which never change once they are made.

use std::{collections::BTreeMap, fmt, sync::Arc};

use serde::{Deserialize, Serialize};
use woundline_core::{
    Error, ErrorKind, Name, Result, check,
    codec::corrupt,
    digest::Digest,
    format::{Storable, v2_space},
    math::{self, Vec3},
    point::MAX_METRES,
};

use super::{tree::Tree, triangle::Triangle};

/// The most triangles in a mesh, and in a level.
pub const MAX_TRIANGLES: u32 = 16_000_000;

/// Triangles with a material each, in metres, with y up. Each is a sheet as thick as its material,
/// met from either side, so a mesh need not be closed.
///
/// Making one builds its tree, which a game can do on a loading thread. A clone shares the data.
#[derive(Clone)]
pub struct Mesh(Arc<Built>);

struct Built {
    data: v2_space::Mesh,
    digest: u64,
    tree: Tree,
}

impl Mesh {
    /// A mesh of one material, such as `concrete`. Each triangle is three indices into `vertices`.
    pub fn new(vertices: &[[f32; 3]], triangles: &[[u32; 3]], material: &str) -> Result<Self> {
        Self::with_materials(vertices, triangles, &[material], &vec![0; triangles.len()])
    }

    /// A mesh in which triangle `n` is made of `materials[indices[n]]`.
    pub fn with_materials(
        vertices: &[[f32; 3]],
        triangles: &[[u32; 3]],
        materials: &[&str],
        indices: &[u8],
    ) -> Result<Self> {
        Self::from_stored(v2_space::Mesh {
            vertices: vertices.to_vec(),
            triangles: triangles.to_vec(),
            materials: materials.iter().map(|name| Name::lookup(name)).collect(),
            kinds: indices.to_vec(),
        })
    }

    /// Its vertices.
    pub fn vertices(&self) -> &[[f32; 3]] {
        &self.0.data.vertices
    }

    /// Its triangles, as they were given. Those without area are kept, and never met.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.0.data.triangles
    }

    /// The names of its materials.
    pub fn materials(&self) -> &[Name] {
        &self.0.data.materials
    }

    /// For each triangle, an index into [`materials`](Self::materials).
    pub fn material_indices(&self) -> &[u8] {
        &self.0.data.kinds
    }

    /// A hash of its contents, which is the same on every machine.
    pub fn digest(&self) -> u64 {
        self.0.digest
    }

    pub(super) fn tree(&self) -> &Tree {
        &self.0.tree
    }
}

fn check_mesh(
    v2_space::Mesh { vertices, triangles, materials, kinds }: &v2_space::Mesh,
) -> Result<()> {
    let refuse = |kind: ErrorKind, why: String| Err(Error::new(kind, why));
    for (what, count, most) in [
        ("triangles", triangles.len(), MAX_TRIANGLES),
        ("vertices", vertices.len(), 3 * MAX_TRIANGLES),
        ("materials", materials.len(), 256),
    ] {
        if count > most as usize {
            return refuse(
                ErrorKind::Limit,
                format!("a mesh of {count} {what} is past the limit of {most}"),
            );
        }
    }
    if kinds.len() != triangles.len() {
        let why = format!(
            "{} triangles take as many indices of materials, not {}",
            triangles.len(),
            kinds.len()
        );
        return refuse(ErrorKind::OutOfRange, why);
    }
    for (number, vertex) in vertices.iter().enumerate() {
        for each in vertex {
            check::within(
                format_args!("a coordinate of vertex {number}"),
                *each,
                -MAX_METRES..=MAX_METRES,
            )?;
        }
    }
    for (number, (corners, kind)) in triangles.iter().zip(kinds).enumerate() {
        let used = corners.iter().map(|corner| ("vertex", *corner as usize, vertices.len()));
        let mut used = used.chain([("material", usize::from(*kind), materials.len())]);
        if let Some((what, index, count)) = used.find(|(_, index, count)| index >= count) {
            return refuse(
                ErrorKind::OutOfRange,
                format!("triangle {number} names {what} {index}, and the mesh has only {count}"),
            );
        }
    }
    Ok(())
}

impl Storable for Mesh {
    type Stored = v2_space::Mesh;

    fn to_stored(&self) -> Self::Stored {
        v2_space::Mesh {
            vertices: self.vertices().to_vec(),
            triangles: self.triangles().to_vec(),
            materials: self.materials().to_vec(),
            kinds: self.material_indices().to_vec(),
        }
    }

    fn from_stored(mut data: Self::Stored) -> Result<Self> {
        check_mesh(&data)?;
        data.vertices.as_flattened_mut().iter_mut().for_each(|each| *each = math::snap(*each));
        let tree = Tree::new(data.triangles.len() as u32, |number| {
            let corners =
                data.triangles[number as usize].map(|at| Vec3::from(data.vertices[at as usize]));
            (Triangle(corners), data.kinds[number as usize])
        });
        Ok(Self(Arc::new(Built { digest: Digest::default().value(&data).finish(), data, tree })))
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mesh").field("triangles", &self.triangles().len()).finish_non_exhaustive()
    }
}

/// A mesh that is encoded as its digest alone. Its reader finds it in a [`MeshStore`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MeshRef {
    /// The mesh's digest.
    pub digest: u64,
    /// `None` after decoding.
    #[serde(skip)]
    pub mesh: Option<Mesh>,
}

impl From<&Mesh> for MeshRef {
    fn from(mesh: &Mesh) -> Self {
        Self { digest: mesh.digest(), mesh: Some(mesh.clone()) }
    }
}

/// The meshes that a reader already has.
#[derive(Clone, Debug, Default)]
pub struct MeshStore(BTreeMap<u64, Mesh>);

impl MeshStore {
    /// Adds a mesh.
    pub fn insert(&mut self, mesh: Mesh) {
        self.0.insert(mesh.digest(), mesh);
    }

    /// Adds a mesh from a file or a message, and builds its tree only if it is new.
    pub fn insert_stored(&mut self, stored: v2_space::Mesh) -> Result<()> {
        if !self.0.contains_key(&Digest::default().value(&stored).finish()) {
            self.insert(Mesh::from_stored(stored)?);
        }
        Ok(())
    }

    /// Forgets a mesh.
    pub fn remove(&mut self, digest: u64) {
        self.0.remove(&digest);
    }

    /// The mesh with this digest.
    pub fn get(&self, digest: u64) -> Result<&Mesh> {
        self.0.get(&digest).ok_or_else(|| corrupt("a mesh of the level is missing"))
    }

    /// Each mesh, in order of digest.
    pub fn iter(&self) -> impl Iterator<Item = &Mesh> {
        self.0.values()
    }
}
