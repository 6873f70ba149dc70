// What a reference asks of those who score against it.

import { counted, momentWithZone } from "../core/format.js";
import { changedAmong, optionText } from "./options.js";

export function fixedOptionsText({ options }, schemas) {
  if (!options) return "Each run chooses its options.";
  const changed = Object.entries(changedAmong(options, schemas.task)).map(optionText);
  if (!changed.length) return "The scoring options are fixed at their defaults.";
  return `The scoring options are fixed (${changed.join("; ")}; the others at their defaults).`;
}

export function deadlineText({ deadline }) {
  if (!deadline) return null;
  return `The deadline ${new Date(deadline) < new Date() ? "was" : "is"} ${momentWithZone(deadline)}.`;
}

function allowanceText({
  hidden,
  daily_limit: limit,
  submissions_left: left,
  submissions_reset: reset,
}) {
  if (!hidden) return null;
  const later = reset
    ? `They reset on ${momentWithZone(reset)}.`
    : "They do not reset before the deadline.";
  return `You have ${left} of ${counted(limit, "daily submission")} left. ${later}`;
}

export const rulesText = (reference, schemas) =>
  [
    `${counted(reference.graphs, `${reference.hidden ? "hidden " : ""}graph`)} (${reference.family}).`,
    allowanceText(reference),
    deadlineText(reference),
    fixedOptionsText(reference, schemas),
  ]
    .filter(Boolean)
    .join(" ");

export const isOrganiser = (account, reference) =>
  account.admin || account.person === reference.person;
