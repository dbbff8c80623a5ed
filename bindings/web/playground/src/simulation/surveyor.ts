// Watches a whole run once, and keeps what the timeline, the log and the charts need.

import type { BodyKey, ConsoleRecord, Reply, SavedFile, Vector3, World, WorldEvent } from "woundline";
import { SCENARIO } from "../scene/scene";
import { paceOf } from "./pace";
import { inSpace, Paths } from "./paths";
import type { Casualty, LogLine, Problem, Survey } from "./protocol";
import { problemOf, type Run } from "./run";

const MAX_LOG_LINES = 2000;
const MAX_CASUALTIES = 200;
const MAX_PROBLEMS = 50;
const MAX_SIGHTS = 400;

const TONES: Readonly<Record<string, LogLine["tone"]>> = {
  died: "grave",
  downed: "grave",
  explosion: "blast",
  shot: "blast",
};

export class Surveyor {
  /** The steps at which the meshes, the cells, and the bodies' anatomies may have changed. */
  readonly changes = { meshes: [] as number[], cells: [] as number[], bodies: [] as number[] };

  readonly #paths = new Paths();
  readonly #log: LogLine[] = [];
  readonly #problems: Problem[] = [];
  readonly #saved = new Map<string, SavedFile>();
  readonly #casualties = new Map<number, Casualty & { hardest: number }>();
  readonly #blasts: Survey["blasts"] = [];
  readonly #bursts: [number, boolean][] = [];
  readonly #sights: Vector3[] = [];
  #nextSample = 0;
  #lastBurst = 0;

  readonly observe = (run: Run, reply?: Reply): void => {
    const { world, step } = run;
    const events = world.events();
    for (const event of events) {
      this.#note(world, event, step);
    }
    if (reply || events.length > 0) {
      this.#write([...world.records(), ...(reply?.records ?? [])], step);
    }
    if (reply) {
      this.#noteReply(world, reply, step);
    }
    this.#paths.observe(world, events, step, reply === undefined);
    if (step >= this.#nextSample || run.isOver) {
      this.#sample(world, step);
    }
  };

  finish(run: Run, stopped: boolean): Survey {
    const { world, step, replay } = run;
    this.#sample(world, step);
    this.#lookAround(world);
    const differs = replay?.divergence();
    const notes = [
      this.#paths.isFull && "There were too many paths to keep, so the later ones are not drawn.",
      this.#log.length >= MAX_LOG_LINES && `The log keeps only its first ${MAX_LOG_LINES} lines.`,
      this.#casualties.size >= MAX_CASUALTIES && `Only the first ${MAX_CASUALTIES} casualties are followed.`,
      replay?.isCutOff && "The replay is cut off, and plays as far as it goes.",
      differs && `The replay differs from its recording from tick ${differs.tick} on.`,
    ];
    return {
      steps: step,
      seconds: world.seconds,
      tickRate: world.tickRate,
      hash: stopped || run.problem ? undefined : world.hash(),
      stopped,
      problems: [...(run.problem ? [run.problem] : []), ...this.#problems],
      notes: notes.filter((note) => typeof note === "string"),
      log: this.#log,
      casualties: [...this.#casualties.values()],
      blasts: this.#blasts,
      paths: this.#paths.finish(),
      pace: paceOf(step, world.tickRate, this.#bursts),
      sights: this.#sights,
      usedFiles: [...run.usedFiles],
      saved: [...this.#saved.values()],
    };
  }

  #noteReply(world: World, reply: Reply, step: number): void {
    if (reply.unmet && this.#problems.length < MAX_PROBLEMS) {
      this.#problems.push(problemOf(reply.unmet, SCENARIO));
    }
    if (reply.saved) {
      this.#saved.set(reply.saved.path, reply.saved);
    }
    mark(this.changes.bodies, step);
    if (reply.records.some((record) => record.event === "loaded")) {
      mark(this.changes.meshes, step);
      mark(this.changes.cells, step);
      for (const id of world.bodies()) {
        const { name, tag, damage, blood_lost_ml, downed } = world.vitals(id);
        if (damage + blood_lost_ml > 0) {
          this.#casualty({ id, name, tag })?.falls.splice(0, Infinity, ...(downed ? [-Infinity] : []));
        }
      }
    }
    if (reply.wait_ticks > 0 && this.#sights.length === 0) {
      this.#lookAround(world);
    }
  }

  #lookAround(world: World): void {
    for (const id of world.bodies().slice(0, MAX_SIGHTS)) {
      this.#see(world.body(id).position);
    }
  }

  #see(point: Parameters<typeof inSpace>[0] | undefined): void {
    if (point && this.#sights.length < MAX_SIGHTS) {
      this.#sights.push(inSpace(point));
    }
  }

  #casualty(body: BodyKey | undefined): (Casualty & { hardest: number }) | undefined {
    if (body?.id === undefined) {
      return undefined;
    }
    if (!this.#casualties.has(body.id) && this.#casualties.size < MAX_CASUALTIES) {
      const { id, name } = body;
      this.#casualties.set(id, { id, name, push: [-1, 0, 0], hardest: 0, falls: [], history: [] });
      this.#nextSample = 0;
    }
    return this.#casualties.get(body.id);
  }

