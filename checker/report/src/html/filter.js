// Hides the claims that the filter leaves out. Without scripts, the page shows them all.
"use strict";

const form = /** @type {HTMLFormElement} */ (document.getElementById("filter"));
const shown = /** @type {HTMLElement} */ (document.getElementById("shown"));
const [search, ...boxes] = form.querySelectorAll("input");
/** @type {NodeListOf<HTMLElement>} */
const rows = document.querySelectorAll("#summary tbody tr");
const claims = document.querySelectorAll("article");

/** @returns {void} */
function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  const verdicts = boxes.filter((box) => box.checked).map((box) => box.value);
  let count = 0;
  rows.forEach((row, index) => {
    const text = (row.textContent ?? "").toLowerCase();
    const isWanted =
      verdicts.includes(row.dataset.verdict ?? "") && words.every((word) => text.includes(word));
    row.hidden = claims[index].hidden = !isWanted;
    count += Number(isWanted);
  });
  shown.textContent = count < rows.length ? `The filter shows ${count} of ${rows.length}.` : "";
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
window.addEventListener("pageshow", filter);
form.hidden = false;
