// What outlives a reload. Work is kept for the tab alone, since a lab's computers are shared.
//
// A browser may forbid storage, or have it full. The page then works on, with what its address holds.

type Store = "sessionStorage" | "localStorage";

export function recall<T>(store: Store, key: string): T | undefined {
  try {
    return JSON.parse(window[store].getItem(`tableros.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Says whether it could. If not, no older value stays to be taken for this one. */
export function remember<T>(store: Store, key: string, value: T): boolean {
  try {
    window[store].removeItem(`tableros.${key}`);
    window[store].setItem(`tableros.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Brings back, and goes on keeping, the fields marked `data-draft`: those that are no part of an address. */
export function keepDrafts(): void {
  for (const field of document.querySelectorAll<HTMLTextAreaElement | HTMLSelectElement>("[data-draft]")) {
    field.value = recall<string>("sessionStorage", `draft.${field.id}`) ?? field.value;
    field.addEventListener("input", () => remember("sessionStorage", `draft.${field.id}`, field.value));
  }
}
