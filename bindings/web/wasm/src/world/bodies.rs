//! Spawning, posing, equipping and reading bodies.

use wasm_bindgen::prelude::*;
use woundline::{BodyDef, BodyId, Name, PartId, PartPose, PartPose3d, Pose, Pose3d, Posture};
use woundline_core::{check, point::Point};
use woundline_net::{BodyView, PartView};
use woundline_xray::XRay;

use super::World;
use crate::{
    creature::Creature,
    js::{
        Id, Result, Typed, bad,
        read::{self, Options},
        types,
    },
};

pub(crate) fn xray(body: &BodyView, width: f32, height: f32) -> Result<types::XRay> {
    let room = [
        check::within("the width", width, 1.0..=1e5)?,
        check::within("the height", height, 1.0..=1e5)?,
    ];
    Ok(XRay::new(body, room).typed())
}

/// Splits a flat list into each part's id and the `N - 1` numbers after it.
fn poses<const N: usize, T>(list: &[f64], pose: fn(PartId, [f32; N]) -> T) -> Result<Vec<T>> {
    let (parts, []) = list.as_chunks::<N>() else {
        return Err(bad(format!("the parts' poses must have {N} numbers each")));
    };
    parts.iter().map(|each| Ok(pose(PartId::read(each[0])?, each.map(|it| it as f32)))).collect()
}

impl World {
    pub(super) fn feet(&self, feet: Option<&JsValue>) -> Result<Point> {
        let origin = Point::new(Default::default(), self.inner.is_3d());
        feet.map_or(Ok(origin), |feet| read::point("the feet", feet))
    }
}

#[wasm_bindgen]
impl World {
    /// Adds a body with its feet at a point, by default the origin, and returns its id.
    pub fn spawn(
        &mut self,
        creature: &Creature,
        feet: Option<types::Point>,
        options: Option<types::SpawnOptions>,
    ) -> Result<f64> {
        let options = Options::new(options.as_deref(), &[&["name", "tag"]])?;
        let name = |what: &str, value: &JsValue| Ok(Name::new(&read::text(what, value)?)?);
        let def = options.apply(BodyDef::new(), "name", name, BodyDef::name)?;
        let def = options.apply(def, "tag", read::count, BodyDef::tag)?;
        let body = match self.feet(feet.as_deref())? {
            Point::Xy(feet) => self.inner.spawn(&creature.0, feet, def),
            Point::Xyz(feet) => self.inner.spawn_3d(&creature.0, feet, def),
        };
        Ok(body?.number())
    }

    /// Removes a body, and the parts that it has lost.
    pub fn despawn(&mut self, body: f64) -> Result<()> {
        Ok(self.inner.despawn_with_pieces(BodyId::read(body)?)?)
    }

    /// Moves a body's feet.
    #[wasm_bindgen(js_name = moveBody)]
    pub fn move_body(
        &mut self,
        body: f64,
        #[wasm_bindgen(unchecked_param_type = "Types.Point")] feet: &[f32],
    ) -> Result<()> {
        Ok(match (BodyId::read(body)?, read::point_of("the feet", feet)?) {
            (body, Point::Xy(feet)) => self.inner.move_body(body, feet),
            (body, Point::Xyz(feet)) => self.inner.move_body_3d(body, feet),
        }?)
    }

    /// Moves a body, turns it by degrees from +x, and gives it a posture. `parts` places the parts as an
    /// animation has them, from the feet: `id, x, y, angle` for each in 2D, and `id, x, y, z` and a quaternion in 3D.
    #[wasm_bindgen(js_name = poseBody)]
    pub fn pose_body(
        &mut self,
        body: f64,
        #[wasm_bindgen(unchecked_param_type = "Types.Point")] feet: &[f32],
        facing: Option<f32>,
        posture: Option<types::Posture>,
        parts: Option<Vec<f64>>,
    ) -> Result<()> {
        let (world, body, parts) =
            (&mut self.inner, BodyId::read(body)?, parts.unwrap_or_default());
        let postures = Vec::from_iter(Posture::ALL.iter().map(|each| (each.name(), *each)));
        let posture =
            posture.map(|word| read::among_in_place("posture", &word, &postures)).transpose()?;
        // The two kinds of pose have the same methods, and no trait.
        macro_rules! posed {
            ($pose:expr) => {{
                let pose = facing.into_iter().fold($pose, |pose, degrees| pose.facing(degrees));
                posture.into_iter().fold(pose, |pose, posture| pose.posture(posture))
            }};
        }
        Ok(match read::point_of("the feet", feet)? {
            Point::Xy(feet) => {
                let parts =
                    poses(&parts, |part, [_, x, y, angle]| PartPose::new(part, [x, y], angle))?;
                world.pose_body(body, posed!(Pose::new(feet).parts(&parts)))
            }
            Point::Xyz(feet) => {
                let parts = poses(&parts, |part, [_, x, y, z, i, j, k, w]| {
                    PartPose3d::new(part, [x, y, z], [i, j, k, w])
                })?;
                world.pose_body_3d(body, posed!(Pose3d::new(feet).parts(&parts)))
            }
        }?)
    }

