// A reference's leaderboards, and a significance test between two runs.

import { call } from "./api.js";
import { button, card, choice, el, loader, muted, percent, svg, table } from "./dom.js";
import { range } from "./tiles.js";

const load = loader(document.getElementById("leaderboard"));
const metricOf = (board) => board.signature.match(/^metric:([^|]+)/)[1];

function significance(reference, board) {
  const runs = board.runs.map(({ id, run, person }) => [id, `${run} (${person})`]);
  const query = { metric: metricOf(board), system: runs[0][0], baseline: runs[1][0] };
  const answer = el("p", { role: "status" });
  const tell = loader(answer);
  const test = () =>
    tell(async () => {
      const found = await call(`references/${reference}/significance`, { query });
      const significant = Math.max(found.p_bootstrap, found.p_randomisation) < 0.05;
      return [
        el("b", {}, significant ? "Significant at 0.05. " : "Not significant at 0.05. "),
        `F1 differs by ${percent(found.difference)} (95% interval ${range(found.interval)}). `,
        `Paired bootstrap p = ${found.p_bootstrap.toFixed(4)}, approximate randomisation p = ${found.p_randomisation.toFixed(4)}.`,
      ];
    });
  const pick = (label, key) => choice(label, runs, query[key], (id) => tell(async () => void (query[key] = id)));
  return [el("div", { class: "toolbar" }, pick("Test", "system"), pick("against", "baseline"), button("Run test", test)), answer];
}

function boardCard(reference, board) {
  const low = Math.min(...board.runs.map((run) => run.interval.low));
  const high = Math.max(...board.runs.map((run) => run.interval.high));
  const x = (f1) => 5 + (166 * (f1 - low)) / (high - low || 1);
  const rows = board.runs.map(({ rank, run, person, created, exact, interval }) => [
    rank ?? "not proven",
    run,
    person,
    el("b", {}, percent(exact.f1)),
    range(interval),
    svg(
      "svg",
      { class: "range", viewBox: "0 0 176 20", "aria-hidden": "true" },
      svg("path", { d: `M${x(interval.low)} 10H${x(interval.high)}`, "stroke-width": 2 }),
      svg("circle", { cx: x(exact.f1), cy: 10, r: 3.5 }),
    ),
    new Date(created).toLocaleDateString(),
  ]);
  const columns = ["Rank", "Run", "Person", ["F1", true], ["95% interval", true], "", "Submitted"];
  return card(metricOf(board), table(columns, rows), rows.length > 1 && significance(reference, board), el("p", { class: "signature" }, board.signature));
}

export function openLeaderboard(wanted, wantedMetric) {
  const focused = [...document.querySelectorAll("#leaderboard > .toolbar select")].indexOf(document.activeElement);
  load(async () => {
    const names = (await call("references")).map(({ name }) => name);
    if (!names.length) return card("No references yet", muted("Add one with: exactsmatch references add NAME GOLD"));
    const reference = names.includes(wanted) ? wanted : names[0];
    const { boards } = await call(`references/${reference}/leaderboard`);
    const metrics = [...new Set(boards.map(metricOf))];
    const metric = [wantedMetric, "align-smatch-camrp", "edm", "sdp", "smatch", metrics[0]].find((name) => metrics.includes(name));
    const go = (...steps) => (location.hash = ["leaderboard", ...steps].join("/"));
    const shown = boards.filter((board) => metricOf(board) === metric).map((board) => boardCard(reference, board));
    return [
      el("div", { class: "toolbar" }, choice("Reference", names, reference, go), metric && choice("Metric", metrics, metric, (name) => go(reference, name))),
      shown.length ? shown : card("No runs yet", muted("Score a corpus against this reference, and give the run a name.")),
    ];
  }).then(() => document.querySelectorAll("#leaderboard > .toolbar select")[focused]?.focus());
}
