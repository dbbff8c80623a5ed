//! The damage that a blast does to tiles or voxels, and how much of it gets past them.

use woundline_core::{
    math::{self, IVec3, Vec3, ivec3},
    source::Source,
};

use super::editor::Editor;
use crate::{
    level::including,
    rules::{blast, cover},
    scenery::Scenery,
    settings::{BlastSettings, Explosive, MAX_RANGE},
    state::Config,
    terrain::{MaterialId, SKIN},
};

const MAX_TILES: usize = (2 * (MAX_RANGE as usize + 1) + 1).pow(2);

/// A blast damages no voxel that is further than this many from its own along an axis.
const MAX_VOXEL_RADIUS: i32 = 48;

/// What lies between the centre and a cell. It saves most walks along a line of sight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum View {
    /// The cell is solid, and still stands.
    Solid,
    /// The cell is open, but the box from the centre to it has one that is not.
    Sheltered,
    /// All of that box is open, some of it because the blast broke it.
    Breached,
    /// All of that box was open before.
    Clear,
}

/// The cells that the latest blast broke. They are kept apart from the terrain because a game
/// that owns it has not removed them yet, and the blast must already reach past them.
pub(crate) struct Crater {
    centre: IVec3,
    /// How far from the centre it has cells. Tiles have none along z.
    radius: IVec3,
    /// What each cell was made of, or air if it did not break.
    broken: Vec<MaterialId>,
    views: Vec<View>,
    /// The corners of a box around those that broke, and the centre.
    broken_within: [IVec3; 2],
    /// Places from the centre. It never grows: once it is full, later ones are left out.
    rubble: Vec<([i16; 3], MaterialId)>,
}

impl Crater {
    pub(crate) fn new() -> Self {
        let (broken, rubble) = (vec![MaterialId::AIR; MAX_TILES], Vec::with_capacity(MAX_TILES));
        let (centre, radius) = (IVec3::ZERO, IVec3::ZERO);
        let views = vec![View::Solid; MAX_TILES];
        Self { centre, radius, broken, views, broken_within: [centre; 2], rubble }
    }

    /// Makes room for a blast among voxels.
    pub(crate) fn reserve_voxels(&mut self) {
        self.broken.resize((2 * MAX_VOXEL_RADIUS as usize + 1).pow(3), MaterialId::AIR);
        self.views.resize(self.broken.len(), View::Solid);
    }

    /// Damages the cells around `origin`, and returns how many broke. It works from the centre
    /// outwards along each axis, so every cell that could shield another is damaged before it.
    pub(crate) fn carve(
        &mut self,
        editor: &mut Editor<'_>,
        rules: &BlastSettings,
        explosive: &Explosive,
        origin: Vec3,
        source: Source,
    ) -> u32 {
        let scenery = editor.scenery();
        let (centre, reach) =
            (scenery.cell_of(origin), (explosive.range / scenery.cell_size()) as i32 + 1);
        let radius = match scenery.level {
            Some(level) if level.voxels.is_all_air() => IVec3::ZERO,
            Some(_) => IVec3::splat(reach.min(MAX_VOXEL_RADIUS)),
            None => ivec3(reach, reach, 0),
        };
        (self.centre, self.radius, self.broken_within) = (centre, radius, [centre; 2]);
        let (sides, count) = (2 * radius + 1, (2 * radius + 1).element_product() as usize);
        self.broken[..count].fill(MaterialId::AIR);
        self.views[..count].fill(View::Solid);
        self.rubble.clear();
        let outwards = |radius: i32, step: i32| if step <= radius { step } else { radius - step };
        let (mut damaged, mut broken) = (None, 0);
        for row in 0..sides.y * sides.z {
            let (y, z) = (outwards(radius.y, row % sides.y), outwards(radius.z, row / sides.y));
            let middle = ((z + radius.z) * sides.y + y + radius.y) * sides.x + radius.x;
            let inner_rows = [y.signum() * sides.x, z.signum() * sides.x * sides.y];
            for x in (0..sides.x).map(|step| outwards(radius.x, step)) {
                let (cell, index) = (centre + ivec3(x, y, z), middle + x);
                let (mut worst, mut best) = (View::Clear, View::Solid);
                for back in [x.signum(), inner_rows[0], inner_rows[1]] {
                    let view = self.views[(index - back) as usize];
                    (worst, best) =
                        if back == 0 { (worst, best) } else { (worst.min(view), best.max(view)) };
                }
                let is_solid = editor.scenery().cell(cell).kind.is_solid();
                let mut own = if is_solid { View::Solid } else { View::Clear };
                // Most of the ground is behind solid cells on every side that faces the centre.
                if (best > View::Solid || cell == centre)
                    && let Some(distance) =
                        self.reaches(editor.scenery(), origin, explosive.range, cell)
                    && let amount = blast::terrain_damage(rules, explosive, distance)
                    && let Some((material, is_broken)) = editor.damage(cell, amount, source)
                {
                    damaged = Some(including(damaged, cell));
                    if is_broken {
                        self.note_broken(editor.scenery(), index as usize, cell, material);
                        (broken, own) = (broken + 1, View::Breached);
                    }
                }
                self.views[index as usize] = own.min(worst.max(View::Sheltered));
            }
        }
        damaged.into_iter().for_each(|corners| editor.finish_damage(corners));
        broken
    }

    /// The distance to a cell, if the blast can damage it.
    #[inline(always)]
    fn reaches(&self, scenery: Scenery<'_>, origin: Vec3, range: f32, cell: IVec3) -> Option<f32> {
        scenery.health(cell)?;
        let bounds = scenery.cell_bounds(cell);
        let distance = origin.distance(origin.clamp(bounds.low, bounds.high));
        (distance < range && self.is_exposed(scenery, origin, cell)).then_some(distance)
    }

