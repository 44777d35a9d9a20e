// What the tests share: Chromium on the page's file, and the executables to compare it with.
//
// `make test-web` builds both. TABLEROS_BIN names the folder of the executables.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { after, afterEach, before } from "node:test";
import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";

export const ROOT = resolve("../..");
export const FILE = join(ROOT, "dist/tableros.html");
export const SUDOKU = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const ADDRESS = pathToFileURL(FILE).href;

export function launch(): Promise<Browser> {
  const places = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = places.find(existsSync);
  assert.ok(executablePath, "chromium is not on the PATH");
  return chromium.launch({ executablePath });
}

/** The page of this file's tests. Any of them fails if the script throws, or asks for anything. */
export let page: Page;

export function usePage(): void {
  let browser: Browser;
  const faults: string[] = [];
  before(async () => {
    browser = await launch();
    page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], reducedMotion: "reduce" });
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(ADDRESS) || faults.push(request.url()));
    await page.goto(ADDRESS);
  });
  afterEach(() => assert.deepEqual(faults.splice(0), []));
  after(() => browser.close());
}

/** Follows a link to `#hash`. */
export async function visit(hash: string): Promise<void> {
  await page.evaluate(async (target) => {
    history.replaceState(null, "", "#elsewhere");
    location.hash = target;
    await new Promise((done) => addEventListener("hashchange", done, { once: true }));
  }, hash);
}

export async function text(selector: string): Promise<string> {
  return (await page.textContent(selector)) ?? "";
}

export function texts(selector: string): Promise<string[]> {
  return page.locator(selector).allTextContents();
}

/** The address, once it has caught up with the view's tab: writes to it are rationed. */
export async function hash(): Promise<string> {
  await page.waitForFunction(
    () => document.querySelector<HTMLAnchorElement>("nav [aria-current]")?.hash === location.hash,
  );
  return page.evaluate(() => location.hash);
}

/** The digits of a sudoku's board, with dots for the blanks. */
export async function grid(): Promise<string> {
  return (await texts("#board .square")).map((digit) => digit || ".").join("");
}

/** The selector of a square of the board. */
export function square(row: number, column: number): string {
  return `#board .row:nth-child(${row}) .square:nth-child(${column})`;
}

/** The squares that match `selector`, each as `row,column`. */
export function squaresWith(selector: string): Promise<string[]> {
  return page.$$eval(`#board .square${selector}`, (squares) => {
    const place = (element: Element | null) =>
      [...(element?.parentElement?.children ?? [])].indexOf(element as Element) + 1;
    return squares.map((element) => `${place(element.parentElement)},${place(element)}`);
  });
}

export function choose(group: string, value: string): Promise<void> {
  return page.click(`#${group} label:has([value="${value}"])`);
}

/** What `program` prints. Its message comes without its name. */
export function run(program: string, args: string[], input = ""): { out: string; message: string } {
  const path = resolve(ROOT, process.env.TABLEROS_BIN ?? "bin", program);
  const { stdout, stderr, error } = spawnSync(path, args, { input, encoding: "utf8" });
  assert.ifError(error);
  return { out: stdout, message: stderr.replaceAll(`${program}: `, "").trimEnd() };
}

export function lines(printed: string): string[] {
  return printed.trimEnd().split("\n");
}

/** The inputs of the golden files in `samples/FOLDER`. */
export function goldenInputs(folder: string): string[] {
  const path = join(ROOT, "samples", folder);
  const names = readdirSync(path).filter((name) => name.endsWith(".in"));
  assert.ok(names.length > 0);
  return names.map((name) => readFileSync(join(path, name), "utf8"));
}

/** Draws whole numbers from 1 to `most`: the same ones on every run. */
export function seeded(seed: number): (most: number) => number {
  let state = seed;
  return (most) => {
    state = (state * 48271) % 2147483647;
    return (state % most) + 1;
  };
}
