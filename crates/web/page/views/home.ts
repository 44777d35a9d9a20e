// `#inicio`, and any address that names no view. Its pictures are real answers.

import { Battle, Checker, Knight, Lesson, Sudoku } from "#rules";
import { Board, type Picture } from "../board.ts";
import { part } from "../dom.ts";
import { pictureOfDrawing } from "./check.ts";
import { pictureOfWalk } from "./knight.ts";
import { pictureOfFrame } from "./lesson.ts";
import { EXAMPLE, pictureOfGrid } from "./sudoku.ts";
import { pictureOfBattle } from "./trenches.ts";

export function showHome(): void {
  const put = (view: string, picture: Picture) => {
    const root = part(`picture-${view}`);
    root.setAttribute("aria-hidden", "true");
    new Board(root).draw(picture, "");
  };
  const solved = (knight: Knight) => pictureOfWalk(knight.terrain(), [...knight.best()]);
  put("flojo", solved(new Knight("flojo", "5 3 3")));
  put("malas", solved(new Knight("malas", "5 1 1 4")));

  const wrong = new Checker("flojo", "4 2 2").judge("0 0 0 2  0 1 0 0  0 0 3 0  0 4 0 0").drawing;
  if (wrong) put("comprobar", pictureOfDrawing(wrong));

  const lesson = new Lesson("malas", "4 1 2 4", "ninguna");
  lesson.advance(5);
  put("backtracking", pictureOfFrame(new Knight("malas", "4 1 2 4").terrain(), lesson.frame()));

  const clues = new Sudoku(EXAMPLE).clues();
  put("sudoku", pictureOfGrid(clues, clues));

  const shots = [...new Battle("7", "completa", new Uint16Array()).seen.slice(0, 1), 27];
  put("trincheras", pictureOfBattle(new Battle("7", "completa", Uint16Array.from(shots)), shots));
}
