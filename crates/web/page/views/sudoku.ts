// `#sudoku/PUZZLE/MODE/GRID/STEP`: the puzzle's 81 characters, what is shown, the player's grid, and
// how far the explanation has gone. In the mode `escribir`, what is typed is the puzzle itself.

import { type Step, Sudoku } from "#rules";
import { freshSeed } from "../address.ts";
import { Board, Picture } from "../board.ts";
import {
  announce,
  capitalised,
  complain,
  copy,
  enable,
  find,
  make,
  onChoice,
  onClick,
  onKey,
  orRefusal,
  part,
  reveal,
  setChoice,
  show,
  write,
} from "../dom.ts";
import { Player } from "../player.ts";
import type { Work } from "../work.ts";

export const EXAMPLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const BLANK = ".".repeat(81);
const MODES = ["jugar", "faltantes", "pasos", "solucion", "escribir"];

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

export function showSudoku(work: Work, leaving: AbortSignal): () => void {
  const board = new Board(part("board"), drawBoard);
  const player = new Player(onStep, leaving);
  const pasted = find("text", HTMLTextAreaElement);
  const levels = find("level", HTMLSelectElement);
  let puzzle = new Sudoku(BLANK);
  let clues = puzzle.clues();
  let grid = clues;
  let mode = "jugar";
  let steps: Step[] = [];
  let hinted: number[] = [];
  let generating: number | undefined;

  function load(): void {
    stopGenerating();
    const [given, wanted = "", played = "", step = ""] = work.parts;
    const entries = /^[\d.]{81}$/.test(played) ? played : BLANK;
    // On the empty board there is nothing to play, so its digits can only be a puzzle.
    const text = given === BLANK && wanted !== "escribir" ? entries : given || EXAMPLE;
    const [read, refusal] = orRefusal(() => new Sudoku(text));
    puzzle = read ?? new Sudoku(BLANK);
    clues = puzzle.clues();
    grid = clues.map((clue, cell) => clue || Number(entries[cell]) || 0);
    mode = MODES.includes(wanted) ? wanted : "jugar";
    if (mode === "jugar" && asText(clues) === BLANK) mode = "escribir";
    steps = mode === "pasos" && puzzle.isUnique() ? puzzle.steps() : [];
    player.load({ first: 0, last: steps.length, position: Number.parseInt(step, 10) || 0, rate: 0.6 });
    part("steps").replaceChildren(...steps.map((step) => make("li", "", step.text)));
    write("salida", read?.printed() ?? "");
    refresh();
    if (!read) announce("warnings", "bad", ["El enlace no trae un sudoku.", `${capitalised(refusal)}.`]);
  }

  function partsOf(fixed: Uint8Array, shown: string, all: Uint8Array): string[] {
    const played = asText(all) === asText(fixed) ? "" : asText(all);
    return [asText(fixed), played || shown !== "jugar" ? shown : "", played];
  }

  function isPlaying(): boolean {
    return mode === "jugar" || mode === "faltantes";
  }

  function takesDigits(): boolean {
    return isPlaying() || mode === "escribir";
  }

  function setMode(wanted: string): void {
    work.keep(partsOf(clues, wanted, grid));
    load();
    if (mode === "faltantes") reveal("missing");
    else reveal("board", "narration", "warnings", "hint");
  }

  function refresh(): void {
    setChoice("mode", mode);
    show("pad", takesDigits());
    for (const button of ["ask", "restart"]) show(button, isPlaying());
    show("fix", mode === "escribir");
    show("missing", mode === "faltantes");
    for (const id of ["steps", "playback", "narration"]) show(id, steps.length > 0);
    show("printed", mode === "solucion");
    show("literal", false);
    enable("restart", asText(grid) !== asText(clues));
    enable("fix", asText(clues) !== BLANK);
    enable("edit", mode !== "escribir");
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
    if (count === 0 && takesDigits()) {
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

  function onStep(): void {
    work.keep([...partsOf(clues, mode, grid), String(player.position || "")]);
    drawStep();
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
    if (takesDigits()) {
      const shown = isPlaying() ? grid : clues;
      const digit = shown[board.cursor];
      const twins = [...shown.keys()].filter((cell) => digit && shown[cell] === digit);
      picture = pictureOfGrid(clues, shown).tint(hinted, "named").tint([board.cursor], "selected").tint(twins, "twin");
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

  function enter(digit: number): void {
    if (!takesDigits()) return;
    const withDigit = (digits: Uint8Array) => digits.map((old, cell) => (cell === board.cursor ? digit : old));
    const isWriting = mode === "escribir" || asText(clues) === BLANK;
    if (isWriting) work.add(partsOf(withDigit(clues), "escribir", withDigit(grid)));
    else if (!clues[board.cursor]) work.add(partsOf(clues, mode, withDigit(grid)));
    else announce("hint", "plain", ["Esa cifra es fija. Si está mal, pulse «Corregir las cifras fijas»."]);
    reveal("hint");
  }

  function hint(): void {
    const sentences = puzzle.hint(grid).map((step) => capitalised(step.text));
    announce("hint", "plain", sentences);
    hinted = cellsNamed(sentences.join(" "));
    drawBoard();
    reveal("board", "hint");
  }

  /** Starts on the puzzle of `text`. If there is none, the one in play stays. */
  function loadAndShow(text: string): void {
    const [read, refusal] = orRefusal(() => new Sudoku(text));
    complain(refusal, "text");
    if (read) work.replace([asText(read.clues())]);
    reveal("board", "standing", "warnings", "error");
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
  board.keepArrows(leaving);
  onKey(leaving, (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^\d$/.test(event.key)) enter(Number(event.key));
    else if (event.key === "Backspace" || event.key === "Delete") enter(0);
  });
  onChoice("mode", setMode);
  onClick("ask", hint);
  onClick("restart", () => work.replace(partsOf(clues, mode, clues)));
  onClick("fix", () => setMode("jugar"));
  onClick("edit", () => setMode("escribir"));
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
  return load;
}
