// Keeps the user's work in the browser. Each thing has its own key, so two windows overwrite as little as they can.

import { effect, type Signal, signal } from "@preact/signals";
import { createStore, del, entries, set } from "idb-keyval";
import * as v from "valibot";
import { complain, reasonOf } from "./notices";

const VERSION = 1;

const store = createStore("woundline-playground", "work");

function warn(error: unknown): void {
  complain(`This browser cannot store your work, so a reload would lose it: ${reasonOf(error)}`);
}

async function readAll(): Promise<Map<string, unknown>> {
  try {
    return new Map(await entries<string, unknown>(store));
  } catch (error) {
    warn(error);
    return new Map();
  }
}

const stored = await readAll();
/** What a later version wrote is left as it is. */
const unreadable = new Set<string>();

export function storedKeys(prefix: string): string[] {
  return [...stored.keys()].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

export function read<S extends v.GenericSchema>(key: string, schema: S): v.InferOutput<S> | undefined {
  const found = v.safeParse(v.object({ version: v.literal(VERSION), value: schema }), stored.get(key));
  if (!found.success && stored.has(key)) {
    unreadable.add(key);
    complain(
      `Your stored "${key}" is damaged or from a later version. It is kept, but changes to it will not be.`,
    );
  }
  return found.success ? (found.output as { value: v.InferOutput<S> }).value : undefined;
}

/** `undefined` removes it. */
export async function write(key: string, value: unknown): Promise<void> {
  try {
    if (!unreadable.has(key)) {
      await (value === undefined ? del(key, store) : set(key, { version: VERSION, value }, store));
    }
  } catch (error) {
    warn(error);
  }
}

/** A signal that starts as it was last left. */
export function kept<T>(key: string, schema: v.GenericSchema<unknown, T>, first: T): Signal<T> {
  const own = signal<T>(read(key, schema) ?? first);
  let written = own.peek();
  effect(() => {
    if (own.value !== written) {
      written = own.value;
      void write(key, written);
    }
  });
  return own;
}
