// `#flojo/N,R,C` and `#malas/N,R,C,M`. With `/CELLS` after it, the user's own walk.

import { Knight, type Terrain } from "#rules";
import { address, readCells, saveAddress, writeCells } from "../address.ts";
import { Board, Picture } from "../board.ts";
import { copy, enable, find, onChoice, onClick, orComplain, part, setChoice, show, write } from "../dom.ts";
import { type KnightProblem, Numbers } from "../numbers.ts";
import { Player } from "../player.ts";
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

export function showKnight(problem: KnightProblem, parts: string[], leaving: AbortSignal): void {
  const { title, lead, example } = PROBLEMS[problem];
  write("title", title);
  write("lead", lead);

  const numbers = new Numbers(problem, parts[0] ?? example, solve);
  const board = new Board(part("board"), pick);
  const player = new Player(drawBoard, leaving);
  let knight: Knight | undefined;
  let terrain = new Knight(problem, example.replaceAll(",", " ")).terrain();
  let best: number[] = [];
  /** The user's walk, while that is what the board shows. */
  let own: number[] | undefined;

  function solve(): void {
    knight = orComplain("error", () => new Knight(problem, numbers.input));
    terrain = knight?.terrain() ?? numbers.terrain ?? terrain;
    best = [...(knight?.best() ?? [])];
    // A long walk plays faster, so that none takes more than half a minute.
    player.load({ first: 1, last: best.length, position: best.length, rate: 2 + best.length / 30 });
    write("salida", knight?.printed() ?? "");
    write("command", `echo ${numbers.input} | ${problem}ZZ`);
    write("best-length", best.length);
    write("free", terrain.size ** 2 - terrain.blocked.length);
    find("check", HTMLAnchorElement).href = address("comprobar", problem, numbers.text);
    setOwn(own && best.slice(0, 1));
  }

  function attempt(walk: number[]) {
    return knight?.attempt(Uint16Array.from(walk));
  }

  function setOwn(walk: number[] | undefined): void {
    own = walk;
    player.stop();
    const verdict = own && attempt(own)?.verdict;
    const isTrying = own !== undefined && knight !== undefined;
    setChoice("mode", own ? "own" : "best");
    show("playback", !own && knight !== undefined);
    show("editing", isTrying);
    show("own-figure", isTrying);
    show("result", knight !== undefined);
    // The output would give the answer away.
    show("printed", !own && knight !== undefined);
    for (const button of ["undo", "restart"]) enable(button, (own?.length ?? 0) > 1);
    write("own-length", own?.length ?? 0);
    write("refusal", "");
    showVerdict(verdict);
    if (!isTrying) write("guide", "Pulse una casilla para empezar en ella.");
    else write("guide", verdict ? "No quedan saltos." : "Pulse una casilla marcada para saltar a ella.");
    drawBoard();
    saveAddress(problem, numbers.text, writeCells(own ?? [], terrain.size));
  }

  function drawBoard(): void {
    const walk = own ?? best.slice(0, player.position);
    const picture = pictureOfWalk(terrain, walk);
    const jumps = [...((own && attempt(own)?.jumps) ?? [])];
    picture.tint(jumps, "option", "salto posible");
    const isUnderWay = own ? jumps.length > 0 : walk.length < best.length;
    if (isUnderWay) picture.knight = walk.at(-1);
    board.draw(picture, own ? "Su recorrido" : "El recorrido óptimo");
  }

  function tryWalk(walk: number[]): void {
    if (orComplain("refusal", () => attempt(walk))) setOwn(walk);
  }

  function undo(): void {
    if (own && own.length > 1) setOwn(own.slice(0, -1));
  }

  function pick(cell: number): void {
    if (!own || !knight) numbers.setStart(cell, terrain.size);
    else if (cell === own.at(-1)) undo();
    else tryWalk([...own, cell]);
  }

  onChoice("mode", (mode) => setOwn(mode === "own" ? best.slice(0, 1) : undefined));
  onClick("undo", undo);
  onClick("restart", () => setOwn(best.slice(0, 1)));
  onClick("copy", () => copy(knight?.printed() ?? ""));
  part("board").addEventListener("keydown", ({ key }) => {
    if (key === "Backspace") undo();
  });

  solve();
  if (parts[1]) tryWalk(readCells(parts[1], terrain.size));
}
