// What holds of every view: it fits, it is accessible, and nothing that is typed can harm it.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { hash, page, SUDOKU, text, usePage, visit } from "./browser.ts";

usePage();

/** Each view, in each state that shows something else. */
const STATES = [
  "",
  "flojo/4,2,2",
  "malas/13,1,1,7",
  "malas/3,1,2,5/1.2,3.1",
  "malas/4,1,2,3",
  "comprobar/flojo/4,2,2/0 0 0 2 0 1 0 0 0 0 3 0 9 4 0 0",
  "comprobar/sudoku",
  "backtracking/malas/5,1,1,3/alcanzables/70",
  "backtracking/flojo/4,2,2/limite/9",
  `sudoku/${SUDOKU}/faltantes/535${SUDOKU.slice(3)}`,
  `sudoku/${SUDOKU}/pasos`,
  `sudoku/${SUDOKU}/escribir`,
  `sudoku/55${SUDOKU.slice(2)}/solucion`,
  "trincheras/7/radar/6.4,5.5",
  `trincheras/2/oculta/${Array(15).fill("8.8")}`,
];

for (const [width, colorScheme] of [
  [390, "light"],
  [1280, "dark"],
] as const) {
  test(`at ${width} px and ${colorScheme}, every view fits and axe finds nothing`, async () => {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await page.reload();
    await page.evaluate(axe.source);
    for (const state of STATES) {
      await visit(state);
      const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
        [],
        state,
      );
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, state);
    }
  });
}

test("the keyboard alone reaches a view, changes the board and walks on it", async () => {
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await visit("flojo/8,4,5");
  await visit("");
  await press("Tab", "Enter");
  await page.waitForSelector("#N");
  await press("Tab", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown");
  assert.equal(await hash(), "#flojo/4,4,4");
  await press("Tab", "Tab", "Tab", "Tab", "ArrowDown", "ArrowRight", "Enter");
  assert.equal(await text("#salida"), "0 0 0 2\n0 1 0 0\n0 0 3 0\n4 0 0 0\n");
  await press("Shift+Tab", "ArrowRight", "Tab", "End", "ArrowUp", " ");
  assert.equal(await hash(), "#flojo/4,2,2/2.2,1.4");
  await press("Backspace");
  assert.equal(await hash(), "#flojo/4,2,2//propio");
});

test("a tab comes back to where it was left", async () => {
  await visit("malas/5,1,2,7");
  await page.click('nav a:text-is("Sudoku")');
  await page.waitForSelector("#standing");
  await page.click('nav a:text-is("Supersticioso")');
  await page.waitForSelector("#M");
  assert.equal(await hash(), "#malas/5,1,2,7");
});

test("markup stays text, and no address breaks the script", async () => {
  const markup = "<b>a</b>";
  const starts = [
    "flojo",
    "malas/4,1,3,3",
    "comprobar/malas",
    "comprobar/malas/4,1,3,3",
    "comprobar/sudoku",
    "sudoku",
    `sudoku/${SUDOKU}`,
    `sudoku/${SUDOKU}/jugar`,
    "backtracking",
    "backtracking/flojo",
    "backtracking/malas/4,1,2,4",
    "backtracking/malas/4,1,2,4/colores",
    "trincheras",
    "trincheras/1",
    "trincheras/1/radar",
  ];
  for (const start of starts) {
    for (const odd of [encodeURIComponent(markup), "%", "constructor", "-1", "9.9,1.1,1.1", "20,1,1"]) {
      await visit(`${start}/${odd}`);
      assert.equal(await page.locator('main b:text-is("a")').count(), 0);
    }
  }
  await visit("comprobar/flojo");
  await page.fill("#output", markup);
  assert.ok((await text("#verdict")).includes(markup));
});
