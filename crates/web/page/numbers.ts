// The fields N, R, C and M of a knight. They hold any text: the rules say what is wrong with it.

import { Terrain } from "#rules";
import { make, part } from "./dom.ts";

export type KnightProblem = "flojo" | "malas";

const FIELDS = [
  ["N", "lado"],
  ["R", "fila"],
  ["C", "columna"],
  ["M", "divisor"],
] as const;

export class Numbers {
  private readonly fields: HTMLInputElement[] = [];
  private readonly changed: () => void;

  /** Fills the element `numbers`, from `text` as the address has it. */
  constructor(problem: KnightProblem, text: string, changed: () => void) {
    this.changed = changed;
    const wanted = FIELDS.slice(0, problem === "flojo" ? 3 : 4);
    const words = text.split(",");
    // Numbers to spare stay in sight, in the last field.
    const rest = words.splice(wanted.length - 1).join(" ");
    const boxes = wanted.map(([name, meaning], index) =>
      this.makeField(name, meaning, index === wanted.length - 1 ? rest : (words[index] ?? "")),
    );
    part("numbers").replaceChildren(...boxes);
  }

  /** The program's input. It ends at an empty field, so that no number takes another's place. */
  get input(): string {
    const values = this.values;
    const gap = values.indexOf("");
    return values.slice(0, gap < 0 ? undefined : gap).join(" ");
  }

  /** The fields as the address writes them. */
  get text(): string {
    return this.values.join(",");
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
    this.changed();
  }

  private get values(): string[] {
    return this.fields.map((field) => field.value.trim());
  }

  private makeField(name: string, meaning: string, value: string): HTMLElement {
    const field = make("input");
    Object.assign(field, { id: name, value, inputMode: "numeric", autocomplete: "off" });
    field.setAttribute("aria-describedby", "error");
    field.addEventListener("input", this.changed);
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
    field.value = String(value);
    // A board that shrinks takes the start along.
    if (field === this.fields[0]) {
      for (const line of this.fields.slice(1, 3)) {
        if (Number(line.value) > value) line.value = String(value);
      }
    }
    this.changed();
  }
}
