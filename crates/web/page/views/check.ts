// `#comprobar/PROBLEM/INPUT/OUTPUT`: `juez verificar` on what a student's program printed.

import { Checker, type Drawing, type Verdict } from "#rules";
import { saveAddress } from "../address.ts";
import { Board, Picture } from "../board.ts";
import {
  announce,
  capitalised,
  copy,
  enable,
  find,
  onChoice,
  onClick,
  orComplain,
  part,
  setChoice,
  show,
  type Tone,
  write,
} from "../dom.ts";
import { type Problem, traps } from "./traps.ts";

const LABELS = {
  flojo: "Entrada: N R C",
  malas: "Entrada: N R C M",
  sudoku: "Entrada: el sudoku, en cualquier notación",
};
const TONES: Record<string, Tone> = { OPTIMA: "good", VALIDA: "fair" };

/** A longer text is left out of the address, which few programs would carry. */
const LONGEST_SHARED = 8000;

export function showVerdict(verdict: Verdict | undefined): void {
  if (!verdict) announce("verdict", "plain", []);
  else announce("verdict", TONES[verdict.name] ?? "bad", [verdict.line, `${capitalised(verdict.meaning)}.`]);
}

export function pictureOfDrawing(drawing: Drawing): Picture {
  const picture = new Picture(drawing.size, drawing.hasBoxes ? "boxes" : "chess");
  picture.unlucky(drawing.blocked).line(drawing.path, "path").line(drawing.badMove, "bad");
  const labels = drawing.labels;
  for (const { cell, text, style } of labels) picture.mark(cell, text, style);
  if (drawing.fault !== undefined) picture.tint([drawing.fault], "fault");
  if (labels.length === 0) picture.knight = drawing.start;
  return picture;
}

export function showCheck(parts: string[]): void {
  const input = find("input", HTMLTextAreaElement);
  const output = find("output", HTMLTextAreaElement);
  const offered = find("trap", HTMLSelectElement);
  const board = new Board(part("board"));
  let problem: Problem = "flojo";
  let checker: Checker | undefined;
  let showsBest = false;

  function setProblem(name: string | undefined): void {
    problem = name === "malas" || name === "sudoku" ? name : "flojo";
    setChoice("problem", problem);
    write("input-label", LABELS[problem]);
    input.rows = problem === "sudoku" ? 4 : 1;
    const label = ({ name, input }: { name: string; input: string }) =>
      problem === "sudoku" ? name : `${input} · ${name}`;
    const own = new Option("Una entrada propia");
    own.hidden = true;
    offered.replaceChildren(...traps(problem).map((trap) => new Option(label(trap))), own);
  }

  /** Starts on another input. What was printed for the last one is no answer to it. */
  function offer(index: number): void {
    input.value = traps(problem)[index]?.input ?? "";
    output.value = "";
    readInput();
  }

  function readInput(): void {
    checker = orComplain("error", () => new Checker(problem, input.value));
    const plain = checker?.input().trim();
    const all = traps(problem);
    const index = all.findIndex((trap) => trap.input === plain);
    offered.selectedIndex = index < 0 ? all.length : index;
    write("lesson", all[index]?.lesson ?? "");
    enable("copy", checker !== undefined);
    judge(false);
  }

  function judge(best: boolean): void {
    showsBest = best;
    setChoice("shown", showsBest ? "best" : "own");
    const verdict = output.value === "" ? undefined : checker?.judge(output.value);
    if (verdict) showVerdict(verdict);
    else announce("verdict", "plain", ["Aún no hay veredicto.", "Pegue la salida de su programa para esta entrada."]);
    show("stage", checker !== undefined);
    if (checker) {
      const drawing = showsBest ? checker.solved() : (verdict?.drawing ?? checker.empty());
      const description = showsBest ? "Una respuesta óptima" : (verdict?.line ?? "El tablero, sin respuesta");
      board.draw(pictureOfDrawing(drawing), description);
    }

    // A legal input has a short form: commas between a knight's numbers, and nothing in a sudoku.
    const brief = checker
      ?.input()
      .trim()
      .replace(/\s/g, problem === "sudoku" ? "" : ",");
    const shared = (text: string) => (text.length <= LONGEST_SHARED ? text : "");
    saveAddress("comprobar", problem, brief ?? shared(input.value), shared(output.value));
  }

  onChoice("problem", (name) => {
    setProblem(name);
    offer(0);
  });
  onChoice("shown", (shown) => judge(shown === "best"));
  onClick("copy", () => copy(checker?.input() ?? ""));
  offered.addEventListener("change", () => offer(offered.selectedIndex));
  input.addEventListener("input", readInput);
  output.addEventListener("input", () => judge(false));

  const [name, given, printed = ""] = parts;
  setProblem(name);
  if (given === undefined) {
    offer(0);
    return;
  }
  input.value = name === "sudoku" ? given : given.replaceAll(",", " ");
  output.value = printed;
  readInput();
  if (checker) input.value = checker.input().trim();
}
