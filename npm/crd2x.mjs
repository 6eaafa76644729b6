#!/usr/bin/env node
// Runs the crd2x binary from the optional package that npm chose for this platform.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import process from "node:process";

const name = `@crd2x/${process.platform}-${process.arch}`;

function fail(message) {
  process.stderr.write(`crd2x: error: ${message}\n`);
  process.exit(2);
}

function findBinary() {
  try {
    return createRequire(import.meta.url).resolve(`${name}/bin/crd2x${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    fail(`the package ${name} is not installed
  fix: add it with "npm install --save-optional ./crd2x-${process.platform}-${process.arch}-VERSION.tgz", and install without --omit=optional; binaries exist for Linux, macOS and Windows, on x64 and arm64`);
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
child.on("error", (error) => fail(error.message));
// Status 1 means drift, so a binary that was killed must not look like it.
child.on("exit", (status) => process.exit(status ?? 2));
