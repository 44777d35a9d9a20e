// `#trincheras/SEED/VIEW/SHOTS`. Once the game has ended, the board shows its replay.

import { Battle } from "#rules";
import { freshSeed, readCells, saveAddress, writeCells } from "../address.ts";
import { Board, Picture } from "../board.ts";
import {
  announce,
  capitalised,
  enable,
  find,
  onChoice,
  onClick,
  orComplain,
  part,
  setChoice,
  show,
  write,
} from "../dom.ts";
import { Player } from "../player.ts";

/** The executable's default. */
const FIRST_VIEW = "oculta";

export function pictureOfBattle(battle: Battle, shots: number[]): Picture {
  const picture = new Picture(battle.size);
  picture.tint(Array(battle.size).keys(), "front");
  const { hits, tracks } = battle;
  for (const [turn, cell] of shots.entries()) {
    if (hits[turn]) picture.mark(cell, "", "hit", "acierto");
    else picture.mark(cell, "", "miss", "fallo");
  }
  picture.tint(shots.slice(-1), "target");
  for (const [soldier, cell] of battle.seen.entries()) {
    picture.mark(cell, "", battle.isExact ? "soldier" : "echo", battle.legend);
    picture.line([tracks[soldier] ?? cell, cell], "track");
  }
  return picture;
}

export function showTrenches(parts: string[], leaving: AbortSignal): void {
  const board = new Board(part("board"), fire);
  const player = new Player(draw, leaving);
  const seed = find("seed", HTMLInputElement);
  const { size } = new Battle("0", FIRST_VIEW, new Uint16Array());
  let view = parts[1] || FIRST_VIEW;
  let shots: number[] = [];
  let battle: Battle | undefined;

  function after(fired: number[], seenAs: string): Battle {
    return new Battle(seed.value.trim(), seenAs, Uint16Array.from(fired));
  }

  function setShots(fired: number[]): void {
    shots = fired;
    battle = orComplain("error", () => after(shots, view));
    const ending = battle?.ending;
    setChoice("view", view);
    show("end", ending !== undefined);
    show("playback", ending !== undefined);
    enable("restart", shots.length > 0);
    announce("ending", battle?.isWon ? "good" : "bad", ending ? [ending] : []);
    write("command", battle?.command ?? "");
    player.load({ first: 0, last: shots.length, position: shots.length, rate: 1.2 });
    draw();
    const isFresh = view === FIRST_VIEW && shots.length === 0;
    saveAddress("trincheras", seed.value.trim(), isFresh ? "" : view, writeCells(shots, size));
  }

  function draw(): void {
    const fired = shots.slice(0, player.position);
    const moment = battle?.ending ? after(fired, "completa") : battle;
    board.draw(
      moment ? pictureOfBattle(moment, fired) : new Picture(size),
      "El campo. Pulse una casilla para disparar",
    );
    write("soldiers", moment?.soldiers ?? "–");
    write("shells", moment?.shells ?? "–");
    write("invaded", moment?.isInvaded ? "sí" : "no");
    const opening = battle?.ending ? "Así empezaron los soldados" : "Elija dónde cae la primera bomba";
    const news = [capitalised(moment?.news ?? opening), moment?.ending ?? []].flat();
    write("news", moment ? news.map((line) => line.replace(/[^!]$/, "$&.")).join(" ") : "");
    show("soldier-key", moment?.legend !== undefined);
    write("soldier-meaning", moment?.legend ?? "");
    part("soldier-mark").className = moment?.isExact ? "key soldier" : "key echo";
  }

  function fire(cell: number): void {
    if (battle && !battle.ending) setShots([...shots, cell]);
  }

  write("rules", Battle.rules());
  onChoice("view", (chosen) => {
    view = chosen;
    setShots(shots);
  });
  onClick("restart", () => setShots([]));
  onClick("fresh", () => {
    seed.value = String(freshSeed());
    setShots([]);
  });
  onClick("replay", () => {
    part("board").scrollIntoView({ block: "nearest" });
    player.play();
  });
  seed.addEventListener("input", () => setShots([]));

  seed.value = parts[0] || String(freshSeed());
  setShots(readCells(parts[2] ?? "", size));
}
