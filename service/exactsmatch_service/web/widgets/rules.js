// The stored references, and what one asks of those who score against it.

import { counted, momentWithZone } from "../core/format.js";
import { useGet } from "../core/resource.js";
import { changedAmong, optionText } from "./options.js";

const POLL_MILLISECONDS = 10_000;

/** A guest has none, and so gets no data. */
export const useReferences = (account) =>
  useGet(
    account.person == null ? null : "references",
    {},
    { live: true, every: () => POLL_MILLISECONDS },
  );

export const isOrganiser = (account, reference) =>
  account.admin || account.person === reference.person;

const isClosed = ({ deadline }) => deadline != null && new Date(deadline) < new Date();

function optionsText({ options }, schemas) {
  if (!options) return "Each run chooses its options.";
  const changed = Object.entries(changedAmong(options, schemas.task)).map(optionText);
  if (!changed.length) return "The scoring options are fixed at their defaults.";
  return `The scoring options are fixed (${changed.join("; ")}; the others at their defaults).`;
}

function deadlineText(reference) {
  const deadline = momentWithZone(reference.deadline);
  return isClosed(reference)
    ? `Closed to submissions since ${deadline}.`
    : `The deadline is ${deadline}.`;
}

function allowanceText({ daily_limit: limit, submissions_left: left, submissions_reset: reset }) {
  const later = reset
    ? `They reset on ${momentWithZone(reset)}.`
    : "They do not reset before the deadline.";
  return `You have ${left} of ${counted(limit, "daily submission")} left. ${later}`;
}

export const rulesText = (reference, schemas) =>
  [
    reference.hidden && !isClosed(reference) && allowanceText(reference),
    reference.deadline && deadlineText(reference),
    reference.best_only && "Each person's best run is ranked.",
    optionsText(reference, schemas),
  ]
    .filter(Boolean)
    .join(" ");

export const contentText = ({ graphs, hidden, family }) =>
  `${counted(graphs, hidden ? "hidden graph" : "graph")} (${family}).`;
