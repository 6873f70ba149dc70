// From the API's matched, missing and extra triples to the two graphs that are drawn.

/** A function word's role holds its id and text, and then the role of its arc. */
export const FUNCTION_WORD = /^word (.*) (:\S*)$/;
export const SIGNS = { matched: "", missing: "− ", extra: "+ " };

function build(triples) {
  const nodes = new Map();
  const edges = [];
  const node = (name) => nodes.get(name) ?? nodes.set(name, { name, lines: [] }).get(name);
  for (const [[source, role, target], status] of triples) {
    if (role === "instance") node(source).lines.unshift({ text: target, status, kind: role });
    else if (role === "top") node(source).lines.push({ text: "top", status, kind: role });
    else if (role === "anchor") node(source).lines.push({ text: `anchor ${target}`, status, kind: role, target });
    else if (target.startsWith('"')) node(source).lines.push({ text: `${role} ${target}`, status });
    else edges.push({ source: node(source), target: node(target), role, status });
  }
  // An order that ignores what matched, so that both graphs and both alignments are laid out alike.
  const key = ({ role, source, target }) => `${role} ${source.name} ${target.name}`;
  edges.sort((one, other) => key(other).localeCompare(key(one), "en", { numeric: true }));
  for (const one of nodes.values()) {
    const concept = one.lines.find((line) => line.kind === "instance");
    one.concept = concept?.text ?? one.name;
    one.status = concept?.status ?? "matched";
  }
  return { nodes, edges };
}

/** Each graph's nodes by name, and its edges. A node knows its `partner` in the other graph. */
export function graphsOf({ alignment, matched, missing, extra }, byPlace) {
  const side = (place, others, status) =>
    build([...matched.map((match) => [match[place], "matched"]), ...others.map((triple) => [triple, status])]);
  const pred = side(0, extra, "extra");
  const gold = side(1, missing, "missing");
  const pairs = byPlace ? [...pred.nodes.keys()].map((name) => [name, name]) : Object.entries(alignment);
  for (const [one, other] of pairs.map(([a, b]) => [pred.nodes.get(a), gold.nodes.get(b)])) {
    if (one && other) [one.partner, other.partner] = [other, one];
  }
  return { pred, gold };
}
