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
  setTimeout(() => notice.replaceChildren(), 4000);
}

/**
 * The result of `ask`, a call to the rules. If they refuse its input there is none, and the
 * element `id` says why.
 */
export function orComplain<T>(id: string, ask: () => T): T | undefined {
  let result: T | undefined;
  let complaint = "";
  try {
    result = ask();
  } catch (error) {
    if (typeof error !== "string") throw error;
    complaint = error;
  }
  write(id, complaint);
  for (const field of document.querySelectorAll(`[aria-describedby="${id}"]`)) {
    field.setAttribute("aria-invalid", String(complaint !== ""));
  }
  return result;
}
