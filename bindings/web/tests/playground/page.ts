// What the playground's tests share.

import { readFileSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

/** Each test also fails on an uncaught error, an error in the console, or a request to another host. */
export const test = base.extend<{ faults: string[] }>({
  faults: [
    async ({ context, baseURL }, use) => {
      const faults: string[] = [];
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      context.on(
        "request",
        (request) =>
          /^http/.test(request.url()) &&
          !request.url().startsWith(`${baseURL}`) &&
          faults.push(request.url()),
      );
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const outcome = (page: Page) => page.getByRole("region", { name: "Outcome" });
export const notices = (page: Page) => page.locator(".notices");

export async function hashOf(page: Page): Promise<string> {
  return (await page.getByTestId("hash").textContent()) ?? "";
}

/** Waits for the run, and stops its playback at a share of the timeline, which spares the CPU. */
export async function pauseAt(page: Page, share: number): Promise<string> {
  const hash = await hashOf(page);
  await page.getByLabel("Time", { exact: true }).fill(String(share));
  return hash;
}

/** Does something that changes the scene, and waits for the new run. */
export async function rerun(page: Page, action: () => Promise<unknown>, share = 1): Promise<string> {
  const before = await hashOf(page);
  await action();
  await expect(page.getByTestId("hash")).not.toHaveText(before);
  return pauseAt(page, share);
}

export async function open(page: Page, tab: string, share = 0): Promise<void> {
  await page.goto("");
  await pauseAt(page, share);
  if (tab !== "Breach") {
    await rerun(page, () => button(page, tab).click(), share);
  }
}

export async function type(page: Page, file: string, text: string): Promise<void> {
  await page.getByRole("radio", { name: file }).check();
  await page.getByRole("textbox", { name: file }).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export async function upload(page: Page, name: string, contents: Buffer | string): Promise<void> {
  await page.locator("input[type=file]").setInputFiles({ name, mimeType: "", buffer: Buffer.from(contents) });
}

export async function downloaded(page: Page, name: string): Promise<{ path: string; bytes: Buffer }> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return { path, bytes: readFileSync(path) };
}

export function screenshot(page: Page, name: string): Promise<Buffer> {
  return page.screenshot({ path: test.info().outputPath(`${name}.png`) });
}

/** The share of the scene's pixels that are the orange of a fragment's path. */
export async function orangeShare(page: Page): Promise<number> {
  const picture = await page.locator("canvas").screenshot();
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen?.drawImage(image, 0, 0);
      const data = pen?.getImageData(0, 0, image.width, image.height).data ?? new Uint8ClampedArray();
      const reds = data.filter((red, at) => at % 4 === 0 && red > 200 && red > (data[at + 2] ?? 0) + 40);
      return (4 * reds.length) / data.length;
    },
    [...picture],
  );
}
