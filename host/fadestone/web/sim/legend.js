// The legend: a small map of the cups for the lobby and each menu page, then the keys.

import { byId, element } from "./dom.js";

function cupMap(section) {
  const map = element("div", { className: "cup-map" });
  for (const row of "321") {
    for (const column of "abc") {
      const pad = column + row;
      const entry = section.entries.find((candidate) => candidate.pad === pad);
      const cell = element("div", { className: entry ? "used" : "" }, element("i", {}, pad));
      if (entry) cell.append(element("b", {}, entry.label), details(entry));
      map.append(cell);
    }
  }
  return map;
}

function details(entry) {
  if (entry.note) return element("small", {}, entry.note);
  const values = entry.values.map(([count, meaning]) => element("span", {}, element("em", {}, count), ` ${meaning} `));
  return element("small", {}, ...values);
}

function pages(sections) {
  const shown = element("div", {});
  const tabs = sections.map((section) => {
    const choose = () => {
      for (const other of tabs) other.setAttribute("aria-pressed", other === tab);
      shown.replaceChildren(cupMap(section));
    };
    const [name, subject] = section.title.split(": ");
    const tab = element("button", { onclick: choose, title: subject ?? "" }, name);
    return tab;
  });
  tabs[0].click();
  return [element("div", { className: "tabs" }, ...tabs), shown];
}

function keyList(section) {
  const rows = section.entries.flatMap((entry) => [element("dt", {}, entry.label), element("dd", {}, entry.note)]);
  return element("dl", { className: "key-list" }, ...rows);
}

function keyboardHelp(board) {
  const keys = (letters) => [...letters].map((letter) => element("kbd", {}, letter));
  const corner = board.width === 3 ? "E" : "4";
  const words = ["Keyboard: the block from ", ...keys("Z"), " to ", ...keys(corner), " is the cups, and "];
  return element("p", { className: "keyboard aside" }, ...words, ...keys("MNH"), " are the keys.");
}

export function showLegend(board) {
  const { about, values, grids, keys } = board.legend;
  byId("legend").replaceChildren(
    element("p", { className: "about" }, about),
    element("section", {}, ...pages(grids), element("p", { className: "aside" }, values)),
    element("section", {}, element("h2", {}, keys.title), keyList(keys)),
    keyboardHelp(board),
  );
}
