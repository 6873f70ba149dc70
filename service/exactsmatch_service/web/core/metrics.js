// Which of a result's metrics to show.

const MAIN_METRICS = ["align-smatch-camrp", "edm", "sdp", "smatch"];

/** The `wanted` one if it is among the `names`, or else the usual one for such graphs. */
export const metricAmong = (names, wanted) =>
  [wanted, ...MAIN_METRICS].find((name) => names.includes(name)) ?? names[0];
