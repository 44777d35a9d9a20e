// `#sudoku/PUZZLE/MODE/GRID`: the puzzle's 81 characters, what is shown, and the player's grid.

import { type Step, Sudoku } from "#rules";
import { freshSeed, saveAddress } from "../address.ts";
import { Board, Picture } from "../board.ts";
import {
  announce,
  capitalised,
  copy,
  enable,
  find,
  make,
  onChoice,
  onClick,
  orComplain,
  part,
  setChoice,
  show,
  write,
} from "../dom.ts";
import { Player } from "../player.ts";

export const EXAMPLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const BLANK = ".".repeat(81);
const MODES = ["jugar", "faltantes", "pasos", "solucion"];

export function pictureOfGrid(clues: Uint8Array, grid: Uint8Array): Picture {
  const picture = new Picture(9, "boxes");
  for (const [cell, digit] of grid.entries()) {
    if (clues[cell]) picture.mark(cell, String(digit), "given", `${digit}, fija`);
    else if (digit) picture.mark(cell, String(digit), "added");
  }
  return picture.tint(new Set(Sudoku.clashes(grid)), "clash", "se repite");
}

function asText(grid: Uint8Array): string {
  return grid.join("").replaceAll("0", ".");
}

/** The cells that `text` names as `(row, column)`. */
function cellsNamed(text: string): number[] {
  return [...text.matchAll(/\((\d), (\d)\)/g)].map(([, row, column]) => Number(row) * 9 + Number(column) - 10);
}

