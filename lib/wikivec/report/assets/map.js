// The map, its search box and its neighbours. A title is known by its place in the arrays of `atlas`.
"use strict";

const COLOURS = ["#3563d9", "#e8833a", "#2a9d8f", "#d1495b", "#8a63d2", "#6a9f35", "#d16ba5", "#c9a20a", "#38a7d6", "#8d6e63"];
const LABEL_SIZE = 12; // pixels
const MOST_LABELS = 130;
const MOST_MATCHES = 8;

const byId = (id) => document.getElementById(id);
const atlas = JSON.parse(byId("data").textContent);
const map = byId("map");
const titles = atlas.names.map((_, title) => title);
const keys = titles.map((title) => [atlas.names[title], ...atlas.spellings[title]].map((name) => name.toLowerCase()));
const font = getComputedStyle(document.body).fontFamily;
const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: `${LABEL_SIZE}px ${font}` });
const smallest = titles.length > 400 ? 4 : 7;
const sizes = atlas.links.map((links) => smallest + 11 * Math.sqrt(links / (atlas.links[0] || 1)));
let chosen = 0;

// Plotly reads tags and entities in its labels.
const literal = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const pick = (values, some) => some.map((title) => values[title]);
const placed = (some) => ({ x: pick(atlas.x, some), y: pick(atlas.y, some) });

function padded(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = (high - low) * 0.06 || 1;
  return [low - margin, high + margin];
}

const layout = {
  xaxis: { visible: false, range: padded(atlas.x) },
  yaxis: { visible: false, range: padded(atlas.y) },
  margin: { l: 0, r: 0, t: 0, b: 0 },
  font: { family: font, size: LABEL_SIZE },
  showlegend: false,
  dragmode: "pan",
  hovermode: "closest",
};
const config = { responsive: true, scrollZoom: true, displayModeBar: false, doubleClick: false, showTips: false };

const fraction = (value, axis) => (value - axis.range[0]) / (axis.range[1] - axis.range[0]);
const pixel = (title) => [
  fraction(atlas.x[title], layout.xaxis) * map.clientWidth,
  fraction(atlas.y[title], layout.yaxis) * map.clientHeight,
];
const inView = ([x, y]) => x >= 0 && x <= map.clientWidth && y >= 0 && y <= map.clientHeight;

// The titles whose labels fit in view without touching, the chosen and the most linked first.
function labelled(first) {
  const taken = [];
  for (const title of new Set([...first, ...titles])) {
    const [x, y] = pixel(title);
    const half = ruler.measureText(atlas.names[title]).width / 2 + 4;
    const top = y + sizes[title] / 2;
    const clear = taken.every((other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.top - top) > LABEL_SIZE + 5);
    if (inView([x, y]) && clear && taken.length < MOST_LABELS) taken.push({ title, x, top, half });
  }
  return taken.map(({ title }) => title);
}

function draw() {
  const near = atlas.neighbours[chosen];
  const lit = new Set([chosen, ...near]);
  const shown = labelled(lit);
  const spokes = {
    ...placed(near.flatMap((title) => [chosen, title])),
    mode: "lines",
    line: { color: "#aab3c5", width: 1 },
    hoverinfo: "skip",
  };
  const points = {
    ...placed(titles),
    mode: "markers",
    text: atlas.names.map(literal),
    hoverinfo: "text",
    marker: {
      size: sizes,
      color: atlas.regions.map((region) => COLOURS[region]),
      opacity: titles.map((title) => (lit.has(title) ? 1 : 0.6)),
      line: { color: titles.map((title) => (title === chosen ? "#1b2333" : "#fff")), width: titles.map((title) => (title === chosen ? 2 : 0.5)) },
    },
  };
  const labels = {
    ...placed(shown),
    mode: "markers+text",
    marker: { size: pick(sizes, shown), opacity: 0 },
    text: pick(atlas.names, shown).map(literal),
    textposition: "top center",
    textfont: { color: shown.map((title) => (lit.has(title) ? "#10151f" : "#566074")), weight: shown.map((title) => (lit.has(title) ? 700 : 400)), shadow: "0 0 3px #fff, 0 0 3px #fff" },
    hoverinfo: "skip",
  };
  return Plotly.react(map, [spokes, points, labels], layout, config);
}

function button(title, note = "", fill = 0) {
  const element = document.createElement("button");
  for (const textContent of [atlas.names[title], note]) {
    element.append(Object.assign(document.createElement("span"), { textContent }));
  }
  element.style.setProperty("--fill", `${100 * Math.max(fill, 0)}%`);
  element.addEventListener("click", () => choose(title));
  return element;
}

function choose(title) {
  chosen = title;
  const links = atlas.links[0] ? [`Linked ${atlas.links[title].toLocaleString("en")}×`] : [];
  byId("chosen").textContent = atlas.names[title];
  byId("about").textContent = [...links, ...atlas.categories[title]].join(" · ");
  byId("matches").replaceChildren();
  const cosines = atlas.cosines[title];
  byId("neighbours").replaceChildren(...atlas.neighbours[title].map((other, rank) => button(other, cosines[rank].toFixed(3), cosines[rank])));
  if (!inView(pixel(title))) {
    for (const [axis, centre] of [[layout.xaxis, atlas.x[title]], [layout.yaxis, atlas.y[title]]]) {
      const half = (axis.range[1] - axis.range[0]) / 2;
      axis.range = [centre - half, centre + half];
    }
  }
  return draw();
}

function search() {
  const wanted = byId("search").value.trim().toLowerCase();
  const tests = [(key) => key === wanted, (key) => key.startsWith(wanted), (key) => key.includes(wanted)];
  const found = wanted ? [...new Set(tests.flatMap((test) => titles.filter((title) => keys[title].some(test))))] : [];
  const nothing = wanted && !found.length ? ["No such title on this map"] : [];
  byId("matches").replaceChildren(...found.slice(0, MOST_MATCHES).map((title) => button(title)), ...nothing);
}

byId("search").addEventListener("input", search);
byId("search").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing) byId("matches").querySelector("button")?.click();
});
choose(0).then(() => {
  map.on("plotly_click", ({ points }) => choose(points[0].pointNumber));
  map.on("plotly_relayout", draw);
  map.on("plotly_doubleclick", () => Plotly.relayout(map, { "xaxis.range": padded(atlas.x), "yaxis.range": padded(atlas.y) }));
});
