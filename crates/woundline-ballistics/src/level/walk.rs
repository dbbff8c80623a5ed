//! The cells that a segment passes through in three dimensions.

use woundline_core::math::{self, IVec3, Vec3};

/// One step of a [`Walk`].
#[derive(Clone, Copy)]
pub(crate) struct Entered {
    pub(crate) cell: IVec3,
    /// The way out of the face that it came in by. It is zero for the first cell.
    pub(crate) normal: IVec3,
    pub(crate) fraction: f32,
}

/// Yields each cell after the first. As in the plane, the two end cells fix the number of steps
/// along each axis, so it always arrives, and never slips between cells that touch at an edge.
pub(crate) struct Walk {
    from: Vec3,
    delta: Vec3,
    cell: IVec3,
    last: IVec3,
}

impl Walk {
    /// Between two cells on or beside the line from `from` along `delta`.
    #[inline]
    pub(crate) fn between([from, delta]: [Vec3; 2], [cell, last]: [IVec3; 2]) -> Self {
        Self { from, delta, cell, last }
    }
}

impl Iterator for Walk {
    type Item = Entered;

    #[inline]
    fn next(&mut self) -> Option<Entered> {
        if self.cell == self.last {
            return None;
        }
        let steps = (self.last - self.cell).signum();
        let lines = (self.cell + steps.max(IVec3::ZERO)).as_vec3();
        let spans = Vec3::select(self.delta.cmpeq(Vec3::ZERO), Vec3::ONE, self.delta);
        let fractions = ((lines - self.from) / spans).abs().min(Vec3::ONE);
        let fractions = Vec3::select(steps.cmpeq(IVec3::ZERO), Vec3::splat(2.0), fractions);
        let axis = fractions.min_position();
        let step = steps * IVec3::AXES[axis];
        self.cell += step;
        Some(Entered { cell: self.cell, normal: -step, fraction: math::min(fractions[axis], 1.0) })
    }
}
