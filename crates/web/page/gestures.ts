// A double click is one action, and so is a key held down.
//
// Only what counts, such as + or «Paso siguiente», is meant to be pressed fast. It is marked `data-counts`.

const ACTS = "a, button:not([data-counts]), .square";

/** A finger's taps are not always numbered as a mouse's clicks are, so they are timed. */
const DOUBLE_TAP_MS = 300;

/** The first click may have scrolled something else under the pointer, so places are compared too. */
const SAME_PLACE_PX = 8;

export function dropRepeats(): void {
  let isFinger = false;
  let last: MouseEvent | undefined;
  let lastActor: Element | null = null;
  const actor = ({ target }: Event) => (target instanceof Element ? target.closest(ACTS) : null);
  const drop = (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
  };

  function isSecond(click: MouseEvent): boolean {
    if (!last || click.detail === 0) return false;
    const isSoon = click.detail === 2 || (isFinger && click.timeStamp - last.timeStamp < DOUBLE_TAP_MS);
    const distance = Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY);
    return isSoon && (actor(click) === lastActor || distance < SAME_PLACE_PX);
  }

  function onPointer(event: PointerEvent): void {
    isFinger = event.pointerType === "touch";
  }

  function onAnyClick(click: MouseEvent): void {
    if (actor(click) && isSecond(click)) drop(click);
    else [last, lastActor] = [click, actor(click)];
  }

  function onAnyKey(event: KeyboardEvent): void {
    if (event.repeat && (event.key === "Enter" || event.key === " ") && actor(event)) drop(event);
  }

  addEventListener("pointerdown", onPointer, { capture: true });
  addEventListener("click", onAnyClick, { capture: true });
  addEventListener("keydown", onAnyKey, { capture: true });
}
