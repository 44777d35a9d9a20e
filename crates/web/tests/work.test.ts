// No click loses work, and one gesture is one action.

import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, grid, hash, page, run, SUDOKU, seeded, square, squaresWith, text, usePage, visit } from "./browser.ts";

usePage();

const WALK = "malas/6,1,1,4/1.1,2.3,4.2";
const GAME = `sudoku/${SUDOKU}/jugar/534${SUDOKU.slice(3)}`;

/** All that the user sees of the work in hand. */
function seen(): Promise<string> {
  return page.evaluate(() => {
    const all = (selector: string) => [...document.querySelectorAll<HTMLInputElement>(selector)];
    const fields = all("#numbers input, #input, #output, #seed, #problem :checked, #pruning :checked");
    const squares = all("#board .square").filter((it) => it.checkVisibility());
    const marks = squares.map((it) => `${it.firstElementChild?.className ?? ""}${it.textContent}`);
    // An illegal input has no board of its own.
    const isLegal = document.getElementById("error")?.textContent === "";
    return JSON.stringify([fields.map((it) => it.value), isLegal && marks, isLegal && all("#nodes")[0]?.textContent]);
  });
}

/** Where the view's tab leads: the address, with no wait for it. */
function tab(): Promise<string | null> {
  return page.getAttribute("nav [aria-current]", "href");
}

async function back(): Promise<void> {
  await page.evaluate(async () => {
    history.back();
    await new Promise((done) => addEventListener("popstate", done, { once: true }));
  });
}

function press(selector: string): Promise<void> {
  return page.dispatchEvent(selector, "click");
}

type Action = [kind: "adds" | "replaces", act: () => Promise<unknown>];

function actionsOf(draw: (most: number) => number): Record<string, Action[]> {
  const anySquare = (size: number) => press(square(draw(size), draw(size)));
  const stepper = () => press(`#numbers .field:nth-child(${1 + draw(2)}) button:nth-of-type(${draw(2)})`);
  return {
    [WALK]: [
      ["adds", async () => (await squaresWith(".option")).length > 0 && press("#board .option")],
      ["adds", () => anySquare(6)],
      ["replaces", () => press("#restart")],
      ["replaces", stepper],
      ["replaces", () => page.fill("#M", String(4 + draw(8)))],
    ],
    "comprobar/flojo/5,1,2/1 2 3": [
      ["replaces", () => page.fill("#output", `1 ${draw(99)}`)],
      ["replaces", () => page.fill("#input", `5 ${draw(5)} ${draw(5)}`)],
      ["replaces", () => choose("problem", ["flojo", "malas", "sudoku"][draw(3) - 1] ?? "")],
      ["replaces", () => page.selectOption("#trap", { index: draw(4) })],
    ],
    "backtracking/malas/4,1,2,7/ninguna/30": [
      ["replaces", () => press("#restart")],
      ["replaces", stepper],
      ["replaces", () => page.fill("#C", "x")],
      ["replaces", () => press(`#problem label:nth-of-type(${draw(2)}) input`)],
    ],
    [GAME]: [
      ["adds", () => anySquare(9).then(() => page.keyboard.type(String(draw(9))))],
      ["replaces", () => press("#restart")],
      ["replaces", () => press("#blank")],
      ["replaces", () => press("#generate").then(() => page.waitForSelector('#generate:text-is("Generar")'))],
      ["replaces", () => page.fill("#text", SUDOKU).then(() => press("#load"))],
    ],
    "trincheras/7/completa/6.4": [
      ["adds", () => anySquare(8)],
      ["replaces", () => press("#restart")],
      ["replaces", () => press("#fresh")],
      ["replaces", () => page.fill("#seed", String(draw(99))).then(() => press("#use"))],
    ],
  };
}

test("each random action can be taken back, after a trip to another view and a reload too", async () => {
  const draw = seeded(27);
  for (const [start, actions] of Object.entries(actionsOf(draw))) {
    await visit(start);
    const states = [await seen()];
    for (let turn = 0; states.length < 12; turn++) {
      assert.ok(turn < 200, start);
      const [kind, act] = actions[draw(actions.length) - 1] ?? assert.fail();
      const [before, address] = [await seen(), await tab()];
      await act();
      if ((await tab()) === address) continue;
      const after = await seen();
      if (kind === "replaces" && draw(3) === 1) {
        await back();
        assert.equal(await seen(), before, `Back, to ${address}`);
        states.push(after, before);
        continue;
      }
      states.push(after);
      await press(".brand");
      await press(`.tile[href="#${start.split("/")[0]}"]`);
      assert.equal(await seen(), after, `the tile, after ${address}`);
    }
    await page.reload();
    for (const state of states.reverse()) {
      assert.equal(await seen(), state, start);
      await press("#undo");
    }
  }
});

test("a walk outlasts a look at the optimum, and a button that changes nothing", async () => {
  await visit(WALK);
  await choose("mode", "best");
  await page.reload();
  await choose("mode", "own");
  await page.click('[aria-label="Reducir R"]');
  assert.equal(await hash(), `#${WALK}`);
});

