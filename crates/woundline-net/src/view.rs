//! What a client sees of a body, and how the server gathers it.

use serde::{Deserialize, Serialize};
use woundline::{
    Armour, BodyId, Geometry, Layer, Name, PartId, PartInfo, Result, Vitals, World, WoundInfo,
    internal,
};

use crate::wire::Subject;

/// A body as a client sees it. Figures that keep changing, such as its blood, are rounded to about
/// four digits, so that they are sent less often.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyView {
    /// Its id in the server's world.
    pub id: BodyId,
    /// Its state.
    pub vitals: Vitals,
    /// Where its feet are, if the server sends poses.
    pub position: Option<[f32; 2]>,
    /// Its attached parts, each parent before its children.
    pub parts: Vec<PartView>,
}

/// A part as a client sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartView {
    /// Its state.
    pub info: PartInfo,
    /// The damage on each of its layers.
    pub layers: Vec<(Layer, f32)>,
    /// Its wounds.
    pub wounds: Vec<WoundInfo>,
    /// What it wears.
    pub armour: Option<Armour>,
    /// The weapon that it holds.
    pub weapon: Option<Name>,
    /// Where it is, if it has a shape and the server sends poses.
    #[serde(skip)]
    pub geometry: Option<Geometry>,
}

/// All that is seen of a subject but its place.
#[derive(Serialize, Deserialize)]
pub(crate) struct Sheet {
    pub(crate) vitals: Option<Vitals>,
    pub(crate) parts: Vec<PartView>,
}

/// Outlines are measured from the anchor, so that a walk changes only that.
#[derive(Serialize, Deserialize)]
pub(crate) struct Pose {
    pub(crate) anchor: [f32; 2],
    pub(crate) outlines: Vec<(PartId, Geometry)>,
}

/// Keeps 13 significant bits.
fn coarse(value: f64) -> f64 {
    const DROPPED: u32 = 40;
    f64::from_bits((value.to_bits() + (1 << (DROPPED - 1))) >> DROPPED << DROPPED)
}

fn coarsen<'a>(
    doubles: impl IntoIterator<Item = &'a mut f64>,
    singles: impl IntoIterator<Item = &'a mut f32>,
) {
    doubles.into_iter().for_each(|value| *value = coarse(*value));
    singles.into_iter().for_each(|value| *value = coarse(f64::from(*value)) as f32);
}

fn parts_of(world: &World, subject: Subject) -> Result<Vec<PartId>> {
    Ok(match subject {
        Subject::Body(body) => world.bodies()?.parts(body)?.collect(),
        Subject::Loose(root) => world.bodies()?.subtree(root)?.collect(),
    })
}

impl Sheet {
    pub(crate) fn of(world: &World, subject: Subject) -> Result<Self> {
        let mut vitals = if let Subject::Body(body) = subject {
            Some(world.bodies()?.vitals(body)?)
        } else {
            None
        };
        if let Some(own) = &mut vitals {
            let always = [
                &mut own.oxygen_demand,
                &mut own.oxygen_mmol,
                &mut own.blood_ml,
                &mut own.blood_lost_ml,
                &mut own.heart_rate,
                &mut own.blood_gained_ml,
                &mut own.bleeding_ml_per_min,
                &mut own.pain,
            ];
            let sometimes = [
                &mut own.cardiac_output,
                &mut own.mean_pressure,
                &mut own.breath_rate,
                &mut own.saturation,
            ];
            coarsen(
                always.into_iter().chain(sometimes.into_iter().flatten()),
                [&mut own.damage, &mut own.walking_speed, &mut own.grip, &mut own.sight],
            );
        }
        let parts = parts_of(world, subject)?.into_iter().map(|part| PartView::of(world, part));
        Ok(Self { vitals, parts: parts.collect::<Result<_>>()? })
    }
}

impl PartView {
    fn of(world: &World, part: PartId) -> Result<Self> {
        let bodies = world.bodies()?;
        let (mut info, mut layers) = (bodies.part(part)?, Vec::from_iter(bodies.layers(part)?));
        let damages = layers.iter_mut().map(|(_, damage)| damage).chain([&mut info.damage]);
        coarsen(info.heart_rate.iter_mut().chain([&mut info.reserve_s]), damages);
        let mut wounds = Vec::from_iter(bodies.wounds(part)?);
        for wound in &mut wounds {
            coarsen([&mut wound.bleeding_ml_per_min, &mut wound.lost_ml], [&mut wound.size]);
        }
        let armour = world.shape_of(part)?.map(|shape| world.armour(shape)).transpose()?.flatten();
        Ok(Self {
            info,
            layers,
            wounds,
            armour,
            weapon: internal::weapon_in(world, part),
            geometry: None,
        })
    }
}

impl Pose {
    pub(crate) fn of(world: &World, subject: Subject) -> Result<Self> {
        let anchor = match subject {
            Subject::Body(body) => world.body_position(body)?,
            Subject::Loose(root) => internal::pose(world, root).1,
        };
        let outlines = parts_of(world, subject)?
            .into_iter()
            .filter_map(|part| Some((part, internal::pose(world, part).0?)));
        Ok(Self { anchor, outlines: outlines.collect() })
    }

    pub(crate) fn place(&self, parts: &mut [PartView]) {
        for part in parts {
            let outline = self.outlines.iter().find(|(id, _)| *id == part.info.part.id);
            part.geometry = outline.map(|(_, outline)| outline.transformed(1.0, self.anchor));
        }
    }
}
