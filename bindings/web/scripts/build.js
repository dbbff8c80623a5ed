// Builds the package into dist/. It needs Rust, and adds its WebAssembly target through rustup.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
const MAX_GZIPPED_BYTES = 1_000_000;

/**
 * @param {string} program
 * @param {string[]} words
 * @param {Record<string, string>} variables
 * @returns {string}
 */
function run(program, words, variables = {}) {
  const env = { ...process.env, ...variables };
  try {
    return execFileSync(program, words, { env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  } catch (error) {
    const { code, stdout } = /** @type {{ code?: string, stdout?: string }} */ (error);
    const why = code === "ENOENT" ? "it is not installed; see https://rustup.rs" : "it failed";
    console.error(`${stdout ?? ""}The build needs \`${program} ${words.join(" ")}\`, but ${why}.`);
    process.exit(1);
  }
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
if (!existsSync(run("rustc", ["--print", "target-libdir", "--target", TARGET]).trim())) {
  run("rustup", ["target", "add", TARGET]);
}

const shared = ["--locked", "--target-dir", "target"];
const sources = fileURLToPath(new URL("../../..", import.meta.url));
// A panic's message names a source file, which should not tell where the package was built.
const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${sources}=`];
run("cargo", ["build", ...shared, "--release", "-p", "woundline-web", "--target", TARGET], {
  CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f"),
});
const built = `target/${TARGET}/release/woundline_web.wasm`;
run("cargo", ["run", ...shared, "--quiet", "-p", "woundline-bind", "--", built, "src/wasm"]);

rmSync("dist", { recursive: true, force: true });
run(process.execPath, ["node_modules/typescript/bin/tsc"]);
for (const file of ["woundline.js", "woundline.d.ts", "woundline_bg.wasm"]) {
  cpSync(`src/wasm/${file}`, `dist/wasm/${file}`);
}
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
  cpSync(`../../${licence}`, `dist/${licence}`);
}

const bytes = gzipSync(readFileSync("dist/wasm/woundline_bg.wasm")).length;
console.log(`The WebAssembly is ${bytes} bytes gzipped, of at most ${MAX_GZIPPED_BYTES}.`);
process.exitCode = bytes <= MAX_GZIPPED_BYTES ? 0 : 1;
