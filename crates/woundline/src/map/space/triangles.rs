//! The triangles of a file, with the words that may name their materials.

#![cfg_attr(not(feature = "gltf"), allow(dead_code))]

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Mutex, PoisonError},
};

use woundline_ballistics::{Material, Mesh, check_level_size, find_material};
use woundline_core::{Error, ErrorKind, Name, Result, check, point::MAX_METRES, text};

#[derive(Default)]
pub(super) struct Triangles {
    vertices: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
    /// Runs of triangles: how many, and the name that the file gives their material.
    runs: Vec<(usize, Option<Name>)>,
    pub(super) places: Vec<(Name, [f32; 3])>,
    /// Those that hold in every world.
    pub(super) warnings: Vec<Error>,
    /// The latest mesh that was made of them, since its tree takes time to build.
    built: Mutex<Option<Mesh>>,
}

impl Triangles {
    /// Refuses so many more triangles and vertices, before they are read.
    pub(super) fn check_room(&self, triangles: usize, vertices: usize) -> Result<()> {
        check_level_size(0, (self.triangles.len() + triangles) as u64)?;
        let most = 3 * woundline_ballistics::MAX_TRIANGLES as usize;
        if self.vertices.len() + vertices > most {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("it is past the limit of {most} vertices"),
            ));
        }
        Ok(())
    }

    /// Adds triangles whose indices count from the first of `vertices`.
    pub(super) fn add(
        &mut self,
        vertices: &[[f32; 3]],
        triangles: &[[u32; 3]],
        material: Option<&str>,
    ) -> Result<()> {
        self.check_room(triangles.len(), vertices.len())?;
        for (number, vertex) in vertices.iter().enumerate() {
            for each in vertex {
                check::within(
                    format_args!("a coordinate of its vertex {number}"),
                    *each,
                    -MAX_METRES..=MAX_METRES,
                )?;
            }
        }
        if let Some(index) =
            triangles.as_flattened().iter().find(|index| **index as usize >= vertices.len())
        {
            let why = format!("it has the index {index}, and only {} vertices", vertices.len());
            return Err(Error::new(ErrorKind::OutOfRange, why));
        }
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        self.triangles.extend(triangles.iter().map(|corners| corners.map(|index| first + index)));
        self.runs.push((
            triangles.len(),
            material.filter(|word| !word.trim().is_empty()).map(material_name),
        ));
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Self> {
        if self.triangles.is_empty() {
            return Err(Error::new(ErrorKind::NotApplicable, "it has no triangles"));
        }
        Ok(self)
    }

    pub(super) fn mesh(&self, materials: &[Material], default: Name) -> Result<Mesh> {
        let default = materials[find_material(materials, &default)?.index()].name;
        let (mut kinds, mut indices) = (BTreeMap::new(), Vec::with_capacity(self.triangles.len()));
        let name_of =
            |word: &Option<Name>| word.filter(|word| is_known(materials, word)).unwrap_or(default);
        let names =
            Vec::from_iter(BTreeSet::from_iter(self.runs.iter().map(|(_, word)| name_of(word))));
        kinds.extend(names.iter().copied().zip(0..=u8::MAX));
        for (count, word) in &self.runs {
            indices.extend(std::iter::repeat_n(kinds[&name_of(word)], *count));
        }
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(mesh) = built
            .as_ref()
            .filter(|mesh| mesh.materials() == names && mesh.material_indices() == indices)
        {
            return Ok(mesh.clone());
        }
        let words = Vec::from_iter(names.iter().map(Name::as_str));
        Ok(built
            .insert(Mesh::with_materials(&self.vertices, &self.triangles, &words, &indices)?)
            .clone())
    }

    pub(super) fn warnings(&self, materials: &[Material], default: Name) -> Vec<Error> {
        let words = self.runs.iter().filter_map(|(_, word)| *word);
        let unknown = BTreeSet::from_iter(words.filter(|word| !is_known(materials, word)));
        let warning = (!unknown.is_empty()).then(|| {
            let list = text::list_of(unknown.len(), unknown.iter().map(|name| format!("`{name}`")));
            let why = format!(
                "these are no materials of the settings, so their triangles are `{default}`: {list}"
            );
            Error::new(ErrorKind::UnknownName, why)
        });
        self.warnings.iter().cloned().chain(warning).collect()
    }
}

fn is_known(materials: &[Material], word: &Name) -> bool {
    materials.iter().any(|material| material.name == *word)
}

/// "Sheet Metal.001", as Blender names a copy, is `sheet_metal`.
fn material_name(label: &str) -> Name {
    let is_number = |end: &str| !end.is_empty() && end.bytes().all(|byte| byte.is_ascii_digit());
    Name::from_label(
        label.rsplit_once('.').filter(|(_, end)| is_number(end)).map_or(label, |(start, _)| start),
    )
}
