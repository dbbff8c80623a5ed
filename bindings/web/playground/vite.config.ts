import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the site stand in any folder of any host.
  base: "./",
  worker: { format: "es" },
  build: { chunkSizeWarningLimit: 1500 },
  server: { fs: { allow: ["..", "../../../scenarios", "../../../creatures"] } },
});
