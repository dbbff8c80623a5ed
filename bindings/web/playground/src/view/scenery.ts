// Draws the level or the tiles, and cover.

import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  MeshLambertMaterial,
  type MeshLambertMaterialParameters,
  Plane,
  SRGBColorSpace,
  Vector3,
} from "three";
import type { Mesh as LevelMesh, Material } from "woundline";
import type { Faces, Frame } from "../simulation/protocol";
import { isClear, surfaceColour } from "./palette";
import { empty, formOf, placeOf, shadowed } from "./shapes";

/** Outlines take long to find, and would only darken a level with more triangles than this. */
const MAX_OUTLINED = 20_000;

/** Faint lines a metre apart, which give a sense of scale. */
const GRID = `
  vec3 width = fwidth(vPlace);
  vec3 near = (1.0 - min(abs(fract(vPlace + 0.5) - 0.5) / max(width, 1e-5), 1.0)) * step(1e-4, width);
  diffuseColor.rgb *= 1.0 - 0.22 * max(near.x, max(near.y, near.z)) * (1.0 - smoothstep(0.02, 0.2, length(width)));`;

export class Scenery {
  /** What a click can land on. */
  readonly solid = new Group();
  readonly cover = new Group();
  readonly #meshes = new Group();
  readonly #cells = new Group();
  readonly #cut = new Plane(new Vector3(0, -1, 0), 1e9);
  readonly #materials = new Map<string, MeshLambertMaterial>();
  readonly #outline = new LineBasicMaterial({
    color: 0xdfe8f5,
    transparent: true,
    opacity: 0.3,
    clippingPlanes: [this.#cut],
  });
  #coverShown = "";

  constructor() {
    this.solid.add(this.#meshes, this.#cells);
  }

  /** Nothing of the level is drawn above this, so that rooms can be seen into. */
  get cutHeight(): number {
    return this.#cut.constant;
  }

  set cutHeight(height: number) {
    this.#cut.constant = height;
  }

  show({ meshes, cells, cover, materials, metre }: Frame): void {
    if (meshes) {
      empty(this.#meshes);
      for (const mesh of meshes) {
        this.#addMesh(mesh, materials);
      }
    }
    if (cells) {
      empty(this.#cells);
      this.#addFaces(cells.opaque, this.#material("opaque cells", { vertexColors: true }));
      this.#addFaces(cells.clear, this.#material("clear cells", { vertexColors: true }, 0.45));
    }
    const shown = JSON.stringify(cover.map(({ geometry, material }) => [geometry, materials[material]]));
    if (shown !== this.#coverShown) {
      this.#coverShown = shown;
      empty(this.cover);
      for (const { geometry, material } of cover) {
        // It is seen through, so that whoever is behind it can be aimed at.
        const form = formOf(geometry, metre).applyMatrix4(placeOf(geometry));
        this.cover.add(
          Object.assign(shadowed(form, this.#surface(materials[material], 0.32)), { castShadow: false }),
        );
        this.cover.add(new LineSegments(new EdgesGeometry(form, 40), this.#outline));
      }
    }
  }

  #addMesh(
    { vertices, triangles, materials: names, material_indices }: LevelMesh,
    materials: Material[],
  ): void {
    const position = new BufferAttribute(vertices, 3);
    names.forEach((name, kind) => {
      const own =
        names.length > 1
          ? triangles.filter((_, at) => material_indices[Math.floor(at / 3)] === kind)
          : triangles;
      const geometry = new BufferGeometry()
        .setAttribute("position", position)
        .setIndex(new BufferAttribute(own, 1));
      const material = this.#surface(materials.find((each) => each.name === name));
      this.#meshes.add(Object.assign(shadowed(geometry, material), { castShadow: !material.transparent }));
      if (triangles.length < 3 * MAX_OUTLINED) {
        this.#meshes.add(new LineSegments(new EdgesGeometry(geometry, 30), this.#outline));
      }
    });
  }

  #addFaces({ corners, colours }: Faces, material: MeshLambertMaterial): void {
    const corner = (at: number): number => 4 * Math.floor(at / 6) + ([0, 1, 2, 0, 2, 3][at % 6] ?? 0);
    const indices = new Uint32Array(corners.length / 2).map((_, at) => corner(at));
    const geometry = new BufferGeometry()
      .setAttribute("position", new BufferAttribute(corners, 3))
      .setAttribute("color", new BufferAttribute(colours, 3, true))
      .setIndex(new BufferAttribute(indices, 1));
    if (corners.length > 0) {
      this.#cells.add(Object.assign(shadowed(geometry, material), { castShadow: !material.transparent }));
    }
  }

  #surface(
    material: Material | undefined,
    opacity = material && isClear(material) ? 0.3 : 1,
  ): MeshLambertMaterial {
    const [red, green, blue] = material ? surfaceColour(material) : [128, 128, 128];
    const color = new Color().setRGB(red / 255, green / 255, blue / 255, SRGBColorSpace);
    return this.#material(`${color.getHex()} ${opacity}`, { color }, opacity);
  }

  #material(key: string, look: MeshLambertMaterialParameters, opacity = 1): MeshLambertMaterial {
    const known = this.#materials.get(key);
    if (known) {
      return known;
    }
    const material = new MeshLambertMaterial({
      ...look,
      ...(opacity < 1 ? { opacity, transparent: true, depthWrite: false } : {}),
      side: DoubleSide,
      flatShading: true,
      clippingPlanes: [this.#cut],
      clipShadows: true,
      dithering: true,
    });
    if (!look.vertexColors) {
      material.onBeforeCompile = (shader): void => {
        shader.vertexShader = `varying vec3 vPlace;\n${shader.vertexShader}`.replace(
          "<begin_vertex>",
          "$&\nvPlace = position;",
        );
        shader.fragmentShader = `varying vec3 vPlace;\n${shader.fragmentShader}`.replace(
          "<color_fragment>",
          `$&\n${GRID}`,
        );
      };
    }
    this.#materials.set(key, material);
    return material;
  }
}
