// Inputs that catch the usual mistakes, easiest first. The first of each problem is its example.

export type Problem = "flojo" | "malas" | "sudoku";

export interface Trap {
  name: string;
  input: string;
  /** What a failure on it suggests. */
  lesson: string;
}

const EXAMPLE = "Acertarlo dice poco: pruebe también las demás entradas de esta lista.";
const STUCK = "La respuesta es un 1 en la casilla inicial, y ceros en las demás. ¿La escribe aunque no haya saltos?";

const TABLE: Record<Problem, [name: string, input: string, lesson: string][]> = {
  flojo: [
    ["El ejemplo del enunciado", "4 2 2", `La salida del enunciado es legal, pero no óptima. ${EXAMPLE}`],
    ["Una sola casilla", "1 1 1", STUCK],
    ["Sin saltos desde el inicio", "3 2 2", STUCK],
    [
      "El anillo de 3×3",
      "3 1 1",
      "Solo queda encerrado tras dar la vuelta entera. ¿Limita la profundidad antes de tiempo?",
    ],
    ["Fila y columna distintas", "5 1 2", "Falla si confunde la fila con la columna, o si cuenta desde 0."],
    [
      "El tablero de ajedrez",
      "8 4 5",
      "El primer encierro que aparece no es el más corto. ¿Sigue buscando, y poda con el récord?",
    ],
    ["La última esquina", "20 20 20", "Falla si la matriz es pequeña, o si un salto se sale de ella."],
    ["Lejos de las esquinas", "19 9 10", "El encierro más corto es largo. Sin una buena poda, el programa no termina."],
  ],
  malas: [
    ["El ejemplo del enunciado", "4 1 3 3", `La salida del enunciado es legal, pero no óptima. ${EXAMPLE}`],
    ["El tablero más pequeño", "2 1 2 2", STUCK],
    [
      "Todo salto trae mala suerte",
      "8 1 2 2",
      "Con M = 2 el caballo no puede moverse. ¿Comprueba la mala suerte antes de saltar?",
    ],
    [
      "Hay que retroceder",
      "3 1 2 5",
      "Falla quien elige un salto y nunca lo deshace. Se puede seguir con lápiz y papel.",
    ],
    [
      "Fila y columna distintas",
      "5 1 2 7",
      "Falla si confunde la fila con la columna, o si las suma contando desde 0.",
    ],
    [
      "No se pueden visitar todas",
      "5 3 3 4",
      "Falla si solo acepta un recorrido completo, o si guarda el mejor sin copiarlo.",
    ],
    [
      "La regla voraz no basta",
      "6 1 1 4",
      "Saltar siempre a la casilla con menos salidas da un recorrido legal, pero corto.",
    ],
    [
      "El tablero más grande",
      "20 10 11 40",
      "Falla si la matriz es pequeña. Sin podas y un buen orden de saltos, no termina.",
    ],
  ],
  sudoku: [
    ["Un sudoku fácil", "530070000600195000098000060800060003400803001700020006060000280000419005000080079", EXAMPLE],
    [
      "Ya resuelto",
      "362715894781649253945328167526934781479186325138257946693572418857491632214863579",
      "No hay nada que llenar. ¿Lo escribe de todos modos?",
    ],
    [
      "Solo falta la última casilla",
      "653184927498273651712659348381942765974516832526837194869725413135498276247361580",
      "Falla si un bucle termina una casilla antes de tiempo.",
    ],
    [
      "Hay que retroceder",
      "000700610010009000080340000700000050026510007030000006900000700000000380001602000",
      "No basta llenar las casillas en las que cabe una sola cifra. Al deshacer, ¿devuelve la cifra a las tres matrices?",
    ],
    ["El tablero vacío", "0".repeat(81), "Tiene muchas soluciones, y vale cualquiera. ¿Se detiene en la primera?"],
  ],
};

export function traps(problem: Problem): Trap[] {
  // A sudoku is given as a program reads it: nine rows of nine numbers.
  const rows = (digits: string) => (digits.match(/.{9}/g) ?? []).map((row) => [...row].join(" ")).join("\n");
  return TABLE[problem].map(([name, input, lesson]) => ({
    name,
    input: problem === "sudoku" ? rows(input) : input,
    lesson,
  }));
}
