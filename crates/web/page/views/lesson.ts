// `#backtracking/PROBLEM/NUMBERS/PRUNING/FRAME`: the searches of docs/aprender.md, line by line.

import { type Frame, Knight, Lesson, type Terrain } from "#rules";
import { Board, Picture } from "../board.ts";
import { announce, enable, find, make, onChoice, onClick, part, reveal, setChoice, show, write } from "../dom.ts";
import { type KnightProblem, Numbers } from "../numbers.ts";
import { Clock, forAMoment } from "../player.ts";
import type { Work } from "../work.ts";
import { grouped, isTooLong, MOST_NODES, PRUNINGS, Prunings, STRIDE } from "./prunings.ts";

const EXAMPLES = { malas: "5,1,1,3", flojo: "4,2,2" };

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

function tooLong(pruning: string): string[] {
  const why =
    pruning === "ninguna"
      ? "Sin poda prueba todos los recorridos, y cada casilla más los multiplica. Elija una poda, o un tablero menor."
      : "Aun con esta poda quedan demasiados recorridos por probar. Elija otra, o un tablero menor.";
  return [`Esta búsqueda es demasiado larga: pasa de ${grouped(MOST_NODES)} de pasos.`, why];
}

export function showLesson(work: Work, leaving: AbortSignal): () => void {
  const board = new Board(part("board"), pick);
  const clock = new Clock(part("play"), leaving);
  const prunings = new Prunings(leaving);
  const speed = find("speed", HTMLSelectElement);
  let problem: KnightProblem = "malas";
  let numbers = new Numbers(problem, setNumbers);
  let text = "";
  let pruning = "ninguna";
  let lesson: Lesson | undefined;
  let terrain = new Knight("flojo", "4 1 1").terrain();
  let start: number | undefined;

  function load(): void {
    const [name, given, wanted = "", frame = ""] = work.parts;
    const named = name === "flojo" ? "flojo" : "malas";
    if (named !== problem) numbers = new Numbers(named, setNumbers);
    problem = named;
    text = given ?? EXAMPLES[problem];
    pruning = Object.hasOwn(PRUNINGS[problem], wanted) ? wanted : "ninguna";

    const input = numbers.read(text, Lesson.largest());
    const knight = input === undefined ? undefined : new Knight(problem, input);
    lesson = input === undefined ? undefined : new Lesson(problem, input, pruning);
    const bare = numbers.terrain;
    terrain = bare && bare.size <= Lesson.largest() ? bare : terrain;
    start = knight?.best()[0];
    prunings.count(problem, input);
    setChoice("problem", problem);
    setChoice("pruning", pruning);
    write("optimum", knight?.best().length ?? "");
    for (const id of ["controls", "details"]) show(id, lesson !== undefined);
    show("counted-key", problem === "malas" && pruning !== "ninguna");
    const lines = pseudocode(problem, pruning).map(([depth, words, ...frames]) => {
      const line = make("li", "", words);
      line.style.setProperty("--depth", String(depth));
      line.dataset.frames = frames.join(" ");
      return line;
    });
    part("code").replaceChildren(...lines);
    hurryTo(Number.parseInt(frame, 10) || 0);
  }

  function setNumbers(given: string, field?: string): void {
    if (given !== text) work.replace([problem, given, pruning], field);
    reveal("error");
  }

  function keepPlace(): void {
    work.keep([problem, text, pruning, String(lesson?.position() || "")]);
  }

  function rest(): void {
    clock.stop();
    part("narration").setAttribute("aria-live", "polite");
    draw();
    keepPlace();
    if (lesson && isTooLong(lesson)) say(tooLong(pruning));
  }

  function say(lines: string[]): void {
    announce("notice", "plain", lines);
    reveal("notice");
  }

  function draw(): void {
    const frame = lesson?.frame();
    const picture = frame ? pictureOfFrame(terrain, frame) : new Picture(terrain.size).unlucky(terrain.blocked);
    if (frame?.line === "start" && start !== undefined) picture.tint([start], "option", "inicio");
    board.draw(picture, "La búsqueda. Antes de que empiece, pulse una casilla para partir de ella");
    write("narration", frame?.narration ?? "");
    announce("notice", "plain", []);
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
    return lesson !== undefined && !lesson.hasEnded() && !isTooLong(lesson) && lesson.position() < frame;
  }

  const everyFrame = () => 1000;

  function hurryTo(last: number): void {
    const stride = () => {
      if (isBefore(last)) lesson?.advance(Math.min(STRIDE, last - lesson.position()));
      return isBefore(last);
    };
    forAMoment(stride);
    if (isBefore(last)) run(everyFrame, () => forAMoment(stride), last);
    else rest();
  }

  /** The count says whether there is an end to go to, so the search waits for it where it is. */
  function finish(): void {
    const outlook = prunings.outlook(pruning);
    if (outlook === "ends") hurryTo(Infinity);
    else if (outlook === "too long") {
      rest();
      say(tooLong(pruning));
    } else {
      say(["Contando los pasos…"]);
      clock.start(everyFrame, () => {
        if (prunings.outlook(pruning) !== "counting") finish();
        return true;
      });
    }
  }

  function play(): void {
    if (lesson?.hasEnded()) work.replace([problem, text, pruning]);
    const advance = (beats: number) => {
      lesson?.advance(beats);
      keepPlace();
    };
    run(() => Number(speed.value), advance);
  }

  function pick(cell: number): void {
    if (!lesson?.position()) numbers.setStart(cell, terrain.size);
    else {
      rest();
      say(["Para partir de otra casilla, pulse antes Reiniciar."]);
    }
  }

  onChoice("problem", (name) => work.replace([name]));
  onChoice("pruning", (name) => work.replace([problem, text, name]));
  onClick("play", () => (clock.isRunning ? rest() : play()));
  onClick("finish", finish);
  onClick("restart", () => work.replace([problem, text, pruning]));
  onClick("forward", () => {
    lesson?.advance(1);
    rest();
  });
  onClick("back", () => {
    lesson?.back();
    rest();
  });
  part("controls").addEventListener("click", () => reveal("narration", "notice"));
  board.keepArrows(leaving);
  return load;
}
