// Makes dist/ from the shell and the modules in build/wasm.
import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync, type BuildOptions } from "esbuild";
import { ASSETS_MARK, assetScript, singleFile } from "../single_file.ts";
import { buildLessons } from "./lessons.ts";
import { notices } from "./notices.ts";

// Asked for at once, beside the page's own script.
const FIRST_ASSETS = ["page.wasm", "page.js", "worker-first.wasm", "worker-first.js"];

function bundle(entry: string, options: BuildOptions = {}): string {
  const { outputFiles = [] } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    charset: "utf8",
    target: "es2022",
    loader: { ".woff2": "dataurl" },
    ...options,
  });
  return outputFiles.map((file) => file.text.trim()).join("");
}

const pack = (content: Buffer | string): string => gzipSync(content, { level: 9 }).toString("base64");
const fill = (template: string, mark: string, text: string): string => template.replace(mark, () => text);

function workerModule(tier: string): Record<string, Buffer | string> {
  const alias = { "svdlab:worker": `./build/wasm/worker-${tier}.cjs` };
  return {
    [`worker-${tier}.wasm`]: readFileSync(`build/wasm/worker-${tier}.wasm`),
    [`worker-${tier}.js`]: bundle("shell/worker.ts", { alias, define: { TIER: JSON.stringify(tier) } }),
  };
}

// The site alone has these: the single file has no download to keep small.
const siteOnly = workerModule("first");
const contents: Record<string, Buffer | string> = {
  "page.wasm": readFileSync("build/wasm/page.wasm"),
  "page.js": bundle("build/wasm/page.cjs", { globalName: "svdlabModule" }),
  ...workerModule("all"),
  ...workerModule("codecs"),
  "lessons.json": JSON.stringify(await buildLessons("assets/lessons")),
  "lessons.css": bundle("shell/lessons/lessons.css"),
  "svd-lab.js": bundle("shell/embed/svd-lab.ts"),
  "NOTICES.txt": notices(),
};
for (const file of readdirSync("assets/pictures"))
  contents[basename(file, ".webp")] = readFileSync(`assets/pictures/${file}`);

for (const file of readdirSync("assets/tables"))
  contents[file.replace(/\.\w+$/, "")] = readFileSync(`assets/tables/${file}`);

const template = fill(
  readFileSync("shell/page/index.html", "utf8"),
  "<!-- style -->",
  `<style>${bundle("shell/page/style.css")}</style>`,
);
const script = (id: string): string =>
  bundle("shell/page/main.ts", {
    define: { BUILD_ID: JSON.stringify(id), ASSET_NAMES: JSON.stringify([...Object.keys(contents), "page.html"]) },
  });
const hash = createHash("sha256").update(template).update(script(""));
for (const content of Object.values({ ...contents, ...siteOnly })) hash.update(content);
const id = hash.digest("hex").slice(0, 10);
const main = script(id);

const inlinePage = fill(
  template.replace('data-build="site"', 'data-build="file"'),
  "<!-- script -->",
  `<script>${main.replaceAll("<!--", "\\x3c!--")}</script>`,
);
const assets = Object.fromEntries(
  Object.entries({ ...contents, "page.html": inlinePage }).map(([name, content]) => [name, pack(content)]),
);

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/site/assets", { recursive: true });
for (const [name, base64] of Object.entries(assets))
  writeFileSync(`dist/site/assets/${name}.js`, assetScript(name, base64));
for (const [name, content] of Object.entries(siteOnly))
  writeFileSync(`dist/site/assets/${name}.js`, assetScript(name, pack(content)));
const tag = (path: string): string => `<script defer src="${path}?${id}"></script>`;
const firstTags = FIRST_ASSETS.map((name) => tag(`assets/${name}.js`)).join("");
writeFileSync(
  "dist/site/index.html",
  fill(fill(template, ASSETS_MARK, firstTags), "<!-- script -->", tag("svdlab.js")),
);
writeFileSync("dist/site/svdlab.js", main);
for (const name of ["svd-lab.js", "NOTICES.txt"]) writeFileSync(`dist/site/${name}`, contents[name] ?? "");
writeFileSync("dist/svdlab.html", singleFile(inlinePage, assets));
writeFileSync(
  "dist/cli.js",
  bundle("shell/cli.ts", { platform: "node", format: "esm", minify: false, external: ["sirv"] }),
);
chmodSync("dist/cli.js", 0o755);
