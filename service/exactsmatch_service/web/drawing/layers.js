// Runs dagre, which puts boxes into layers. It takes and gives plain values, so it can be a worker.

import { Graph, layout } from "../vendor/dagre.esm.js";

/** Gives each of the `nodes` and `edges` its `x` and `y`, and each edge its `points`. */
export function inLayers({ nodes, edges, direction }) {
  const graph = new Graph({ multigraph: true });
  graph.setGraph({
    rankdir: direction,
    nodesep: 14,
    edgesep: 10,
    ranksep: 30,
    marginx: 14,
    marginy: 14,
  });
  nodes.forEach((node, place) => graph.setNode(`n${place}`, node));
  edges.forEach((edge, place) => {
    graph.setEdge(
      `n${edge.from}`,
      `n${edge.to}`,
      Object.assign(edge, { labelpos: "c" }),
      `e${place}`,
    );
  });
  layout(graph);
  return { nodes, edges, width: graph.graph().width, height: graph.graph().height };
}

if (!globalThis.document) onmessage = ({ data }) => postMessage(inLayers(data));
