//! Reads a MagicaVoxel file. Its z is up, so its y becomes our -z, which keeps it right-handed.

use dot_vox::{DotVoxData, Model, SceneNode};
use woundline_ballistics::VoxelGrid;
use woundline_core::{Error, ErrorKind, Result, math::IVec3};

use super::{
    malformed,
    voxels::{Stuff, VoxelModel},
};

/// A scene may use a model many times, so these bound what a small file can ask for.
const MAX_VISITS: u32 = 1 << 20;
const MAX_VOXELS: usize = 1 << 27;
const MAX_OFFSET: u32 = 1 << 20;

/// Turns and moves a model. Its lengths are in half voxels, so that every middle is whole.
#[derive(Clone, Copy)]
struct Placing {
    rows: [IVec3; 3],
    offset: IVec3,
}

impl Placing {
    const NONE: Self = Self { rows: IVec3::AXES, offset: IVec3::ZERO };

    fn turn(self, vector: IVec3) -> IVec3 {
        self.rows.map(|row| row.dot(vector)).into()
    }

    /// Where a voxel of a model goes, on our axes.
    fn place(self, model: &Model, voxel: IVec3) -> IVec3 {
        let at: IVec3 = (self.turn(2 * voxel + 1 - size_in_voxels(model)) + self.offset) >> 1;
        IVec3::new(at.x, at.z, -at.y)
    }
}

fn size_in_voxels(model: &Model) -> IVec3 {
    [model.size.x, model.size.y, model.size.z].map(|side| side.clamp(1, 256) as i32).into()
}

pub(super) fn read(bytes: &[u8]) -> Result<VoxelModel> {
    let expected = count_chunks(bytes)?;
    let file = dot_vox::load_bytes(bytes).map_err(|_| malformed("it is damaged"))?;
    if expected != [file.models.len(), file.scenes.len()] {
        return Err(malformed("one of its models or nodes is damaged"));
    }
    let placed = place_models(&file)?;
    let corners = placed.iter().flat_map(|(model, placing)| {
        [IVec3::ZERO, size_in_voxels(model) - 1].map(|corner| placing.place(model, corner))
    });
    let [low, high] = corners
        .map(|corner| [corner; 2])
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        .ok_or_else(|| Error::new(ErrorKind::NotApplicable, "it shows no model"))?;
    let unsigned = |at: IVec3| at.to_array().map(i32::cast_unsigned);
    let mut all = VoxelModel::new(unsigned(high - low + 1));
    VoxelGrid::new(all.size).check(0.25)?;

    // A voxel's number is one less than that of its material.
    let mut stuffs = [Stuff::Plain; 256];
    for material in file.materials.iter().filter(|material| (1..=256).contains(&material.id)) {
        stuffs[material.id as usize - 1] = match material.material_type() {
            Some("_glass") => Stuff::Glass,
            Some("_metal") => Stuff::Metal,
            _ => Stuff::Plain,
        };
    }
    for (model, placing) in placed {
        for voxel in &model.voxels {
            let at = IVec3::from([voxel.x, voxel.y, voxel.z].map(i32::from));
            if !at.cmplt(size_in_voxels(model)).all() {
                return Err(malformed(format!(
                    "the voxel {},{},{} is outside its model",
                    at.x, at.y, at.z
                )));
            }
            all.set(unsigned(placing.place(model, at) - low), stuffs[usize::from(voxel.i)]);
        }
    }
    Ok(all)
}

/// How many models and nodes the file has. The reader passes over a damaged one in silence.
fn count_chunks(bytes: &[u8]) -> Result<[usize; 2]> {
    let Some((_, mut rest)) = bytes.strip_prefix(b"VOX ").and_then(|rest| rest.split_at_checked(4))
    else {
        return Err(malformed(if b"VOX ".starts_with(&bytes[..bytes.len().min(4)]) {
            "it is cut off"
        } else {
            "it is not a MagicaVoxel file"
        }));
    };
    let (mut counts, mut is_first) = ([0; 2], true);
    while !rest.is_empty() || is_first {
        let (header, after) =
            rest.split_first_chunk::<12>().ok_or_else(|| malformed("it is cut off"))?;
        let [id, own, children] = [0, 1, 2].map(|at| header.as_chunks::<4>().0[at]);
        let [own, children] = [own, children].map(|length| u32::from_le_bytes(length) as usize);
        let after = after
            .get(own..)
            .filter(|after| after.len() >= children)
            .ok_or_else(|| malformed("it is cut off"))?;
        if std::mem::take(&mut is_first) {
            rest = &after[..children];
        } else if children > 0 {
            return Err(malformed("a chunk has others inside it"));
        } else {
            rest = after;
        }
        counts[0] += usize::from(&id == b"XYZI");
        counts[1] += usize::from(matches!(&id, b"nTRN" | b"nGRP" | b"nSHP"));
    }
    Ok(counts)
}

