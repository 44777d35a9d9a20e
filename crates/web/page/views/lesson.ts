// `#backtracking/PROBLEM/NUMBERS/PRUNING/FRAME`: the searches of docs/aprender.md, line by line.

import { type Frame, Knight, Lesson, type Terrain } from "#rules";
import { saveAddress } from "../address.ts";
import { Board, Picture } from "../board.ts";
import { enable, find, make, onChoice, onClick, orComplain, part, setChoice, show, write } from "../dom.ts";
import { type KnightProblem, Numbers } from "../numbers.ts";
import { Clock, forAMoment } from "../player.ts";

const EXAMPLES = { malas: "5,1,1,3", flojo: "4,2,2" };

/** Each pruning's name in the address, and for the reader. */
const PRUNINGS = {
  malas: { ninguna: "Sin poda", alcanzables: "Alcanzables", colores: "Alcanzables y colores" },
  flojo: { ninguna: "Sin poda", record: "Récord", limite: "Límite creciente" },
};

/** A search is counted ahead only this far. «Al final» has no limit. */
const MOST_COUNTED = 2_000_000;

/** Frames between two looks at the clock. */
const STRIDE = 2000;

/** Its depth, its text, and the names of the frames that light it. */
type Line = [depth: number, text: string, ...frames: string[]];

function pseudocode(problem: KnightProblem, pruning: string): Line[] {
  const prunes = pruning !== "ninguna";
  const only = (condition: boolean, ...lines: Line[]) => (condition ? lines : []);
  const depth = prunes ? 1 : 0;
  const longest: Line[] = [
    [1, "si es el más largo: mejor ← copia", "record"],
    ...only(prunes, [1, "si largo + cota(casilla) > largo del mejor:", "hope", "cut"]),
    [1 + depth, "para cada destino libre a un salto:"],
    [2 + depth, "explorar(destino)", "jump"],
  ];
  const shortest: Line[] = [
    [1, prunes ? "si no hay destinos libres:" : "si no hay destinos libres, y es el más corto:"],
    [2, prunes ? "mejor ← copia; límite ← largo − 1" : "mejor ← copia del recorrido", "record"],
    [1, "para cada destino libre a un salto:"],
    [2, prunes ? "si largo < límite: explorar(destino)" : "explorar(destino)", "jump", "cut"],
  ];
  return [
    ...only(pruning === "limite", [0, "para límite = 1, 2… hasta un encierro:", "deepen"], [1, "explorar(inicio)"]),
    [0, "explorar(casilla):"],
    [1, "añadir casilla al recorrido, y ocuparla", "visit"],
    ...(problem === "malas" ? longest : shortest),
    [1, "quitar casilla del recorrido, y liberarla", "undo"],
  ];
}

export function pictureOfFrame(terrain: Terrain, frame: Frame): Picture {
  const picture = new Picture(terrain.size).unlucky(terrain.blocked);
  if (frame.line === "end") return picture.walk([...frame.best]);
  const walk = [...frame.walk];
  picture.line(frame.best, "record").walk(walk).tint(frame.counted, "counted", "alcanzable");
  if (frame.line !== "cut") picture.tint(frame.untried, "option", "salto sin probar");
  if (frame.other !== undefined) {
    const isUndo = frame.line === "undo";
    picture.line([...walk.slice(-1), frame.other], isUndo ? "bad" : "next");
    picture.tint([frame.other], isUndo ? "left" : "option chosen");
  }
  picture.knight = walk.at(-1);
  return picture;
}

/** Thousands are parted by a narrow space, which reads the same in every country. */
function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, "\u202f");
}

