// What the page knows of the metrics, and which of a result's metrics to show.

// The server writes this into the page, from the library's records.
const CATALOGUE = JSON.parse(document.getElementById("catalogue").textContent);
const METRICS = new Map(Object.entries(CATALOGUE));
// A job that another version stored may have any metric.
const UNKNOWN = { families: [], approximation: "hill-climbing" };

export const factsOf = (metric) => METRICS.get(metric) ?? UNKNOWN;

/** What the score beside the exact one is called. */
export const approximationOf = (metric) => factsOf(metric).approximation;

/**
 * The `wanted` one if it is among a result's `names`, or else their framework's main metric. One
 * that several frameworks share is the main one only where the result lists it before the others.
 */
export function metricAmong(names, wanted) {
  if (names.includes(wanted)) return wanted;
  const mains = names.filter((name) => factsOf(name).is_main);
  return mains.find((name) => factsOf(name).families.length === 1) ?? mains[0] ?? names[0];
}

/** The one framework that an option is for, if it belongs to a metric that fits no other. */
export function familyOfOption(option) {
  const owner = [...METRICS.values()].find(({ options }) => options.includes(option));
  return owner?.families.length === 1 ? owner.families[0] : null;
}

/** Whether a choice is no metric at all, or one that graphs of this framework can have. */
export const fitsFamily = (choice, family) =>
  !family || !METRICS.has(choice) || factsOf(choice).families.includes(family);
