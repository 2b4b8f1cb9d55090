// The npm package, the CMake package, and the recipes of docs/embedding.md in real tools.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import sirv from "sirv";
import { get, idle, near, newPage, report, scratch, serve, site, twin } from "./harness.js";
import { labFrame } from "./hosts.js";

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });

function folder(name, files) {
  const path = join(scratch, name);
  mkdirSync(path);
  for (const [file, text] of Object.entries(files)) writeFileSync(join(path, file), text);
  return path;
}

function recipe(title) {
  const section = readFileSync("docs/embedding.md", "utf8").split(`### ${title}\n`)[1];
  return /^(`{3,})\w+\n([^]*?)^\1$/m.exec(section)[2].replaceAll("https://example.org/lab/", site);
}

async function assertLabWorks(address) {
  const page = await newPage();
  await page.goto(address);
  await page.waitForSelector("iframe[src]");
  const frame = await labFrame(page);
  await idle(frame);
  near((await report(frame)).singular_values[0][0], 14.7243, 1e-4);
  await frame.getByRole("slider", { name: "Rank k" }).focus();
  await page.keyboard.press("ArrowRight");
  assert.equal((await get(frame)).rank, 3);
  assert.match(await twin(frame, "picture-result").getAttribute("aria-label"), /^Rank/);
}

test("the packed tarball installs elsewhere, has types, and serves and copies the lab", async (context) => {
  const source = folder("source", {});
  for (const name of ["dist", "README.md", "LICENSE"]) cpSync(name, join(source, name), { recursive: true });
  // dist/ is built already, and `prepare` would build it again under the other tests.
  writeFileSync(
    join(source, "package.json"),
    JSON.stringify({ ...JSON.parse(readFileSync("package.json")), scripts: {} }),
  );
  const tarball = join(source, run(source, "npm", "pack", "--silent").trim());
  const user = folder("user", {
    "package.json": "{}",
    "use.ts": `import "svdlab";
      const lab = document.createElement("svd-lab");
      lab.addEventListener("change", (event) => event.detail.rank);
      void lab.report().then((report) => report.lab.length);
      // @ts-expect-error
      void lab.set(3);`,
  });
  run(user, "npm", "install", "--prefer-offline", tarball);
  run(user, "tsc", "--strict", "--noEmit", "--module", "preserve", "use.ts");
  assert.ok(existsSync(join(user, "node_modules/svdlab/dist/svdlab.html")));

  const command = join(user, "node_modules/.bin/svdlab");
  const server = spawn(command, ["--port", "0"]);
  context.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  const page = await newPage();
  await page.goto(/http:\S+/.exec(line)[0]);
  assert.equal((await report(page)).width, 512);

  for (let time = 0; time < 2; time++) run(user, command, "copy", "public/lab");
  await page.goto(`${await serve(sirv(join(user, "public")))}lab/#source=ring`);
  assert.equal((await report(page)).width, 15);
  const mine = folder("mine", { "index.html": "my own" });
  assert.equal(spawnSync(command, ["copy", mine]).status, 2);
  assert.equal(readFileSync(join(mine, "index.html"), "utf8"), "my own");
});

test("the installed core serves a small program", () => {
  const prefix = join(scratch, "prefix");
  run(".", "cmake", "--install", "build/native", "--prefix", prefix);
  run(scratch, "cmake", "-GNinja", "-S", resolve("tests/consumer"), "-B", "consumer", `-Dsvdlab_ROOT=${prefix}`);
  run(scratch, "cmake", "--build", "consumer");
  assert.equal(run(scratch, "consumer/consumer"), "14.7243 5.2166 3.3141\n");
});

test("the Sphinx and MyST recipes build pages with a working lab", async () => {
  const book = folder("book", {
    "conf.py": 'extensions = ["myst_parser"]',
    "index.rst": `Ring\n====\n\n${recipe("Sphinx")}\n.. toctree::\n\n   myst\n`,
    "myst.md": `# Ring\n\n${recipe("MyST")}`,
  });
  run(book, "sphinx-build", "-W", ".", "out");
  const address = await serve(sirv(join(book, "out")));
  for (const name of ["index.html", "myst.html"]) await assertLabWorks(address + name);
});

test("the reveal.js recipe makes a slide with a working lab", async () => {
  const deck = folder("deck", {
    "index.html": `<!doctype html><link rel="stylesheet" href="reveal.css"><div class="reveal"><div class="slides">${recipe("reveal.js")}</div></div>
      <script src="reveal.js"></script><script>Reveal.initialize()</script>`,
  });
  for (const name of ["reveal.js", "reveal.css"]) cpSync(`node_modules/reveal.js/dist/${name}`, join(deck, name));
  await assertLabWorks(await serve(sirv(deck)));
});
