// The fields N, R, C and M of a knight. They hold any text: the rules say what is wrong with it.

import { Complaint, Terrain } from "#rules";
import { complain, make, part } from "./dom.ts";

export type KnightProblem = "flojo" | "malas";

const FIELDS = [
  ["N", "lado"],
  ["R", "fila"],
  ["C", "columna"],
  ["M", "divisor"],
] as const;

/** One of `words` for each field of `problem`. Numbers to spare stay in sight, in the last. */
export function perField(problem: KnightProblem, words: string[]): string[] {
  const last = problem === "flojo" ? 2 : 3;
  return [...Array.from({ length: last }, (_, index) => words[index] ?? ""), words.slice(last).join(" ")];
}

export class Numbers {
  private readonly problem: KnightProblem;
  private readonly fields: HTMLInputElement[] = [];
  private readonly changed: (text: string, field?: string) => void;

  /** Fills the element `numbers`. `changed` gets them as the address writes them, and the field in use. */
  constructor(problem: KnightProblem, changed: (text: string, field?: string) => void) {
    this.problem = problem;
    this.changed = changed;
    const wanted = FIELDS.slice(0, problem === "flojo" ? 3 : 4);
    part("numbers").replaceChildren(...wanted.map(([name, meaning]) => this.makeField(name, meaning)));
  }

  /** Shows `text`, and gives the program's input. If it is not legal there is none, and its field says why. */
  read(text: string, largest?: number): string | undefined {
    if (text !== this.text) {
      const words = perField(this.problem, text.split(","));
      for (const [index, field] of this.fields.entries()) field.value = words[index] ?? "";
    }
    const complaint = Complaint.about(this.values, largest);
    complain(complaint?.message ?? "", ...(complaint?.fields ?? []));
    return complaint ? undefined : this.values.join(" ");
  }

  /** The board of N and M alone. */
  get terrain(): Terrain | undefined {
    const [size = "", , , modulus] = this.values;
    return Terrain.of(size, modulus);
  }

  setStart(cell: number, size: number): void {
    const [, row, column] = this.fields;
    if (row) row.value = String(Math.floor(cell / size) + 1);
    if (column) column.value = String((cell % size) + 1);
    this.changed(this.text);
  }

  private get text(): string {
    return this.values.map((value) => value.replaceAll(",", ".")).join(",");
  }

  private get values(): string[] {
    return this.fields.map((field) => field.value.trim());
  }

  private makeField(name: string, meaning: string): HTMLElement {
    const field = make("input");
    Object.assign(field, { id: name, inputMode: "numeric", autocomplete: "off" });
    field.setAttribute("aria-describedby", "error");
    field.addEventListener("input", () => this.changed(this.text, name));
    field.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      this.step(field, event.key === "ArrowUp" ? 1 : -1);
    });
    this.fields.push(field);

    // The keyboard has the arrows, so Tab skips these.
    const stepper = (sign: string, verb: string, change: number) => {
      const button = make("button", "", sign);
      button.tabIndex = -1;
      button.toggleAttribute("data-counts");
      button.setAttribute("aria-label", `${verb} ${name}`);
      button.addEventListener("click", () => this.step(field, change));
      return button;
    };
    const label = make("label", "", make("b", "", name), ` ${meaning}`);
    label.htmlFor = name;
    const box = make("div", "stepper", stepper("−", "Reducir", -1), field, stepper("+", "Aumentar", 1));
    return make("div", "field", label, box);
  }

  private step(field: HTMLInputElement, change: number): void {
    const value = Math.max(1, (Number.parseInt(field.value, 10) || 0) + change);
    if (field.value === String(value)) return;
    field.value = String(value);
    // A board that shrinks takes the start along.
    if (field === this.fields[0]) {
      for (const line of this.fields.slice(1, 3)) {
        if (Number(line.value) > value) line.value = String(value);
      }
    }
    this.changed(this.text, field.id);
  }
}
