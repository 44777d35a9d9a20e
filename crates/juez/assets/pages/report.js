// Sorts and filters the report's tables, and unfolds what a link leads to.
// Without this script the report is whole, in name order.

const collator = new Intl.Collator("es", { numeric: true, sensitivity: "base" });

/**
 * The text in lower case and without accents.
 * @param {string} text
 * @returns {string}
 */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * Sorts by the column of `header`, upwards if `sign` is 1. A missing figure always goes last.
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} header
 * @param {number} sign
 * @returns {void}
 */
function sortBy(table, header, sign) {
  for (const other of table.querySelectorAll("th")) {
    other.ariaSort = null;
  }
  header.ariaSort = sign === 1 ? "ascending" : "descending";

  /** @type {(row: HTMLTableRowElement) => string} */
  const text = (row) => row.cells[header.cellIndex]?.textContent?.trim() ?? "";
  /** @type {(a: HTMLTableRowElement, b: HTMLTableRowElement) => number} */
  const compare = (a, b) => {
    if (!header.classList.contains("cifra")) {
      return sign * collator.compare(text(a), text(b));
    }
    const [first, second] = [Number.parseFloat(text(a)), Number.parseFloat(text(b))];
    return Number(Number.isNaN(first)) - Number(Number.isNaN(second)) || sign * (first - second);
  };
  for (const body of table.tBodies) {
    body.append(...[...body.rows].sort(compare));
  }
}

/**
 * Hides the rows that lack one of the `words` or the `tag`, and says how many students are left.
 * @param {string} words
 * @param {string} tag
 * @returns {string}
 */
function filter(words, tag) {
  const [all, shown] = [new Set(), new Set()];
  const wanted = plain(words).split(/\s+/);
  for (const row of document.querySelectorAll("tr")) {
    const { alumno, busca = "", etiquetas = "" } = row.dataset;
    if (alumno !== undefined) {
      const isFound = wanted.every((word) => plain(busca).includes(word));
      row.hidden = !isFound || !(tag === "" || etiquetas.split(" ").includes(tag));
      all.add(alumno);
      if (!row.hidden) {
        shown.add(alumno);
      }
    }
  }
  return shown.size === all.size ? "" : `${String(shown.size)} de ${String(all.size)}`;
}

/**
 * The sorts that were asked of the table at `index`, the latest last, each as its column and its
 * sign. With one `more`, which is noted, so that coming back from a student finds the same order.
 * @param {number} index
 * @param {[number, number]} [more]
 * @returns {[number, number][]}
 */
function sorts(index, more) {
  const key = `${location.pathname} ${String(index)}`;
  try {
    /** @type {[number, number][]} */
    const earlier = JSON.parse(sessionStorage.getItem(key) ?? "[]");
    const all = more ? [...earlier.filter(([column]) => column !== more[0]), more] : earlier;
    sessionStorage.setItem(key, JSON.stringify(all));
    return all;
  } catch {
    // The browser allows no storage.
    return [];
  }
}

for (const [index, table] of [...document.querySelectorAll("table")].entries()) {
  const headers = [...table.querySelectorAll("th")].filter((header) => header.scope === "col");
  for (const [column, header] of headers.entries()) {
    const button = document.createElement("button");
    button.append(...header.childNodes);
    button.addEventListener("click", () => {
      const sign = header.ariaSort === "ascending" ? -1 : 1;
      sortBy(table, header, sign);
      sorts(index, [column, sign]);
    });
    header.append(button);
  }
  for (const [column, sign] of sorts(index)) {
    if (headers[column]) {
      sortBy(table, headers[column], sign);
    }
  }
}

for (const type of ["load", "hashchange"]) {
  window.addEventListener(type, () => {
    const target = document.getElementById(location.hash.slice(1));
    if (target instanceof HTMLDetailsElement) {
      target.open = true;
      target.scrollIntoView();
    }
  });
}

const words = document.querySelector("input");
const tag = document.querySelector("select");
const count = document.querySelector("output");
if (words?.parentElement && tag && count) {
  words.parentElement.hidden = false;
  // On coming back from a student's page, the browser fills both in again before `pageshow`.
  for (const type of ["input", "pageshow"]) {
    window.addEventListener(type, () => {
      count.value = filter(words.value, tag.value);
    });
  }
}