export function showSudoku(parts: string[], leaving: AbortSignal): void {
  const board = new Board(part("board"), drawBoard);
  const player = new Player(drawStep, leaving);
  const pasted = find("text", HTMLTextAreaElement);
  const levels = find("level", HTMLSelectElement);
  let puzzle = new Sudoku(BLANK);
  let clues = puzzle.clues();
  let grid = clues;
  let earlier: Uint8Array[] = [];
  let mode = "jugar";
  let steps: Step[] = [];
  let hinted: number[] = [];
  let generating: number | undefined;

  /** Starts on the puzzle of `text`. If there is none, the one in play stays. */
  function load(text: string): boolean {
    stopGenerating();
    const read = orComplain("error", () => new Sudoku(text));
    if (!read) return false;
    puzzle = read;
    clues = puzzle.clues();
    grid = clues;
    earlier = [];
    write("salida", puzzle.printed());
    show("literal", false);
    setMode("jugar");
    return true;
  }

  function isPlaying(): boolean {
    return mode === "jugar" || mode === "faltantes";
  }

  function setMode(wanted: string): void {
    mode = MODES.includes(wanted) ? wanted : "jugar";
    steps = mode === "pasos" && puzzle.isUnique() ? puzzle.steps() : [];
    player.load({ first: 0, last: steps.length, position: 0, rate: 0.6 });
    part("steps").replaceChildren(...steps.map((step) => make("li", "", step.text)));
    refresh();
    save();
  }

  function save(): void {
    const played = asText(grid) === asText(clues) ? "" : asText(grid);
    saveAddress("sudoku", asText(clues), played || mode !== "jugar" ? mode : "", played);
  }

  function refresh(): void {
    const hasEntries = asText(grid) !== asText(clues);
    setChoice("mode", mode);
    show("pad", isPlaying());
    show("playing", isPlaying());
    show("fix", !puzzle.isUnique());
    show("missing", mode === "faltantes");
    for (const id of ["steps", "playback", "narration"]) show(id, steps.length > 0);
    show("printed", mode === "solucion");
    enable("undo", earlier.length > 0);
    for (const button of ["restart", "fix"]) enable(button, hasEntries);
    describe();
    if (mode === "faltantes") drawMissing();

    hinted = [];
    if (isPlaying() && puzzle.isSolvedBy(grid)) announce("hint", "good", ["¡Resuelto!"]);
    else if (mode !== "pasos" || puzzle.isUnique()) announce("hint", "plain", []);
    else announce("hint", "plain", ["Solo se explica un sudoku que tiene exactamente una solución."]);
    drawStep();
  }

  function describe(): void {
    const count = clues.filter(Boolean).length;
    if (count === 0 && isPlaying()) {
      write("standing", "Tablero vacío");
      announce("warnings", "plain", ["Escriba en el tablero las cifras de su sudoku."]);
      return;
    }
    const level = puzzle.level();
    const name = [...levels.options].find((option) => option.value === level)?.text;
    write("standing", `${name ? `Nivel ${name.toLowerCase()}` : capitalised(level)} · ${count} de 81 cifras`);
    const warnings = puzzle.warnings().map((warning) => `${capitalised(warning)}.`);
    if (puzzle.solution() === undefined) {
      announce("warnings", "bad", ["Ningún tablero completo respeta estas cifras.", ...warnings]);
      return;
    }
    // The executable's warning speaks of the solution that it shows.
    if (!puzzle.isUnique() && mode !== "solucion") warnings[0] = "Le faltan cifras para tener una sola solución.";
    announce("warnings", "fair", warnings);
  }

  function drawMissing(): void {
    const rows = Array.from({ length: 9 }, (_, index) => make("tr", "", make("th", "", String(index + 1))));
    for (const [unit, digits] of Sudoku.missing(grid).entries()) rows[unit % 9]?.append(make("td", "", digits || "–"));
    part("missing-rows").replaceChildren(...rows);
  }

  function drawStep(): void {
    const list = part("steps");
    for (const [index, item] of [...list.querySelectorAll("li")].entries()) {
      const isCurrent = index + 1 === player.position;
      item.setAttribute("aria-current", isCurrent ? "step" : "false");
      if (isCurrent) list.scrollTop = item.offsetTop - list.clientHeight / 3;
    }
    const opening = "Avance para ver cada deducción. Cada casilla se nombra como (fila, columna).";
    write("narration", steps[player.position - 1]?.text ?? opening);
    drawBoard();
  }

  function drawBoard(): void {
    let picture: Picture;
    if (isPlaying()) {
      picture = pictureOfGrid(clues, grid).tint(hinted, "named").tint([board.cursor], "selected");
      const digit = grid[board.cursor];
      picture.tint(
        [...grid.keys()].filter((cell) => digit && grid[cell] === digit),
        "twin",
      );
    } else if (mode === "solucion") {
      picture = pictureOfGrid(clues, puzzle.solution() ?? clues);
    } else {
      const reached = clues.slice();
      for (const { cell, digit } of steps.slice(0, player.position)) {
        if (cell !== undefined && digit !== undefined) reached[cell] = digit;
      }
      picture = pictureOfGrid(clues, reached).tint(cellsNamed(steps[player.position - 1]?.text ?? ""), "named");
    }
    board.draw(picture, "El sudoku. Las flechas mueven, y las cifras escriben");
  }

  function setGrid(next: Uint8Array | undefined): void {
    grid = next ?? grid;
    refresh();
    save();
  }

  function change(next: Uint8Array): void {
    if (asText(next) === asText(grid)) return;
    earlier.push(grid);
    setGrid(next);
  }

  function enter(digit: number): void {
    if (!isPlaying() || clues[board.cursor]) return;
    change(grid.map((old, cell) => (cell === board.cursor ? digit : old)));
  }

  function hint(): void {
    const sentences = puzzle.hint(grid).map((step) => capitalised(step.text));
    announce("hint", "plain", sentences);
    hinted = cellsNamed(sentences.join(" "));
    drawBoard();
  }

  function loadAndShow(text: string): void {
    if (load(text)) part("board").scrollIntoView({ block: "nearest" });
  }

  /** Tries a few puzzles at a time, since those of some levels are rare. */
  function generate(seed: number, batch: number): void {
    const found = Sudoku.generate(seed, batch, levels.value);
    if (found) {
      loadAndShow(found);
      return;
    }
    generating = window.setTimeout(() => generate(seed, batch + 1));
    write("generate", "Detener");
  }

  function stopGenerating(): void {
    clearTimeout(generating);
    generating = undefined;
    write("generate", "Generar");
  }

  for (const digit of [1, 2, 3, 4, 5, 6, 7, 8, 9, 0]) {
    const key = make("button", digit ? "" : "erase", digit ? String(digit) : "Borrar");
    key.addEventListener("click", () => enter(digit));
    part("pad").append(key);
  }
  board.onMove = drawBoard;
  part("board").addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey) {
      if (event.key === "z" && isPlaying()) setGrid(earlier.pop());
    } else if (/^\d$/.test(event.key)) enter(Number(event.key));
    else if (event.key === "Backspace" || event.key === "Delete") enter(0);
  });
  onChoice("mode", setMode);
  onClick("ask", hint);
  onClick("undo", () => setGrid(earlier.pop()));
  onClick("restart", () => change(clues));
  onClick("fix", () => load(asText(grid)));
  onClick("generate", () => (generating === undefined ? generate(freshSeed(), 0) : stopGenerating()));
  leaving.addEventListener("abort", stopGenerating);
  onClick("blank", () => loadAndShow(BLANK));
  onClick("load", () => loadAndShow(pasted.value));
  for (const language of ["c", "python"]) {
    onClick(`copy-${language}`, () => {
      write("literal", puzzle.literal(language));
      show("literal", true);
      copy(puzzle.literal(language));
    });
  }

  const [given, wanted = "", played = ""] = parts;
  const text = given || EXAMPLE;
  if (!load(text)) {
    pasted.value = text;
    refresh();
    return;
  }
  if (/^[\d.]{81}$/.test(played)) grid = clues.map((clue, cell) => clue || Number(played[cell]) || 0);
  setMode(wanted);
}
