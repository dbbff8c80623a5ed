//! Reading and checking the `[solids]` and `[structures]` of a creature file.

use std::collections::BTreeMap;

use serde::Deserialize;
use woundline_core::{
    Error, ErrorKind, Name, Result,
    check::Table,
    math::{self, Vec3, vec3},
    solid::Shape,
};

use super::{
    file::{PartEntry, Sections},
    outline::RigEntry,
    solid::{PartSolid, SolidKind, Structure},
};

/// The most structures in one part.
pub(crate) const MAX_STRUCTURES: usize = 24;

/// How much harder than flesh bone is to cross, unless the file says otherwise.
const BONE_RESISTANCE: f32 = 8.0;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum ShapeEntry {
    Sphere {
        #[serde(alias = "center")]
        centre: [f32; 3],
        radius: f32,
    },
    Ellipsoid {
        #[serde(alias = "center")]
        centre: [f32; 3],
        radii: [f32; 3],
    },
    Capsule {
        from: [f32; 3],
        to: [f32; 3],
        radius: Option<f32>,
        radii: Option<[f32; 3]>,
    },
}

impl ShapeEntry {
    fn checked(self, table: &Table) -> Result<Shape> {
        let (from, to, radii) = match self {
            Self::Sphere { centre, radius } => (centre, centre, [radius; 3]),
            Self::Ellipsoid { centre, radii } => (centre, centre, radii),
            Self::Capsule { from, to, radius: Some(radius), radii: None } => {
                (from, to, [radius; 3])
            }
            Self::Capsule { from, to, radius: None, radii: Some(radii) } => (from, to, radii),
            Self::Capsule { .. } => {
                let why = "needs either `radius` or `radii`";
                return Err(table.refuse("shape", ErrorKind::Syntax, why));
            }
        };
        let blame = |error| table.blame("shape", error);
        for radius in radii {
            woundline_core::check::within("a radius in metres", radius, 0.0001..=1000.0)
                .map_err(blame)?;
        }
        for each in from.into_iter().chain(to) {
            woundline_core::check::within("a coordinate in metres", each, -1000.0..=1000.0)
                .map_err(blame)?;
        }
        Ok(Shape::new(from.into(), to.into(), radii.into()))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SolidEntry {
    shape: ShapeEntry,
    resistance: Option<f32>,
    sensitivity: Option<f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StructureEntry {
    kind: SolidKind,
    #[serde(rename = "in")]
    part: Name,
    name: Option<Name>,
    shape: ShapeEntry,
    resistance: Option<f32>,
    shell_m: Option<f32>,
    slats_m: Option<f32>,
    breaks_at: Option<f32>,
    fracture_size: Option<f32>,
    #[serde(default)]
    ml_per_min: f32,
    #[serde(default)]
    deep: bool,
    #[serde(default)]
    paralyses: Vec<Name>,
    #[serde(default)]
    stops_breath: bool,
    #[serde(default)]
    dirty: bool,
}

/// The solid of each part.
pub(super) fn read(
    sections: &Sections<'_>,
    parts: &BTreeMap<Name, PartEntry>,
) -> Result<BTreeMap<Name, PartSolid>> {
    let (own, inherited) = (&sections.own, sections.inherited_parts());
    let entries: BTreeMap<Name, SolidEntry> =
        own.section_with_choices("solids", inherited, &["shape"])?.unwrap_or_default();
    if let Some(unknown) = entries.keys().find(|name| !parts.contains_key(*name)) {
        let error = Error::unknown("part", unknown, parts.keys());
        return Err(Table::new("solids").blame(unknown, error));
    }
    // A world reports what is wrong with a rig. Bodies alone have never refused one.
    let rig = own.section_with_choices("rig", inherited, &["shape"]).ok().flatten();
    let (rig, view): (BTreeMap<Name, RigEntry>, _) = (rig.unwrap_or_default(), sections.view()?);

    let mut solids = BTreeMap::new();
    for (name, part) in parts {
        let (table, entry) = (Table::new("solids").child(name), entries.get(name));
        let rig = rig.get(name).copied().unwrap_or_default();
        let given = entry.map(|entry| entry.shape.checked(&table)).transpose()?;
        let drawn = rig.shape.filter(|_| part.inside.is_none()).and_then(|shape| shape.solid(view));
        let (resistance, sensitivity) = entry.map_or((1.0, 1.0), |entry| {
            (entry.resistance.unwrap_or(1.0), entry.sensitivity.unwrap_or(1.0))
        });
        table.within("resistance", resistance, 0.01..=1e4)?;
        table.within("sensitivity", sensitivity, 0.0..=1e3)?;
        let share = |value: f32| if (0.0..=1.0).contains(&value) { value } else { 0.0 };
        let solid = PartSolid {
            shape: given.or(drawn).unwrap_or_else(|| ball_of(part.volume_ml)),
            placed: given.or(drawn).is_some(),
            resistance,
            sensitivity,
            reach: share(rig.reach),
            blast: share(rig.blast),
            structures: Vec::new(),
        };
        solids.insert(*name, solid);
    }
    for (name, host) in parts.iter().filter_map(|(name, part)| Some((name, part.inside?))) {
        let organ = &solids[name];
        if organ.placed && !check_inside(sections, ["solids", name], &organ.shape, host, &solids)? {
            solids
                .entry(*name)
                .and_modify(|organ| (organ.placed, organ.sensitivity) = (false, 1.0));
        }
    }
    add_structures(sections, parts, &mut solids).map(|()| solids)
}

fn add_structures(
    sections: &Sections<'_>,
    parts: &BTreeMap<Name, PartEntry>,
    solids: &mut BTreeMap<Name, PartSolid>,
) -> Result<()> {
    let entries: Option<BTreeMap<Name, StructureEntry>> =
        sections.own.section_with_choices("structures", sections.inherited_parts(), &["shape"])?;
    for (key, entry) in entries.unwrap_or_default() {
        let (table, host) = (Table::new("structures").child(key), entry.part);
        let structure = entry.checked(key, &table, parts)?;
        let clash = if parts.contains_key(&structure.name) {
            Some(("", "has the name of a part"))
        } else {
            parts[&host]
                .inside
                .map(|_| ("in", "names an organ, and a structure is in a whole part"))
        };
        match clash {
            Some((at, why)) if sections.own.has_path(&["structures", &key]) => {
                return Err(table.refuse(at, ErrorKind::Anatomy, why));
            }
            // The user's own part, such as a `liver`, takes the place of the preset's structure.
            Some(_) => continue,
            None => {}
        }
        if check_inside(sections, ["structures", &key], &structure.shape, host, solids)? {
            let all = &mut solids.get_mut(&host).expect("every part has a solid").structures;
            all.push(structure);
            if all.len() > MAX_STRUCTURES {
                let why = format!("is past the limit of {MAX_STRUCTURES} structures in one part");
                return Err(table.refuse("", ErrorKind::Limit, why));
            }
        }
    }
    Ok(())
}

impl StructureEntry {
    fn checked(
        self,
        key: Name,
        table: &Table,
        parts: &BTreeMap<Name, PartEntry>,
    ) -> Result<Structure> {
        let named = self.paralyses.iter().map(|name| ("paralyses", name));
        for (at, name) in named.chain([("in", &self.part)]) {
            if !parts.contains_key(name) {
                return Err(table.blame(at, Error::unknown("part", name, parts.keys())));
            }
        }
        let is_bone = matches!(self.kind, SolidKind::Bone | SolidKind::Spine);
        for (at, is_given, applies) in [
            ("breaks_at", self.breaks_at.is_some(), is_bone),
            ("fracture_size", self.fracture_size.is_some(), is_bone),
            ("ml_per_min", self.ml_per_min != 0.0, self.kind == SolidKind::Viscera),
            ("deep", self.deep, self.kind == SolidKind::Artery),
            ("paralyses", !self.paralyses.is_empty(), self.kind == SolidKind::Spine),
            ("stops_breath", self.stops_breath, self.kind == SolidKind::Spine),
        ] {
            if is_given && !applies {
                let why = "has no effect on this `kind` of structure";
                return Err(table.refuse(at, ErrorKind::NotApplicable, why));
            }
        }
        let resistance = self.resistance.unwrap_or(if is_bone { BONE_RESISTANCE } else { 1.0 });
        table.within("resistance", resistance, 0.01..=1e4)?;
        table.within("shell_m", self.shell_m.unwrap_or(1.0), 0.0001..=1000.0)?;
        table.within("slats_m", self.slats_m.unwrap_or(1.0), 0.0001..=1000.0)?;
        table.within("breaks_at", self.breaks_at.unwrap_or(0.0), 0.0..=1e9)?;
        table.within("fracture_size", self.fracture_size.unwrap_or(1.0), 0.001..=1e6)?;
        table.within("ml_per_min", self.ml_per_min, 0.0..=1e6)?;
        Ok(Structure {
            name: self.name.unwrap_or(key),
            kind: self.kind,
            shape: self.shape.checked(table)?,
            resistance,
            shell_m: self.shell_m,
            slats_m: self.slats_m,
            breaks_at: self.breaks_at.unwrap_or(3.0),
            fracture_size: self.fracture_size,
            ml_per_min: self.ml_per_min,
            deep: self.deep,
            paralyses: self.paralyses,
            stops_breath: self.stops_breath,
            dirty: self.dirty,
        })
    }
}

/// Returns whether the shape of the entry at `path` lies inside `host`. It is an error if it does not,
/// unless both shapes are the preset's: the file has then moved a part, and may be older than solids.
fn check_inside(
    sections: &Sections<'_>,
    path: [&str; 2],
    shape: &Shape,
    host: Name,
    solids: &BTreeMap<Name, PartSolid>,
) -> Result<bool> {
    /// Lets a shape touch its part's surface.
    const SLACK: f32 = 1.01;
    let outer = &solids[&host];
    let steps = || (-2_i8..=2).map(f32::from);
    let directions =
        steps().flat_map(|x| steps().flat_map(move |y| steps().map(move |z| vec3(x, y, z))));
    let surface = directions.map(|way| shape.centre + shape.support(way.normalize_or_zero()));
    let worst = surface
        .map(|point| (outer.shape.gauge(point), point))
        .fold((0.0, Vec3::ZERO), |worst, next| if next.0 > worst.0 { next } else { worst });
    if outer.placed && worst.0 <= SLACK {
        return Ok(true);
    }
    let (is_own, [x, y, z]) = (sections.own.has_path(&path), worst.1.to_array());
    let place = format!("at [{x:.3}, {y:.3}, {z:.3}]");
    if is_own {
        let why = if outer.placed {
            format!("reaches outside its part, `{host}`, {place}")
        } else {
            format!("is in `{host}`, which has no shape in `[solids]` or `[rig]`")
        };
        Err(Table::new(path[0]).child(path[1]).refuse("", ErrorKind::Anatomy, why))
    } else if sections.own.has_path(&["solids", &host]) {
        let why = format!("leaves `{}.{}` outside it, {place}", path[0], path[1]);
        Err(Table::new("solids").refuse(&host, ErrorKind::Anatomy, why))
    } else {
        Ok(false)
    }
}

fn ball_of(volume_ml: f64) -> Shape {
    let radius = libm::cbrt(volume_ml * 1e-6 * 0.75 / std::f64::consts::PI) as f32;
    Shape::new(Vec3::ZERO, Vec3::ZERO, Vec3::splat(math::max(radius, 0.001)))
}
