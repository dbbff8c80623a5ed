// Hit shapes and solids as three.js geometry.

import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  type Material,
  Matrix4,
  Mesh,
  type Object3D,
  Quaternion,
  Vector3,
} from "three";
import type { Geometry, Solid, Vector } from "woundline";

const UP = new Vector3(0, 1, 0);
const ONE = new Vector3(1, 1, 1);

export function vector([x, y, z]: Readonly<Vector>): Vector3 {
  return new Vector3(x, y, z ?? 0);
}

/** All that is within `radii` of the segment from `-half` to `half`. */
function swept(half: Vector3, radii: Vector3): BufferGeometry {
  const axis = half.clone().divide(radii);
  const geometry = new CapsuleGeometry(1, 2 * axis.length(), 8, 20, 8);
  if (axis.length() > 0) {
    geometry.applyQuaternion(new Quaternion().setFromUnitVectors(UP, axis.normalize()));
  }
  return geometry.scale(radii.x, radii.y, radii.z);
}

export function middleOf(solid: Solid): Vector3 {
  return vector(solid.from).lerp(vector(solid.to), 0.5);
}

/** In the creature's frame. */
export function solidGeometry(solid: Solid): BufferGeometry {
  const middle = middleOf(solid);
  return swept(vector(solid.to).sub(middle), vector(solid.radii)).translate(...middle.toArray());
}

export function rod(from: Vector3, to: Vector3, radius: number): BufferGeometry {
  const middle = from.clone().lerp(to, 0.5);
  return swept(to.clone().sub(middle), ONE.clone().multiplyScalar(radius)).translate(...middle.toArray());
}

/** A shape about its own middle. `depth` is that of a flat box. */
export function formOf(shape: Geometry, depth: number): BufferGeometry {
  switch (shape.kind) {
    case "ball":
      return swept(new Vector3(), ONE.clone().multiplyScalar(shape.radius));
    case "capsule": {
      const half = new Vector3(0, vector(shape.from).distanceTo(vector(shape.to)) / 2, 0);
      return swept(half, ONE.clone().multiplyScalar(shape.radius));
    }
    case "box":
      return new BoxGeometry(shape.size[0], shape.size[1], shape.size[2] ?? depth);
    case "swept_ellipsoid":
      return swept(vector(shape.half), vector(shape.radii));
  }
}

/** What puts `formOf` in its place. */
export function placeOf(shape: Geometry): Matrix4 {
  const turn = new Quaternion();
  if (shape.kind === "capsule") {
    const [from, to] = [vector(shape.from), vector(shape.to)];
    const way = to.clone().sub(from).normalize();
    return new Matrix4().compose(
      from.lerp(to, 0.5),
      way.length() > 0 ? turn.setFromUnitVectors(UP, way) : turn,
      ONE,
    );
  }
  if (shape.kind !== "ball" && shape.rotation) {
    turn.fromArray(shape.rotation).normalize();
  } else if (shape.kind === "box") {
    turn.setFromAxisAngle(new Vector3(0, 0, 1), shape.angle ?? 0);
  }
  return new Matrix4().compose(vector(shape.centre), turn, ONE);
}

export function shadowed(geometry: BufferGeometry, material: Material): Mesh {
  return Object.assign(new Mesh(geometry, material), { castShadow: true, receiveShadow: true });
}

/** Empties a group, and frees its geometry. Materials are shared, and stay. */
export function empty(group: Object3D): void {
  group.traverse((each) => (each as Partial<Mesh>).geometry?.dispose());
  group.clear();
}
