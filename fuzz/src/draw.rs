//! Drawing the arguments of calls from the fuzzer's bytes.

use arbitrary::{Arbitrary, Unstructured};
use woundline::*;

pub struct Draw<'a, 'b> {
    pub bytes: &'b mut Unstructured<'a>,
    pub shapes: Vec<ShapeId>,
    pub snapshot: Option<Snapshot>,
}

impl<'a> Draw<'a, '_> {
    pub fn any<T: Arbitrary<'a> + Default>(&mut self) -> T {
        self.bytes.arbitrary().unwrap_or_default()
    }

    pub fn among<T: Copy>(&mut self, all: &[T]) -> T {
        all[usize::from(self.any::<u8>()) % all.len()]
    }

    /// Mostly from 0 to `most`, and often a whole number.
    pub fn number(&mut self, most: f32) -> f32 {
        match self.any::<u8>() {
            share @ ..=240 => f32::from(share) * most / 240.0,
            241..248 => {
                self.among(&[-0.0, 1e-40, 1e-7, 1e3, 8192.0, 1e6, 8e8, -1e6, f32::MAX, f32::NAN])
            }
            _ => self.any(),
        }
    }

    pub fn amount(&mut self, most: f32) -> f64 {
        if self.any::<u8>() < 248 { self.number(most).into() } else { self.any() }
    }

    pub fn point(&mut self) -> [f32; 2] {
        [self.number(48.0), self.number(24.0)]
    }

    pub fn vector(&mut self, most: f32) -> [f32; 2] {
        [(); 2].map(|()| self.number(2.0 * most) - most)
    }

    pub fn rect(&mut self) -> TileRect {
        let [x, y, width, height] = [48.0, 24.0, 8.0, 8.0].map(|most| self.number(most) as u32);
        TileRect { x, y, width, height }
    }

    pub fn geometry(&mut self, centre: [f32; 2]) -> Geometry {
        match self.any::<u8>() % 3 {
            0 => Geometry::Circle { centre, radius: self.number(3.0) },
            1 => Geometry::Capsule { from: centre, to: self.point(), radius: self.number(2.0) },
            _ => Geometry::Box { centre, size: self.point(), angle: self.number(7.0) },
        }
    }

    pub fn shape_def(&mut self) -> ShapeDef {
        let centre = self.point();
        let def =
            ShapeDef::new(self.geometry(centre)).treads(self.any()).mask(self.any::<u8>().into());
        let material = self.among(&[None, None, Some("plank"), Some("metal"), Some("water")]);
        let def = material.map_or(def, |material| def.material(material));
        if self.any() { def.group((self.any::<u8>() % 3).into()) } else { def }
    }

    pub fn weapon(&mut self) -> Result<Weapon> {
        Weapon::new(self.number(500.0), self.number(20.0), self.number(4.0))?
            .with_muzzle_reach(self.number(2.0))
    }

    /// One of `known`, or now and then a stale or invented id.
    pub fn id<T: Copy>(&mut self, known: &[T], from_bits: fn(u64) -> T) -> T {
        match self.any::<u8>() {
            pick @ ..248 if !known.is_empty() => known[usize::from(pick) % known.len()],
            _ => from_bits(u64::from(self.any::<u8>() % 4) << 32 | u64::from(self.any::<u8>())),
        }
    }

    pub fn part(&mut self, world: &World) -> Result<PartId> {
        let bodies = world.bodies()?;
        let attached = bodies.bodies().flat_map(|body| bodies.parts(body).unwrap());
        let loose = bodies.loose_parts().flat_map(|root| bodies.subtree(root).unwrap());
        Ok(self.id(&Vec::from_iter(loose.chain(attached)), PartId::from_bits))
    }

    pub fn harm(&mut self) -> Harm {
        Harm::new(self.among(Layer::ALL), self.among(DamageType::ALL), self.number(120.0))
    }

    pub fn treatment(&mut self) -> Treatment {
        match self.any::<u8>() % 8 {
            0 => Treatment::Transfusion(self.amount(2000.0)),
            1 => Treatment::Drug(
                Name::new(self.among(&[
                    "painkiller",
                    "stimulant",
                    "anaesthetic",
                    "antidote",
                    "tea",
                ]))
                .unwrap(),
            ),
            2 => Treatment::Fluid(
                Name::new(self.among(&["saline", "plasma", "tea"])).unwrap(),
                self.amount(2000.0),
            ),
            _ => self.among(Treatment::WORDS).1,
        }
    }
}
