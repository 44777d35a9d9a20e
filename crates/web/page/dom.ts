// Finding, making and filling elements. Text only ever enters the page as text, never as markup.

/** The element with `id`, which must be a `kind`. */
export function find<T extends Element>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

export function part(id: string): HTMLElement {
  return find(id, HTMLElement);
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className = "",
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function makeSvg(tag: string, attributes: Record<string, string>): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export function icon(name: string): SVGElement {
  const svg = makeSvg("svg", { "aria-hidden": "true" });
  svg.append(makeSvg("use", { href: `#icon-${name}` }));
  return svg;
}

/** Fills `parent` with a copy of the template `id`. */
export function fill(parent: HTMLElement, id: string): void {
  parent.replaceChildren(find(id, HTMLTemplateElement).content.cloneNode(true));
}

/** Sets the text of `id`. The same text is left alone, so that a screen reader says it once. */
export function write(id: string, text: string | number): void {
  const element = part(id);
  if (element.textContent !== String(text)) element.textContent = String(text);
}

export function show(id: string, isShown: boolean): void {
  part(id).hidden = !isShown;
}

/** Dims a button that has nothing to do. Unlike `disabled`, this leaves it the keyboard's focus. */
export function enable(id: string, isEnabled: boolean): void {
  part(id).setAttribute("aria-disabled", String(!isEnabled));
}

export function onClick(id: string, action: () => void): void {
  const button = part(id);
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") action();
  });
}

/** Calls `action` with each key that no field is taking, wherever the last click left the focus. */
export function onKey(leaving: AbortSignal, action: (event: KeyboardEvent) => void): void {
  const fields = 'textarea, select, input:not([type="radio"], [type="range"])';
  const listener = (event: KeyboardEvent) => {
    if (!(event.target instanceof Element && event.target.matches(fields))) action(event);
  };
  addEventListener("keydown", listener, { signal: leaving });
}

/** Calls `action` with the value of the radio button that the user picks within `id`. */
export function onChoice(id: string, action: (value: string) => void): void {
  part(id).addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) action(target.value);
  });
}

export function setChoice(id: string, value: string): void {
  for (const radio of part(id).querySelectorAll("input")) radio.checked = radio.value === value;
}

export type Tone = "good" | "fair" | "bad" | "plain";

/** Fills the box `id` with a paragraph for each of `lines`. With none, it is not seen. */
export function announce(id: string, tone: Tone, lines: string[]): void {
  part(id).dataset.tone = tone;
  part(id).replaceChildren(...lines.map((line) => make("p", "", line)));
}

/** Scrolls as little as shows each of `ids` whole. Where they do not all fit, the later ones win. */
export function reveal(...ids: string[]): void {
  const margin = 8;
  // What a phone's keyboard covers is not in view.
  const top = (visualViewport?.offsetTop ?? 0) + margin;
  const bottom = top + (visualViewport?.height ?? innerHeight) - 2 * margin;
  let shift = 0;
  for (const id of ids) {
    const box = part(id).getBoundingClientRect();
    if (box.height === 0) continue;
    shift = Math.min(Math.max(shift, box.bottom - bottom), box.top - top);
  }
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (Math.abs(shift) >= 1) scrollBy({ top: shift, behavior: isCalm ? "auto" : "smooth" });
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Copies `text`, and says beside the button whether the browser let it. */
export async function copy(text: string): Promise<void> {
  const notice = part("copied");
  try {
    await navigator.clipboard.writeText(text);
    notice.textContent = "Copiado.";
  } catch {
    notice.textContent = "El navegador no deja copiar: seleccione el texto y cópielo.";
  }
  if (notice.isConnected) reveal("copied");
  setTimeout(() => notice.replaceChildren(), 4000);
}

/** The result of `ask`, a call to the rules, or else why they refuse its input. */
export function orRefusal<T>(ask: () => T): [result: T, refusal: ""] | [result: undefined, refusal: string] {
  try {
    return [ask(), ""];
  } catch (error) {
    if (typeof error !== "string") throw error;
    return [undefined, error];
  }
}

/** Says `complaint` in the element `error`, and marks the fields at fault. An empty one clears both. */
export function complain(complaint: string, ...culprits: string[]): void {
  write("error", capitalised(complaint));
  for (const field of document.querySelectorAll('[aria-describedby="error"]')) {
    field.setAttribute("aria-invalid", String(complaint !== "" && culprits.includes(field.id)));
  }
}
