// Records the frames of the README's picture. `docs/pictures.sh` runs it, and joins them.

import { button, open, pauseAt, rerun, test } from "./playground/page";

test.use({ viewport: { width: 1104, height: 560 } });

test("the breach, and an X-ray", async ({ page }) => {
  let count = 0;
  const record = async (shares: number[]) => {
    for (const share of shares) {
      await pauseAt(page, share);
      await page.getByLabel("Time", { exact: true }).blur();
      await page.waitForTimeout(400);
      const path = `${process.env.FRAMES}/${String(count++).padStart(3, "0")}.png`;
      await page.locator(".stage").screenshot({ path });
    }
  };
  const between = (from: number, to: number, frames: number) =>
    Array.from({ length: frames }, (_, index) => +(from + ((to - from) * index) / frames).toFixed(3));

  await open(page, "Breach");
  await record(between(0.03, 0.39, 36));
  await rerun(page, () => button(page, "Range").click(), 0);
  await page.locator("canvas").hover();
  await page.mouse.wheel(0, -300);
  await record(between(0, 0.3, 20));
});
