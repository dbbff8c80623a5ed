// Draws the paths of a whole run, as far as they have been flown.

import {
  BufferGeometry,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  LineSegments,
  ShaderMaterial,
} from "three";
import { PATH_FLOATS } from "../simulation/protocol";

export class Trails {
  /** `now` is in steps, and `kept` is how strongly old paths show. */
  readonly uniforms = { now: { value: 0 }, kept: { value: 1 } };
  readonly lines = new LineSegments(
    new BufferGeometry(),
    new ShaderMaterial({
      uniforms: this.uniforms,
      vertexShader: `
        attribute vec3 flight; varying vec3 vFlight;
        void main() {
          vFlight = flight;
          gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
        }`,
      fragmentShader: `
        uniform float now, kept; varying vec3 vFlight;
        void main() {
          float age = now - vFlight.x, speed = vFlight.y, kind = vFlight.z;
          if (age <= 0.0) discard;
          // The bright head is about half a metre long, at any speed.
          float head = exp(-age * clamp(speed / 30.0, 0.25, 40.0)), fresh = exp(-age / 25.0);
          vec4 old = kind < 0.5 ? vec4(1.0, 0.56, 0.16, mix(0.03, 0.11, smoothstep(10.0, 300.0, speed)))
            : kind < 1.5 ? vec4(1.0, 0.1, 0.12, 0.85)
            : kind < 2.5 ? vec4(0.5, 0.85, 1.0, 0.8) : vec4(0.55, 1.0, 0.5, 0.45);
          float glow = head * (kind < 0.5 ? 0.3 : 1.0) * smoothstep(-20.0, 60.0, speed);
          float alpha = min(old.a * max(kept, fresh) * (1.0 + 0.5 * fresh) + glow, 1.0);
          // The many add their light. The few cover what is behind them, and so keep their colour.
          gl_FragColor = vec4(mix(old.rgb, vec3(1.0, 0.8, 0.45), head) * alpha, kind < 0.5 ? 0.0 : alpha);
        }`,
      premultipliedAlpha: true,
      transparent: true,
      depthWrite: false,
    }),
  );

  constructor() {
    Object.assign(this.lines, { frustumCulled: false, renderOrder: 9 });
  }

  show(paths: Float32Array): void {
    const buffer = new InterleavedBuffer(paths, PATH_FLOATS);
    this.lines.geometry.dispose();
    this.lines.geometry = new BufferGeometry()
      .setAttribute("position", new InterleavedBufferAttribute(buffer, 3, 0))
      .setAttribute("flight", new InterleavedBufferAttribute(buffer, 3, 3));
    this.lines.visible = paths.length > 0;
  }
}