export function showLesson(parts: string[], leaving: AbortSignal): void {
  const board = new Board(part("board"), (cell) => numbers.setStart(cell, terrain.size));
  const clock = new Clock(part("play"), leaving);
  const speed = find("speed", HTMLSelectElement);
  let problem: KnightProblem;
  let numbers: Numbers;
  let pruning: string;
  let lesson: Lesson | undefined;
  let terrain = new Knight("flojo", "4 1 1").terrain();
  let start: number | undefined;
  let counting: number | undefined;

  function setProblem(name: string | undefined, text?: string, wanted = "ninguna"): void {
    problem = name === "flojo" ? "flojo" : "malas";
    pruning = Object.hasOwn(PRUNINGS[problem], wanted) ? wanted : "ninguna";
    setChoice("problem", problem);
    numbers = new Numbers(problem, text ?? EXAMPLES[problem], setInput);
    for (const label of part("pruning").querySelectorAll("label")) label.remove();
    for (const [value, title] of Object.entries(PRUNINGS[problem])) {
      const radio = Object.assign(make("input"), { type: "radio", name: "pruning", value });
      const meter = Object.assign(make("span", "meter"), { id: `meter-${value}` });
      const total = Object.assign(make("b"), { id: `total-${value}` });
      part("pruning").append(make("label", "", radio, make("span", "", title), meter, total));
    }
    setChoice("pruning", pruning);
    setInput();
  }

  function setInput(): void {
    clearTimeout(counting);
    const isLegal = orComplain("error", () => new Lesson(problem, numbers.input, pruning)) !== undefined;
    const knight = isLegal ? new Knight(problem, numbers.input) : undefined;
    terrain = knight?.terrain() ?? numbers.terrain ?? terrain;
    start = knight?.best()[0];
    write("optimum", knight?.best().length ?? "");
    show("controls", isLegal);
    show("details", isLegal);
    if (isLegal) countAll();
    restart();
  }

  /** Runs every search to its end, a little at a time, and shows the counts side by side. */
  function countAll(): void {
    const searches = Object.keys(PRUNINGS[problem]).map((name) => ({
      name,
      search: new Lesson(problem, numbers.input, name),
    }));
    const isPending = (search: Lesson) => !search.hasEnded() && search.nodes() <= MOST_COUNTED;
    const goOn = () => {
      const pending = () => searches.map(({ search }) => search).filter(isPending);
      forAMoment(() => {
        for (const search of pending()) search.advance(STRIDE);
        return pending().length > 0;
      });
      const most = Math.max(...searches.map(({ search }) => search.nodes()));
      for (const { name, search } of searches) {
        const unfinished = isPending(search) ? "contando…" : `más de ${grouped(MOST_COUNTED)}`;
        write(`total-${name}`, search.hasEnded() ? grouped(search.nodes()) : unfinished);
        part(`meter-${name}`).style.setProperty("--share", String(search.nodes() / most));
      }
      if (pending().length > 0) counting = window.setTimeout(goOn);
    };
    goOn();
  }

  function restart(): void {
    lesson = start === undefined ? undefined : new Lesson(problem, numbers.input, pruning);
    const lines = pseudocode(problem, pruning).map(([depth, text, ...frames]) => {
      const line = make("li", "", text);
      line.style.setProperty("--depth", String(depth));
      line.dataset.frames = frames.join(" ");
      return line;
    });
    part("code").replaceChildren(...lines);
    show("counted-key", problem === "malas" && pruning !== "ninguna");
    rest();
  }

  /** Stops, and keeps the place in the address. */
  function rest(): void {
    clock.stop();
    part("narration").setAttribute("aria-live", "polite");
    draw();
    saveAddress("backtracking", problem, numbers.text, pruning, String(lesson?.position() || ""));
  }

  function draw(): void {
    const frame = lesson?.frame();
    const picture = frame ? pictureOfFrame(terrain, frame) : new Picture(terrain.size).unlucky(terrain.blocked);
    if (frame?.line === "start" && start !== undefined) picture.tint([start], "option", "inicio");
    board.draw(picture, "La búsqueda. Pulse una casilla para empezar en ella");
    write("narration", frame?.narration ?? "");
    if (!lesson || !frame) return;

    for (const line of part("code").querySelectorAll("li")) {
      const isLit = line.dataset.frames?.split(" ").includes(frame.line);
      line.setAttribute("aria-current", isLit ? "step" : "false");
    }
    part("code").dataset.frame = frame.line;
    write("nodes", grouped(lesson.nodes()));
    write("record", frame.best.length || "–");
    for (const button of ["back", "restart"]) enable(button, lesson.position() > 0);
    for (const button of ["forward", "finish"]) enable(button, !lesson.hasEnded());
  }

  /** Lets `advance` move the search on each tick, until it ends or comes to the frame `last`. */
  function run(rate: () => number, advance: (beats: number) => void, last = Infinity): void {
    // A screen reader could not keep up.
    part("narration").setAttribute("aria-live", "off");
    clock.start(rate, (beats) => {
      advance(beats);
      const goesOn = isBefore(last);
      if (goesOn) draw();
      else rest();
      return goesOn;
    });
  }

  function isBefore(frame: number): boolean {
    return lesson !== undefined && !lesson.hasEnded() && lesson.position() < frame;
  }

  function hurryTo(last: number): void {
    const stride = () => {
      lesson?.advance(Math.min(STRIDE, last - lesson.position()));
      return isBefore(last);
    };
    forAMoment(stride);
    const everyFrame = () => 1000;
    if (isBefore(last)) run(everyFrame, () => forAMoment(stride), last);
    else rest();
  }

  function play(): void {
    if (lesson?.hasEnded()) restart();
    run(
      () => Number(speed.value),
      (beats) => lesson?.advance(beats),
    );
  }

  onChoice("problem", setProblem);
  onChoice("pruning", (value) => {
    pruning = value;
    restart();
  });
  onClick("play", () => (clock.isRunning ? rest() : play()));
  onClick("finish", () => hurryTo(Infinity));
  onClick("restart", restart);
  onClick("forward", () => {
    lesson?.advance(1);
    rest();
  });
  onClick("back", () => {
    lesson?.back();
    rest();
  });
  leaving.addEventListener("abort", () => clearTimeout(counting));

  setProblem(parts[0], parts[1], parts[2]);
  const frame = Number.parseInt(parts[3] ?? "", 10);
  if (frame > 0) hurryTo(frame);
}
