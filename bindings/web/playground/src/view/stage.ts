// The renderer, the camera and the lights. It draws only when something has changed.

import {
  ACESFilmicToneMapping,
  Box3,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Mesh,
  PerspectiveCamera,
  PointLight,
  Raycaster,
  Scene,
  Spherical,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { CSS2DRenderer } from "three/addons/renderers/CSS2DRenderer.js";
import type { Vector3 as Triple } from "woundline";
import type { Frame, Survey } from "../simulation/protocol";
import { BACKGROUND, SKY } from "./palette";
import { People } from "./people";
import { Scenery } from "./scenery";
import { vector } from "./shapes";
import { Sprites } from "./sprites";
import { Trails } from "./trails";

export interface Looks {
  xray: boolean;
  paths: boolean;
  /** The height above the highest feet at which the level is cut away, if it is. */
  cut_m?: number;
  /** A range's target stays up, to be aimed at again. */
  upright: boolean;
}

/** What lies under a point of the screen. */
export interface Pick {
  point: Triple;
  /** The way back to the camera, with a length of 1. */
  back: Triple;
  body?: number;
  isFloor: boolean;
}

export class Stage {
  readonly #renderer: WebGLRenderer;
  readonly #labels = new CSS2DRenderer();
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera(35, 1, 0.1, 2000);
  readonly #controls: OrbitControls;
  readonly #sun = new DirectionalLight(0xfff1dd, 2.1);
  readonly #sky = new HemisphereLight(0x9db8e8, 0x4a4138);
  readonly #flash = new PointLight(0xffa552, 0);
  readonly #fog = new Fog(BACKGROUND);
  readonly #scenery = new Scenery();
  readonly #people = new People();
  readonly #sprites = new Sprites();
  readonly #trails = new Trails();
  #frame: Frame | undefined;
  #survey: Survey | undefined;
  #looks: Looks = { xray: false, paths: true, upright: false };
  #step = 0;
  #isDue = false;

  /** It throws if the browser has no WebGL 2. */
  constructor(canvas: HTMLCanvasElement, holder: HTMLElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    Object.assign(this.#renderer, { localClippingEnabled: true, toneMapping: ACESFilmicToneMapping });
    this.#renderer.shadowMap.enabled = true;
    this.#labels.domElement.className = "names";
    holder.append(this.#labels.domElement);

    this.#controls = new OrbitControls(this.#camera, canvas);
    this.#controls.addEventListener("change", () => this.#redraw());
    canvas.addEventListener("webglcontextrestored", () => this.#redraw());
    new ResizeObserver(() => this.#resize(holder)).observe(holder);
    this.#resize(holder);

    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.set(2048, 2048);
    Object.assign(this.#sun.shadow, { radius: 2.5, bias: -0.0012 });
    this.#scene.background = this.#fog.color;
    this.#scene.fog = this.#fog;
    this.#scene.add(this.#sky, this.#sun, this.#sun.target, this.#flash);
    this.#scene.add(
      this.#scenery.solid,
      this.#scenery.cover,
      this.#people.root,
      this.#sprites.root,
      this.#trails.lines,
    );
  }

  /** Each frame must be shown, since it may hold scenery that is sent only once. */
  show(frame: Frame, survey: Survey): void {
    if (survey !== this.#survey) {
      this.#trails.show(survey.paths);
    }
    [this.#frame, this.#survey] = [frame, survey];
    this.#scenery.show(frame);
    this.#people.show(frame, this.#looks.xray, true);
    this.#sprites.show(frame);
    this.#redraw();
  }

  /** The moment to draw, which may lie between the frame's step and the next. */
  set step(step: number) {
    this.#step = step;
    this.#redraw();
  }

  set looks(looks: Looks) {
    this.#looks = looks;
    if (this.#frame) {
      this.#people.show(this.#frame, looks.xray, false);
    }
    this.#redraw();
  }

  /** Points the camera at the people and the explosions. */
  frameAll(): void {
    const { metre = 1, is3d = true } = this.#frame ?? {};
    const box = this.#sights();
    box.max.y += 1.8 * metre;
    const size = box.getSize(new Vector3());
    const isOne = is3d && Math.hypot(size.x, size.z) < 0.1;
    const way = isOne
      ? new Vector3(-0.42, 0.14, 1)
      : is3d
        ? new Vector3(-0.62, 1.02, 0.8)
        : new Vector3(0, 0.14, 1);
    const margin = (isOne ? 0.55 : is3d ? 1.6 : 5) * metre;
    const across = (Math.hypot(size.x, size.z) + margin) / Math.min(this.#camera.aspect, 1.5);
    const distance = Math.max(across, size.y + margin) / 2 / Math.tan((this.#camera.fov * Math.PI) / 360);
    this.#controls.target.copy(box.getCenter(new Vector3())).y -= isOne ? -0.04 : is3d ? 0.4 : -metre;
    this.#camera.position
      .copy(this.#controls.target)
      .addScaledVector(way.normalize(), distance * (is3d && !isOne ? 1.45 : 1));
    this.#controls.maxPolarAngle = is3d ? Math.PI / 2 : Math.PI;
    this.#controls.update();
    this.#redraw();
  }

  /** Turns the camera about its target by radians, and scales its distance. */
  orbit(around: number, up: number, zoom: number): void {
    const offset = this.#camera.position.clone().sub(this.#controls.target);
    const { radius, phi, theta } = new Spherical().setFromVector3(offset);
    offset.setFromSpherical(new Spherical(radius * zoom, phi - up, theta + around).makeSafe());
    this.#camera.position.copy(this.#controls.target).add(offset);
    this.#controls.update();
  }

  /** `x` and `y` are shares of the view, from its upper left. */
  pick(x: number, y: number, what: "people" | "level"): Pick | undefined {
    const caster = new Raycaster();
    this.#scene.updateMatrixWorld();
    this.#camera.updateMatrixWorld();
    caster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), this.#camera);
    const hit = caster
      .intersectObjects(what === "people" ? this.#people.skin : [this.#scenery.solid])
      .find(
        ({ object, point }) =>
          object instanceof Mesh && (what === "people" || point.y <= this.#scenery.cutHeight),
      );
    return (
      hit && {
        point: hit.point.toArray(),
        back: caster.ray.direction.clone().negate().toArray(),
        body: hit.object.userData.body,
        isFloor: Math.abs(hit.face?.normal.y ?? 0) > 0.7,
      }
    );
  }

  #sights(): Box3 {
    const sights = this.#survey?.sights.map(vector) ?? [];
    return sights.length > 0
      ? new Box3().setFromPoints(sights)
      : new Box3().setFromObject(this.#scenery.solid).expandByPoint(new Vector3());
  }

  #resize({ clientWidth, clientHeight }: HTMLElement): void {
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(clientWidth, clientHeight, false);
    this.#labels.setSize(clientWidth, clientHeight);
    this.#camera.aspect = clientWidth / Math.max(clientHeight, 1);
    this.#camera.updateProjectionMatrix();
    this.#redraw();
  }

  #redraw(): void {
    if (!this.#isDue) {
      this.#isDue = true;
      requestAnimationFrame(() => this.#draw());
    }
  }

  #draw(): void {
    this.#isDue = false;
    const [frame, survey, looks] = [this.#frame, this.#survey, this.#looks];
    if (frame && survey) {
      const step = Math.min(Math.max(this.#step, frame.step), frame.step + 1);
      const hasCut = frame.is3d && looks.cut_m !== undefined && survey.sights.length > 0;
      this.#scenery.cutHeight = hasCut ? this.#sights().max.y + (looks.cut_m ?? 0) : 1e9;
      this.#people.fall(step, looks.upright ? undefined : survey);
      this.#trails.uniforms.now.value = step;
      this.#trails.uniforms.kept.value = looks.paths ? 1 : 0;
      this.#sprites.uniforms.ahead.value = (step - frame.step) / survey.tickRate;
      this.#sprites.uniforms.pixels.value =
        (this.#renderer.domElement.height / 2) * (this.#camera.projectionMatrix.elements[5] ?? 1);
      this.#light(step, frame, survey);
    }
    this.#renderer.render(this.#scene, this.#camera);
    this.#labels.render(this.#scene, this.#camera);
  }

  /** The shadows and the fog follow the camera, so that they suit a level of any size. */
  #light(step: number, { metre, is3d }: Frame, survey: Survey): void {
    const target = this.#controls.target;
    const distance = this.#camera.position.distanceTo(target);
    const reach = Math.max(distance, 4 * metre);
    Object.assign(this.#fog, { near: distance + 0.15 * reach, far: distance + (is3d ? 1.7 : 9) * reach });
    Object.assign(this.#camera, { near: distance / 40, far: distance + 10 * reach }).updateProjectionMatrix();
    this.#fog.color.setHex(is3d ? BACKGROUND : SKY);
    this.#sun.target.position.copy(target);
    this.#sun.position.copy(target).addScaledVector(new Vector3(-0.45, 1, is3d ? 0.62 : 1.5), 2 * reach);
    const half = 0.8 * reach;
    Object.assign(this.#sun.shadow.camera, {
      left: -half,
      right: half,
      top: half,
      bottom: -half,
      far: 5 * reach,
    }).updateProjectionMatrix();

    [this.#sun.intensity, this.#sky.intensity] = this.#looks.xray ? [0.25, 0.55] : [2.1, 1.15];

    const blast = survey.blasts.findLast((each) => each.step <= step);
    const age_s = blast ? (step - blast.step) / survey.tickRate : Infinity;
    this.#flash.intensity = 22 * metre ** 2 * Math.exp(-age_s / 0.05);
    this.#flash.position
      .copy(vector(blast?.point ?? [0, 0]))
      .add(new Vector3(0, 0.6 * metre, is3d ? 0 : metre));
  }
}
