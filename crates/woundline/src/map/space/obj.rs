//! Reads a Wavefront OBJ file. A material goes by its name, so no `.mtl` file is read.

use std::collections::BTreeSet;

use woundline_core::{Error, Result, encoding, text::quote};

use super::{malformed, triangles::Triangles};

pub(super) fn read(path: &str, bytes: &[u8]) -> Result<Triangles> {
    let text = encoding::to_unicode(bytes)?;
    // The reader knows only the materials of a library, so it is given one of the names in use. What
    // we never use is left out, and so cannot refuse the file.
    let (mut kept, mut names, mut vertices) = (String::from("mtllib names\n"), BTreeSet::new(), 0);
    let mut started = String::new();
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r']).chain([""])) {
        // A backslash carries a statement on to the next line. One that ends a path in a comment does not.
        if let Some(start) = line.trim_end().strip_suffix('\\').filter(|_| !line.contains('#')) {
            started = started + start + " ";
            continue;
        }
        let line = &(std::mem::take(&mut started) + line);
        let content = line.split('#').next().unwrap_or_default();
        let mut words = content.split_whitespace();
        let blame = |why: String| {
            malformed(why).on_line(number, line, 0..content.trim_end().len()).in_file(path)
        };
        match words.next() {
            Some("v") => {
                let is_number = |word: &&str| word.parse::<f32>().is_ok_and(f32::is_finite);
                let coordinates = Vec::from_iter(words.take(3).take_while(is_number));
                if coordinates.len() < 3 {
                    return Err(blame("a vertex needs three finite numbers".into()));
                }
                (kept, vertices) = (kept + "v " + &coordinates.join(" "), vertices + 1);
            }
            Some("f") => {
                let corners =
                    Vec::from_iter(words.map(|word| word.split('/').next().unwrap_or_default()));
                let is_vertex = |word: &str| {
                    word.parse::<i64>().is_ok_and(|it| (1..=vertices).contains(&it.unsigned_abs()))
                };
                if let Some(word) = corners.iter().find(|word| !is_vertex(word)) {
                    return Err(blame(format!(
                        "the index {} is not one of the {vertices} vertices so far",
                        quote(word)
                    )));
                } else if corners.len() < 3 {
                    return Err(blame(
                        "a face needs three vertices; the file may be cut off".into(),
                    ));
                }
                kept = kept + "f " + &corners.join(" ");
            }
            Some("usemtl") => {
                let name = Vec::from_iter(words).join(" ");
                kept = kept + "usemtl " + if name.is_empty() { "-" } else { &name };
                names.insert(name);
            }
            _ => continue,
        }
        kept.push('\n');
    }
    let names = Vec::from_iter(names);
    let library = |_: &std::path::Path| {
        let by_name = names.iter().cloned().zip(0..).collect();
        Ok((vec![tobj::Material::default(); names.len()], by_name))
    };
    let options = tobj::LoadOptions { triangulate: true, ..tobj::LoadOptions::default() };
    let (models, _) = tobj::load_obj_buf(&mut kept.as_bytes(), &options, library)
        .map_err(|error| malformed(error.to_string()))?;

    let mut all = Triangles::default();
    for tobj::Model { mesh, .. } in models {
        let material = mesh.material_id.map(|index| names[index].as_str());
        let added = all.add(mesh.positions.as_chunks().0, mesh.indices.as_chunks().0, material);
        added.map_err(|error| Error::new(error.kind(), format!("in a group of faces, {error}")))?;
    }
    all.finish()
}
