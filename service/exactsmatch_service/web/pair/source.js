// Which pair is on show. The address names it, and may end in a metric:
//
//   #pair/example/NAME    #pair/link/PAIR    #pair/JOB/INDEX    #pair/draft/ID
//
// A draft is the only one that can be edited, and the only one that is not scored at once.

import { useMemo } from "preact/hooks";
import { call } from "../core/api.js";
import { useGet } from "../core/resource.js";
import { state } from "../core/state.js";
import { changedAmong } from "../widgets/options.js";
import { EXAMPLES } from "./examples.js";
import { pairInLinkStep } from "./link.js";

export const FIRST_EXAMPLE = ["example", "english"];
const NOT_FOUND = {
  example: "There is no such example.",
  link: "This link is not whole. Copy it again, up to its last character.",
  draft: "This tab does not have that draft. To pass a pair on, use its Link.",
};

const textOf = (graph) =>
  Array.isArray(graph) ? `[${graph.map((triple) => JSON.stringify(triple)).join(",\n ")}]` : graph;

/** Text, unless it is a JSON list of triples. */
function graphIn(text) {
  try {
    return /^\s*\[\s*\[/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** The body that scores a pair, as text. */
export function requestFor({ pred, gold, options }) {
  const { lengths } = options;
  const isNumber = /^\s*\d+\s*$/.test(lengths);
  const sorted = Object.fromEntries(Object.entries(options).sort());
  return JSON.stringify({
    ...sorted,
    lengths: isNumber ? Number(lengths) : lengths,
    pred: graphIn(pred),
    gold: graphIn(gold),
  });
}

export async function draw(request, signal) {
  // The server would take any text for a file of lengths.
  if (typeof JSON.parse(request).lengths === "string") {
    throw Object.assign(new Error("lengths: give a whole number of words"), { status: 422 });
  }
  return call("draw", { json: request, signal });
}

function pairOfJob({ request }, schemas) {
  const options = changedAmong(request, schemas);
  const fromJob = { options, sides: ["pred", "gold"] };
  return { pred: textOf(request.pred), gold: textOf(request.gold), options, fromJob };
}

function pairInLink(step) {
  const pair = pairInLinkStep(step);
  if (!pair) return null;
  const request = requestFor(pair);
  const draft = state.drafts.find((one) => requestFor(one) === request);
  return { ...pair, scoredFrom: draft?.id, isTyped: draft?.isTyped, fromJob: draft?.fromJob };
}

function pairOfExample(name) {
  if (!Object.hasOwn(EXAMPLES, name)) return null;
  const { pred, gold, options = {} } = EXAMPLES[name];
  return { pred, gold, options };
}

/** Gives the `pair`, or else a `fault`, or neither while the `job`'s pair is loading. */
export function useShownPair([kind, name = ""], schemas) {
  const isOfJob = !Object.hasOwn(NOT_FOUND, kind);
  const job = useGet(isOfJob ? `jobs/${kind}/pairs/${name || 0}` : null);
  const draft = kind === "draft" && state.drafts.find(({ id }) => id === name);
  const pair = useMemo(() => {
    if (kind === "example") return pairOfExample(name);
    if (kind === "link") return pairInLink(name);
    return isOfJob ? job.data && pairOfJob(job.data, schemas) : draft;
  }, [kind, name, draft, job.data]);
  return {
    pair: pair || null,
    job: isOfJob ? job : null,
    fault: !pair && !isOfJob && NOT_FOUND[kind],
  };
}