    /// Puts armour on a body.
    pub fn wear(&mut self, body: f64, armour: &types::Text) -> Result<()> {
        Ok(self.inner.wear(BodyId::read(body)?, &read::text("the armour", armour)?)?)
    }

    /// Returns whether the body wore it.
    #[wasm_bindgen(js_name = takeOff)]
    pub fn take_off(&mut self, body: f64, armour: &types::Text) -> Result<bool> {
        Ok(self.inner.take_off(BodyId::read(body)?, &read::text("the armour", armour)?)?)
    }

    /// Puts a weapon in a body's hand, or empties the hand.
    pub fn hold(&mut self, body: f64, weapon: Option<types::Text>) -> Result<()> {
        let weapon = weapon.map(|name| read::text("the weapon", &name)).transpose()?;
        Ok(self.inner.hold(BodyId::read(body)?, weapon.as_deref())?)
    }

    /// Attaches a loose part to another, as a limb that is sewn back on.
    pub fn attach(&mut self, part: f64, parent: f64) -> Result<()> {
        Ok(self.inner.attach(PartId::read(part)?, PartId::read(parent)?)?)
    }

    /// The ids of all bodies.
    pub fn bodies(&self) -> types::Ids {
        Vec::from_iter(self.inner.bodies().into_iter().flat_map(|all| all.bodies())).typed()
    }

    /// The id of the body with this name.
    #[wasm_bindgen(js_name = findBody)]
    pub fn find_body(&self, name: &types::Text) -> Result<Option<f64>> {
        Ok(self.inner.bodies()?.find_body(&read::text("the name", name)?).map(Id::number))
    }

    /// The id of a body's part or organ, such as `head` or `heart`.
    #[wasm_bindgen(js_name = findPart)]
    pub fn find_part(&self, body: f64, name: &types::Text) -> Result<f64> {
        let name = read::text("the part's name", name)?;
        Ok(self.inner.bodies()?.find_part(BodyId::read(body)?, &name)?.number())
    }

    /// A body's state.
    pub fn vitals(&self, body: f64) -> Result<types::Vitals> {
        Ok(self.inner.bodies()?.vitals(BodyId::read(body)?)?.typed())
    }

    /// All of a body: its vitals, pose, parts, wounds and tracks.
    pub fn body(&self, body: f64) -> Result<types::Body> {
        Ok(BodyView::of(&self.inner, BodyId::read(body)?)?.typed())
    }

    /// The parts that are in no body.
    #[wasm_bindgen(js_name = looseParts)]
    pub fn loose_parts(&self) -> Result<types::Parts> {
        let mut parts = Vec::new();
        for bodies in self.inner.bodies().into_iter() {
            for root in bodies.loose_parts() {
                bodies.subtree(root)?.try_for_each(|part| {
                    PartView::of(&self.inner, part).map(|view| parts.push(view))
                })?;
            }
        }
        Ok(parts.typed())
    }

    /// The shapes of the anatomy that a body was made from.
    pub fn solids(&self, body: f64) -> Result<types::Solids> {
        Ok(BodyView::of(&self.inner, BodyId::read(body)?)?.solids.typed())
    }

    /// A picture of a body's insides and tracks, from the front and the side, that fits in this size.
    pub fn xray(&self, body: f64, width: f32, height: f32) -> Result<types::XRay> {
        xray(&BodyView::of(&self.inner, BodyId::read(body)?)?, width, height)
    }
}
