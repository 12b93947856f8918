"use strict";

const ROWS_IN_SIGHT = 15;
const collator = new Intl.Collator(undefined, { numeric: true });

function element(name, properties) {
  return Object.assign(document.createElement(name), properties);
}

// Rows with no value go last, whichever way the column is sorted.
function sortRows(rows, column, isNumber, direction) {
  const key = (row) => row.cells[column].dataset.sort;
  rows.sort((first, second) => {
    const [a, b] = [key(first), key(second)];
    if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
    return direction * (isNumber ? a - b : collator.compare(a, b));
  });
}

function enliven(sheet) {
  const body = sheet.querySelector("tbody");
  const heads = [...sheet.querySelectorAll("thead th")];
  const rows = [...body.rows];
  const search = element("input", { type: "search", placeholder: "Filter", ariaLabel: "Filter rows" });
  const more = element("button", { type: "button", className: "more" });
  const isLong = rows.length > ROWS_IN_SIGHT + 5;
  let showsAll = !isLong;

  function refresh() {
    const words = search.value.toLowerCase().split(/\s+/);
    let fitting = 0;
    for (const row of rows) {
      const text = [...row.querySelectorAll(".text")].map((cell) => cell.textContent).join(" ");
      const fits = words.every((word) => text.toLowerCase().includes(word));
      fitting += fits;
      row.classList.toggle("later", !fits || (!showsAll && fitting > ROWS_IN_SIGHT));
    }
    more.hidden = fitting <= ROWS_IN_SIGHT;
    more.textContent = showsAll ? "Show fewer" : `Show all ${fitting} rows`;
  }

  heads.forEach((head, column) => {
    const button = element("button", { type: "button", textContent: head.textContent });
    head.replaceChildren(button);
    button.addEventListener("click", () => {
      const isNumber = head.classList.contains("number");
      const descends = head.ariaSort ? head.ariaSort === "ascending" : isNumber;
      for (const other of heads) other.ariaSort = null;
      head.ariaSort = descends ? "descending" : "ascending";
      sortRows(rows, column, isNumber, descends ? -1 : 1);
      body.append(...rows);
      refresh();
    });
  });

  if (isLong) {
    search.addEventListener("input", refresh);
    more.addEventListener("click", () => {
      showsAll = !showsAll;
      refresh();
    });
    sheet.querySelector(".scroll").before(search);
    sheet.querySelector(".scroll").after(more);
    refresh();
  }
}

document.querySelectorAll(".sheet").forEach(enliven);

// Folded parts come open, so that paper holds them all even where no script runs.
const folds = [...document.querySelectorAll("details")];
let closed = folds;
const setOpen = (open) => closed.forEach((fold) => (fold.open = open));
setOpen(false);
addEventListener("beforeprint", () => {
  closed = folds.filter((fold) => !fold.open);
  setOpen(true);
});
addEventListener("afterprint", () => setOpen(false));
