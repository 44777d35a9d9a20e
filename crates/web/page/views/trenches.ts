// `#trincheras/SEED/VIEW/SHOTS`. Once the game has ended, the board shows its replay.

import { Battle } from "#rules";
import { freshSeed, readCells, writeCells } from "../address.ts";
import { Board, Picture } from "../board.ts";
import {
  announce,
  capitalised,
  complain,
  enable,
  find,
  onChoice,
  onClick,
  orRefusal,
  part,
  reveal,
  setChoice,
  show,
  write,
} from "../dom.ts";
import { Player } from "../player.ts";
import type { Work } from "../work.ts";

/** The executable's default. */
const FIRST_VIEW = "oculta";

export function pictureOfBattle(battle: Battle, shots: number[]): Picture {
  const picture = new Picture(battle.size);
  picture.tint(Array(battle.size).keys(), "front");
  const { hits, tracks } = battle;
  // A hit stays a hit: no later miss takes its mark, and its tint shows under a soldier.
  const struck = new Set(shots.filter((_, turn) => hits[turn]));
  for (const cell of new Set(shots)) {
    if (struck.has(cell)) picture.mark(cell, "", "hit", "acierto").tint([cell], "struck");
    else picture.mark(cell, "", "miss", "fallo");
  }
  picture.tint(shots.slice(-1), "target");
  for (const [soldier, cell] of battle.seen.entries()) {
    picture.mark(cell, "", battle.isExact ? "soldier" : "echo", battle.legend);
    picture.line([tracks[soldier] ?? cell, cell], "track");
  }
  return picture;
}

export function showTrenches(work: Work, leaving: AbortSignal): () => void {
  const board = new Board(part("board"), fire);
  const player = new Player(draw, leaving);
  const field = find("seed", HTMLInputElement);
  const { size } = new Battle("0", FIRST_VIEW, new Uint16Array());
  let seed: string | undefined;
  let view = FIRST_VIEW;
  let shots: number[] = [];
  let battle: Battle | undefined;

  function after(fired: number[], seenAs: string): Battle {
    return new Battle(seed ?? "", seenAs, Uint16Array.from(fired));
  }

  /** Says whether `text` is a seed. If not, its field says why. */
  function isSeed(text: string): boolean {
    const [, refusal] = orRefusal(() => new Battle(text, FIRST_VIEW, new Uint16Array()));
    complain(refusal, "seed");
    return refusal === "";
  }

  function load(): void {
    const [given = "", wanted = "", cells = ""] = work.parts;
    // A seed that is being typed stays, until the game's own changes.
    if (given !== seed) field.value = given;
    seed = given;
    view = wanted || FIRST_VIEW;
    shots = readCells(cells, size);
    const [played, refusal] = isSeed(seed) ? orRefusal(() => after(shots, view)) : [];
    battle = played;
    write("refusal", refusal ? `El enlace no trae una partida: ${refusal}` : "");
    setChoice("view", view);
    for (const id of ["end", "playback"]) show(id, battle?.ending !== undefined);
    enable("restart", shots.length > 0);
    announce("ending", battle?.isWon ? "good" : "bad", battle?.ending ? [battle.ending] : []);
    write("command", battle?.command ?? "");
    player.load({ first: 0, last: shots.length, position: shots.length, rate: 1.2 });
    draw();
  }

  function partsOf(given: string, fired: number[], seenAs = view): string[] {
    const isFresh = seenAs === FIRST_VIEW && fired.length === 0;
    return [given, isFresh ? "" : seenAs, writeCells(fired, size)];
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
    write("news", moment ? capitalised(moment.news ?? opening).replace(/[^!]$/, "$&.") : "");
    show("soldier-key", moment?.legend !== undefined);
    write("soldier-meaning", moment?.legend ?? "");
    part("soldier-mark").className = moment?.isExact ? "key soldier" : "key echo";
  }

  function fire(cell: number): void {
    if (battle && !battle.ending) work.add(partsOf(seed ?? "", [...shots, cell]));
    reveal("news", "ending", "refusal", "error");
  }

  function begin(given: string): void {
    field.value = given;
    work.replace(partsOf(given, [], battle ? view : FIRST_VIEW));
    reveal("board", "news", "error");
  }

  function useSeed(): void {
    const typed = field.value.trim();
    if (!isSeed(typed)) reveal("error");
    else if (typed !== seed) begin(typed);
  }

  write("rules", Battle.rules());
  onChoice("view", (chosen) => {
    work.keep(partsOf(seed ?? "", shots, chosen));
    load();
  });
  onClick("restart", () => begin(seed ?? ""));
  onClick("fresh", () => begin(String(freshSeed())));
  onClick("use", useSeed);
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") useSeed();
  });
  onClick("replay", () => {
    reveal("board", "news");
    player.play();
  });
  board.keepArrows(leaving);

  if (!work.parts[0]) work.keep([String(freshSeed()), ...work.parts.slice(1)]);
  return load;
}
