// The answer is in view, near what was done, and what is drawn is true.

import assert from "node:assert/strict";
import { test } from "node:test";
import { hash, page, run, SUDOKU, square, squaresWith, text, texts, usePage, visit } from "./browser.ts";

usePage();

const SOLUTION = run("sudoku", ["--formato", "linea"], SUDOKU).out.trim();

function isInView(selector: string): Promise<boolean> {
  return page.$eval(selector, (element) => {
    const { top, bottom, height } = element.getBoundingClientRect();
    return height > 0 && top > -1 && bottom < innerHeight + 1;
  });
}

/** Clicks `selector` while it is at the very bottom of the window, where its answer is the least likely to fit. */
async function tapLow(selector: string): Promise<void> {
  await page.$eval(selector, (element) => element.scrollIntoView({ block: "end" }));
  await page.click(selector);
}

const paste = (puzzle: string) => page.fill("#text", puzzle).then(() => tapLow("#load"));

/** An address, what is done there, and what must then be in view: first of all the answer. */
const STORIES: [address: string, act: () => Promise<unknown>, ...seen: string[]][] = [
  ["malas/6,1,1,4/1.1", () => tapLow(square(1, 2)), "#refusal", square(1, 2)],
  ["malas/3,1,2,5/1.2", () => tapLow(square(3, 1)), "#verdict", square(3, 1)],
  ["comprobar/flojo/4,2,2", () => page.fill("#output", "1 2 3"), "#verdict", "#output"],
  [`sudoku/${SUDOKU}`, () => tapLow("#ask"), "#hint", square(5, 5)],
  [
    `sudoku/${SUDOKU}/jugar/53.${SOLUTION.slice(3)}`,
    () => tapLow(square(1, 3)).then(() => page.keyboard.type("4")),
    "#hint",
    square(1, 3),
  ],
  [`sudoku/${SUDOKU}`, () => paste(`55${SUDOKU.slice(2)}`), "#warnings", square(1, 1)],
  [`sudoku/${SUDOKU}`, () => paste("hola"), "#error", "#text"],
  [`trincheras/2/oculta/${Array(14).fill("8.8")}`, () => tapLow(square(1, 1)), "#ending", square(1, 1)],
  ["backtracking/flojo/4,2,2", () => tapLow("#finish"), "#narration", "#finish"],
  ["flojo/8,4,5", () => tapLow("#N").then(() => page.fill("#N", "0")), "#error", "#N"],
  ["sudoku/123", async () => {}, "#warnings"],
  ["flojo/8,4,5/4.5,1.1", async () => {}, "#refusal"],
  ["trincheras/siete", async () => {}, "#error"],
  ["trincheras/7/radar/9.9", async () => {}, "#refusal"],
];

for (const [width, height] of [
  [390, 664],
  [664, 390],
  [844, 340],
  [1280, 640],
] as const) {
  test(`at ${width}×${height} each answer is in view, with what was done`, async () => {
    await page.setViewportSize({ width, height });
    for (const [address, act, ...seen] of STORIES) {
      await visit(address);
      await act();
      await page.waitForSelector(`${seen[0]}:not(:empty)`);
      for (const selector of seen) assert.ok(await isInView(selector), `${selector} in ${address}`);
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, address);
    }
  });
}

test("an error marks its own field, in the page's words and with its view's limit", async () => {
  for (const [address, fields, message] of [
    ["flojo/21,1,1", "N", "N no puede ser «21»: escriba un entero entre 1 y 20."],
    ["backtracking/flojo/21,1,1", "N", "N no puede ser «21»: escriba un entero entre 1 y 8."],
    ["malas/4,,3,3", "R", "Falta R: escriba un entero entre 1 y 4."],
    ["malas/4,1,3,x", "M", "M no puede ser «x»: escriba un entero entre 2 y 8."],
    ["malas/4,1,2,3", "R C", "La casilla inicial (1, 2) es de mala suerte"],
    ["comprobar/malas/4,1", "input", "Falta C: escriba un entero entre 1 y 4."],
    ["comprobar/sudoku/%20", "input", "aquí no hay ningún sudoku"],
    ["trincheras/siete", "seed", "La semilla no admite «siete»"],
  ] as const) {
    await visit(address);
    const marked = await page.$$eval('[aria-invalid="true"]', (all) => all.map(({ id }) => id).join(" "));
    assert.equal(marked, fields, address);
    assert.ok(`${await text("#error")}.`.includes(message), await text("#error"));
  }
});

test("the prunings' bars are to scale on a phone", async () => {
  await page.setViewportSize({ width: 390, height: 664 });
  await visit("backtracking/malas/7,1,1,3");
  await page.waitForSelector('#pruning:not(:has-text("contando"))');
  const counts = (await texts("#pruning b")).map((total) => Number(total.replace(/\D/g, "")));
  const widths = await page.$$eval(".meter", (meters) => meters.map((meter) => meter.getBoundingClientRect().width));
  assert.ok(Math.max(...widths) > 250);
  for (const [index, width] of widths.entries()) {
    const due = (Math.max(...widths) * (counts[index] ?? 0)) / Math.max(...counts);
    assert.ok(Math.abs(width - due) <= 2, `${widths} for ${counts}`);
  }
});

test("a search with no end in sight says so, and stays where it was", async () => {
  await visit("backtracking/malas/8,6,6,5/ninguna/9");
  await page.click("#finish");
  await page.waitForSelector('#notice:has-text("demasiado larga")');
  assert.match(await text("#notice"), /Sin poda prueba todos los recorridos/);
  assert.equal(await hash(), "#backtracking/malas/8,6,6,5/ninguna/9");
  await visit("backtracking/malas/8,6,6,5/ninguna/999999999999");
  await page.waitForSelector('#notice:has-text("demasiado larga")');
});

test("a hit stays a hit", async () => {
  await visit("trincheras/7/completa");
  const [soldier = ""] = await squaresWith(":has(.soldier)");
  const shot = soldier.replace(",", ".");
  await visit(`trincheras/7/oculta/${shot},${shot}`);
  assert.match(await text("#news"), /nadie/);
  assert.deepEqual(await squaresWith(":has(.hit)"), [soldier]);
});
