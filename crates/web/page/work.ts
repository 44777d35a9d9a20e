// The one home of what the user has done. No click loses work, because no view holds any.
//
// A view's whole state is a list of texts: the parts of its address. It draws from them, and changes
// them only through `Work`, saying which of three things happened:
//
//   keep      the same work, looked at in another way       nothing to take back
//   add       one step more: a jump, a digit, a shot        Deshacer takes it back
//   replace   another piece of work takes its place         Deshacer and Back both do
//
// Each piece of work has an id, and its own entry in the browser's history. An entry of the piece in
// hand resumes it as it is now, however old the entry; any other brings its own piece back.

import { address, readAddress, readEntry, type Snapshot, writeEntry } from "./address.ts";
import { enable, onClick, onKey } from "./dom.ts";
import { recall, remember } from "./storage.ts";

/** Starts a view, and gives what draws it from `work.parts`. `leaving` is aborted when it is left. */
export type View = (work: Work, leaving: AbortSignal) => () => void;

const MOST_UNDONE = 500;

interface Saved {
  now: Snapshot;
  earlier: Snapshot[];
}

export class Work {
  private readonly view: string;
  private now: Snapshot;
  private readonly earlier: Snapshot[];
  /** The control that made the last change, if more of the same would be one change with it. */
  private run: string | undefined;
  private draw = (): void => {};

  constructor(view: string) {
    this.view = view;
    const saved = recall<Saved>("sessionStorage", view);
    this.now = saved?.now ?? newPiece([]);
    this.earlier = saved?.earlier ?? [];
  }

  get parts(): string[] {
    return this.now.parts;
  }

  /** Shows `view` on the work that the address names, or on that in hand if it names none. */
  open(view: View, leaving: AbortSignal): void {
    const entry = readEntry();
    const [, ...parts] = readAddress();
    if (entry) {
      // Writes to the history are rationed, so the entry may lack the last steps of its piece.
      const latest = this.earlier.filter(({ id }) => id === entry.id).at(-1);
      if (entry.id !== this.now.id) this.arriveAt(latest ?? entry);
    } else if (parts.length > 0 && address(this.view, ...parts) !== address(this.view, ...this.parts)) {
      this.arriveAt(newPiece(parts));
    }
    this.run = undefined;
    this.draw = view(this, leaving);
    onClick("undo", () => this.undo());
    onKey(leaving, (event) => {
      if ((event.ctrlKey || event.metaKey) && event.key === "z") this.undo();
    });
    this.settle(this.now);
  }

  /** Unlike the other two, this leaves the drawing to the view, which may be playing. */
  keep(parts: string[]): void {
    if (this.isInHand(parts)) return;
    this.run = undefined;
    this.now = { id: this.now.id, parts };
    writeEntry(this.view, this.now, "same");
  }

  add(parts: string[]): void {
    if (this.isInHand(parts)) return;
    this.run = undefined;
    this.setAside();
    this.settle({ id: this.now.id, parts });
  }

  /** Changes in a row with the same `run`, such as the keys typed in one field, are taken back together. */
  replace(parts: string[], run?: string): void {
    if (this.isInHand(parts)) {
      this.draw();
      return;
    }
    const goesOn = run !== undefined && run === this.run;
    this.run = run;
    if (!goesOn) this.setAside();
    this.settle(goesOn ? { id: this.now.id, parts } : newPiece(parts));
  }

  /** Leaves it where a reload finds it. Of huge pastes there may be room only for the last. */
  save(): void {
    const fits = remember<Saved>("sessionStorage", this.view, { now: this.now, earlier: this.earlier });
    if (!fits) remember<Saved>("sessionStorage", this.view, { now: this.now, earlier: [] });
  }

  private undo(): void {
    const last = this.earlier.pop();
    this.run = undefined;
    if (last) this.settle(last);
  }

  private arriveAt(other: Snapshot): void {
    const isUntouched = this.parts.length === 0 && this.earlier.length === 0;
    if (!isUntouched) this.setAside();
    this.now = other;
  }

  private isInHand(parts: string[]): boolean {
    const [longer, shorter] = parts.length > this.parts.length ? [parts, this.parts] : [this.parts, parts];
    return longer.every((part, index) => part === (shorter[index] ?? ""));
  }

  private setAside(): void {
    this.earlier.push(this.now);
    if (this.earlier.length > MOST_UNDONE) this.earlier.shift();
  }

  private settle(next: Snapshot): void {
    const entry = next.id === this.now.id ? "same" : "new";
    this.now = next;
    writeEntry(this.view, next, entry);
    enable("undo", this.earlier.length > 0);
    this.draw();
  }
}

function newPiece(parts: string[]): Snapshot {
  const [id = 0] = crypto.getRandomValues(new Uint32Array(1));
  return { id, parts };
}
