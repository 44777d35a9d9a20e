// Starts the rules, and shows the view that the address names.

import { inflateSync } from "fflate";
import init, { initSync } from "#rules";
import { forgetWaitingWrite, readAddress } from "./address.ts";
import { fill, onClick, part, reveal } from "./dom.ts";
import { dropRepeats } from "./gestures.ts";
import { keepDrafts, recall, remember } from "./storage.ts";
import { showCheck } from "./views/check.ts";
import { showHome } from "./views/home.ts";
import { showKnight } from "./views/knight.ts";
import { showLesson } from "./views/lesson.ts";
import { showSudoku } from "./views/sudoku.ts";
import { showTrenches } from "./views/trenches.ts";
import { type View, Work } from "./work.ts";

/** The WebAssembly module, deflated and in base 64, which `build.ts` puts here. */
declare const MODULE: string;

function entry(name: string, template: string, view: View) {
  return [name, { template, view, work: new Work(name) }] as const;
}

/** By its name in the address, each view's template, what starts it, and what was done in it. */
const VIEWS = new Map([
  entry("flojo", "view-knight", (work, leaving) => showKnight("flojo", work, leaving)),
  entry("malas", "view-knight", (work, leaving) => showKnight("malas", work, leaving)),
  entry("comprobar", "view-check", showCheck),
  entry("backtracking", "view-lesson", showLesson),
  entry("sudoku", "view-sudoku", showSudoku),
  entry("trincheras", "view-trenches", showTrenches),
]);

let current = new AbortController();

function route(): void {
  forgetWaitingWrite();
  current.abort();
  current = new AbortController();
  const [name = ""] = readAddress();
  const found = VIEWS.get(name);
  for (const tab of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    if (tab.hash.split("/")[0] === `#${name}`) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
  fill(part("main"), found?.template ?? "view-home");
  keepDrafts();
  if (found) found.work.open(found.view, current.signal);
  else showHome();
  document.title = found ? `${heading()?.textContent} · Tableros` : "Tableros";

  // A link may bring its own answer: a verdict, or what is wrong with it.
  scrollTo(0, 0);
  const answer = document.querySelector('.error:not(:empty), .verdict:not(:empty, [data-tone="plain"])');
  if (answer) reveal(answer.id);
}

function heading(): HTMLElement | null {
  return document.querySelector("h1");
}

/** The theme is the system's, while the button has not asked for the other. */
function startTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = recall<boolean>("localStorage", "dark");
  const isDark = () => chosen ?? system.matches;
  const apply = () => {
    document.documentElement.classList.toggle("dark", isDark());
    part("theme").setAttribute("aria-pressed", String(isDark()));
  };
  apply();
  system.addEventListener("change", apply);
  onClick("theme", () => {
    chosen = isDark() === system.matches ? !system.matches : undefined;
    remember("localStorage", "dark", chosen ?? null);
    apply();
  });
}

function saveAll(): void {
  for (const { work } of VIEWS.values()) work.save();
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
  dropRepeats();
  history.scrollRestoration = "manual";
  route();
  addEventListener("popstate", () => {
    route();
    heading()?.focus({ preventScroll: true });
  });
  // A phone may discard a hidden tab with no other notice.
  document.addEventListener("visibilitychange", saveAll);
  addEventListener("pagehide", saveAll);
}

start();
