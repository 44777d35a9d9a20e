// `npm run build PAGE` puts the style, the views, the script and the module in one file.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { buildSync } from "esbuild";

/** The page is uploaded to a course and opened on phones. */
const MOST_BYTES = 700_000;

function bundle(entry: string, define: Record<string, string> = {}): string {
  const options = {
    bundle: true,
    minify: true,
    write: false,
    charset: "utf8",
    format: "iife",
    target: "es2022",
  } as const;
  return buildSync({ ...options, entryPoints: [entry], define })
    .outputFiles.map((file) => file.text)
    .join("");
}

const read = (path: string) => readFileSync(path, "utf8");
const views = readdirSync("page/views").filter((name) => name.endsWith(".html"));
const module = deflateRawSync(readFileSync("generated/rules_bg.wasm"), { level: 9 }).toString("base64");
const pieces = {
  style: `<style>${bundle("page/style/index.css")}</style>`,
  views: views
    .sort()
    .map((name) => read(`page/views/${name}`))
    .join(""),
  licence: `<!-- The script includes fflate.\n\n${read("node_modules/fflate/LICENSE")}-->`,
  script: `<script>${bundle("page/main.ts", { MODULE: JSON.stringify(module) })}</script>`,
};

let page = read("page/index.html");
for (const [name, text] of Object.entries(pieces)) page = page.replace(`<!-- ${name} -->`, () => text);

const [path] = process.argv.slice(2);
if (!path) throw new Error("the path of the page is missing");
writeFileSync(path, page);
const bytes = Buffer.byteLength(page);
if (bytes >= MOST_BYTES) throw new Error(`the page has ${bytes} bytes, and must stay under ${MOST_BYTES}`);
