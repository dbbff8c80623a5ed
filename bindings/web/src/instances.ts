/** One field of an instance. */
export interface Field {
  /** From the start of the instance, in words of four bytes. */
  readonly offset: number;
  /** How many numbers it has. */
  readonly size: number;
  /** Whether to read it from `floats`, from `words`, or from `bytes`, at four times the index. */
  readonly type: "f32" | "u32" | "u8";
}

type Kind = keyof typeof KINDS;
type Layout = Readonly<Record<string, Field>>;

/** The fields of the library's structs, in order. A point has a float for each dimension. */
const KINDS = {
  shards: {
    position: "point",
    velocity: "point",
    size: "f32",
    rotation: "f32",
    heat: "f32",
    opacity: "f32",
    material: "u32",
    class: "u32",
  },
  particles: {
    position: "point",
    velocity: "point",
    size: "f32",
    stretch_s: "f32",
    rotation: "f32",
    colour: "u8",
  },
  tracers: {
    from: "point",
    to: "point",
    speed_mps: "f32",
    calibre_mm: "f32",
    burst: "u32",
    pellet: "u32",
  },
  ids: { shard: "u32", burst: "u32" },
} as const;

function layOut(kind: Kind, dimensions: number): { fields: Layout; stride: number } {
  const fields: Record<string, Field> = {};
  let offset = 0;
  for (const [name, type] of Object.entries(KINDS[kind])) {
    const words = type === "point" ? dimensions : 1;
    fields[name] = { offset, size: type === "u8" ? 4 : words, type: type === "point" ? "f32" : type };
    offset += words;
  }
  return { fields, stride: offset };
}

/**
 * Things to draw, side by side as an instance buffer wants them. The arrays lie in the simulation's
 * own memory: upload or copy them before the next call into Woundline, and ask again each frame.
 * They may be longer than `count` instances.
 */
export class Instances<K extends Kind = Kind> {
  /** How many there are. */
  count = 0;
  /** The words of four bytes in one. */
  stride = 0;
  /** Where each field is in one. */
  fields = {} as { readonly [Name in keyof (typeof KINDS)[K]]: Field };
  floats: Float32Array = new Float32Array();
  words: Uint32Array = new Uint32Array();
  bytes: Uint8Array = new Uint8Array();

  readonly #kind: K;
  readonly #memory: WebAssembly.Memory;

  /** @internal */
  constructor(kind: K, memory: WebAssembly.Memory) {
    this.#kind = kind;
    this.#memory = memory;
  }

  /**
   * New arrays are made only when the buffer has moved or grown, or the memory has.
   *
   * @internal
   */
  pointAt(address: number, capacity: number, count: number, is3d: boolean): void {
    if (this.stride === 0) {
      Object.assign(this, layOut(this.#kind, is3d ? 3 : 2));
    }
    const buffer = this.#memory.buffer;
    const length = capacity * this.stride;
    this.count = count;
    if (
      this.floats.buffer !== buffer ||
      this.floats.byteOffset !== address ||
      this.floats.length !== length
    ) {
      this.floats = new Float32Array(buffer, address, length);
      this.words = new Uint32Array(buffer, address, length);
      this.bytes = new Uint8Array(buffer, address, 4 * length);
    }
  }
}
