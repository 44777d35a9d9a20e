// Sudoku and trincheras, against their executables.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  choose,
  goldenInputs,
  grid,
  hash,
  lines,
  page,
  ROOT,
  run,
  SUDOKU,
  seeded,
  square,
  squaresWith,
  text,
  texts,
  usePage,
  visit,
} from "./browser.ts";

usePage();
const scratch = mkdtempSync(join(tmpdir(), "tableros-"));
after(() => rmSync(scratch, { recursive: true }));

async function paste(puzzle: string): Promise<void> {
  await page.fill("#text", puzzle);
  await page.click("#load");
}

test("a sudoku's output is the executable's, with one solution, several or none", async () => {
  const golden = goldenInputs("sudoku").flatMap((input) => input.match(/^[\d.]{81}$/gm) ?? []);
  const made = lines(run("sudoku", ["generar", "--semilla", "19", "--cantidad", "15", "--formato", "linea"]).out);
  const fewer = made.map((puzzle) => puzzle.replace(/\d/, "."));
  const spoilt = made.map((puzzle) => puzzle.replace(".", "5"));
  for (const puzzle of [...golden, ...made, ...fewer, ...spoilt, ".".repeat(81), SUDOKU.slice(1)]) {
    await visit(`sudoku/${puzzle}`);
    assert.equal(await text("#salida"), run("sudoku", [], puzzle).out, puzzle);
  }
  await visit(`sudoku/${fewer[0]}`);
  assert.match(await text("#standing"), /^Varias soluciones/);
  await visit(`sudoku/55${SUDOKU.slice(2)}`);
  assert.match(await text("#standing"), /^Sin solución/);
  assert.match(await text("#warnings"), /El 5 se repite en la sección 1/);
});

test("a pasted sudoku is read, or refused, as the executable does it", async () => {
  const written = ["tablero", "matriz", "c", "python"].map(
    (format) => run("sudoku", ["generar", "--semilla", "3", "--formato", format]).out,
  );
  await visit("sudoku");
  for (const input of [...goldenInputs("sudoku"), ...written]) {
    const before = await grid();
    await paste(input);
    const { out, message } = run("sudoku", ["contar", "--limite", "1"], input);
    const error = (await text("#error")).toLowerCase().replace("aquí no hay", "la entrada termina sin");
    if (out === "") assert.equal(error, message.toLowerCase());
    else if (lines(out).length > 1 || message.includes("casillas")) assert.match(error, /^línea \d+: /);
    else assert.equal(await text("#salida"), run("sudoku", [], input).out);
    if ((await text("#error")) !== "") assert.equal(await grid(), before);
  }
});

test("a generated sudoku is the one that its seed and level name", async () => {
  await visit("sudoku");
  await page.evaluate(() => {
    Math.random = () => 0.5;
  });
  for (const level of ["facil", "medio", "dificil", "experto"]) {
    await page.selectOption("#level", level);
    await page.click("#generate");
    await page.waitForSelector('#generate:text-is("Generar")');
    const { out } = run("sudoku", ["generar", "--semilla", "500000000", "--nivel", level, "--formato", "linea"]);
    assert.equal(await hash(), `#sudoku/${out.trim()}`);
  }
  await page.reload();
});

test("playing marks clashes, keeps clues, and gets the executable's hint and missing digits", async () => {
  await visit(`sudoku/${SUDOKU}`);
  await page.click(square(1, 1));
  await page.keyboard.type("9");
  await page.click(square(1, 3));
  await page.click('#pad button:text-is("5")');
  await page.click(square(9, 1));
  await page.keyboard.type("8");
  await page.reload();
  const played = await grid();
  assert.equal(played, `535${SUDOKU.slice(3, 72)}8${SUDOKU.slice(73)}`);
  assert.deepEqual(await squaresWith(".clash"), ["1,1", "1,3", "4,1", "9,1", "9,5"]);

  await page.click("#ask");
  writeFileSync(join(scratch, "original"), SUDOKU);
  assert.deepEqual(
    await texts("#hint p"),
    lines(run("sudoku", ["pista", "--original", join(scratch, "original")], played).out),
  );

  await choose("mode", "faltantes");
  const missing = lines(run("sudoku", ["faltantes"], played).out).map((line) => line.split(": ")[1]);
  for (const kind of [0, 1, 2]) {
    assert.deepEqual(await texts(`#missing td:nth-child(${kind + 2})`), missing.slice(9 * kind, 9 * kind + 9));
  }
  await page.click("#restart");
  assert.equal(await grid(), SUDOKU);
  await page.click("#undo");
  assert.equal(await grid(), played);
});

