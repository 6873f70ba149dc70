// A finished job: its totals, histogram, invalid predictions and pairs.

import { call, send } from "./api.js";
import { amount, button, card, choice, download, el, loader, muted, percent, problem, show, svg, table } from "./dom.js";
import { errorTables } from "./errors.js";
import { mainMetric, range, tiles } from "./tiles.js";

const PAGE = 15;
const MOST_INVALID_SHOWN = 100;
const ORDERS = [["f1", "Worst first"], ["-gap", "Where hill-climbing missed"], ["-f1", "Best first"], ["index", "In gold order"]];

function totals(scores) {
  const rows = Object.entries(scores).map(([metric, { exact, intervals }]) => [
    exact.optimal ? metric : `${metric} (not proven)`,
    ...(exact.pred_total + exact.gold_total
      ? [percent(exact.precision), percent(exact.recall), el("b", {}, percent(exact.f1)), intervals && range(intervals.f1)]
      : ["–", "–", "–", muted("none in either")]),
  ]);
  const numbers = ["Precision", "Recall", "F1", "95% interval"].map((heading) => [heading, true]);
  const checks = Object.values(scores).flatMap((score) => Object.entries(score.well_formed ?? {}));
  const wellFormed = checks.map(([name, share]) => `${name.replaceAll("_", " ")} ${percent(share)}%`);
  return card("All scores", table(["Metric", ...numbers], rows), checks.length > 0 && muted(`Well-formed predictions: ${wellFormed.join(", ")}`));
}

function histogram({ counts, missed_by_hill_climbing: missed }) {
  const [width, height, step] = [520, 190, 500 / counts.length];
  const tallest = Math.max(1, ...counts);
  const bars = counts.map((count, place) => {
    const [x, size] = [10 + place * step, Math.max((count / tallest) * (height - 40), count && 1)];
    const span = `F1 ${(100 * place) / counts.length} to ${(100 * (place + 1)) / counts.length}`;
    return [
      svg("rect", { x: x + 1, y: height - 22 - size, width: step - 2, height: size, rx: 2 }, svg("title", {}, `${span}: ${amount(count)} pairs`)),
      count > 0 && svg("text", { x: x + step / 2, y: height - 26 - size, "text-anchor": "middle", "font-size": 9 }, count.toLocaleString("en", { notation: "compact" })),
    ];
  });
  const ticks = [0, 20, 40, 60, 80, 100].map((f1) => svg("text", { x: 10 + 5 * f1, y: height - 6, "text-anchor": "middle" }, String(f1)));
  const picture = svg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `Pairs by F1, in steps of 5: ${counts.join(", ")}` }, bars, ticks);
  return [picture, muted(`Hill-climbing missed the optimum of ${amount(missed)} of them.`)];
}

function pairList(job, metric, linkTo) {
  const [list, position] = [el("div"), muted()];
  const load = loader(list);
  const query = { metric, sort: "f1", offset: 0, limit: PAGE };
  let total = 0; // the orders by F1 leave out pairs that have none
  const [back, forth] = [["Previous", -PAGE], ["Next", PAGE]].map(([text, step]) => button(text, () => turn({ offset: query.offset + step })));

  function turn(change) {
    Object.assign(query, change);
    back.disabled = query.offset === 0;
    forth.disabled = query.offset + PAGE >= total;
    load(async (isCurrent) => {
      const { pairs, ...page } = await call(`jobs/${job.id}/pairs`, { query });
      if (!isCurrent()) return null;
      total = page.total;
      forth.disabled = page.offset + PAGE >= total;
      show(position, total ? `${amount(page.offset + 1)} to ${amount(page.offset + pairs.length)} of ${amount(total)}` : "No pair has anything to count");
      const rows = pairs.map(({ index, id, exact, gap }) => [
        linkTo(index, id),
        exact.pred_total + exact.gold_total ? percent(exact.f1) + (exact.optimal ? "" : " or more") : "–",
        ...[exact.matched, exact.pred_total, exact.gold_total].map(amount),
        gap ? amount(gap) : "–",
      ]);
      return table(["Pair", ...["F1", "Matched", "Predicted", "Gold", "Hill-climbing missed"].map((heading) => [heading, true])], rows, { id: "pairs" });
    });
  }

  turn({});
  const save = async () => download("pairs.csv", await (await send(`jobs/${job.id}/result`, { query: { output: "csv" } })).blob());
  const order = choice("Order", ORDERS, query.sort, (sort) => turn({ sort, offset: 0 }));
  return card("Pairs", el("div", { class: "toolbar" }, order, back, forth, position, button("Download CSV", save, { class: "push" })), list);
}

function faultList(title, invalid, linkTo) {
  const rows = invalid.slice(0, MOST_INVALID_SHOWN).map(({ index, id, line, column, message }) => [index != null && linkTo(index, id), line, column, message]);
  const more = invalid.length > rows.length && muted(`These are the first ${rows.length}.`);
  return card(`${title}: ${amount(invalid.length)}`, table(["Pair", ["Line", true], ["Column", true], "Cause"], rows), more);
}

export function report(job) {
  const { scores, invalid, pairing, unreadable, skipped_gold: skipped = [] } = job.result;
  const whole = el("div", { class: "stack" });

  function fill(metric) {
    const linkTo = (index, id) => el("a", { href: `#pair/${job.id}/${index}/${metric}` }, id ?? `#${index}`);
    const [chart, deeper] = [el("div", { class: "stack" }), el("div", { class: "stack" })];
    show(
      whole,
      unreadable && problem(unreadable),
      tiles(scores[metric]),
      pairing && el("p", { id: "pairing" }, pairing),
      el("div", { class: "columns" }, totals(scores), card("Pairs by F1", chart, el("p", { class: "signature" }, scores[metric].signature))),
      invalid.length > 0 && faultList("Predictions that scored nothing", invalid, linkTo),
      skipped.length > 0 && faultList("Gold graphs left out", skipped, (index, id) => id ?? `#${index}`),
      deeper,
    );
    loader(chart, (error) => muted(error.message))(async (isCurrent) => {
      const counts = await call(`jobs/${job.id}/histogram`, { query: { metric } });
      if (whole.contains(deeper) && isCurrent()) show(deeper, pairList(job, metric, linkTo), errorTables(job.id, metric, linkTo));
      return histogram(counts);
    });
  }

  fill(mainMetric(scores));
  const title = el("h2", {}, [job.run, `${amount(job.progress.total)} pairs`, job.reference && `against ${job.reference}`].filter(Boolean).join(", "));
  return [el("div", { class: "toolbar" }, title, choice("Metric", Object.keys(scores), mainMetric(scores), fill)), whole];
}
