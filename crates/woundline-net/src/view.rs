//! What a client sees of a body.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use woundline::{
    Armour, BodyId, Geometry, Geometry3d, Layer, Name, PartId, PartInfo, Posture, Result, Signs,
    Solid, TrackInfo, Vitals, World, WoundInfo, internal,
};
use woundline_ballistics::AnyGeometry;
use woundline_core::point::Point;

/// A body as a client sees it. Figures that keep changing are rounded, so that they are sent
/// less often: its blood to 0.02%, its other vitals and its damage to 0.1%, and the rest to 1%.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyView {
    /// Its id in the server's world.
    pub id: BodyId,
    /// Its state.
    pub vitals: Vitals,
    /// Where its feet are, if the world is 2D and the server sends poses.
    pub position: Option<[f32; 2]>,
    /// The same, if the world is 3D.
    pub position_3d: Option<[f32; 3]>,
    /// Its attached parts, each parent before its children.
    pub parts: Vec<PartView>,
    /// The way that it faces, in [degrees](woundline::Pose::facing), if the server sends poses.
    pub facing: Option<f32>,
    /// The posture that it was last given, if the server sends poses.
    pub posture: Option<Posture>,
    /// The tracks that it remembers, oldest first.
    pub tracks: Vec<TrackInfo>,
    /// The [solids](woundline::Anatomy::solids) of the creature that its root part was made from,
    /// to draw its tracks on. They include the parts that it has lost, unless it has lost them all.
    pub solids: Arc<[Solid]>,
    /// What can be seen, heard and felt of it.
    pub signs: Signs,
    /// Whether the client gets [only its outward signs](crate::Interest). It then has no organs,
    /// tracks or damage by layer, only the wounds that show, and coarse figures. Of its vitals, `name`, `tag`,
    /// `alive`, `conscious`, `death`, `suspended`, `downed`, `walking_speed`, `burned` and the
    /// treatments mean something; the others, and the rates among its signs, are zero or neutral.
    pub is_outward_only: bool,
}

/// A part as a client sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartView {
    /// Its state.
    pub info: PartInfo,
    /// The damage on each of its layers.
    pub layers: Vec<(Layer, f32)>,
    /// What it wears.
    pub armour: Option<Armour>,
    /// The weapon that it holds.
    pub weapon: Option<Name>,
    /// Its wounds.
    pub wounds: Vec<WoundInfo>,
    /// Where it is, if the world is 2D, it has a shape and the server sends poses.
    #[serde(skip)]
    pub geometry: Option<Geometry>,
    /// The same, if the world is 3D.
    #[serde(skip)]
    pub geometry_3d: Option<Geometry3d>,
}

/// A body's solids, with the key by which its state names them.
pub(crate) fn anatomy_of(world: &World, body: BodyId) -> Option<(u64, &Arc<[Solid]>)> {
    Some(internal::solids(world, world.bodies().ok()?.parts(body).ok()?.next()?))
}

impl BodyView {
    /// A body of the game's own world, unrounded, so that one renderer serves a host and its clients.
    pub fn of(world: &World, body: BodyId) -> Result<Self> {
        let bodies = world.bodies()?;
        let (vitals, signs) = bodies.vitals_and_signs(body)?;
        let mut view = Self {
            id: body,
            vitals,
            signs,
            is_outward_only: false,
            position: None,
            position_3d: None,
            parts: bodies
                .parts(body)?
                .map(|part| PartView::of(world, part))
                .collect::<Result<_>>()?,
            facing: Some(world.facing(body)?),
            posture: Some(world.posture(body)?),
            tracks: bodies.tracks(body)?,
            solids: anatomy_of(world, body).map_or_else(Arc::default, |(_, solids)| solids.clone()),
        };
        view.place(internal::feet(world, body)?);
        Ok(view)
    }

    pub(crate) fn place(&mut self, feet: Point) {
        match feet {
            Point::Xy(feet) => self.position = Some(feet),
            Point::Xyz(feet) => self.position_3d = Some(feet),
        }
    }
}

impl PartView {
    /// Like [`BodyView::of`], for one part, attached or loose.
    pub fn of(world: &World, part: PartId) -> Result<Self> {
        let bodies = world.bodies()?;
        let mut view = Self {
            info: bodies.part(part)?,
            layers: bodies.layers(part)?.collect(),
            armour: bodies.armour(part)?,
            weapon: internal::weapon_in(world, part),
            wounds: bodies.wounds(part)?.collect(),
            geometry: None,
            geometry_3d: None,
        };
        let (geometry, anchor) = internal::pose(world, part);
        view.place(geometry.map(|geometry| geometry.moved(anchor)));
        Ok(view)
    }

    pub(crate) fn place(&mut self, geometry: Option<AnyGeometry>) {
        self.geometry = geometry.and_then(AnyGeometry::flat);
        self.geometry_3d = geometry.and_then(AnyGeometry::solid);
    }
}
