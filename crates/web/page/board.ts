// The one board of every view: a grid of squares, with lines and a knight laid over it.
//
// A view describes a whole `Picture` each time, and the board changes only the squares that differ.
// A board that can be clicked is one stop for the Tab key, and the arrows move within it.

import { icon, make, makeSvg, onKey } from "./dom.ts";

interface Square {
  classes: string[];
  text: string;
  style: string;
  /** What a screen reader says, after the row and the column. */
  words: string[];
}

export class Picture {
  readonly size: number;
  readonly ruling: "chess" | "boxes";
  readonly squares: Square[];
  readonly lines: { cells: number[]; style: string }[] = [];
  knight: number | undefined;

  constructor(size: number, ruling: "chess" | "boxes" = "chess") {
    this.size = size;
    this.ruling = ruling;
    const blank = () => ({ classes: [], text: "", style: "", words: [] });
    this.squares = Array.from({ length: size * size }, blank);
  }

  /** Gives a class to the squares at `cells`, and `words` for those who cannot see it. */
  tint(cells: Iterable<number>, className: string, words?: string): this {
    for (const cell of cells) {
      this.squares[cell]?.classes.push(className);
      if (words) this.squares[cell]?.words.push(words);
    }
    return this;
  }

  /** Puts a number or a mark on a square, in the place of any other. */
  mark(cell: number, text: string, style: string, words = text): this {
    const square = this.squares[cell];
    if (square) {
      Object.assign(square, { text, style });
      square.words.push(words);
    }
    return this;
  }

  line(cells: Iterable<number>, style: string): this {
    this.lines.push({ cells: [...cells], style });
    return this;
  }

  unlucky(cells: Iterable<number>): this {
    return this.tint(cells, "blocked", "mala suerte");
  }

  /** Numbers the squares of a knight's walk from 1, and joins them. */
  walk(cells: number[]): this {
    for (const [index, cell] of cells.entries()) {
      const end = index === 0 ? " first" : index === cells.length - 1 ? " last" : "";
      this.mark(cell, String(index + 1), `disc${end}`, `paso ${index + 1}`);
    }
    return this.line(cells, "path");
  }
}

export class Board {
  /** The square that has the keyboard's focus, or will get it. */
  cursor = 0;
  private readonly root: HTMLElement;
  private readonly pick: ((cell: number) => void) | undefined;
  private readonly grid = make("div", "squares");
  private readonly overlay = makeSvg("svg", { class: "lines", "aria-hidden": "true" });
  private readonly knight = make("div", "knight", icon("knight"));
  private cells: HTMLElement[] = [];
  private drawn: string[] = [];
  private size = 0;
  private wasUsed = false;

  /** Without `pick`, the board is only a picture. */
  constructor(root: HTMLElement, pick?: (cell: number) => void) {
    this.root = root;
    this.pick = pick;
    root.classList.add("board");
    this.grid.setAttribute("role", pick ? "grid" : "img");
    this.grid.addEventListener("keydown", (event) => this.press(event));
  }

  draw(picture: Picture, description: string): void {
    if (picture.size !== this.size) this.build(picture.size);
    this.root.dataset.ruling = picture.ruling;
    this.grid.setAttribute("aria-label", description);
    for (const [cell, square] of picture.squares.entries()) this.paint(cell, square);

    const lines = picture.lines.map(({ cells, style }) => {
      const points = cells.map((cell) => `${this.column(cell) + 0.5},${this.row(cell) + 0.5}`);
      return makeSvg("polyline", { points: points.join(" "), class: style });
    });
    this.overlay.replaceChildren(...lines);

    this.knight.hidden = picture.knight === undefined;
    if (picture.knight !== undefined) {
      const [left, top] = [this.column(picture.knight), this.row(picture.knight)];
      this.knight.style.translate = `${left * 100}% ${top * 100}%`;
    }
  }

  /** Once a square has been picked, the arrows go on moving from it, though a button was clicked since. */
  keepArrows(leaving: AbortSignal): void {
    onKey(leaving, (event) => {
      const isFree = event.target === document.body || event.target instanceof HTMLButtonElement;
      if (this.wasUsed && isFree && event.key.startsWith("Arrow")) this.press(event);
    });
  }

  /** Called when the cursor moves. */
  onMove = (): void => {};

  private row(cell: number): number {
    return Math.floor(cell / this.size);
  }

  private column(cell: number): number {
    return cell % this.size;
  }

  private build(size: number): void {
    this.size = size;
    this.cursor = 0;
    this.drawn = [];
    this.cells = Array.from({ length: size * size }, (_, cell) => this.makeCell(cell));
    const lines = Array.from({ length: size }, (_, line) => line);
    const rows = lines.map((row) => make("div", "row", ...this.cells.slice(row * size, (row + 1) * size)));
    if (this.pick) for (const row of rows) row.setAttribute("role", "row");
    this.grid.replaceChildren(...rows);

    const headings = ["columns", "rows"].map((side) => {
      const heading = make("div", side, ...lines.map((line) => make("span", "", String(line + 1))));
      heading.setAttribute("aria-hidden", "true");
      return heading;
    });
    this.root.classList.toggle("dense", size > 12);
    this.overlay.setAttribute("viewBox", `0 0 ${size} ${size}`);
    this.root.style.setProperty("--size", String(size));
    const surface = make("div", "surface", this.grid, this.overlay, this.knight);
    this.root.replaceChildren(make("div", "frame", ...headings, surface));
  }

  private makeCell(cell: number): HTMLElement {
    const element = make("div");
    if (this.pick) {
      element.setAttribute("role", "gridcell");
      element.tabIndex = cell === this.cursor ? 0 : -1;
      element.addEventListener("click", () => {
        this.moveTo(cell);
        this.pick?.(cell);
      });
    }
    return element;
  }

  private paint(cell: number, square: Square): void {
    const element = this.cells[cell];
    const look = JSON.stringify(square);
    if (!element || this.drawn[cell] === look) return;
    this.drawn[cell] = look;
    element.className = ["square", ...square.classes].join(" ");
    element.replaceChildren(square.style ? make("span", square.style, square.text) : "");
    if (this.pick) {
      const place = `fila ${this.row(cell) + 1}, columna ${this.column(cell) + 1}`;
      element.setAttribute("aria-label", [place, ...square.words].join(", "));
    }
  }

  private moveTo(cell: number): void {
    this.cells[this.cursor]?.setAttribute("tabindex", "-1");
    this.cursor = cell;
    this.wasUsed = true;
    this.cells[cell]?.setAttribute("tabindex", "0");
    this.cells[cell]?.focus();
    this.onMove();
  }

  private press(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const [row, column, last] = [this.row(this.cursor), this.column(this.cursor), this.size - 1];
    const moves: Record<string, [number, number]> = {
      ArrowUp: [Math.max(row - 1, 0), column],
      ArrowDown: [Math.min(row + 1, last), column],
      ArrowLeft: [row, Math.max(column - 1, 0)],
      ArrowRight: [row, Math.min(column + 1, last)],
      Home: [row, 0],
      End: [row, last],
    };
    const move = moves[event.key];
    if (move) this.moveTo(move[0] * this.size + move[1]);
    else if (event.key === "Enter" || event.key === " ") this.pick?.(this.cursor);
    else return;
    event.preventDefault();
  }
}
