//! The game's own hit shapes, and casts against all shapes.

use wasm_bindgen::prelude::*;
use woundline::{BodyId, Geometry, Geometry3d, ShapeDef, ShapeId, Sweep, internal};
use woundline_ballistics::AnyGeometry;
use woundline_core::point::Point::{Xy, Xyz};

use super::World;
use crate::{
    js::{
        Id, Result, Typed, bad, object,
        read::{self, Options},
        types,
    },
    scenery::ends,
};

fn geometry(value: &JsValue) -> Result<AnyGeometry> {
    let keys =
        ["kind", "centre", "radius", "from", "to", "size", "angle", "rotation", "half", "radii"];
    let fields = Options::new(Some(value), &[&keys])?;
    let kinds = ["ball", "capsule", "box", "swept_ellipsoid"].map(|kind| (kind, kind));
    let kind = read::among("kind of shape", &fields.need("kind", read::any)?, &kinds)?;
    let (point, radius) =
        (|key: &str| fields.need(key, read::point), || fields.need("radius", read::float));
    let rotation = fields.get("rotation", |what, value| {
        let numbers = read::list(what, value, read::float)?;
        numbers.try_into().map_err(|_| bad(format!("{what} must be [x, y, z, w]")))
    })?;
    let rotation = rotation.unwrap_or([0.0, 0.0, 0.0, 1.0]);
    let mixed = || bad("the shape's points are not all 2D or all 3D, or it has no form in 2D");
    Ok(match kind {
        "ball" => match point("centre")? {
            Xy(centre) => AnyGeometry::Flat(Geometry::Circle { centre, radius: radius()? }),
            Xyz(centre) => AnyGeometry::Solid(Geometry3d::Sphere { centre, radius: radius()? }),
        },
        "capsule" => match (point("from")?, point("to")?, radius()?) {
            (Xy(from), Xy(to), radius) => AnyGeometry::Flat(Geometry::Capsule { from, to, radius }),
            (Xyz(from), Xyz(to), radius) => {
                AnyGeometry::Solid(Geometry3d::Capsule { from, to, radius })
            }
            _ => return Err(mixed()),
        },
        "box" => match (point("centre")?, point("size")?, fields.get("angle", read::float)?) {
            (Xy(centre), Xy(size), angle) => {
                AnyGeometry::Flat(Geometry::Box { centre, size, angle: angle.unwrap_or(0.0) })
            }
            (Xyz(centre), Xyz(size), None) => {
                AnyGeometry::Solid(Geometry3d::Box { centre, size, rotation })
            }
            _ => return Err(mixed()),
        },
        _ => match (point("centre")?, point("half")?, point("radii")?) {
            (Xyz(centre), Xyz(half), Xyz(radii)) => {
                AnyGeometry::Solid(Geometry3d::SweptEllipsoid { centre, half, radii, rotation })
            }
            _ => return Err(mixed()),
        },
    })
}

#[wasm_bindgen]
impl World {
    /// Adds a hit shape for one of the game's own things, and returns its id. With a material it is cover.
    #[wasm_bindgen(js_name = addShape)]
    pub fn add_shape(
        &mut self,
        shape: &types::Geometry,
        options: Option<types::ShapeOptions>,
    ) -> Result<f64> {
        let options = Options::new(options.as_deref(), &[&["material", "tag", "mask", "group"]])?;
        let mut def = ShapeDef::of(geometry(shape)?);
        def = options.apply(def, "material", read::text, |def, name| def.material(&name))?;
        def = options.apply(def, "tag", read::count, ShapeDef::tag)?;
        def = options.apply(def, "mask", read::count, ShapeDef::mask)?;
        def = options.apply(def, "group", read::count, ShapeDef::group)?;
        Ok(self.inner.add_shape(def)?.number())
    }

    /// Gives a shape another place or form.
    #[wasm_bindgen(js_name = moveShape)]
    pub fn move_shape(&mut self, id: f64, shape: &types::Geometry) -> Result<()> {
        Ok(match (ShapeId::read(id)?, geometry(shape)?) {
            (id, AnyGeometry::Flat(shape)) => self.inner.move_shape(id, shape),
            (id, AnyGeometry::Solid(shape)) => self.inner.move_shape_3d(id, shape),
        }?)
    }

    /// Removes a shape.
    #[wasm_bindgen(js_name = removeShape)]
    pub fn remove_shape(&mut self, id: f64) -> Result<()> {
        Ok(self.inner.remove_shape(ShapeId::read(id)?)?)
    }

    /// The shapes that have a material.
    pub fn cover(&self) -> types::Covers {
        let shapes =
            internal::ballistics(&self.inner).into_iter().flat_map(|all| all.cover_shapes());
        let shapes = shapes.map(|(id, _, geometry, material)| {
            object(&[("id", &id), ("geometry", &geometry), ("material", &material)])
        });
        Vec::from_iter(shapes).typed()
    }

    /// The first hit shape between two points that no wall hides. It passes through the body `attacker`.
    #[wasm_bindgen(js_name = castShapes)]
    pub fn cast_shapes(
        &self,
        from: &types::Point,
        to: &types::Point,
        attacker: Option<f64>,
    ) -> Result<types::ShapeCast> {
        let (world, [from, to]) = (&self.inner, ends(&self.inner, from, to)?);
        let sweep = match world.is_3d() {
            true => Sweep::ray_3d(from.vec3().into(), to.vec3().into()),
            false => Sweep::ray(from.xy(), to.xy()),
        };
        let hit = match attacker {
            Some(attacker) => world.cast_shapes_as(BodyId::read(attacker)?, sweep),
            None => world.cast_shapes(sweep),
        };
        let hit = hit?.map(|hit| {
            let ([point, normal], part) = (hit.points(), world.part_of(hit.shape));
            let body = part.and_then(|part| world.bodies().ok()?.part_ref(part)?.body);
            object(&[
                ("fraction", &hit.fraction),
                ("point", &point),
                ("normal", &normal),
                ("shape", &hit.shape),
                ("part", &part),
                ("body", &body),
            ])
        });
        Ok(hit.typed())
    }
}
