// `#flojo/N,R,C` and `#malas/N,R,C,M`. With `/CELLS` after it, the user's own walk, which
// `/optimo` after that puts aside. `//propio` is a walk with no jumps yet.

import { Knight, type Terrain } from "#rules";
import { address, readCells, writeCells } from "../address.ts";
import { Board, Picture } from "../board.ts";
import {
  capitalised,
  copy,
  enable,
  find,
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
import { type KnightProblem, Numbers } from "../numbers.ts";
import { Player } from "../player.ts";
import type { Work } from "../work.ts";
import { showVerdict } from "./check.ts";

const PROBLEMS = {
  flojo: {
    title: "Caballo flojo",
    lead: "Salta sin repetir casilla, y quiere quedarse sin saltos lo antes posible.",
    example: "8,4,5",
  },
  malas: {
    title: "Caballo supersticioso",
    lead: "Visita cuantas casillas puede, sin repetir y sin pisar aquellas cuya fila más columna es múltiplo de M.",
    example: "6,1,1,4",
  },
};

export function pictureOfWalk(terrain: Terrain, walk: number[]): Picture {
  return new Picture(terrain.size).unlucky(terrain.blocked).walk(walk);
}

export function showKnight(problem: KnightProblem, work: Work, leaving: AbortSignal): () => void {
  const { title, lead, example } = PROBLEMS[problem];
  write("title", title);
  write("lead", lead);

  const numbers = new Numbers(problem, setNumbers);
  const board = new Board(part("board"), pick);
  const player = new Player(drawBoard, leaving);
  let text: string | undefined;
  let knight: Knight | undefined;
  let terrain = new Knight(problem, example.replaceAll(",", " ")).terrain();
  let best: number[] = [];
  let own: number[] = [];
  let isTrying = false;

  function solve(given: string): void {
    text = given;
    const input = numbers.read(given);
    knight = input === undefined ? undefined : new Knight(problem, input);
    terrain = knight?.terrain() ?? numbers.terrain ?? terrain;
    best = [...(knight?.best() ?? [])];
    // A long walk plays faster, so that none takes more than half a minute.
    player.load({ first: 1, last: best.length, position: best.length, rate: 2 + best.length / 30 });
    write("salida", knight?.printed() ?? "");
    write("command", `echo ${input} | ${problem}ZZ`);
    write("best-length", best.length);
    write("free", terrain.size ** 2 - terrain.blocked.length);
    find("check", HTMLAnchorElement).href = address("comprobar", problem, given);
  }

  function attempt(walk: number[]) {
    return orRefusal(() => knight?.attempt(Uint16Array.from(walk)));
  }

  /** Takes as much of the walk `cells` as is legal, and gives what is wrong with the rest. */
  function follow(cells: number[]): string {
    const [, refusal] = attempt(cells);
    own = cells.slice(0, terrain.size ** 2);
    while (own.length > 0 && !attempt(own)[0]) own.pop();
    if (own.length === 0) own = best.slice(0, 1);
    return cells.length > 0 && refusal ? `El enlace trae un recorrido ilegal: ${refusal}` : "";
  }

  function draw(): void {
    const [given = example, cells = "", shown = ""] = work.parts;
    if (given !== text) solve(given);
    isTrying = shown === "propio" || (cells !== "" && shown !== "optimo");
    write("refusal", follow(readCells(cells, terrain.size)));
    player.stop();
    const verdict = isTrying ? attempt(own)[0]?.verdict : undefined;
    setChoice("mode", isTrying ? "own" : "best");
    show("result", knight !== undefined);
    for (const id of ["restart", "own-figure"]) show(id, isTrying && knight !== undefined);
    // The output would give the answer away.
    for (const id of ["playback", "printed"]) show(id, !isTrying && knight !== undefined);
    enable("restart", own.length > 1);
    write("own-length", own.length);
    showVerdict(verdict);
    if (!isTrying || !knight) write("guide", "Pulse una casilla para empezar en ella.");
    else write("guide", verdict ? "No quedan saltos." : "Salte a una casilla marcada.");
    drawBoard();
  }

  function drawBoard(): void {
    const walk = isTrying ? own : best.slice(0, player.position);
    const picture = pictureOfWalk(terrain, walk);
    const jumps = [...((isTrying ? attempt(own)[0]?.jumps : undefined) ?? [])];
    picture.tint(jumps, "option", "salto posible");
    const isUnderWay = isTrying ? jumps.length > 0 : walk.length < best.length;
    if (isUnderWay) picture.knight = walk.at(-1);
    board.draw(picture, isTrying ? "Su recorrido" : "El recorrido óptimo");
  }

  /** A walk that is only its start is not written, since the numbers say it. */
  function partsOf(given: string, walk: number[], showsOwn: boolean): string[] {
    if (walk.length < 2) return [given, "", showsOwn ? "propio" : ""];
    return [given, writeCells(walk, terrain.size), showsOwn ? "" : "optimo"];
  }

  function setNumbers(given: string, field?: string): void {
    if (given !== text) work.replace(partsOf(given, [], isTrying), field);
    reveal("error");
  }

  function walkTo(walk: number[]): void {
    const [, refusal] = attempt(walk);
    if (refusal) write("refusal", capitalised(refusal));
    else work.add(partsOf(text ?? example, walk, true));
    reveal("verdict", "refusal");
  }

  function stepBack(): void {
    if (isTrying && own.length > 1) walkTo(own.slice(0, -1));
  }

  function pick(cell: number): void {
    if (!isTrying || !knight) numbers.setStart(cell, terrain.size);
    else if (cell === own.at(-1)) stepBack();
    else walkTo([...own, cell]);
  }

  onChoice("mode", (mode) => {
    work.keep(partsOf(text ?? example, own, mode === "own"));
    draw();
    reveal("verdict");
  });
  onClick("restart", () => work.replace(partsOf(text ?? example, [], true)));
  onClick("copy", () => copy(knight?.printed() ?? ""));
  board.keepArrows(leaving);
  onKey(leaving, ({ key }) => {
    if (key === "Backspace") stepBack();
  });
  return draw;
}