    fn note_broken(
        &mut self,
        scenery: Scenery<'_>,
        index: usize,
        cell: IVec3,
        material: MaterialId,
    ) {
        self.broken[index] = material;
        self.broken_within = including(Some(self.broken_within), cell);
        if scenery.material(material).shards.is_some() && self.rubble.len() < MAX_TILES {
            self.rubble.push(((cell - self.centre).to_array().map(|each| each as i16), material));
        }
    }

    /// How many of the broken cells throw shards.
    pub(crate) fn rubble_count(&self) -> u32 {
        self.rubble.len() as u32
    }

    /// One of those, with what it was made of.
    pub(crate) fn rubble(&self, index: u32) -> (IVec3, MaterialId) {
        let (place, material) = self.rubble[index as usize];
        (self.centre + IVec3::from(place.map(i32::from)), material)
    }

    #[inline(always)]
    pub(crate) fn is_open(&self, scenery: Scenery<'_>, cell: IVec3) -> bool {
        !scenery.cell(cell).kind.is_solid() || self.broken_at(cell) != MaterialId::AIR
    }

    /// The share of the blast that gets past the cells that it broke, on its way to a point or to the
    /// first cell that survived, and whether it reaches the point. The charge's own cell takes none.
    pub(crate) fn share_towards(
        &self,
        config: &Config,
        scenery: Scenery<'_>,
        path: [Vec3; 2],
    ) -> (f32, bool) {
        if self.view_of(scenery.cell_of(path[1])) == Some(View::Clear) {
            return (1.0, true);
        }
        self.share_while(config, scenery, path, |_| true)
    }

    /// The first half of [`share_towards`](Self::share_towards), which needs no walk past the broken cells.
    pub(crate) fn share_along(
        &self,
        config: &Config,
        scenery: Scenery<'_>,
        path: [Vec3; 2],
    ) -> f32 {
        let [low, high] = self.broken_within;
        self.share_while(config, scenery, path, |cell| cell.clamp(low, high) == cell).0
    }

    #[inline(always)]
    fn share_while(
        &self,
        config: &Config,
        scenery: Scenery<'_>,
        path @ [origin, point]: [Vec3; 2],
        goes_on: impl Fn(IVec3) -> bool,
    ) -> (f32, bool) {
        if scenery.level.is_some_and(|level| level.voxels.is_all_air())
            && self.radius == IVec3::ZERO
        {
            return (1.0, true);
        }
        let unit_m = config.tuning.metres_per_tile;
        let (length_m, cell_m) = (origin.distance(point) * unit_m, scenery.cell_size() * unit_m);
        let (mut kg_per_m2, mut inside) = (0.0, (MaterialId::AIR, 0.0));
        let mut leave = |next: (MaterialId, f32)| {
            let (material, entered) = std::mem::replace(&mut inside, next);
            if material != MaterialId::AIR {
                let cover = &scenery.material(material).cover;
                kg_per_m2 += cover.kg_per_m2((next.1 - entered) * length_m * cover.fill(cell_m));
            }
        };
        let reaches = scenery.walk(
            path,
            #[inline(always)]
            |cell, fraction| {
                let broken = self.broken_at(cell);
                leave((broken, fraction));
                broken != MaterialId::AIR || (goes_on(cell) && !scenery.cell(cell).kind.is_solid())
            },
        );
        leave((MaterialId::AIR, 1.0));
        (cover::blast_share(&config.settings.cover, math::max(kg_per_m2, 0.0)), reaches)
    }

    #[inline(always)]
    fn broken_at(&self, cell: IVec3) -> MaterialId {
        self.index(cell).map_or(MaterialId::AIR, |index| self.broken[index])
    }

    #[inline(always)]
    fn view_of(&self, cell: IVec3) -> Option<View> {
        self.index(cell).map(|index| self.views[index])
    }

    /// Whether no surviving cell, and no triangle that is not brittle, lies between the blast's origin and a point.
    pub(crate) fn has_line_of_sight(&self, scenery: Scenery<'_>, path: [Vec3; 2]) -> bool {
        let shields = |id: MaterialId, _: f64| {
            scenery.material(id).kind.is_solid() && !scenery.material(id).cover.brittle
        };
        (self.view_of(scenery.cell_of(path[1])) >= Some(View::Breached)
            || scenery.walk(path, |cell, _| self.is_open(scenery, cell)))
            && scenery
                .level
                .is_none_or(|level| level.pieces.first_crossing(path, shields).is_none())
    }

    /// Whether the blast reaches the middle of any face that is turned towards it. With a ray to
    /// the centre of the cell, a flat floor would shield itself.
    fn is_exposed(&self, scenery: Scenery<'_>, origin: Vec3, cell: IVec3) -> bool {
        let (inward, bounds) = ((self.centre - cell).signum(), scenery.cell_bounds(cell));
        let middle = |face: IVec3| {
            bounds.low.midpoint(bounds.high) + face.as_vec3() * (scenery.cell_size() / 2.0 + SKIN)
        };
        cell == self.centre
            || IVec3::AXES.into_iter().map(|axis| axis * inward).any(|face| {
                face != IVec3::ZERO
                    && self.is_open(scenery, cell + face)
                    && self.has_line_of_sight(scenery, [origin, middle(face)])
            })
    }

    #[inline(always)]
    fn index(&self, cell: IVec3) -> Option<usize> {
        let (at, sides) = (cell - self.centre + self.radius, 2 * self.radius + 1);
        let is_within = |at: i32, side: i32| (at as u32) < side as u32;
        (is_within(at.x, sides.x) && is_within(at.y, sides.y) && is_within(at.z, sides.z))
            .then(|| ((at.z * sides.y + at.y) * sides.x + at.x) as usize)
    }
}
