//! Perlin's gradient noise, on vectors.
//!
//! The noise crates take one point at a time, through a table of permutations that vectors cannot
//! index. Here the gradients come from a hash, and one hash serves both channels.

use fearless_simd::prelude::*;

/// The pattern repeats upwards after this many cells, so that its drift can wrap round unnoticed.
pub(crate) const PERIOD: i32 = 1024;

/// Two independent channels, each within about ±1, with features one unit across.
#[inline(always)]
pub(crate) fn perlin<S: Simd>(x: S::f32s, y: S::f32s) -> [S::f32s; 2] {
    let (left, bottom) = (x.floor(), y.floor());
    let (dx, dy) = (x - left, y - bottom);
    let (column, row) = (left.to_int::<S::i32s>() * 0x2C1B_3C6D, bottom.to_int::<S::i32s>());
    let rows = [(row & (PERIOD - 1)) * 0x297A_2D39, ((row + 1) & (PERIOD - 1)) * 0x297A_2D39];
    let (across, up) = (ease::<S>(dx), ease::<S>(dy));

    let [a0, a1] = corner::<S>(column ^ rows[0], dx, dy);
    let [b0, b1] = corner::<S>((column + 0x2C1B_3C6D) ^ rows[0], dx - 1.0, dy);
    let [c0, c1] = corner::<S>(column ^ rows[1], dx, dy - 1.0);
    let [d0, d1] = corner::<S>((column + 0x2C1B_3C6D) ^ rows[1], dx - 1.0, dy - 1.0);
    [
        blend::<S>(blend::<S>(a0, b0, across), blend::<S>(c0, d0, across), up),
        blend::<S>(blend::<S>(a1, b1, across), blend::<S>(c1, d1, across), up),
    ]
}

/// For each channel, the offset's product with one of the four diagonal gradients.
#[inline(always)]
fn corner<S: Simd>(key: S::i32s, dx: S::f32s, dy: S::f32s) -> [S::f32s; 2] {
    let hash = (key ^ (key >> 15)) * 0x45D9_F3B5;
    [
        signed::<S>(dx, hash) + signed::<S>(dy, hash << 1),
        signed::<S>(dx, hash << 2) + signed::<S>(dy, hash << 3),
    ]
}

/// `value`, negated if the top bit of `hash` is set.
#[inline(always)]
fn signed<S: Simd>(value: S::f32s, hash: S::i32s) -> S::f32s {
    (value.bitcast::<S::i32s>() ^ (hash & i32::MIN)).bitcast()
}

/// 6t⁵ − 15t⁴ + 10t³, whose slope and curvature vanish at the edges of a cell.
#[inline(always)]
fn ease<S: Simd>(t: S::f32s) -> S::f32s {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

#[inline(always)]
fn blend<S: Simd>(from: S::f32s, to: S::f32s, share: S::f32s) -> S::f32s {
    from + (to - from) * share
}
