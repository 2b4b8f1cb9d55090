// ./run bench [NAME [ARGUMENT…]] runs every NAME.bench.js here, or the one named, and prints Markdown.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";

const [wanted, ...rest] = process.argv.slice(2);
const names = readdirSync(import.meta.dirname).flatMap((file) => /^(.*)\.bench\.js$/.exec(file)?.[1] ?? []);
if (wanted !== undefined && !names.includes(wanted)) {
  console.error(`There is no benchmark “${wanted}”. There are: ${names.join(", ")}.`);
  process.exit(2);
}
console.log(`${cpus().length} cores of ${cpus()[0].model}`);
for (const name of wanted ? [wanted] : names) await (await import(`./${name}.bench.js`)).default(...rest);
