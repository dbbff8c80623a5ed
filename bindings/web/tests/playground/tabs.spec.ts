import { readFileSync } from "node:fs";
import {
  button,
  expect,
  hashOf,
  notices,
  open,
  orangeShare,
  outcome,
  pauseAt,
  rerun,
  screenshot,
  test,
  upload,
} from "./page";

test("Range: a click strikes there, armour and cover help, and the odds are counted", async ({ page }) => {
  await open(page, "Range");
  const xray = page.locator(".xray");
  const box = await page.locator("canvas").boundingBox();
  const head = { x: (box?.width ?? 0) / 2, y: (box?.height ?? 0) * 0.19 };
  await rerun(page, () => page.locator("canvas").click({ position: head }), 0.2);
  await expect(outcome(page)).toContainText(/dies|goes down at 0/);
  await expect(xray).toContainText(/head|skull/);
  await screenshot(page, "range");

  await rerun(page, () => page.getByLabel("9 mm").check(), 0.3);
  await rerun(page, () => button(page, "Chest").click(), 0.3);
  await expect(xray).toContainText("torso");
  await expect(xray).not.toContainText("shard");
  await button(page, "Run it 100 times").click();
  await expect(page.getByTestId("odds")).toContainText(/Wounded100%.*Dead in 30 min[1-9]\d+%.*Of 100 runs/);
  await screenshot(page, "odds");

  await rerun(page, () => page.getByLabel("Soft vest").check(), 0.3);
  await expect(xray).toContainText("stopped by the vest");
  await expect(outcome(page)).toContainText("is alive");
  await rerun(page, () => page.getByLabel("Sandbags").check());
  await expect(outcome(page)).toContainText("Nobody is hit");
  await rerun(page, () => page.getByLabel("Axe").check(), 0.3);
  await expect(xray).toContainText("axe");
  await rerun(page, () => page.getByLabel("Prone").check());
  await expect(outcome(page)).toContainText("Nobody is hit");
});

test("Breach: the paths grow as time is scrubbed, and a click throws or adds a person", async ({ page }) => {
  await open(page, "Breach");
  await expect(outcome(page)).toContainText("guard_");
  await expect(page.locator("time")).toHaveText("0:00.000");
  await expect(page.locator(".name")).toHaveCount(6);
  const before = await orangeShare(page);
  await pauseAt(page, 0.2);
  await expect(page.locator("time")).toHaveText(/0:01\.0/);
  await expect.poll(() => orangeShare(page)).toBeGreaterThan(before + 0.01);
  await screenshot(page, "breach");
  await pauseAt(page, 0);
  await expect.poll(() => orangeShare(page)).toBe(before);

  const label = page.locator(".name").first();
  const [place, hash] = [await label.getAttribute("style"), await hashOf(page)];
  await page.mouse.move(100, 150);
  await page.mouse.down();
  await page.mouse.move(130, 150);
  await page.mouse.up();
  await expect(label).not.toHaveAttribute("style", place ?? "");
  expect(await hashOf(page)).toBe(hash);

  await rerun(page, () => page.locator("canvas").click({ position: { x: 100, y: 440 } }), 0);
  await page.getByLabel("Adds a person").check();
  await rerun(page, () => page.locator("canvas").click({ position: { x: 140, y: 470 } }), 0);
  await expect(page.locator(".name")).toHaveCount(7);
  await button(page, "Play").click();
  await expect(page.locator("time")).not.toHaveText("0:00.000");
  await button(page, "Pause").click();
  await expect(button(page, "Play")).toBeVisible();
});

const FLOOR = [-6, 0, -6, 6, 0, -6, 6, 0, 6, -6, 0, -6, 6, 0, 6, -6, 0, 6];
const words = (...numbers: number[]) => Buffer.from(Uint32Array.from(numbers).buffer);

function glb(): Buffer {
  const json = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 6, type: "VEC3", min: [-6, 0, -6], max: [6, 0, 6] },
    ],
    bufferViews: [{ buffer: 0, byteLength: 72 }],
    buffers: [{ byteLength: 72 }],
  }).padEnd(400);
  const data = Buffer.from(Float32Array.from(FLOOR).buffer);
  return Buffer.concat([
    Buffer.from("glTF"),
    words(2, 500, 400),
    Buffer.from(`JSON${json}`),
    words(72),
    Buffer.from("BIN\0"),
    data,
  ]);
}

