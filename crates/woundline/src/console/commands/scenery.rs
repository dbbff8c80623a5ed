//! Commands that make the map or the level, and the cover in it.

use woundline_ballistics::{Frame, Geometry, Geometry3d, ShapeDef, TileRect, VoxelGrid};
use woundline_core::{
    Error, ErrorKind, Name, Result, digest::Digest, math::Vec3, point::Point, text::quote,
};

use crate::{
    console::{
        names::Places,
        scope::Scope,
        session::{Action, Session, action},
        words::{Word, Words},
    },
    map::{Map, Map3d},
};

pub(super) fn map(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let first = words.required("W")?;
    if Map3d::is_level_file(&first.text) {
        let map = Map3d::from_file(&first.typed, &mut scope.read_file)?;
        if words.peek().is_some_and(|word| word.text == "plan" && material(word, scope).is_err()) {
            words.optional();
            let why = "`plan` is for a map from Tiled; this file is 3D as it is";
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        let default = words.optional().map(|word| material(&word, scope)).transpose()?;
        return level_from(default.map_or(map.clone(), |name| map.default_material(&name)), scope);
    }
    if Map::is_tiled_file(&first.text) {
        let map = Map::from_tiled(&first.typed, &mut scope.read_file)?;
        return if words.flag("plan")? {
            level_from(Map3d::from_floor_plan(&map), scope)
        } else {
            tiles_from(map, scope)
        };
    }
    if !first.is_number() && first.text.contains('.') {
        let why = format!(
            "{} is no map: a map is from Tiled, or ends in .glb, .gltf, .obj or .vox",
            quote(&first.typed)
        );
        return Err(Error::new(ErrorKind::NotApplicable, why));
    }
    first.amount("the width")?;
    let (second, third) = (words.required("H")?, words.optional());
    words.latest = words.span.clone();
    (scope.places, scope.is_3d) = (Some(Places::new(Vec::new())), third.is_some());
    let Some(third) = third else {
        let (width, height) = (first.whole("the width")?, second.whole("the height")?);
        woundline_ballistics::check_map_size(width, height)?;
        return action(move |session| session.world.new_map(width, height));
    };
    let voxel_m = scope.world.settings().ballistics.voxel_m();
    let count = |word: &Word, what: &str| {
        let voxels = word.number(what, f64::from(voxel_m)..=1e6)? / f64::from(voxel_m);
        Ok::<_, Error>(libm::ceil(voxels - 1e-3) as u32)
    };
    let grid = VoxelGrid::new([
        count(&first, "the width")?,
        count(&second, "the height")?,
        count(&third, "the depth")?,
    ]);
    grid.check(voxel_m)?;
    action(move |session| session.world.new_level(grid))
}

fn tiles_from(map: Map, scope: &mut Scope<'_>) -> Result<Action> {
    map.warnings_for(scope.world.materials()?)?;
    let places = map.places_in(Frame::of_tiles(&scope.world.settings().ballistics));
    (scope.places, scope.is_3d) = (
        Some(Places::new(places.into_iter().map(|(name, point)| (name, point.into())).collect())),
        false,
    );
    action(move |session| {
        let warnings = map.warnings_for(session.world.materials()?)?;
        session.world.load_map(&map).map(|()| warn(session, &warnings))
    })
}

fn level_from(map: Map3d, scope: &mut Scope<'_>) -> Result<Action> {
    let warnings = map.warnings(&scope.world)?;
    let places = map.places(&scope.world.settings().ballistics);
    (scope.places, scope.is_3d) = (
        Some(Places::new(places.into_iter().map(|(name, point)| (name, point.into())).collect())),
        true,
    );
    action(move |session| session.world.load_map_3d(&map).map(|()| warn(session, &warnings)))
}

fn warn(session: &mut Session<'_>, warnings: &[Error]) {
    for warning in warnings {
        let place = warning.location();
        let record = session
            .record("warning")
            .with("message", warning.message())
            .with("file", place.and_then(|place| place.file.as_deref()))
            .with("line", place.map(|place| place.line));
        session.reply.records.push(record.saying(format!("warning: {warning}")));
    }
}

fn material(word: &Word, scope: &Scope<'_>) -> Result<Name> {
    word.among("material", scope.world.materials()?.iter().map(|material| material.name))
}

fn corners(words: &mut Words, scope: &Scope<'_>) -> Result<[Point; 2]> {
    Ok([scope.point(&words.required("X0,Y0")?)?, scope.point(&words.required("X1,Y1")?)?])
}

pub(super) fn fill(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let material = material(&words.required("MATERIAL")?, scope)?;
    if !scope.is_3d {
        let rect = TileRect::between(
            scope.tile(&words.required("X0,Y0")?)?,
            scope.tile(&words.required("X1,Y1")?)?,
        );
        return action(move |session| session.world.fill(rect, &material));
    }
    let [first, second] = corners(words, scope)?;
    action(move |session| {
        let level = session.world.level()?;
        let (size @ [x, y, z], origin, side) =
            (level.grid_size(), level.grid_origin(), level.voxel_m());
        let problem = |what: &str| {
            let why = format!(
                "{what}; the grid has {x} x {y} x {z} of {side} m, from {}",
                Point::from(origin)
            );
            Error::new(ErrorKind::OutOfRange, why)
        };
        let (first, second, low) = (first.vec3(), second.vec3(), Vec3::from(origin));
        let area = level.voxels_within(first.into(), second.into())?;
        let area = area.ok_or_else(|| problem("no voxel has its centre in that box"))?;
        let high = low + Vec3::from(size.map(|count| count as f32)) * side;
        let excess = (low - first.min(second)).max(first.max(second) - high).max_element();
        let warning = (excess > side / 2.0)
            .then(|| problem("a part of that box has no voxels, and stays empty"));
        session.world.fill_voxels(area, &material).map(|()| warn(session, warning.as_slice()))
    })
}

pub(super) fn cover(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let name = words.required("NAME")?.name()?;
    // The name is kept as the shape's tag, so that it outlasts a save.
    let tag = Digest::default().value(&name).finish();
    let find = move |session: &Session<'_>| {
        session.world.state.ballistics().map(|each| each.find_cover(tag))
    };
    let word = words.required("MATERIAL")?;
    if word.text == "off" && words.peek().is_none() {
        let unknown =
            move || Error::new(ErrorKind::StaleId, format!("there is no cover called `{name}`"));
        return action(move |session| {
            session.world.remove_shape(find(session)?.ok_or_else(unknown)?)
        });
    }
    let material = material(&word, scope)?;
    let [first, second] = corners(words, scope)?.map(Point::vec3);
    let (centre, size) = (first.midpoint(second), (second - first).abs());
    let def = match scope.is_3d {
        true => ShapeDef::new_3d(Geometry3d::Box {
            centre: centre.into(),
            size: size.into(),
            rotation: [0.0, 0.0, 0.0, 1.0],
        }),
        false => ShapeDef::new(Geometry::Box {
            centre: centre.truncate().into(),
            size: size.truncate().into(),
            angle: 0.0,
        }),
    };
    let def = def.material(&material).tag(tag);
    action(move |session| match find(session)? {
        Some(shape) => session.world.redefine_shape(shape, def),
        None => session.world.add_shape(def).map(drop),
    })
}
