// Starts the rules, and shows the view that the address names.

import { inflateSync } from "fflate";
import init, { initSync } from "#rules";
import { readAddress, type View } from "./address.ts";
import { fill, onClick, part } from "./dom.ts";
import { showCheck } from "./views/check.ts";
import { showHome } from "./views/home.ts";
import { showKnight } from "./views/knight.ts";
import { showLesson } from "./views/lesson.ts";
import { showSudoku } from "./views/sudoku.ts";
import { showTrenches } from "./views/trenches.ts";

/** The WebAssembly module, deflated and in base 64, which `build.ts` puts here. */
declare const MODULE: string;

/** By its name in the address, each view's template and what starts it. */
const VIEWS = new Map<string, [string, View]>([
  ["flojo", ["view-knight", (parts, leaving) => showKnight("flojo", parts, leaving)]],
  ["malas", ["view-knight", (parts, leaving) => showKnight("malas", parts, leaving)]],
  ["comprobar", ["view-check", showCheck]],
  ["backtracking", ["view-lesson", showLesson]],
  ["sudoku", ["view-sudoku", showSudoku]],
  ["trincheras", ["view-trenches", showTrenches]],
]);

let current = new AbortController();

function route(): void {
  current.abort();
  current = new AbortController();
  const [name = "", ...parts] = readAddress();
  const [template, view] = VIEWS.get(name) ?? ["view-home", showHome];
  for (const tab of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    if (tab.hash.split("/")[0] === `#${name}`) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
  fill(part("main"), template);
  view(parts, current.signal);
  document.title = VIEWS.has(name) ? `${heading()?.textContent} · Tableros` : "Tableros";
}

function heading(): HTMLElement | null {
  return document.querySelector("h1");
}

/** The theme is the system's, until the button asks for the other. */
function startTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const use = (isDark: boolean) => {
    root.classList.toggle("dark", isDark);
    part("theme").setAttribute("aria-pressed", String(isDark));
  };
  use(system.matches);
  system.addEventListener("change", () => use(system.matches));
  onClick("theme", () => use(!root.classList.contains("dark")));
}

function unpackModule(): Uint8Array {
  const text = atob(MODULE);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return inflateSync(bytes);
}

async function start(): Promise<void> {
  startTheme();
  const module = unpackModule();
  try {
    // Without waiting, the answer is on the page by the time that it has loaded.
    initSync({ module });
  } catch {
    // Chrome allows that only since version 115, and Windows 7 stops at 109.
    await init({ module_or_path: module });
  }
  route();
  addEventListener("hashchange", () => {
    route();
    scrollTo(0, 0);
    heading()?.focus({ preventScroll: true });
  });
}

start();
