//! Where a node is. The arithmetic is plain, so that a file gives the same mesh on every CPU.

use gltf::json::Node;

/// The images of the three axes, and then of the origin.
#[derive(Clone, Copy)]
pub(super) struct Transform([[f64; 3]; 4]);

impl Transform {
    pub(super) const IDENTITY: Self =
        Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]]);

    fn own(node: &Node) -> Self {
        if let Some(matrix) = node.matrix {
            return Self(
                [0, 4, 8, 12].map(|column| [0, 1, 2].map(|row| matrix[column + row].into())),
            );
        }
        let [x, y, z, w] =
            node.rotation.map_or([0.0, 0.0, 0.0, 1.0], |rotation| rotation.0.map(f64::from));
        // Dividing by the square undoes the rounding of its length, so a right angle stays one.
        let twice = 2.0 / (x * x + y * y + z * z + w * w);
        let axes = [
            [1.0 - twice * (y * y + z * z), twice * (x * y + z * w), twice * (x * z - y * w)],
            [twice * (x * y - z * w), 1.0 - twice * (x * x + z * z), twice * (y * z + x * w)],
            [twice * (x * z + y * w), twice * (y * z - x * w), 1.0 - twice * (x * x + y * y)],
        ];
        let scale = node.scale.unwrap_or([1.0; 3]);
        let [a, b, c] = [0, 1, 2].map(|axis| axes[axis].map(|each| each * f64::from(scale[axis])));
        Self([a, b, c, node.translation.unwrap_or_default().map(f64::from)])
    }

    /// That of a node whose parent has this one.
    pub(super) fn of_child(self, node: &Node) -> Self {
        let [a, b, c, origin] = Self::own(node).0;
        Self([
            self.combine(a, 0.0),
            self.combine(b, 0.0),
            self.combine(c, 0.0),
            self.combine(origin, 1.0),
        ])
    }

    pub(super) fn apply(self, point: [f64; 3]) -> [f32; 3] {
        self.combine(point, 1.0).map(|each| each as f32)
    }

    fn combine(self, [x, y, z]: [f64; 3], w: f64) -> [f64; 3] {
        let [a, b, c, origin] = self.0;
        [0, 1, 2].map(|row| a[row] * x + b[row] * y + c[row] * z + origin[row] * w)
    }
}
