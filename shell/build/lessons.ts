// Renders the lessons' Markdown, and has the lab's own module check every scene in it.
// docs/teaching.md describes the form.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { tex } from "@mdit/plugin-tex";
import MarkdownIt from "markdown-it";
import temml from "temml";
import { CONDITION, splitConditions, type Lesson, type Step } from "../lessons/course.ts";
import { DIRECTIVE } from "../lessons/template.ts";
import { Bridge } from "../page/bridge.ts";
import type { Pairs } from "../page/protocol.ts";

type Token = ReturnType<MarkdownIt["parse"]>[number];
/** The message for a scene that the lab refuses. */
type Refusal = (scene: Pairs) => string | undefined;

// Every step starts from these, so that it shows only the controls that it names.
const BARE: Pairs = [
  ["controls", "none"],
  ["labs", "none"],
];

const markdown = new MarkdownIt({ typographer: true }).use(tex, {
  render: (formula: string, displayMode: boolean) =>
    temml.renderToString(formula, { displayMode, throwOnError: true, wrap: "none" }),
});

// A line may not end between a formula and its punctuation, a number and its unit, or "rank" and its number.
const keptTogether = (html: string): string =>
  html
    .replace(/<math>(?:(?!<\/math>).)*<\/math>[.,:;?]/g, '<span class="unbroken">$&</span>')
    .replace(/ (?=dB\b)|(?<=\b[Rr]ank) (?=\d)/g, "&nbsp;");

async function loadRefusal(): Promise<Refusal> {
  // The module is built for a page, and touches nothing of one until it draws.
  Object.assign(globalThis, { window: globalThis, document: {} });
  const create = createRequire(import.meta.url)(resolve("build/wasm/page.cjs")) as typeof svdlabModule;
  const bridge = await Bridge.start(create, new WebAssembly.Module(readFileSync("build/wasm/page.wasm")));
  return (edits) => bridge.call({ op: "check", edits, working: false }).error;
}

class LessonFile {
  readonly lesson: Lesson;
  private readonly path: string;
  private readonly refusal: Refusal;

  constructor(path: string, name: string, refusal: Refusal) {
    this.path = path;
    this.refusal = refusal;
    const sections: Token[][] = [];
    for (const token of markdown.parse(readFileSync(path, "utf8"), {})) {
      if (token.type === "heading_open" || sections.length === 0) sections.push([]);
      sections.at(-1)?.push(token);
    }
    const [first = [], ...rest] = sections;
    if (first[0]?.tag !== "h1") this.fail(0, "A lesson starts with its title, after one #.");
    this.lesson = { name, title: first[1]?.content ?? "", summary: this.html(first.slice(3)), steps: [] };
    for (const section of rest) this.addSection(section);
    if (this.lesson.steps.length === 0) this.fail(0, "A lesson needs a step, after ##.");
  }

  private fail(line: number, message: string): never {
    throw new Error(`${this.path}:${String(line + 1)}: ${message}`);
  }

  private html(tokens: Token[]): string {
    const line = tokens[0]?.map?.[0] ?? 0;
    let html: string;
    try {
      html = markdown.renderer.render(tokens, markdown.options, {});
    } catch (error) {
      return this.fail(line, String(error));
    }
    // Markdown escapes the < and > of a directive's conditions.
    const template = html.replace(DIRECTIVE, (directive) => markdown.utils.unescapeAll(directive));
    this.validateDirectives(template, line);
    return keptTogether(template);
  }

  private parseConditions(text: string, line: number): string[] {
    return splitConditions(text).map((condition) =>
      CONDITION.test(condition) ? condition : this.fail(line, `“${condition}” is not a comparison.`),
    );
  }

  private validateDirectives(template: string, line: number): void {
    let keywords = "";
    for (const [directive, keyword = "", conditions] of template.matchAll(DIRECTIVE)) {
      if (keyword.endsWith("if")) this.parseConditions(conditions ?? "", line);
      else if (conditions !== undefined) this.fail(line, `${directive} takes no conditions.`);
      keywords += `${keyword};`;
    }
    if (!/^(if;(else if;)*(else;)?end;)*$/.test(keywords))
      this.fail(line, "A block is {{if …}}, any {{else if …}}, at most one {{else}}, and {{end}}. Blocks do not nest.");
  }

  private addSection([opening, title, , ...body]: Token[]): void {
    const line = opening?.map?.[0] ?? 0;
    const isBlock = (token: Token): boolean =>
      token.type === "fence" && ["scene", "task", "claim"].includes(token.info);
    const text = this.html(body.filter((token) => !isBlock(token)));
    if (opening?.tag === "h2")
      this.lesson.steps.push({
        title: title?.content ?? "",
        scene: [],
        question: text,
        explanation: "",
        task: null,
        claims: [],
      });
    const step = this.lesson.steps.at(-1) ?? this.fail(line, "A step starts with ##.");
    if (opening?.tag !== "h2") step.explanation += text;
    for (const block of body.filter(isBlock)) this.addBlock(step, block);
    if (step.scene.length === 0) this.fail(line, "This step has no scene block.");
  }

  /** `scene` with the KEY=VALUE words of one line. */
  private changed(scene: Pairs, text: string, line: number): Pairs {
    const changes = text
      .split(/\s+/)
      .map((word): Pairs[number] => [word.split("=", 1).join(), word.slice(word.indexOf("=") + 1)]);
    const refused = this.refusal([...scene, ...changes]);
    return refused === undefined ? changes : this.fail(line, refused);
  }

  private addBlock(step: Step, { info, content, map }: Token): void {
    const start = (map?.[0] ?? 0) + 1;
    const lines = content
      .split("\n")
      .flatMap((text, i) => (text.trim() ? [{ text: text.trim(), line: start + i }] : []));
    if (info === "scene") {
      step.scene = [...BARE];
      for (const { text, line } of lines) step.scene.push(...this.changed(step.scene, text, line));
      if (this.refusal([...step.scene, ["views", "none"]]) === undefined) step.scene.unshift(["views", "none"]);
      return;
    }
    if (info === "claim") {
      for (const { text, line } of lines) {
        const [, changes = "", stated = ""] =
          /^(?:(.*) )?=> (.*)$/.exec(text) ?? this.fail(line, "A claim is CHANGES => CONDITIONS.");
        const isInvariant = changes === "always";
        step.claims.push({
          line: line + 1,
          changes: changes && !isInvariant ? this.changed(step.scene, changes, line) : [],
          isInvariant,
          conditions: this.parseConditions(stated, line),
        });
      }
      return;
    }
    const part = (name: string): [string, number] => {
      const found =
        lines.find(({ text }) => text.startsWith(`${name}: `)) ?? this.fail(start, `A task needs a line “${name}: …”.`);
      return [found.text.slice(name.length + 2), found.line];
    };
    this.validateDirectives(...part("hint"));
    step.task = {
      conditions: this.parseConditions(...part("check")),
      hint: part("hint")[0],
      answer: this.changed(step.scene, ...part("answer")),
    };
  }
}

/** In the order of the files' names. A leading number is not part of the name in a link. */
export async function buildLessons(folder: string): Promise<Lesson[]> {
  const refusal = await loadRefusal();
  const files = readdirSync(folder)
    .filter((file) => file.endsWith(".md"))
    .sort(new Intl.Collator("en", { numeric: true }).compare);
  return files.map((file) => new LessonFile(join(folder, file), file.replace(/^\d+-|\.md$/g, ""), refusal).lesson);
}
