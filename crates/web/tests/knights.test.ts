// The two knights, the checker and the lesson, against the executables and the lesson's programs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { traps } from "../page/views/traps.ts";
import {
  choose,
  goldenInputs,
  hash,
  lines,
  page,
  ROOT,
  run,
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

const KNIGHTS = ["flojo", "malas"] as const;

function numbers(input: string): string {
  return input.trim().split(/\s+/).map(encodeURIComponent).join(",");
}

function verify(problem: string, input: string, output: string): string {
  writeFileSync(join(scratch, "in"), input);
  writeFileSync(join(scratch, "out"), output);
  return run("juez", ["verificar", problem, join(scratch, "in"), join(scratch, "out")]).out.trimEnd();
}

async function check(problem: string, input: string, output: string): Promise<string> {
  await visit(`comprobar/${problem}/${encodeURIComponent(input)}/${encodeURIComponent(output)}`);
  return text("#verdict p");
}

for (const problem of KNIGHTS) {
  test(`${problem} prints and refuses as its executable does`, async () => {
    const draw = seeded(19);
    const sample = Array.from({ length: 60 }, () => {
      const size = draw(20);
      return [size, draw(size), draw(size), draw(2 * size)].slice(0, problem === "flojo" ? 3 : 4).join(" ");
    });
    for (const input of [...goldenInputs(`${problem}ZZ`), ...sample]) {
      await visit(`${problem}/${numbers(input)}`);
      const typed = numbers(input).split(",").map(decodeURIComponent).join(" ");
      const { out, message } = run(`${problem}ZZ`, [], typed);
      assert.deepEqual([await text("#salida"), (await text("#error")) === ""], [out, message === ""], input);
    }
  });
}

test("the board draws the printed walk, and a click moves the start", async () => {
  await visit("malas/4,1,3,3");
  assert.deepEqual(await squaresWith(".blocked"), ["1,2", "2,1", "2,4", "3,3", "4,2"]);
  await page.click(square(4, 4));
  assert.equal(await hash(), "#malas/4,4,4,3");
  const drawn = (await texts("#board .square")).map((step) => step || "0");
  assert.deepEqual(drawn, run("malasZZ", [], "4 4 4 3").out.trim().split(/\s+/));

  await page.click(square(1, 2));
  assert.match(await text("#error"), /mala suerte/);
  await page.click(square(1, 1));
  assert.equal(await text("#error"), "");
});

test("an empty field is named, and no number takes its place", async () => {
  await visit("malas/4,1,3,3");
  await page.fill("#R", "");
  assert.match(await text("#error"), /^Falta R/);
  assert.equal(await text("#salida"), "");
});

test("the walk plays from its start to its end", async () => {
  await visit("flojo/4,2,2");
  await page.click("#player-back");
  assert.deepEqual(await squaresWith(":has(.disc)"), ["1,4", "2,2", "3,3"]);
  await page.click("#player-play");
  await page.waitForSelector(`${square(4, 1)} .last`);
  await page.waitForSelector('#player-play[aria-label="Reproducir"]');
});

test("a walk of one's own is refused, undone, kept on reload and judged", async () => {
  await visit("malas/3,1,2,5");
  await choose("mode", "own");
  assert.deepEqual(await squaresWith(".option"), ["3,1", "3,3"]);
  await page.click(square(2, 2));
  assert.equal(await text("#refusal"), "Paso 2: de (1, 2) a (2, 2) no hay un salto de caballo");
  await page.click(square(3, 1));
  assert.equal(await text("#verdict p"), verify("malas", "3 1 2 5", "0 1 0 0 0 0 2 0 0"));
  await page.click("#undo");
  await page.click(square(3, 3));
  await page.click(square(1, 2));
  assert.equal(await text("#refusal"), "Paso 3: el caballo ya pasó por (1, 2)");
  await page.reload();
  await page.click(square(2, 1));
  await page.click(square(1, 3));
  assert.equal(await text("#verdict p"), "OPTIMA longitud 4, óptimo 4, puntaje 1.0000");
});

test("a link that is followed in a hurry is the same work after a reload", async () => {
  for (let link = 0; link < 30; link++) await visit(`flojo/${4 + (link % 5)},1,1`);
  await visit("malas/3,1,2,5");
  assert.deepEqual(await page.evaluate(() => history.state?.parts), ["3,1,2,5"]);
  await choose("mode", "own");
  await page.click(square(3, 3));
  await page.reload();
  assert.deepEqual(await squaresWith(".option"), ["2,1"]);
});

test("the checker gives the line of juez verificar on its golden files", async () => {
  const folder = join(ROOT, "samples/juez");
  let compared = 0;
  for (const name of readdirSync(folder).filter((file) => file.endsWith(".args"))) {
    const read = (file: string) => readFileSync(join(folder, file), "utf8");
    const [command, problem = "", input = ""] = read(name).trim().split(" ");
    const [output, line] = [read(name.replace(".args", ".in")), read(name.replace(".args", ".out")).trimEnd()];
    if (command !== "verificar" || output === "" || line === "") continue;
    assert.equal(await check(problem, read(input), output), line, name);
    compared++;
  }
  assert.ok(compared >= 10);
});

test("every input on offer is legal, and spoilt answers to it get the verdict of juez", async () => {
  const draw = seeded(7);
  for (const problem of [...KNIGHTS, "sudoku"] as const) {
    for (const { input } of traps(problem)) {
      const best =
        problem === "sudoku" ? run("sudoku", ["--formato", "matriz"], input) : run(`${problem}ZZ`, [], input);
      assert.match(await check(problem, input, best.out), /^OPTIMA/);
      const words = best.out.trim().split(/\s+/);
      words[draw(words.length) - 1] = String(draw(9));
      const spoilt = words.join(" ");
      assert.equal(await check(problem, input, spoilt), verify(problem, input, spoilt));
    }
  }
});

test("a pasted answer has its faulty step drawn, and survives a reload", async () => {
  await visit("comprobar/malas");
  await page.fill("#output", "0 0 1 0\n0 7 4 0\n5 2 0 0\n0 8 6 3\n");
  await page.reload();
  assert.equal(await text("#verdict p"), "INVALIDA paso 8: de (2, 2) a (4, 2) no hay un salto de caballo");
  assert.deepEqual(await squaresWith(".fault"), ["4,2"]);
  await choose("shown", "best");
  assert.deepEqual(await squaresWith(".fault"), []);
  await page.selectOption("#trap", { index: 3 });
  assert.deepEqual([await page.inputValue("#input"), await page.inputValue("#output")], ["3 1 2 5", ""]);
  await page.fill("#input", "3 1 2 9");
  assert.match(await text("#error"), /^M no puede ser «9»/);
});

test("each pruning leaves as many steps as the lesson's programs count", async () => {
  const inputs = {
    malas: ["4 1 2 4", "5 1 1 3", "6 1 1 4", "3 2 2 5", "4 2 3 8"],
    flojo: ["4 2 2", "8 4 4", "3 1 1", "1 1 1"],
  };
  for (const problem of KNIGHTS) {
    for (const input of inputs[problem]) {
      const program = join(ROOT, `samples/aprender/${problem}.py`);
      const counted = lines(execFileSync("python3", [program, "contar"], { input, encoding: "utf8" }));
      const expected = counted.map((line) => /(\d+) pasos/.exec(line)?.[1]);
      await visit(`backtracking/${problem}/${numbers(input)}`);
      await page.waitForSelector('#pruning:not(:has-text("contando"))');
      const totals = (await texts("#pruning b")).map((total) => total.replace(/\s/g, ""));
      // The program leaves out a search that would not end.
      assert.deepEqual(totals.slice(-expected.length), expected, input);

      await page.click("#pruning label:last-child");
      await page.click("#finish");
      await page.waitForSelector('#code[data-frame="end"]');
      assert.equal((await text("#nodes")).replace(/\s/g, ""), expected.at(-1));
      assert.equal(await text("#record"), await text("#optimum"));
    }
  }
});

test("the search visits the squares of the lesson's tree, lighting a line for each thing it does", async () => {
  const program = join(ROOT, "samples/aprender/malas.py");
  const tree = lines(execFileSync("python3", [program, "arbol"], { input: "4 1 2 4", encoding: "utf8" }));
  await visit("backtracking/malas/4,1,2,4/alcanzables");
  const frames = await page.evaluate(() => {
    const read = (selector: string) => document.querySelector(selector)?.textContent ?? "";
    const seen = [];
    while (!read("#narration").startsWith("Fin")) {
      document.getElementById("forward")?.click();
      seen.push(`${read("#code [aria-current=step]").split(" ")[0]} ${read("#narration")}`);
    }
    return seen;
  });
  const visited = frames.flatMap((frame) => /^añadir Pisa \((\d), (\d)\)/.exec(frame)?.slice(1).join() ?? []);
  assert.deepEqual(
    visited,
    tree.map((line) => /\d,\d/.exec(line)?.[0]),
  );
  assert.equal(frames.filter((frame) => frame.startsWith("quitar")).length, tree.length);
  assert.ok(frames.includes("si Poda: lleva 5 y la cota es 4; 5 + 4 no pasa de 9."));
});

test("going back a line gives the frame that the address names", async () => {
  const state = async () => [await hash(), await text("#narration"), await text("#nodes"), await text("#board")];
  for (const frame of [1, 4096, 4097]) {
    await visit(`backtracking/flojo/8,4,4/record/${frame - 1}`);
    const expected = await state();
    await visit(`backtracking/flojo/8,4,4/record/${frame + 1}`);
    await page.click("#back", { clickCount: 2 });
    assert.deepEqual(await state(), expected);
  }
});