/// Each model that the scene shows. An old file has no scene, and its first model is its first frame.
fn place_models(file: &DotVoxData) -> Result<Vec<(&Model, Placing)>> {
    if file.scenes.is_empty() {
        return Ok(file.models.iter().take(1).map(|model| (model, Placing::NONE)).collect());
    }
    let (mut waiting, mut placed, mut visits, mut voxels) =
        (vec![(0, Placing::NONE)], Vec::new(), 0, 0);
    while let Some((index, outer)) = waiting.pop() {
        match file
            .scenes
            .get(index as usize)
            .ok_or_else(|| malformed(format!("it lacks node {index}")))?
        {
            SceneNode::Transform { attributes, frames, child, layer_id } => {
                let is_hidden = attributes.get("_hidden").is_some_and(|flag| flag == "1")
                    || file.layers.get(*layer_id as usize).is_some_and(dot_vox::Layer::hidden);
                let own = frames.first().map_or(Ok(Placing::NONE), own_placing)?;
                let columns = IVec3::AXES.map(|axis| outer.turn(own.turn(axis)));
                let rows = [0, 1, 2].map(|row| columns.map(|column| column[row]).into());
                let offset = outer.turn(own.offset) + outer.offset;
                if offset.abs().max_element() > 2 * MAX_OFFSET as i32 {
                    return Err(too_far());
                }
                waiting.extend((!is_hidden).then_some((*child, Placing { rows, offset })));
            }
            SceneNode::Group { children, .. } => {
                visits += children.len().min(MAX_VISITS as usize) as u32;
                waiting.extend(children.iter().rev().map(|child| (*child, outer)));
            }
            SceneNode::Shape { models, .. } => {
                let Some(first) = models.first() else { continue };
                let model = file.models.get(first.model_id as usize);
                let model =
                    model.ok_or_else(|| malformed(format!("it lacks model {}", first.model_id)))?;
                voxels += model.voxels.len();
                placed.push((model, outer));
            }
        }
        visits += 1;
        if visits > MAX_VISITS || voxels > MAX_VOXELS {
            let why = format!(
                "its scene holds itself, or is past the limit of {MAX_VISITS} nodes or {MAX_VOXELS} voxels"
            );
            return Err(Error::new(ErrorKind::Limit, why));
        }
    }
    Ok(placed)
}

fn too_far() -> Error {
    Error::new(
        ErrorKind::Limit,
        format!("a model is more than {MAX_OFFSET} voxels from the origin"),
    )
}

fn own_placing(frame: &dot_vox::Frame) -> Result<Placing> {
    let [x, y, z] = frame.position().map_or([0; 3], |at| [at.x, at.y, at.z]);
    if [x, y, z].iter().any(|each| each.unsigned_abs() > MAX_OFFSET) {
        return Err(too_far());
    }
    // Two bits for the axis of each of the first two rows, and then a sign for each row.
    let bits: u8 = frame.attributes.get("_r").map_or(Ok(4), |text| text.parse()).unwrap_or(0);
    let (first, second) = (usize::from(bits & 3), usize::from(bits >> 2 & 3));
    if first == second || first.max(second) > 2 {
        return Err(malformed("a node's rotation is impossible"));
    }
    let axes = [first, second, 3 - first - second];
    let rows = [0, 1, 2]
        .map(|row| IVec3::AXES[axes[row]] * if bits >> (4 + row) & 1 == 1 { -1 } else { 1 });
    Ok(Placing { rows, offset: 2 * IVec3::new(x, y, z) })
}
