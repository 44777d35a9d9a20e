// Playing things over time, without ever holding the page up.

import { enable, fill, find, icon, onClick, part, write } from "./dom.ts";

/** Calls `tick` on each frame of the screen, until it returns false or the view is left. */
export class Clock {
  private readonly button: HTMLElement;
  private request: number | undefined;

  /** `button` shows whether the clock is running. */
  constructor(button: HTMLElement, leaving: AbortSignal) {
    this.button = button;
    leaving.addEventListener("abort", () => this.stop());
    this.showState();
  }

  get isRunning(): boolean {
    return this.request !== undefined;
  }

  /** `tick` is told how many beats have passed, at `rate()` in a second. */
  start(rate: () => number, tick: (beats: number) => boolean): void {
    this.stop();
    let [before, due] = [performance.now(), 0];
    const frame = () => {
      const now = performance.now();
      // A tab that was out of sight does not catch up.
      due += (Math.min(now - before, 100) / 1000) * rate();
      before = now;
      const beats = Math.floor(due);
      due -= beats;
      this.request = requestAnimationFrame(frame);
      if (beats > 0 && !tick(beats)) this.stop();
    };
    this.request = requestAnimationFrame(frame);
    this.showState();
  }

  stop(): void {
    if (this.request === undefined) return;
    cancelAnimationFrame(this.request);
    this.request = undefined;
    this.showState();
  }

  private showState(): void {
    const [name, label] = this.isRunning ? ["pause", "Pausar"] : ["play", "Reproducir"];
    this.button.replaceChildren(icon(name));
    this.button.setAttribute("aria-label", label);
    this.button.title = label;
  }
}

/** Repeats `work` for a part of one frame, or until it returns false. */
export function forAMoment(work: () => boolean): void {
  const deadline = performance.now() + 10;
  while (work() && performance.now() < deadline);
}

/** The buttons and the slider that go through numbered steps, in the element `playback`. */
export class Player {
  position = 0;
  private first = 0;
  private last = 0;
  private rate = 1;
  private readonly clock: Clock;
  private readonly slider: HTMLInputElement;
  private readonly draw: () => void;

  constructor(draw: () => void, leaving: AbortSignal) {
    fill(part("playback"), "player");
    this.draw = draw;
    this.clock = new Clock(part("player-play"), leaving);
    this.slider = find("player-position", HTMLInputElement);
    const jump = (position: number) => {
      this.clock.stop();
      this.go(position);
    };
    this.slider.addEventListener("input", () => jump(this.slider.valueAsNumber));
    onClick("player-back", () => jump(this.position - 1));
    onClick("player-forward", () => jump(this.position + 1));
    onClick("player-play", () => (this.clock.isRunning ? this.clock.stop() : this.play()));
  }

  /** Stops at `position`, of steps from `first` to `last` that play at `rate` in a second. */
  load(steps: { first: number; last: number; position: number; rate: number }): void {
    this.clock.stop();
    ({ first: this.first, last: this.last, rate: this.rate } = steps);
    this.slider.min = String(this.first);
    this.slider.max = String(this.last);
    this.place(steps.position);
  }

  stop(): void {
    this.clock.stop();
  }

  play(): void {
    if (this.position === this.last) this.go(this.first);
    this.clock.start(
      () => this.rate,
      (beats) => {
        this.go(this.position + beats);
        return this.position < this.last;
      },
    );
  }

  private go(position: number): void {
    this.place(position);
    this.draw();
  }

  private place(position: number): void {
    this.position = Math.max(this.first, Math.min(position, this.last));
    this.slider.value = String(this.position);
    write("player-count", `${this.position} de ${this.last}`);
    enable("player-back", this.position > this.first);
    enable("player-forward", this.position < this.last);
  }
}