function vox(): Buffer {
  const voxels = Array.from({ length: 1600 }, (_, at) => [at % 40, Math.floor(at / 40), 0, 1]).flat();
  const size = Buffer.concat([Buffer.from("SIZE"), words(12, 0, 40, 40, 12)]);
  const model = Buffer.concat([Buffer.from("XYZI"), words(4 + voxels.length, 0, 1600), Buffer.from(voxels)]);
  return Buffer.concat([
    Buffer.from("VOX "),
    words(150),
    Buffer.from("MAIN"),
    words(0, size.length + model.length),
    size,
    model,
  ]);
}

test("Breach: takes a level of each kind, and keeps it when a bad one comes", async ({ page }) => {
  await open(page, "Breach");
  await rerun(page, () => upload(page, "Yard #1.GLB", glb()), 0.2);
  await expect(outcome(page)).toContainText("guard_");
  await rerun(page, () => upload(page, "yard.vox", vox()), 0.2);
  await expect(outcome(page)).toContainText("guard_");
  await screenshot(page, "voxels");

  const dropped = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "dropped.obj"));
      return transfer;
    },
    readFileSync("playground/src/scene/range.obj", "utf8"),
  );
  const hash = await rerun(page, () => page.dispatchEvent("canvas", "drop", { dataTransfer: dropped }), 0);

  await upload(page, "cut.glb", glb().subarray(0, 450));
  await expect(notices(page)).toContainText(/Cannot open cut\.glb: .*cut off/);
  await upload(page, "picture.png", "not a level");
  await expect(notices(page)).toContainText("Cannot open picture.png: it is no level");
  await page.reload();
  expect(await pauseAt(page, 0)).toBe(hash);
  await expect(page.getByText("This is dropped.obj")).toBeVisible();
});

test("Triage: vitals follow the time, a tourniquet saves a life, and the dead have an autopsy", async ({
  page,
}) => {
  await open(page, "Script");
  await rerun(
    page,
    () =>
      upload(
        page,
        "cut.wl",
        "spawn bob 5,5\nspawn alice 9,5\nwound alice.leg_left arterial by bob\nwait 1200",
      ),
    0,
  );
  await button(page, "alice").click();
  const blood = page.getByTestId("Blood");
  const full = Number.parseInt((await blood.textContent()) ?? "", 10);
  await pauseAt(page, 1);
  await expect(page.getByRole("region", { name: "Autopsy" })).toContainText(
    /Died at .*blood loss.*100% of the blame is bob's/,
  );
  await pauseAt(page, 0.4);
  await expect(page.getByRole("region", { name: "Forecast" })).toContainText(
    /Left alone.*dies in.*Tourniquets.*lives past/,
  );
  expect(Number.parseInt((await blood.textContent()) ?? "", 10)).toBeLessThan(full);
  await screenshot(page, "triage");

  await button(page, "Restart the heart").click();
  await expect(notices(page)).toContainText('"treat alice restart" was refused');
  const time = await page.locator("time").textContent();
  await button(page, "Tourniquet leg left").click();
  await expect(page.getByTestId("fate")).toContainText("is alive");
  await expect(button(page, "Untie leg left")).toBeVisible();
  expect((await page.locator("time").textContent())?.slice(0, 6)).toBe(time?.slice(0, 6));
  await button(page, "Script").click();
  await expect(page.getByRole("textbox", { name: "scenario.wl" })).toContainText(
    /wait [\d.]+treat alice.leg_left tourniquetwait [\d.]+/,
  );
});

test("Triage: it names a condition, and the first advice cures it", async ({ page }) => {
  await open(page, "Script");
  const scenario = "spawn alice 9,5\nwound alice.lung_left pneumothorax\nwait 1500";
  await rerun(page, () => upload(page, "chest.wl", scenario), 0);
  await button(page, "Triage").click();
  await expect(page.getByTestId("fate")).toContainText("pneumothorax");
  const findings = page.getByRole("region", { name: "Findings" });
  for (let share = 0.3; !(await findings.textContent())?.includes("neck veins"); share += 0.02) {
    await pauseAt(page, +share.toFixed(2));
    await page.waitForTimeout(500);
  }
  await expect(findings).toContainText(/Has pneumothorax.*one side of the chest/);
  await screenshot(page, "conditions");
  await findings.getByRole("button").first().click();
  await expect(page.getByTestId("fate")).toContainText("is alive");
});
