// A key follows the link that names it in `aria-keyshortcuts`.

document.addEventListener("keydown", (event) => {
  // With a modifier the key is the browser's, and in a box that scrolls sideways it is the box's.
  const box = event.target instanceof Element && event.target !== document.body ? event.target : null;
  const scrolls = box !== null && box.scrollWidth > box.clientWidth;
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || scrolls) {
    return;
  }
  for (const link of document.querySelectorAll("a")) {
    if (link.getAttribute("aria-keyshortcuts")?.toLowerCase() === event.key.toLowerCase()) {
      event.preventDefault();
      link.click();
    }
  }
});
