//! Reads the triangles and named points of a glTF file's scene.

mod buffers;
mod transform;

use std::collections::BTreeSet;

use gltf::json::{
    Index, Node, Root,
    mesh::{Mode, Primitive, Semantic},
    validation::Checked,
};
use woundline_core::{Error, ErrorKind, Name, Result, encoding, text::quote};

use self::{buffers::Buffers, transform::Transform};
use super::{ReadFile, malformed, triangles::Triangles};

/// The beginnings of the names of the extensions that we read, or that change only how a scene looks.
const HARMLESS: [&str; 7] = [
    "KHR_mesh_quantization",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_lights_",
    "EXT_lights_",
];

pub(super) fn read(path: &str, bytes: &[u8], read_file: &mut ReadFile<'_>) -> Result<Triangles> {
    let (json, attached) = split(bytes)?;
    let root: Root = serde_json::from_str(&encoding::to_unicode(&json)?).map_err(|error| {
        malformed(if error.is_eof() {
            format!("it is cut off: {error}")
        } else {
            format!("it is not valid glTF: {error}")
        })
    })?;
    if !root.asset.version.starts_with("2.") {
        return Err(Error::new(
            ErrorKind::Unavailable,
            format!("it is glTF {}, and not 2", quote(&root.asset.version)),
        ));
    }
    if let Some(name) = root
        .extensions_required
        .iter()
        .find(|name| !HARMLESS.iter().any(|start| name.starts_with(start)))
    {
        let why = format!(
            "it needs the extension {}, which is not supported; export it without",
            quote(name)
        );
        return Err(Error::new(ErrorKind::Unavailable, why));
    }
    let (mut all, mut buffers) =
        (Triangles::default(), Buffers::new(&root, path, attached, read_file));
    if root.extensions_used.iter().any(|name| name == "EXT_mesh_gpu_instancing") {
        let why =
            "`EXT_mesh_gpu_instancing` is not supported, so each instanced mesh stands only once";
        all.warnings.push(Error::new(ErrorKind::Unavailable, why));
    }

    let mut waiting =
        Vec::from_iter(roots(&root)?.into_iter().rev().map(|node| (node, Transform::IDENTITY)));
    let mut seen = BTreeSet::new();
    while let Some((index, outer)) = waiting.pop() {
        let node = find(&root.nodes, index, "node")?;
        if !seen.insert(index.value()) {
            return Err(malformed(format!("node {index} has two parents, or is its own ancestor")));
        }
        let (transform, children) =
            (outer.of_child(node), node.children.as_deref().unwrap_or_default());
        waiting.extend(children.iter().rev().map(|child| (*child, transform)));
        if let Some(mesh) = node.mesh {
            let label = node.name.as_deref().map_or_else(|| index.to_string(), quote);
            for primitive in &find(&root.meshes, mesh, "mesh")?.primitives {
                let added = add(&mut all, &root, &mut buffers, primitive, transform);
                added.map_err(|error| {
                    Error::new(error.kind(), format!("in the mesh of node {label}, {error}"))
                })?;
            }
        } else if let Some(name) =
            node.name.as_ref().filter(|name| children.is_empty() && !name.trim().is_empty())
        {
            all.places.push((Name::from_label(name), transform.apply([0.0; 3])));
        }
    }
    all.finish()
}

/// The JSON of a file, and the buffer that a binary one carries.
fn split(bytes: &[u8]) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
    let Some([b'g', b'l', b'T', b'F', _, _, _, _, length @ ..]) = bytes.first_chunk::<12>() else {
        return if bytes.starts_with(b"glTF") {
            Err(malformed("it is cut off in its header"))
        } else {
            Ok((bytes.to_vec(), None))
        };
    };
    let length = u32::from_le_bytes(*length) as usize;
    if !(12..=bytes.len()).contains(&length) {
        return Err(malformed(format!(
            "it is cut off: it has {} bytes, and its header says {length}",
            bytes.len()
        )));
    }
    let file = gltf::Glb::from_slice(&bytes[..length])
        .map_err(|error| malformed(format!("it is not valid glTF: {error}")))?;
    Ok((file.json.into_owned(), file.bin.map(|bytes| bytes.into_owned())))
}

fn find<'a, T>(all: &'a [T], index: Index<T>, what: &str) -> Result<&'a T> {
    all.get(index.value())
        .ok_or_else(|| malformed(format!("it names {what} {index}, and has only {}", all.len())))
}

/// The nodes of the file's scene, or of its first. Without any, they are the nodes that have no parent.
fn roots(root: &Root) -> Result<Vec<Index<Node>>> {
    if root.scene.is_some() || !root.scenes.is_empty() {
        return Ok(find(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?.nodes.clone());
    }
    let children = BTreeSet::from_iter(
        root.nodes.iter().flat_map(|node| node.children.iter().flatten()).map(Index::value),
    );
    Ok((0..root.nodes.len())
        .filter(|node| !children.contains(node))
        .map(|node| Index::new(node as u32))
        .collect())
}

fn add(
    all: &mut Triangles,
    root: &Root,
    buffers: &mut Buffers<'_, '_>,
    primitive: &Primitive,
    transform: Transform,
) -> Result<()> {
    let mode = match primitive.mode {
        Checked::Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) => mode,
        Checked::Valid(_) => return Ok(()),
        Checked::Invalid => return Err(malformed("a primitive has an unknown mode")),
    };
    let Some(positions) = primitive.attributes.get(&Checked::Valid(Semantic::Positions)) else {
        return Ok(());
    };
    let positions = find(&root.accessors, *positions, "accessor")?;
    let indices =
        primitive.indices.map(|indices| find(&root.accessors, indices, "accessor")).transpose()?;
    let [vertex_count, count] =
        [positions, indices.unwrap_or(positions)].map(|it| it.count.0.min(1 << 30) as usize);
    all.check_room(
        if mode == Mode::Triangles { count / 3 } else { count.saturating_sub(2) },
        vertex_count,
    )?;

    let vertices =
        Vec::from_iter(buffers.read::<3>(positions)?.map(|vertex| transform.apply(vertex)));
    let indices: Vec<u32> = match indices {
        Some(indices) => buffers
            .read::<1>(indices)?
            .map(|[index]| if index >= 0.0 { index as u32 } else { u32::MAX })
            .collect(),
        None => (0..count as u32).collect(),
    };
    let triangles: Vec<[u32; 3]> = match mode {
        Mode::Triangles if !count.is_multiple_of(3) => {
            return Err(malformed(format!("{count} corners make no whole triangles")));
        }
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleFan => {
            indices.windows(2).skip(1).map(|edge| [indices[0], edge[0], edge[1]]).collect()
        }
        _ => (2..count)
            .map(|at| [indices[at - 2], indices[at - 1 + at % 2], indices[at - at % 2]])
            .collect(),
    };
    let material =
        primitive.material.map(|index| find(&root.materials, index, "material")).transpose()?;
    all.add(&vertices, &triangles, material.and_then(|material| material.name.as_deref()))
}
