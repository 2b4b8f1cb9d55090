#!/usr/bin/env node
// The package's command: serves the site on loopback, or copies it to a folder.
import { cpSync, existsSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { parseArgs } from "node:util";
import sirv from "sirv";

const USAGE = `svdlab [serve] [--port N]   Serve SVD Lab on this computer
svdlab copy FOLDER          Copy the site, to put it on any web server`;
const USUAL_PORT = 8420;
const site = join(import.meta.dirname, "site");

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

function serve(port: string | undefined): void {
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65536))
    fail(`--port must be a number from 0 to 65535, not “${port}”.`);
  const server = createServer(sirv(site, { dev: true }));
  server.on("listening", () => {
    console.log(`SVD Lab is at http://127.0.0.1:${String((server.address() as AddressInfo).port)}/`);
  });
  server.once("error", (error) => (port === undefined ? server.listen(0, "127.0.0.1") : fail(error.message)));
  server.listen(Number(port ?? USUAL_PORT), "127.0.0.1");
}

function copy(folder: string): void {
  // An index.html of the user's own must not be lost. An earlier copy is brought up to date.
  const clash = readdirSync(site).find((name) => name !== "assets" && existsSync(join(folder, name)));
  if (clash !== undefined && !existsSync(join(folder, "assets", "worker-first.wasm.js")))
    fail(`${join(folder, clash)} is in the way. Choose a folder for SVD Lab alone.`);
  cpSync(site, folder, { recursive: true });
  console.log(`Copied SVD Lab to ${folder}`);
}

try {
  const { values, positionals } = parseArgs({
    options: { port: { type: "string" }, help: { type: "boolean", short: "h" } },
    allowPositionals: true,
  });
  const [command = "serve", folder, ...rest] = positionals;
  if (values.help) console.log(USAGE);
  else if (command === "serve" && folder === undefined) serve(values.port);
  else if (command === "copy" && folder !== undefined && rest.length === 0) copy(folder);
  else fail(USAGE);
} catch (error) {
  fail(error instanceof Error ? error.message : String(error));
}
