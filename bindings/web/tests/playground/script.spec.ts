import { readFileSync, writeFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { nativeHash } from "../native";
import {
  button,
  downloaded,
  expect,
  hashOf,
  notices,
  open,
  outcome,
  pauseAt,
  rerun,
  screenshot,
  test,
  type,
  upload,
} from "./page";

const FLAT = "map 48 24\nfill dirt 0,0 47,7\nspawn al 20,8\nshrapnel_explode mine 22,8.5\nwait 20\n";

test("an edit runs as on the command line, errors point at their lines, and edits survive a reload", async ({
  page,
}) => {
  await open(page, "Script");
  await rerun(page, () => type(page, "scenario.wl", FLAT));
  const hash = await rerun(page, () => type(page, "settings.toml", "world.seed = 9"), 0.3);
  expect(hash).toBe(nativeHash(["run", "-", "--seed", "9"], FLAT));
  await screenshot(page, "flat");

  await type(page, "settings.toml", "world.seed = 9\nworld.tick_rat = 30");
  await expect(page.locator(".problems")).toContainText(/settings.toml, line 2: .*did you mean `tick_rate`/);
  await type(page, "settings.toml", "world.seed = 9");
  await button(page, "Add a creature").click();
  await type(page, "creature.toml", 'extends = "human"\n\n[pacing]\nbleding = 2');
  await type(page, "scenario.wl", `${FLAT}spawn bo creature.toml 30,8`);
  await button(page, "creature.toml, line 4").click();
  await expect(
    page.getByRole("textbox", { name: "creature.toml" }).locator(".cm-lintRange-error"),
  ).toHaveText("bleding");
  await type(page, "creature.toml", 'extends = "human"');
  await type(page, "scenario.wl", `${FLAT}spwan bo`);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("spwan");
  await screenshot(page, "error");

  await page.reload();
  await expect(page.locator(".problems")).toContainText("scenario.wl, line 6: ");
  await type(page, "scenario.wl", `${FLAT}expect al damage = 0`);
  await expect(page.locator(".problems")).toContainText(/line 6: .*damage/);
  expect(await hashOf(page)).toBe(hash);
});

test("a long wait leaves the page alive, and can be cancelled", async ({ page }) => {
  await open(page, "Script");
  await type(page, "scenario.wl", "spawn al 5,5\nwait 1000000");
  await expect(page.getByRole("status")).toContainText(/Running: [\d,]+ s/);
  await button(page, "X-ray").click();
  await expect(button(page, "X-ray")).toHaveAttribute("aria-pressed", "true");
  await button(page, "Cancel").click();
  await expect(page.locator(".problems")).toContainText("cancelled");
  await type(page, "scenario.wl", FLAT);
  await expect(outcome(page)).toContainText("al ");
});

test("saves and replays are the command line's own", async ({ page }) => {
  await open(page, "Script");
  const hash = await rerun(page, () =>
    upload(page, "flat.wl", Buffer.from(`\ufeff${FLAT}`.replaceAll("\n", "\r\n"), "utf16le")),
  );
  await expect(page.locator("time")).toHaveText("0:20.000");
  expect(nativeHash(["run", "-"], `load "${(await downloaded(page, "Download save")).path}"`)).toBe(hash);
  expect(nativeHash(["replay", (await downloaded(page, "Download replay")).path])).toBe(hash);

  const [save, replay] = [test.info().outputPath("a.save"), test.info().outputPath("a.replay")];
  const recorded = nativeHash(["run", "-", "--seed", "4", "--record", replay], `${FLAT}save "${save}"`);
  expect(await rerun(page, () => upload(page, "a.replay", readFileSync(replay)))).toBe(recorded);
  await expect(outcome(page)).toContainText("al ");
  expect(await rerun(page, () => upload(page, "a.save", readFileSync(save)))).toBe(
    nativeHash(["run", "-"], `load "${save}"\nwait 600`),
  );
  await upload(page, "cut.save", readFileSync(save).subarray(0, 300));
  await expect(notices(page)).toContainText(/Cannot open cut\.save: .*cut off/);
  await expect(page.getByLabel("Scene", { exact: true })).toHaveValue("a.save");
});

test("a link gives its reader the same bits, and leaves the reader's own work alone", async ({
  page,
  browser,
}) => {
  await open(page, "Breach");
  const hash = await rerun(page, () => button(page, "Throw another").click(), 0);
  await button(page, "Share").click();
  const link = await page.getByLabel("Link").inputValue();
  if (process.env.WRITE_FIXTURE) {
    writeFileSync(process.env.WRITE_FIXTURE, new URL(link).hash);
  }

  const reader = await (await browser.newContext({ baseURL: page.url() })).newPage();
  await open(reader, "Script");
  await rerun(reader, () => type(reader, "scenario.wl", FLAT));
  expect(await rerun(reader, () => reader.goto(link), 0)).toBe(hash);
  await expect(reader.getByText("the same as the link's sender got")).toBeVisible();
  await reader.getByLabel("Scene", { exact: true }).selectOption("breach.wl");
  await expect(reader.getByRole("textbox", { name: "scenario.wl" })).toContainText("spawn al 20,8");
  await reader.context().close();
});

test("a link and stored work of version 1 open", async ({ page }) => {
  await page.goto(readFileSync("tests/fixtures/link-1.txt", "utf8"));
  await pauseAt(page, 0);
  await expect(page.locator(".name")).toHaveCount(6);
  await page.evaluate(
    async (stored) => {
      const opening = indexedDB.open("woundline-playground");
      await new Promise((resolve) => opening.addEventListener("success", resolve));
      const writing = opening.result.transaction("work", "readwrite");
      for (const [key, value] of Object.entries(stored)) {
        writing.objectStore("work").put(value, key);
      }
      await new Promise((resolve) => writing.addEventListener("complete", resolve));
    },
    JSON.parse(readFileSync("tests/fixtures/work-1.json", "utf8")),
  );
  await page.reload();
  await expect(page.getByRole("textbox", { name: "scenario.wl" })).toContainText("spawn stored");
  await expect(notices(page)).toHaveText(
    /^Your stored "draft\/later" is damaged or from a later version[^×]*×$/,
  );
  await button(page, "Range").click();
  await expect(page.getByLabel("Buckshot")).toBeChecked();
  await button(page, "Breach").click();
  await expect(page.getByLabel("Mortar bomb")).toBeChecked();
});

function linkTo(entries: Record<string, string>): string {
  const all = { "link.json": '{"version":1}', "scenario.wl": "", "settings.toml": "", ...entries };
  const zip = zipSync(Object.fromEntries(Object.entries(all).map(([name, text]) => [name, strToU8(text)])));
  return `#scene=${Buffer.from(zip).toString("base64url")}`;
}

test("a bad link is refused with its cause, and text stays text", async ({ page }) => {
  await open(page, "Script");
  const hash = await rerun(page, () => type(page, "scenario.wl", FLAT));
  const bad: [string, string][] = [
    [linkTo({}).slice(0, -30), "damaged or cut off"],
    [`#scene=${"A".repeat(500_001)}`, "500,001 characters, and the limit is 500,000"],
    [linkTo({ "files/a.obj": " ".repeat(17_000_000) }), "the limit is 16,000,000"],
    [linkTo({ "link.json": '{"version":2}' }), "a later version"],
  ];
  for (const [fragment, cause] of bad) {
    await page.goto(fragment);
    await expect(notices(page)).toContainText(cause);
    expect(await hashOf(page)).toBe(hash);
  }

  const markup = "<img src=x onerror=alert(1)>";
  await page.goto(linkTo({ "scenario.wl": `map "${markup}.obj"`, [`files/${markup}.toml`]: markup }));
  await expect(page.locator(".problems")).toContainText("<img src=x");
  await upload(page, markup, markup);
  await expect(notices(page)).toContainText(markup);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});
