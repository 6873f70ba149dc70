// Which pair is on show. The address names it, and may end in a metric:
//
//   #pair                 the latest draft      #pair/example/NAME
//   #pair/link/PAIR       a scored pair         #pair/JOB/INDEX

import { useMemo } from "preact/hooks";
import { useGet } from "../core/resource.js";
import { state } from "../core/state.js";
import { changedAmong } from "../widgets/options.js";
import { hasSameGraphs } from "./drafts.js";
import { EXAMPLES } from "./examples.js";
import { pairInLinkStep } from "./link.js";

/** The steps of a bare address that has no draft to show. */
export const FIRST_EXAMPLE = ["example", "english"];
const DAMAGED_LINK = "This link is not whole. Copy it again, up to its last character.";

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
  const sorted = Object.fromEntries(Object.entries(options).sort());
  return JSON.stringify({
    ...sorted,
    lengths: /^\s*\d+\s*$/.test(lengths) ? Number(lengths) : lengths,
    pred: graphIn(pred),
    gold: graphIn(gold),
  });
}

function pairOfJob({ request }, schemas) {
  const options = changedAmong(request, schemas);
  const pair = { pred: textOf(request.pred), gold: textOf(request.gold), options };
  return { ...pair, inherited: pair };
}

function pairInLink(step) {
  const pair = pairInLinkStep(step ?? "");
  const inherited = pair && state.drafts.find((draft) => hasSameGraphs(draft, pair))?.inherited;
  return pair && { ...pair, inherited };
}

/** Gives the `pair`, or else a `fault`, or neither while the `job`'s pair is loading. */
export function useShownPair(steps, schemas) {
  const [kind, name, metric] = steps;
  const isOfJob = Boolean(kind) && kind !== "example" && kind !== "link";
  const job = useGet(isOfJob ? `jobs/${kind}/pairs/${name ?? 0}` : null);
  const draft = kind ? null : state.drafts[0];

  return {
    job: isOfJob ? job : null,
    ...useMemo(() => {
      if (draft) return { pair: draft };
      if (isOfJob) return { pair: job.data && { ...pairOfJob(job.data, schemas), metric } };
      if (kind === "link") {
        const pair = pairInLink(name);
        return pair ? { pair: { ...pair, metric } } : { fault: DAMAGED_LINK };
      }
      if (!Object.hasOwn(EXAMPLES, name)) return { fault: "There is no such example." };
      const { pred, gold } = EXAMPLES[name];
      return { pair: { pred, gold, options: {}, metric } };
    }, [draft, job.data, kind, name, metric]),
  };
}
