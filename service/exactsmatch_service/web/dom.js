// Builds elements. Text only ever goes in as text nodes, so markup in it stays text.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.replace(/^on/, ""), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  show(node, ...children);
  return node;
}

export function show(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
}

export const el = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (text, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, text);

export const muted = (...children) => el("span", { class: "muted" }, children);

export const card = (title, ...children) => el("div", { class: "card" }, el("h2", {}, title), children);

export const problem = (message, ...more) =>
  el("div", { class: "card problem", role: "alert" }, el("p", {}, message), more);

export const percent = (fraction) => (100 * fraction).toFixed(2);

export const amount = (count) => count.toLocaleString("en", { maximumFractionDigits: 2 });

export function choice(label, options, selected, onchange) {
  const items = options.map((option) => {
    const [value, text] = Array.isArray(option) ? option : [option, option];
    return el("option", { value, selected: value === selected }, text);
  });
  const select = el("select", { onchange: () => onchange(select.value) }, items);
  return el("label", { class: "inline" }, label, select);
}

/** Each column is a heading, or a heading and true if it holds numbers. */
export function table(columns, rows, attributes = {}) {
  const described = columns.map((column) => (Array.isArray(column) ? column : [column]));
  const cell = (tag, content, place) => el(tag, { class: described[place][1] && "number" }, content);
  const head = el("tr", {}, described.map(([heading], place) => cell("th", heading, place)));
  const body = rows.map((row) => el("tr", {}, row.map((content, place) => cell("td", content, place))));
  return el("div", { class: "scroll" }, el("table", attributes, el("thead", {}, head), el("tbody", {}, body)));
}

/** Returns a function that fills `node` from an async `build`. Only its latest call counts. */
export function loader(node, explain = (error) => problem(error.message)) {
  let latest = 0;
  return async (build) => {
    const mine = ++latest;
    const content = await build(() => mine === latest).catch(explain);
    if (mine === latest) show(node, content);
  };
}

export function download(name, blob) {
  const address = URL.createObjectURL(blob);
  el("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
