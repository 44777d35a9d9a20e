// The lesson's prunings side by side: each search is run to its end, a little at a time, and counted.

import { Lesson } from "#rules";
import { make, part, write } from "../dom.ts";
import type { KnightProblem } from "../numbers.ts";
import { forAMoment } from "../player.ts";

/** Each pruning's name in the address, and for the reader. */
export const PRUNINGS = {
  malas: { ninguna: "Sin poda", alcanzables: "Alcanzables", colores: "Alcanzables y colores" },
  flojo: { ninguna: "Sin poda", record: "Récord", limite: "Límite creciente" },
};

/** No search is followed further. An address is opened by searching again, which must not take long. */
export const MOST_NODES = 2_000_000;

/** Frames between two looks at the clock. */
export const STRIDE = 2000;

export function isTooLong(search: Lesson): boolean {
  return !search.hasEnded() && search.nodes() > MOST_NODES;
}

/** Thousands are parted by a narrow space, which reads the same in every country. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, "\u202f");
}

export class Prunings {
  private searches = new Map<string, Lesson>();
  private problem: KnightProblem | undefined;
  private input: string | undefined;
  private timer: number | undefined;

  constructor(leaving: AbortSignal) {
    leaving.addEventListener("abort", () => clearTimeout(this.timer));
  }

  /** Fills the element `pruning` for `input`, if that is legal and not what it shows already. */
  count(problem: KnightProblem, input: string | undefined): void {
    if (problem === this.problem && input === this.input) return;
    [this.problem, this.input] = [problem, input];
    clearTimeout(this.timer);
    this.searches.clear();
    for (const label of part("pruning").querySelectorAll("label")) label.remove();
    if (input === undefined) return;
    for (const [value, title] of Object.entries(PRUNINGS[problem])) {
      const radio = Object.assign(make("input"), { type: "radio", name: "pruning", value });
      const meter = Object.assign(make("span", "meter"), { id: `meter-${value}` });
      const total = Object.assign(make("b"), { id: `total-${value}` });
      part("pruning").append(make("label", "", radio, make("span", "", title), meter, total));
      this.searches.set(value, new Lesson(problem, input, value));
    }
    this.goOn();
  }

  outlook(pruning: string): "ends" | "too long" | "counting" {
    const search = this.searches.get(pruning);
    if (!search || search.hasEnded()) return "ends";
    return isTooLong(search) ? "too long" : "counting";
  }

  private goOn(): void {
    const pending = () => [...this.searches].filter(([name]) => this.outlook(name) === "counting");
    forAMoment(() => {
      for (const [, search] of pending()) search.advance(STRIDE);
      return pending().length > 0;
    });
    const most = Math.max(...[...this.searches.values()].map((search) => search.nodes()));
    for (const [name, search] of this.searches) {
      const words = {
        ends: grouped(search.nodes()),
        "too long": `más de ${grouped(MOST_NODES)}`,
        counting: "contando…",
      };
      write(`total-${name}`, words[this.outlook(name)]);
      part(`meter-${name}`).style.setProperty("--share", String(search.nodes() / most));
      part(`meter-${name}`).classList.toggle("endless", !search.hasEnded());
    }
    if (pending().length > 0) this.timer = window.setTimeout(() => this.goOn());
  }
}
