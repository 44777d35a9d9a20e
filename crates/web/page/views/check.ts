// `#comprobar/PROBLEM/INPUT/OUTPUT`: `juez verificar` on what a student's program printed.

import { Checker, Complaint, type Drawing, type Verdict } from "#rules";
import { Board, Picture } from "../board.ts";
import {
  announce,
  capitalised,
  complain,
  copy,
  enable,
  find,
  onChoice,
  onClick,
  orRefusal,
  part,
  reveal,
  setChoice,
  show,
  type Tone,
  write,
} from "../dom.ts";
import { perField } from "../numbers.ts";
import type { Work } from "../work.ts";
import { type Problem, traps } from "./traps.ts";

const LABELS = {
  flojo: "Entrada: N R C",
  malas: "Entrada: N R C M",
  sudoku: "Entrada: el sudoku, en cualquier notación",
};
const TONES: Record<string, Tone> = { OPTIMA: "good", VALIDA: "fair" };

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

/** The checker of the input `text`, or what is wrong with it. Commas may part a knight's numbers. */
function read(problem: Problem, text: string): [Checker | undefined, string] {
  if (problem === "sudoku") return orRefusal(() => new Checker(problem, text));
  const words = text.trim().split(/[\s,]+/);
  const [checker, refusal] = orRefusal(() => new Checker(problem, text.replaceAll(",", " ")));
  return checker ? [checker, ""] : [undefined, Complaint.about(perField(problem, words))?.message ?? refusal];
}

/** A legal input has a short form for the address: commas between a knight's numbers, and nothing in a sudoku. */
function brief(problem: Problem, text: string): string {
  const plain = read(problem, text)[0]?.input().trim();
  return plain?.replace(/\s/g, problem === "sudoku" ? "" : ",") ?? text;
}

function problemNamed(name: string | undefined): Problem {
  return name === "malas" || name === "sudoku" ? name : "flojo";
}

function example(problem: Problem): string {
  return traps(problem)[0]?.input ?? "";
}

export function showCheck(work: Work): () => void {
  const input = find("input", HTMLTextAreaElement);
  const output = find("output", HTMLTextAreaElement);
  const offered = find("trap", HTMLSelectElement);
  const board = new Board(part("board"));
  let problem: Problem = "flojo";
  let checker: Checker | undefined;

  function draw(): void {
    problem = problemNamed(work.parts[0]);
    const [, given = "", printed = ""] = work.parts;
    const [legal, refusal] = read(problem, given);
    checker = legal;
    complain(refusal, "input");
    // What is being typed is left as it is typed.
    if (brief(problem, input.value) !== given) input.value = checker?.input().trim() ?? given;
    if (output.value !== printed) output.value = printed;
    setChoice("problem", problem);
    write("input-label", LABELS[problem]);
    input.rows = problem === "sudoku" ? 4 : 1;
    enable("copy", checker !== undefined);
    drawOffers();
    judge(false);
  }

  function drawOffers(): void {
    const all = traps(problem);
    const options = all.map(({ name, input }) => new Option(problem === "sudoku" ? name : `${input} · ${name}`));
    const own = new Option("Una entrada propia");
    own.hidden = true;
    own.disabled = true;
    offered.replaceChildren(...options, own);
    const index = all.findIndex((trap) => trap.input === checker?.input().trim());
    offered.selectedIndex = index < 0 ? all.length : index;
    write("lesson", all[index]?.lesson ?? "");
  }

  function judge(showsBest: boolean): void {
    setChoice("shown", showsBest ? "best" : "own");
    const verdict = output.value === "" ? undefined : checker?.judge(output.value);
    if (verdict) showVerdict(verdict);
    else announce("verdict", "plain", ["Aún no hay veredicto.", "Pegue la salida de su programa para esta entrada."]);
    show("stage", checker !== undefined);
    if (!checker) return;
    const drawing = showsBest ? checker.solved() : (verdict?.drawing ?? checker.empty());
    const description = showsBest ? "Una respuesta óptima" : (verdict?.line ?? "El tablero, sin respuesta");
    board.draw(pictureOfDrawing(drawing), description);
  }

  /** Keys typed one after another are taken back together. A paste, or a key over a selection, stands alone. */
  function onEdit(field: HTMLTextAreaElement, ...answers: string[]): void {
    let isKey = false;
    field.addEventListener("beforeinput", ({ inputType, data }) => {
      const isOneLetter = !inputType.includes("From") && (data ?? "").length <= 1;
      isKey = isOneLetter && field.selectionStart === field.selectionEnd;
    });
    field.addEventListener("input", () => {
      work.replace([problem, brief(problem, input.value), output.value], isKey ? field.id : undefined);
      reveal(...answers);
    });
  }

  onChoice("problem", (name) => {
    const chosen = problemNamed(name);
    const text = input.value.trim() === example(problem) ? example(chosen) : input.value;
    work.replace([chosen, brief(chosen, text), output.value]);
  });
  onChoice("shown", (shown) => judge(shown === "best"));
  onClick("copy", () => copy(checker?.input() ?? ""));
  // What was printed for the last input is no answer to this one.
  offered.addEventListener("change", () => {
    work.replace([problem, brief(problem, traps(problem)[offered.selectedIndex]?.input ?? "")]);
  });
  onEdit(input, "error");
  onEdit(output, "verdict", "error");

  const first = problemNamed(work.parts[0]);
  if (work.parts[1] === undefined) work.keep([first, brief(first, example(first))]);
  return draw;
}
