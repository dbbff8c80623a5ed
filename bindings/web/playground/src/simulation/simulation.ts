// The page's side of the worker.

import { type Remote, wrap } from "comlink";
import type { Answer } from "./protocol";
import type { WorkerApi } from "./worker";

/** How long a worker may take to stop, before it is replaced. One tick of a huge scene can take longer. */
const PATIENCE_MS = 1500;

export class Simulation {
  #worker!: Worker;
  #remote!: Remote<WorkerApi>;
  /** Each open request, with the way to end it. */
  readonly #open = new Map<Promise<unknown>, (reason: string) => void>();
  #failure: string | undefined;

  constructor() {
    this.#start();
  }

  /** The answer always comes, if only to say that the worker is gone. */
  ask<T>(request: (remote: Remote<WorkerApi>) => Promise<Answer<T>>): Promise<Answer<T>> {
    if (this.#failure !== undefined) {
      return Promise.resolve({ problem: { reason: this.#failure } });
    }
    let end = (_: string): void => {};
    const answer = new Promise<Answer<T>>((resolve) => {
      end = (reason: string): void => resolve({ problem: { reason } });
      request(this.#remote).then(resolve, (error: unknown) => end(String(error)));
    }).finally(() => this.#open.delete(answer));
    this.#open.set(answer, end);
    return answer;
  }

  /** Ends all work in hand. It returns false if the worker had to be replaced, and so has no scene. */
  async stop(): Promise<boolean> {
    const [open, worker] = [[...this.#open.keys()], this.#worker];
    if (open.length === 0) {
      return true;
    }
    const asking = setInterval(() => this.#remote.stop(), 30);
    const late = new Promise<boolean>((resolve) => setTimeout(resolve, PATIENCE_MS, false));
    const hasStopped = await Promise.race([Promise.all(open).then(() => true), late]);
    clearInterval(asking);
    if (!hasStopped && worker === this.#worker) {
      worker.terminate();
      this.#endAll("it was stopped");
      this.#start();
    }
    return hasStopped;
  }

  #start(): void {
    this.#worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    this.#remote = wrap<WorkerApi>(this.#worker);
    this.#worker.addEventListener("error", (event) => {
      this.#failure = `the simulation could not start: ${event.message ?? "its script did not load"}`;
      this.#endAll(this.#failure);
    });
  }

  #endAll(reason: string): void {
    for (const end of this.#open.values()) {
      end(reason);
    }
  }
}