  #note(world: World, event: WorldEvent, step: number): void {
    switch (event.event) {
      case "explosion":
      case "shot":
      case "thrown":
        this.#bursts.push([step, event.event !== "thrown"]);
        this.#lastBurst = step;
        if (event.event === "explosion") {
          this.#blasts.push({ step, point: inSpace(event.point) });
          this.#see(event.point);
        }
        break;
      case "level_changed":
      case "terrain_changed":
        mark(this.changes.cells, step);
        if (event.event === "terrain_changed" || event.voxels === undefined) {
          mark(this.changes.meshes, step);
        }
        break;
      case "hit": {
        const casualty = this.#casualty(event.body);
        if (casualty && event.damage > casualty.hardest && casualty.falls.length === 0) {
          [casualty.hardest, casualty.push] = [event.damage, inSpace(event.direction)];
        }
        break;
      }
      case "wounded":
      case "wound_opened":
      case "bleeding":
      case "track":
        this.#casualty(event.body);
        break;
      case "downed":
      case "conscious":
      case "died": {
        const casualty = this.#casualty(event.body);
        if (casualty === undefined) {
          break;
        }
        const isDown = event.event !== "conscious" || isStillDown(world, casualty.id);
        if (isDown !== (casualty.falls.length % 2 === 1)) {
          casualty.falls.push(step);
        }
        casualty.down_s ??= isDown ? world.seconds : undefined;
        if (event.event === "died") {
          [casualty.died_s, casualty.cause] = [world.seconds, event.cause];
        }
        break;
      }
      default:
    }
  }

  /** Samples come less and less often, as the playback speeds up. */
  #sample(world: World, step: number): void {
    this.#nextSample = step + Math.max(world.tickRate / 2, (step - this.#lastBurst) / 40);
    const present = new Set(this.#casualties.size > 0 ? world.bodies() : []);
    for (const { id, history } of this.#casualties.values()) {
      if (present.has(id)) {
        const { blood_ml, heart_rate, mean_pressure } = world.vitals(id);
        history.push({ step, blood_ml, heart_rate, pressure: mean_pressure ?? 0 });
      }
    }
  }

  /** Records of one moment that start alike become one list. */
  #write(records: readonly ConsoleRecord[], step: number): void {
    const lists = new Map<string, { line: LogLine; items: Map<string, number> }>();
    for (const { t, event, sentence } of records) {
      const [, lead = sentence, item] = sentence.match(/^([^:\n]+): ([^\n]+)$/) ?? [];
      let list = lists.get(lead);
      if (list === undefined || item === undefined) {
        const tone = TONES[event] ?? "plain";
        list = { line: { step, seconds: t, text: sentence, tone }, items: new Map() };
        lists.set(lead, list);
        if (this.#log.length < MAX_LOG_LINES) {
          this.#log.push(list.line);
        }
      }
      if (item !== undefined) {
        list.items.set(item, (list.items.get(item) ?? 0) + 1);
      }
    }
    for (const [lead, { line, items }] of lists) {
      const counted = [...items].map(([item, times]) => (times > 1 ? `${item} ×${times}` : item));
      line.text = items.size > 0 ? `${lead}: ${counted.join(", ")}` : line.text;
    }
  }
}

function isStillDown(world: World, id: number): boolean {
  return !world.bodies().includes(id) || world.vitals(id).downed;
}

function mark(steps: number[], step: number): void {
  if (steps.at(-1) !== step) {
    steps.push(step);
  }
}
