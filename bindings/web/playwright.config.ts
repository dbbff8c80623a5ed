import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

function installed(program: string): string | undefined {
  try {
    return execFileSync("which", [program], { encoding: "utf8" }).trim();
  } catch {
    return undefined;
  }
}

const PORT = 4179;

export default defineConfig({
  testDir: "tests",
  testMatch: process.env.FRAMES ? "recording.ts" : "*.spec.ts",
  // WebGL in software takes every core, and CI's machine may be busy with builds.
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  use: {
    baseURL: `http://127.0.0.1:${PORT}/site/`,
    viewport: { width: 1000, height: 640 },
    launchOptions: {
      // Without either, Playwright looks for the browser that it installs itself.
      executablePath: process.env.CHROMIUM ?? installed("chromium"),
      args: ["--enable-unsafe-swiftshader", "--disable-quic"],
    },
  },
  // The built site is served from a folder, as a static host may serve it.
  webServer: {
    command: `vite build playground --logLevel warn && vite preview playground --base /site/ --host 127.0.0.1 --port ${PORT} --strictPort`,
    port: PORT,
    timeout: 240_000,
  },
});
