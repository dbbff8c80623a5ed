// The package as a user gets it: packed, and installed in a folder outside the repository.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { build } from "vite";
import { inRepository, nativeHash } from "../native";

const SCENARIO =
  "map 16 4 16\nfill rock 0,0,0 16,1,16\nspawn al 4,1,8\nshrapnel_explode grenade 6,1.1,8\nwait 30";
const PROGRAM = `
  import init, { CommandConsole, selfTest, World } from "woundline";
  export async function hash() {
    await init();
    selfTest();
    const world = new World();
    new CommandConsole().run(world, ${JSON.stringify(SCENARIO)});
    return world.hash();
  }`;

const web = inRepository("bindings/web");
let folder = "";
let server: ChildProcess | undefined;

const run = (program: string, ...words: string[]) =>
  execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
const put = (name: string, text: string) => writeFileSync(join(folder, name), text);

test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "woundline-"));
  run("npm", "pack", web);
  put("package.json", '{ "type": "module" }');
  run(
    "npm",
    "install",
    "--offline",
    "--no-audit",
    ...readdirSync(folder).filter((name) => name.endsWith(".tgz")),
  );
  cpSync(join(web, "node_modules/ws"), join(folder, "node_modules/ws"), { recursive: true });
  cpSync(join(web, "examples"), join(folder, "examples"), { recursive: true });
  put("hash.js", PROGRAM);
});

test.afterAll(() => {
  server?.kill();
  rmSync(folder, { recursive: true });
});

test("Node gets the native hash, and runs the example", () => {
  put("main.js", 'import { hash } from "./hash.js"; console.log(await hash());');
  expect(run("node", "main.js").trim()).toBe(nativeHash(["run", "-"], SCENARIO));
  expect(run("node", "examples/grenade.js")).toMatch(/alice is hit: .*\d+ fragments/s);
  put("early.js", 'import { World } from "woundline"; new World();');
  expect(() => run("node", "early.js")).toThrow(/await init\(\)/);
});

test("its types check a strict program, and refuse a wrong one", () => {
  const check = (line: string) => {
    put("typed.ts", `import { World } from "woundline";\nconst world = new World();\n${line}`);
    const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
    return () => run("node", join(web, "node_modules/typescript/bin/tsc"), ...flags, "typed.ts");
  };
  expect(
    check('for (const each of world.events()) if (each.event === "died") each.cause.length;'),
  ).not.toThrow();
  expect(check("world.shards().fields.colour;")).toThrow();
});

test("Chromium gets the native hash from a bundle, in a page and in a worker", async ({ page }) => {
  put("worker.js", 'import { hash } from "./hash.js"; hash().then(postMessage);');
  put(
    "index.html",
    `<script type="module">
      import { hash } from "./hash.js";
      const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
      worker.onmessage = async ({ data }) => (document.title = data + " " + (await hash()));
    </script>`,
  );
  await build({ root: folder, configFile: false, logLevel: "warn" });
  await page
    .context()
    .route("http://127.0.0.1/**", (route) =>
      route.fulfill({ path: join(folder, "dist", new URL(route.request().url()).pathname) }),
    );
  await page.goto("http://127.0.0.1/index.html");
  const hash = nativeHash(["run", "-"], SCENARIO);
  await expect(page).toHaveTitle(`${hash} ${hash}`);
});

test("two pages share a Node server's world over WebSockets", async ({ context }) => {
  const started = spawn("node", ["examples/websocket/server.js", "0"], { cwd: folder });
  server = started;
  const [address = ""] = String(await once(started.stdout, "data")).match(/http:\S+/) ?? [];
  const [first, second] = [await context.newPage(), await context.newPage()];
  await first.goto(address);
  await expect(first.getByRole("status")).toHaveText("1 players, 0 hurt, 768 tiles, 0 shards");
  await second.goto(address);
  await expect(second.getByRole("status")).toContainText("2 players");
  await second.locator("canvas").click({ position: { x: 280, y: 315 } });
  await expect(first.getByRole("status")).toHaveText(
    /2 players, [12] hurt, (6\d|7[0-5])\d tiles, [1-9]\d* shards/,
  );
  await expect(async () =>
    expect(await first.getByRole("status").textContent()).toBe(
      await second.getByRole("status").textContent(),
    ),
  ).toPass();
  await second.screenshot({ path: test.info().outputPath("shared.png") });
  await second.close();
  await expect(first.getByRole("status")).toContainText("1 players");
});
