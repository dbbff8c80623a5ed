//! The one test that decides whether a segment meets a triangle.

use woundline_core::math::{self, Vec3};

type Exact = [f64; 3];

#[inline(always)]
fn offset(to: Vec3, from: Vec3) -> Exact {
    [0, 1, 2].map(|axis| f64::from(to[axis]) - f64::from(from[axis]))
}

#[inline(always)]
fn cross(a: Exact, b: Exact) -> Exact {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

#[inline(always)]
fn dot(a: Exact, b: Exact) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle(pub(crate) [Vec3; 3]);

impl Triangle {
    #[inline(always)]
    fn area_vector(&self) -> Exact {
        let [a, b, c] = self.0;
        cross(offset(b, a), offset(c, a))
    }

    /// One without area is never met.
    pub(super) fn is_degenerate(&self) -> bool {
        self.area_vector() == [0.0; 3]
    }

    /// On the side from which its corners run anticlockwise.
    #[inline]
    pub(crate) fn normal(&self) -> Vec3 {
        let area = self.area_vector();
        let scale = 1.0 / dot(area, area).sqrt();
        math::snap3(area.map(|each| (each * scale) as f32).into())
    }

    /// The share of a segment at which it crosses, from either side. One that ends on the triangle
    /// crosses it, and one that starts on it does not.
    ///
    /// Nothing slips through. Two triangles compute their shared edge to the same bits with opposite
    /// signs, and a point's side is the same whether a segment ends there or starts there.
    #[inline(always)]
    pub(super) fn crossing(&self, from: Vec3, to: Vec3) -> Option<f64> {
        let (area, [a, b, c]) = (self.area_vector(), self.0.map(|corner| offset(corner, from)));
        let (before, after) = (dot(area, a), dot(area, offset(self.0[0], to)));
        if !((before > 0.0 && after <= 0.0) || (before < 0.0 && after >= 0.0)) {
            return None;
        }
        let way = offset(to, from);
        let [u, v, w] = [dot(way, cross(b, c)), dot(way, cross(c, a)), dot(way, cross(a, b))];
        let is_inside = (u >= 0.0 && v >= 0.0 && w >= 0.0) || (u <= 0.0 && v <= 0.0 && w <= 0.0);
        is_inside.then(|| before / (before - after))
    }

    /// Its point that is nearest to another.
    pub(super) fn nearest(&self, point: Vec3) -> Vec3 {
        let normal = self.normal();
        let edges = [0, 1, 2].map(|at| (self.0[at], self.0[(at + 1) % 3] - self.0[at]));
        if edges.iter().all(|(start, edge)| edge.cross(point - *start).dot(normal) >= 0.0) {
            return point - normal * (point - self.0[0]).dot(normal);
        }
        let on_edges = edges.map(|(start, edge)| {
            let along = (point - start).dot(edge) / math::max(edge.length_squared(), 1e-20);
            start + edge * along.clamp(0.0, 1.0)
        });
        let is_nearer = |a: Vec3, b: Vec3| a.distance_squared(point) < b.distance_squared(point);
        on_edges
            .into_iter()
            .fold(on_edges[0], |best, next| if is_nearer(next, best) { next } else { best })
    }
}
