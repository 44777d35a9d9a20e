// The address holds the state, as `#VIEW/PART/PART…`. Each view says what its parts mean.

/** A moment of one piece of work. */
export interface Snapshot {
  id: number;
  parts: string[];
}

/** A longer part is left out of the address, which few programs would carry. Its entry still has it. */
const LONGEST_SHARED = 8000;

// WebKit throws after 100 writes to the history in 10 s, and in older versions in 30 s
// (`perStateObjectTimeSpanLimit` in WebCore/page/History.cpp). So rewriting an entry is rationed: a
// burst, and then one each so often. That is 70 in 30 s, and leaves the rest for new entries.
const BURST = 20;
const MS_PER_WRITE = 600;

/** When the writes made so far will have been paid for. */
let paidAt = 0;
let waiting: { timer: number; write: () => void } | undefined;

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
  const shared = parts.map((part) => (part.length <= LONGEST_SHARED ? encode(part) : ""));
  return `#${shared.join("/")}`.replace(/\/+$/, "");
}

/** What the page left in the history's current entry. A link that was just followed has nothing. */
export function readEntry(): Snapshot | undefined {
  return history.state?.parts ? history.state : undefined;
}

/** Puts `snapshot` in the address and in its view's tab, as the `same` entry of the history or a `new` one. */
export function writeEntry(view: string, snapshot: Snapshot, entry: "same" | "new"): void {
  const hash = address(view, ...snapshot.parts);
  document.querySelector("nav [aria-current]")?.setAttribute("href", hash);
  const write = () => {
    forgetWaitingWrite();
    const now = performance.now();
    paidAt = Math.min(Math.max(paidAt, now) + MS_PER_WRITE, now + BURST * MS_PER_WRITE);
    try {
      history[entry === "new" ? "pushState" : "replaceState"](snapshot, "", hash);
    } catch {
      // The browser has had enough for now. Only the address is behind, and it will catch up.
      waiting = { timer: window.setTimeout(write, MS_PER_WRITE), write };
    }
  };
  if (entry === "new") waiting?.write();
  forgetWaitingWrite();
  const wait = paidAt - performance.now() - (BURST - 1) * MS_PER_WRITE;
  // Until a link's entry names its piece, a reload would start that piece again.
  const isUnnamed = readEntry()?.id !== snapshot.id;
  if (entry === "new" || isUnnamed || wait <= 0) write();
  else waiting = { timer: window.setTimeout(write, wait), write };
}

/** Once the user has moved to another entry, a late write would land on the wrong one. */
export function forgetWaitingWrite(): void {
  clearTimeout(waiting?.timer);
  waiting = undefined;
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
