// The address holds the state, as `#VIEW/PART/PART…`. Each view says what its parts mean.

/** Starts a view from the `parts` of its address. `leaving` is aborted when it is replaced. */
export type View = (parts: string[], leaving: AbortSignal) => void;

/** The name of the view, and then its parts. */
export function readAddress(): string[] {
  return location.hash.slice(1).split("/").map(decode);
}

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    // A stray `%`. The view will name what it cannot read.
    return part;
  }
}

export function address(...parts: string[]): string {
  const encode = (part: string) => encodeURIComponent(part.replace(/\p{Surrogate}/gu, "\ufffd")).replaceAll("%2C", ",");
  return `#${parts.map(encode).join("/")}`.replace(/\/+$/, "");
}

/** Puts the state in the address, and in its view's tab, so that it is there on coming back. */
export function saveAddress(view: string, ...parts: string[]): void {
  const hash = address(view, ...parts);
  document.querySelector("nav [aria-current]")?.setAttribute("href", hash);
  if (hash !== location.hash) history.replaceState(null, "", hash);
}

/** Cells as the address writes them: `row.column`, with commas between. */
export function writeCells(cells: number[], size: number): string {
  return cells.map((cell) => `${Math.floor(cell / size) + 1}.${(cell % size) + 1}`).join(",");
}

/** The cells of `text`. What names no square becomes a cell off the board, for the rules to refuse. */
export function readCells(text: string, size: number): number[] {
  const isLine = (line: number) => Number.isInteger(line) && line >= 1 && line <= size;
  const cell = (word: string) => {
    const [row = 0, column = 0] = word.split(".").map(Number);
    return isLine(row) && isLine(column) ? (row - 1) * size + column - 1 : size * size;
  };
  return text === "" ? [] : text.split(",").map(cell);
}

/** Nine digits at most, like the seeds that the executables choose. */
export function freshSeed(): number {
  return Math.floor(Math.random() * 1e9);
}