test("the steps are those of sudoku explicar, and lead to the solution", async () => {
  const puzzle = run("sudoku", ["generar", "--semilla", "1", "--nivel", "experto", "--formato", "linea"]).out.trim();
  const solution = run("sudoku", ["--formato", "linea"], puzzle).out.trim();
  await visit(`sudoku/${puzzle}/pasos`);
  const explained = lines(run("sudoku", ["explicar"], puzzle).out).flatMap(
    (line) => /^\d+\. (.*)/.exec(line)?.[1] ?? [],
  );
  assert.deepEqual(await texts("#steps li"), explained);
  await page.press("#player-position", "End");
  assert.equal(await grid(), solution);

  await visit(`sudoku/${puzzle}/jugar/${solution}`);
  assert.equal(await text("#hint"), "¡Resuelto!");
});

test("a sudoku typed on the empty board becomes the puzzle, and is copied as C and Python", async () => {
  await visit("sudoku");
  await page.click("#blank");
  await page.click(square(2, 2));
  await page.keyboard.type("7");
  await page.click("#fix");
  const puzzle = `${".".repeat(10)}7${".".repeat(70)}`;
  assert.equal(await hash(), `#sudoku/${puzzle}`);

  await paste(run("sudoku", ["generar", "--semilla", "3"]).out);
  for (const language of ["c", "python"]) {
    await page.click(`#copy-${language}`);
    await page.waitForSelector('#copied:text-is("Copiado.")');
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(copied, run("sudoku", ["generar", "--semilla", "3", "--formato", language]).out);
  }
});

/** The soldiers of each board that `trincheras --vista` prints. */
function boardsOf(transcript: string): string[][] {
  const rows = lines(transcript).filter((line) => /^\d( [1.]){8}$/.test(line));
  const soldiers = (row: string) =>
    row.split(" ").flatMap((mark, column) => (column > 0 && mark === "1" ? `${row[0]},${column}` : []));
  return Array.from({ length: rows.length / 8 }, (_, turn) => rows.slice(8 * turn, 8 * turn + 8).flatMap(soldiers));
}

test("trincheras plays the executable's games in each view, and replays them", async () => {
  const draw = seeded(5);
  const folder = join(ROOT, "samples/trincheras");
  const games: [seed: string, shots: string][] = [];
  for (const name of readdirSync(folder).filter((file) => file.endsWith(".args"))) {
    const seed = /^--semilla (\d+)$/m.exec(readFileSync(join(folder, name), "utf8"))?.[1];
    if (seed) games.push([seed, readFileSync(join(folder, name.replace(".args", ".in")), "utf8")]);
  }
  assert.ok(games.length >= 3);
  for (const seed of ["0", "31416", "18446744073709551615"]) {
    games.push([seed, Array.from({ length: 15 }, () => `${4 + draw(4)} ${draw(8)}`).join("\n")]);
  }

  for (const [index, [seed, shots]] of games.entries()) {
    const view = ["oculta", "radar", "completa"][index % 3] ?? "";
    const played = (seenAs: string) => run("trincheras", ["--semilla", seed, "--vista", seenAs], shots).out;
    const [transcript, real] = [played(view), boardsOf(played("completa"))];
    const statuses = [...transcript.matchAll(/soldados=(\d) ,\nbombas=(\d+)/g)];
    const targets = shots.trim().split(/\s+/).map(Number);
    await visit(`trincheras/${seed}`);
    await choose("view", view);
    for (const [turn, [, soldiers, shells]] of statuses.entries()) {
      assert.deepEqual(await squaresWith(":has(.soldier, .echo)"), boardsOf(transcript)[turn] ?? []);
      await page.dispatchEvent(square(targets[2 * turn] ?? 0, targets[2 * turn + 1] ?? 0), "click");
      assert.deepEqual(await texts("#soldiers, #shells"), [soldiers, shells]);
    }
    await page.reload();
    assert.equal(await text("#ending"), />> (Fin.*)/.exec(transcript)?.[1]);
    assert.deepEqual(await squaresWith(":has(.soldier)"), real.at(-1));
    await page.press("#player-position", "Home");
    await page.click("#player-forward");
    assert.deepEqual(await squaresWith(":has(.soldier)"), real[1]);
  }
});

test("a game with no seed gets one of its own", async () => {
  await visit("trincheras//radar");
  assert.match(await hash(), /^#trincheras\/\d+\/radar$/);
});
