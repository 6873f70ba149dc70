// Which of a result's metrics to show.

// The server writes them into the page, from the library's record of each framework.
const MAIN_METRICS = JSON.parse(document.getElementById("main-metrics").textContent);

/** The `wanted` one if it is among the `names`, or else the usual one for such graphs. */
export const metricAmong = (names, wanted) =>
  [wanted, ...MAIN_METRICS].find((name) => names.includes(name)) ?? names[0];
