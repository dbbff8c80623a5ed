// The glowing, see-through look of a body's insides.

import { AdditiveBlending, Color, DoubleSide, ShaderMaterial } from "three";
import type { Solid } from "woundline";

type Kind = Solid["kind"] | "armour";

const LOOKS: Readonly<Record<Kind, [colour: number, fill: number, rim: number]>> = {
  armour: [0x9fd07a, 0.04, 0.55],
  part: [0x3d86d8, 0.03, 0.5],
  organ: [0x3fb8c9, 0.09, 0.35],
  viscera: [0x3fb8a0, 0.06, 0.3],
  bone: [0xcfe0f5, 0.07, 0.25],
  spine: [0xcfe0f5, 0.12, 0.3],
  artery: [0xc478d6, 0.3, 0.2],
};
const HURT = 0xff5a2e;

const materials = new Map<string, ShaderMaterial>();

export function xrayMaterial(solid: { kind: Kind; slats_m?: number }, isHurt: boolean): ShaderMaterial {
  const key = `${solid.kind} ${solid.slats_m} ${isHurt}`;
  const [colour, fill, rim] = LOOKS[solid.kind] ?? LOOKS.organ;
  const material =
    materials.get(key) ??
    new ShaderMaterial({
      uniforms: {
        colour: { value: new Color().setHex(isHurt ? HURT : colour, "srgb-linear") },
        strength: { value: isHurt && !solid.slats_m ? [fill + 0.16, rim + 0.2] : [fill, rim] },
        slats: { value: solid.slats_m ?? 0 },
      },
      vertexShader: `
        varying vec3 vNormal, vEye; varying float vHeight;
        void main() {
          vec4 seen = modelViewMatrix * vec4(position, 1.0);
          vNormal = normalMatrix * normal; vEye = seen.xyz; vHeight = position.y;
          gl_Position = projectionMatrix * seen;
        }`,
      fragmentShader: `
        uniform vec3 colour; uniform vec2 strength; uniform float slats;
        varying vec3 vNormal, vEye; varying float vHeight;
        void main() {
          if (slats > 0.0 && fract(vHeight / (2.0 * slats)) > 0.5) discard;
          float edge = 1.0 - abs(dot(normalize(vNormal), normalize(vEye)));
          gl_FragColor = vec4(colour, strength.x + strength.y * edge * edge);
        }`,
      blending: AdditiveBlending,
      side: DoubleSide,
      forceSinglePass: true,
      transparent: true,
      depthWrite: false,
    });
  materials.set(key, material);
  return material;
}