test("a paste outlasts the choice of its problem, and a reload though no address could hold it", async () => {
  await visit("comprobar/flojo");
  const output = "0 ".repeat(5000);
  await page.fill("#input", "3 1 2 5");
  await page.fill("#output", output);
  await choose("problem", "malas");
  await page.reload();
  assert.deepEqual([await page.inputValue("#input"), await page.inputValue("#output")], ["3 1 2 5", output]);
  assert.equal(await hash(), "#comprobar/malas/3,1,2,5");
});

test("keys typed in a row are taken back together, and an emptied input stays empty", async () => {
  await visit("comprobar/malas");
  await page.fill("#input", "");
  assert.equal(await page.inputValue("#input"), "");
  await page.type("#input", "5 1 2 7");
  await page.click("#undo");
  assert.equal(await page.inputValue("#input"), "");
});

test("Back undoes a link that was followed from another view", async () => {
  await visit("comprobar/flojo/5,1,1/mío");
  await page.click('nav a:text-is("Flojo")');
  await page.click("#check");
  assert.equal(await page.inputValue("#output"), "");
  await back();
  await back();
  assert.equal(await page.inputValue("#output"), "mío");
});

test("a search that is playing outlasts leaving its view, and a tap on its board", async () => {
  await visit("backtracking/flojo/8,4,4");
  await page.selectOption("#speed", "3000");
  await page.click("#play");
  await page.waitForFunction(() => (document.getElementById("nodes")?.textContent ?? "").length > 2);
  await page.click('nav a:text-is("Sudoku")');
  await page.click('nav a:text-is("Backtracking")');
  await page.waitForSelector('#play[aria-label="Reproducir"]');
  const nodes = await text("#nodes");
  assert.ok(nodes.length > 2);
  await page.click(square(1, 1));
  assert.equal(await text("#nodes"), nodes);
  assert.match(await text("#notice"), /Reiniciar/);
});

test("the theme, and a sudoku that was pasted but not loaded, outlast a reload", async () => {
  await visit(GAME);
  await page.fill("#text", "53..7");
  await page.click("#theme");
  await page.reload();
  assert.deepEqual([await page.getAttribute("html", "class"), await page.inputValue("#text")], ["dark", "53..7"]);
  await page.click("#theme");
});

test("a typed puzzle is the puzzle, and its clues can be corrected", async () => {
  await visit(GAME);
  await page.click("#blank");
  await page.click(square(1, 1));
  await page.keyboard.type("7");
  await page.click("#copy-c");
  assert.match(await text("#literal"), /\{7, 0, 0/);
  await choose("mode", "solucion");
  assert.equal(await text("#salida"), run("sudoku", [], `7${".".repeat(80)}`).out);

  await choose("mode", "jugar");
  await page.click(square(1, 2));
  await page.keyboard.type("1");
  await page.click("#edit");
  await page.click(square(1, 1));
  await page.keyboard.type("8");
  await page.click("#fix");
  assert.equal(await grid(), `81${".".repeat(79)}`);
  assert.deepEqual(await squaresWith(":has(.given)"), ["1,1"]);
});

test("the keyboard goes on working after a button is clicked", async () => {
  await visit(`sudoku/${SUDOKU}`);
  await page.click(square(1, 3));
  await page.click("#ask");
  await page.keyboard.type("4");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type("6");
  assert.equal((await grid()).slice(0, 4), "5346");
  await page.keyboard.press("Control+z");
  assert.equal((await grid()).slice(0, 4), "534.");
});

test("a double click is one action, and so is Enter held down", async () => {
  await visit("trincheras/7");
  await page.dblclick(square(2, 2));
  assert.equal(await text("#shells"), "14");
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  assert.equal(await text("#shells"), "13");
  await page.dblclick("#fresh");
  await page.click("#undo");
  assert.equal(await hash(), "#trincheras/7/oculta/2.2,2.2");

  await visit("malas/6,1,1,4/1.1");
  await page.dblclick(square(2, 3));
  assert.equal(await text("#own-length"), "2");
});

test("a game stays until another seed is confirmed", async () => {
  await visit("trincheras/7/oculta/2.2");
  await page.type("#seed", "x");
  await page.press("#seed", "Enter");
  assert.equal(await page.getAttribute("#seed", "aria-invalid"), "true");
  await page.fill("#seed", "8");
  assert.deepEqual([await hash(), await text("#shells")], ["#trincheras/7/oculta/2.2", "14"]);
  await page.press("#seed", "Enter");
  assert.equal(await hash(), "#trincheras/8");
});

test("the page works where storage is forbidden", async () => {
  await page.addInitScript(() => {
    for (const store of ["sessionStorage", "localStorage"]) {
      Object.defineProperty(window, store, {
        get: () => {
          throw new DOMException("", "SecurityError");
        },
      });
    }
  });
  await visit(WALK);
  await page.reload();
  await page.click("#restart");
  await page.click("#undo");
  assert.equal(await hash(), `#${WALK}`);
});
