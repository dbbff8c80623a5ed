import { button, expect, hashOf, open, outcome, pauseAt, rerun, screenshot, test } from "./page";

test("it works by keyboard alone", async ({ page }) => {
  await open(page, "Breach");
  const press = async (...keys: string[]) => {
    for (const key of keys) {
      await page.keyboard.press(key);
    }
  };
  const tabTo = async (target: ReturnType<typeof button>) => {
    for (
      let count = 0;
      count < 80 && !(await target.evaluate((each) => each === document.activeElement));
      count++
    ) {
      await press("Tab");
    }
    await expect(target).toBeFocused();
  };
  await tabTo(button(page, "Range"));
  await rerun(page, () => press("Enter"), 0);
  await tabTo(page.locator("canvas"));
  await expect(page.locator(".crosshair")).toBeVisible();
  await press("Shift+ArrowLeft", "Shift+ArrowRight", ...Array(18).fill("ArrowUp"));
  await screenshot(page, "aiming");
  await rerun(page, () => press("Enter"), 0);
  await tabTo(page.getByLabel("Time", { exact: true }));
  await press("End");
  await expect(page.locator("time")).toHaveText("30:00.000");
  await expect(page.locator(".xray")).toContainText(/head|skull/);
  await tabTo(page.getByLabel("5.56 mm"));
  await rerun(page, () => press("ArrowRight"));
  await expect(page.getByLabel("7.62 mm")).toBeChecked();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true });

  test("each tab fits, a tap strikes, and a finger orbits", async ({ page }) => {
    await open(page, "Range");
    await rerun(page, () => page.locator("canvas").tap({ position: { x: 187, y: 115 } }), 0.3);
    await expect(outcome(page)).toContainText("target");
    for (const tab of ["Range", "Triage", "Script", "Breach"]) {
      await button(page, tab).tap();
      await pauseAt(page, 0.2);
      const widths = await page.evaluate(() =>
        [document.documentElement, document.querySelector("aside")].map((each) => each?.scrollWidth),
      );
      expect(widths, tab).toEqual([375, 375]);
      await screenshot(page, tab);
    }

    const label = page.locator(".name").first();
    const [place, hash] = [await label.getAttribute("style"), await hashOf(page)];
    const touch = await page.context().newCDPSession(page);
    for (const [type, x] of [
      ["touchStart", 100],
      ["touchMove", 160],
      ["touchEnd", 0],
    ] as const) {
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: x > 0 ? [{ x, y: 200 }] : [] });
    }
    await expect(label).not.toHaveAttribute("style", place ?? "");
    expect(await hashOf(page)).toBe(hash);
  });
});

test("without WebGL it says so, and the panels work and keep their choices", async ({ page, faults }) => {
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await open(page, "Range");
  await expect(page.locator(".no-picture")).toContainText("no WebGL 2");
  const hash = await rerun(page, () => button(page, "Thigh").click());
  await expect(page.locator(".xray")).toContainText("entered the left leg");
  await screenshot(page, "no-webgl");
  await page.reload();
  expect(await hashOf(page)).toBe(hash);
  expect(faults.splice(0).filter((fault) => !fault.includes("WebGL"))).toEqual([]);
});

test("if the WebAssembly does not load, it says so", async ({ page, faults }) => {
  await page
    .context()
    .route("**/*.wasm", (route) => route.fulfill({ body: "nothing", contentType: "application/wasm" }));
  await page.goto("");
  await expect(page.locator(".problems")).toContainText("cannot load Woundline's WebAssembly");
  expect(faults).toEqual([]);
});
