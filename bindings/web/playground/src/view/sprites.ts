// Draws shards and particles as points, straight from the simulation's instance buffers.

import {
  AdditiveBlending,
  BufferGeometry,
  Group,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  NormalBlending,
  Points,
  ShaderMaterial,
  Sphere,
} from "three";
import type { Frame, Sprites as Instances } from "../simulation/protocol";

/** Each gives a vertex its `tint` and its least size in pixels, and a fragment its `alpha` at a distance `r` from the middle. */
const LOOKS = {
  shard: {
    attributes: "attribute float heat, opacity;",
    // Its path shows a fast one better than a dot would.
    tint: "vec4(mix(vec3(0.1, 0.1, 0.11), vec3(1.0, 0.62, 0.25), heat), opacity * step(length(velocity), 40.0 * metre))",
    alpha: "1.0 - smoothstep(0.7, 1.0, r)",
    blending: NormalBlending,
  },
  smoke: {
    attributes: "attribute vec4 colour;",
    tint: "colour * vec4(0.8, 0.8, 0.85, 0.55)",
    alpha: "1.0 - smoothstep(0.1, 1.0, r)",
    blending: NormalBlending,
  },
  glow: {
    attributes: "attribute vec4 colour;",
    tint: "colour * vec4(1.0, 1.0, 1.0, 0.7)",
    alpha: "pow(max(1.0 - r, 0.0), 1.6)",
    blending: AdditiveBlending,
  },
} as const;

export class Sprites {
  readonly root = new Group();
  /** `ahead` is the time since the frame, and `pixels` the size on screen of a unit at a distance of one. */
  readonly uniforms = { ahead: { value: 0 }, pixels: { value: 1 }, metre: { value: 1 } };
  readonly #shards = this.#add("shard");
  readonly #particles = { lit: this.#add("smoke"), glowing: this.#add("glow"), sparks: this.#add("glow") };

  show(frame: Frame): void {
    this.uniforms.metre.value = frame.metre;
    fill(this.#shards, frame.shards);
    for (const pool of ["lit", "glowing", "sparks"] as const) {
      fill(this.#particles[pool], frame.particles[pool]);
    }
  }

  #add(look: keyof typeof LOOKS): Points {
    const { attributes, tint, alpha, blending } = LOOKS[look];
    const material = new ShaderMaterial({
      uniforms: this.uniforms,
      vertexShader: `
        uniform float ahead, pixels, metre; attribute vec3 velocity; attribute float size; ${attributes}
        varying vec4 vTint;
        void main() {
          vec4 seen = modelViewMatrix * vec4(position + velocity * ahead, 1.0);
          gl_PointSize = clamp(size * pixels / -seen.z, 2.0, 400.0);
          gl_Position = projectionMatrix * seen;
          vTint = ${tint};
        }`,
      fragmentShader: `
        varying vec4 vTint;
        void main() {
          float r = 2.0 * length(gl_PointCoord - 0.5);
          gl_FragColor = vec4(vTint.rgb, vTint.a * (${alpha}));
        }`,
      blending,
      transparent: true,
      depthWrite: false,
    });
    const points = Object.assign(new Points(new BufferGeometry(), material), { frustumCulled: false });
    points.renderOrder = 2 + this.root.children.length;
    this.root.add(points);
    return points;
  }
}

function fill(points: Points, { floats, stride, fields }: Instances): void {
  const asFloats = new InterleavedBuffer(floats, stride);
  const asBytes = new InterleavedBuffer(new Uint8Array(floats.buffer), 4 * stride);
  points.geometry.dispose();
  points.geometry = new BufferGeometry();
  points.visible = floats.length > 0;
  for (const [name, { offset, size, type }] of Object.entries(fields)) {
    if (type === "f32") {
      points.geometry.setAttribute(name, new InterleavedBufferAttribute(asFloats, size, offset));
    } else if (type === "u8") {
      points.geometry.setAttribute(name, new InterleavedBufferAttribute(asBytes, size, 4 * offset, true));
    }
  }
  // Sorting would work this out from positions that may have two coordinates.
  points.geometry.boundingSphere = new Sphere();
}
