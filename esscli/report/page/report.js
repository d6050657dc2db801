"use strict";

// Only one page of rows is ever in the document, which keeps any number of proteins quick.
const PAGE = 20;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { symbol, label, description } = data.about;
const names = data.proteins.map((protein, at) =>
  [protein, symbol?.[at], data.aliases[at]].join(" ").toLowerCase());
const texts = names.map((name, at) => `${name} ${description?.[at].toLowerCase() ?? ""}`);

let ranking, columns, sortedBy, descending, sorted, found, page;

function chooseMethod() {
  ranking = data.rankings[byId("method").value];
  const rank = data.proteins.map(() => null);
  ranking.order.forEach((at, place) => {
    if (ranking.score[at] !== null) rank[at] = place + 1;
  });
  columns = [
    ["rank", rank], ["protein", data.proteins], ["symbol", symbol], ["score", ranking.score],
    ["label", label], ...ranking.parts, ["description", description],
  ]
    .filter(([, values]) => values)
    .map(([name, values]) => ({ name, values, places: decimals(values) }));
  byId("notes").textContent = ranking.notes.join(" ");
  byId("proteins").tHead.rows[0].replaceChildren(...columns.map(heading));
  sortBy(columns[0]);
}

// Enough decimals for four digits of a column's largest number; undefined for a column of text.
function decimals(values) {
  const numbers = values.filter((value) => typeof value === "number");
  if (!numbers.length) return undefined;
  if (numbers.every(Number.isInteger)) return 0;
  const largest = numbers.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return Math.min(20, Math.max(1, 3 - Math.floor(Math.log10(largest))));
}

function heading(column) {
  const button = document.createElement("button");
  button.textContent = column.name.replaceAll("_", " ");
  button.onclick = () => sortBy(column);
  column.heading = document.createElement("th");
  column.heading.classList.toggle("number", column.places !== undefined);
  column.heading.append(button);
  return column.heading;
}

function sortBy(column) {
  descending = column === sortedBy && !descending;
  sortedBy = column;
  for (const each of columns) each.heading.ariaSort = null;
  column.heading.ariaSort = descending ? "descending" : "ascending";
  const { values } = column;
  const empty = (at) => values[at] === null || values[at] === "";
  const compare = (a, b) => (values[a] > values[b]) - (values[a] < values[b]);
  sorted = [...ranking.order].sort((a, b) =>
    empty(a) - empty(b) || (descending ? compare(b, a) : compare(a, b)));
  search();
}

// Every word must occur. A protein that the query names comes before those that mention it.
function search() {
  const query = byId("search").value.trim().toLowerCase();
  const words = query.split(/\s+/);
  const named = (at) => query !== "" && ` ${names[at]} `.includes(` ${query} `);
  const matching = sorted.filter((at) => words.every((word) => texts[at].includes(word)));
  found = [...matching.filter(named), ...matching.filter((at) => !named(at))];
  show(0);
}

function show(number) {
  page = number;
  const first = page * PAGE;
  const shown = found.slice(first, first + PAGE);
  const body = byId("proteins").tBodies[0];
  body.replaceChildren();
  for (const at of shown) {
    const row = body.insertRow();
    for (const { values, places } of columns) {
      const cell = row.insertCell();
      cell.textContent = (places ? values[at]?.toFixed(places) : values[at]) ?? "";
      cell.classList.toggle("number", places !== undefined);
      if (values === description) Object.assign(cell, { className: "long", title: values[at] });
    }
  }
  const [from, to, of] = [first + 1, first + shown.length, found.length]
    .map((count) => count.toLocaleString("en"));
  byId("count").textContent = found.length ? `${from} to ${to} of ${of}` : "No protein matches";
  byId("previous").disabled = page === 0;
  byId("next").disabled = first + PAGE >= found.length;
}

byId("method").onchange = chooseMethod;
byId("search").oninput = search;
byId("previous").onclick = () => show(page - 1);
byId("next").onclick = () => show(page + 1);
chooseMethod();

for (const select of document.querySelectorAll("select[data-filters]")) {
  select.onchange = () => {
    for (const row of byId(select.dataset.filters).tBodies[0].rows) {
      row.hidden = row.dataset.measure !== select.value;
    }
  };
  select.onchange();
}

for (const figure of document.querySelectorAll("figure")) {
  figure.querySelector("a").href = figure.querySelector("img").src;
}
