// Builds the package into dist/. It needs Rust, and gets what Rust lacks for WebAssembly.

import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";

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

/**
 * Gets a standard library for the target, and returns the variables under which Cargo finds it.
 * Where rustup is missing or offline, conda-forge's Rust builds one from source.
 * @returns {Record<string, string>}
 */
function standardLibrary() {
  const has = existsSync(run("rustc", ["--print", "target-libdir", "--target", TARGET]).trim());
  if (has || spawnSync("rustup", ["target", "add", TARGET], { timeout: 120_000 }).status === 0) return {};
  const prefix = resolve("../../target/tools/rust");
  if (!existsSync(`${prefix}/bin`)) {
    const create = ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge"];
    if (spawnSync("micromamba", [...create, "rust=1.95.0", "rust-src=1.95.0"]).status !== 0) {
      console.error(`The build needs Rust's target ${TARGET}, but \`rustup target add ${TARGET}\` failed.`);
      process.exit(1);
    }
  }
  return {
    PATH: `${prefix}/bin${delimiter}${process.env.PATH}`,
    RUSTC_BOOTSTRAP: "1",
    CARGO_UNSTABLE_BUILD_STD: "std,panic_abort",
  };
}

/**
 * @param {string} path
 * @param {(text: string) => string} change
 * @returns {void}
 */
function edit(path, change) {
  writeFileSync(path, change(readFileSync(path, "utf8")));
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const shared = ["--locked", "--target-dir", "target"];
const sources = fileURLToPath(new URL("../../..", import.meta.url));
// A panic's message names a source file, which should not tell where the package was built.
const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${sources}=`];
run("cargo", ["build", ...shared, "--release", "-p", "woundline-web", "--target", TARGET], {
  ...standardLibrary(),
  CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f"),
});
const built = `target/${TARGET}/release/woundline_web.wasm`;
run("cargo", ["run", ...shared, "--quiet", "-p", "woundline-bind", "--", built, "src/wasm"]);

// wasm-bindgen's checks come with a wrapper that logs each call out of the WebAssembly, and makes garbage.
const LOGGED = /function\(\) \{ return logError\((function ?\(.*?\n {8}\}), arguments\); \}/gs;
edit("src/wasm/woundline.js", (text) => text.replace(LOGGED, "$1"));
// Its classes have `Symbol.dispose`, whatever the user's program targets.
edit("src/wasm/woundline.d.ts", (text) => `/// <reference lib="esnext.disposable" />\n${text}`);

rmSync("dist", { recursive: true, force: true });
run(process.execPath, ["node_modules/typescript/bin/tsc"]);
for (const file of ["woundline.js", "woundline.d.ts", "woundline_bg.wasm"]) {
  cpSync(`src/wasm/${file}`, `dist/wasm/${file}`);
}
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
  cpSync(`../../${licence}`, `dist/${licence}`);
}

const bytes = gzipSync(readFileSync("dist/wasm/woundline_bg.wasm")).length;
console.log(`The WebAssembly is ${bytes} bytes gzipped.`);
