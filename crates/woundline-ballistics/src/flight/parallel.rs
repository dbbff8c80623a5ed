//! Sharing the flying shards among threads.

use super::{BLOCK, Executor, Lanes, Scene};

/// Fewer shards than this take less time than waking a thread.
const GRAIN: usize = 16 * BLOCK;
/// The same where shards have a third coordinate, and each may cost a ray cast.
const GRAIN_WITH_DEPTH: usize = BLOCK;

impl Executor {
    pub(super) fn fly_in_parallel(&self, scene: &Scene<'_>, lanes: &mut Lanes<'_>) -> usize {
        if lanes.x.len() <= if lanes.z.is_empty() { GRAIN } else { GRAIN_WITH_DEPTH } {
            return self.fly_serially(scene, lanes);
        }
        let middle = (lanes.x.len() / 2).next_multiple_of(BLOCK);
        let (mut left, mut right) = lanes.split(middle);
        let (on_left, on_right) = self.workers.join(
            || self.fly_in_parallel(scene, &mut left),
            || self.fly_in_parallel(scene, &mut right),
        );
        lanes.outcomes.copy_within(middle..middle + on_right, on_left);
        on_left + on_right
    }
}

impl Lanes<'_> {
    fn split(&mut self, at: usize) -> (Lanes<'_>, Lanes<'_>) {
        // A column that the pool lacks is empty on both sides.
        fn halves(column: &mut [f32], at: usize) -> (&mut [f32], &mut [f32]) {
            column.split_at_mut(at.min(column.len()))
        }
        let (z, vz) = (halves(self.z, at), halves(self.vz, at));
        let [a, b, c, d, e, f] = self.open.each_mut().map(|column| halves(column, at));
        let open = ([a.0, b.0, c.0, d.0, e.0, f.0], [a.1, b.1, c.1, d.1, e.1, f.1]);
        macro_rules! split_columns {
            ($($column:ident.$split:ident),*) => {{
                $(let $column = self.$column.$split(at);)*
                (
                    Lanes { first: self.first, z: z.0, vz: vz.0, open: open.0, $($column: $column.0),* },
                    Lanes { first: self.first + at as u32, z: z.1, vz: vz.1, open: open.1, $($column: $column.1),* },
                )
            }};
        }
        split_columns!(
            x.split_at_mut,
            y.split_at_mut,
            vx.split_at_mut,
            vy.split_at_mut,
            fall.split_at,
            damping.split_at,
            since.split_at,
            data.split_at_mut,
            outcomes.split_at_mut
        )
    }
}
