// A scored pair under one of its metrics.

import { useState } from "preact/hooks";
import { counted } from "../core/format.js";
import { html } from "../core/html.js";
import { approximationOf, factsOf, metricAmong } from "../core/metrics.js";
import { Drawing } from "../drawing/drawing.js";
import { Card, Choice, Switch } from "../widgets/basics.js";
import { Downloads } from "../widgets/downloads.js";
import { Tiles } from "../widgets/tiles.js";
import { AnchoredSentence, hasAnchoredWords } from "./sentence.js";

const MOST_REPAIRS_SHOWN = 10;

const repairText = ({ side, line, message }) =>
  `Repaired line ${line}${side === "gold" ? " of gold" : ""}: ${message}`;

const matchedIn = ({ nodes, arcs }) =>
  [...nodes, ...arcs].flatMap((part) => part.labels).filter(({ status }) => status === "matched")
    .length;

function Remarks({ result, metric, diagram, matched }) {
  const addsUp =
    !diagram || [diagram.pred, diagram.gold].every((side) => matchedIn(side) === matched);
  const unshown = result.repairs.length - MOST_REPAIRS_SHOWN;
  const remarks = [
    !result.has_prediction && "There is no prediction, so everything in gold is missing.",
    result.hint,
    result.undrawn[metric],
    !addsUp &&
      `The score is not the number of matched parts, since ${
        factsOf(metric).is_graded
          ? `${metric} gives partial credit, by how alike two concepts are.`
          : "this convention counts a repeated triple many times."
      }`,
    ...result.repairs.slice(0, MOST_REPAIRS_SHOWN).map(repairText),
    unshown > 0 && `The download of the scores has ${counted(unshown, "more repair")}.`,
  ];
  return remarks.map((remark) => remark && html`<p class="remark">${remark}</p>`);
}

export function Result({ result, request, wanted, onMetric, isStale }) {
  const [wantsClimbing, setWantsClimbing] = useState(false);
  const metrics = Object.keys(result.scores);
  const metric = metricAmong(metrics, wanted);
  const [score, diagrams] = [result.scores[metric], result.diagrams[metric]];
  const isClimbing = wantsClimbing && Boolean(diagrams?.hill_climbing);
  const diagram = isClimbing ? diagrams.hill_climbing : diagrams?.exact;
  const { matched } = isClimbing ? score.hill_climbing : score.exact;
  const caption = { metric, score, isClimbing, sentence: result.sentence };

  const sentence =
    diagram && hasAnchoredWords(diagram)
      ? html`<${AnchoredSentence} tokens=${result.tokens} diagram=${diagram} />`
      : result.sentence && !result.over_sentence && html`<p class="quoted"><q>${result.sentence}</q></p>`;
  return html`
    ${
      isStale &&
      html`<p class="remark warning" role="status">
      Out of date: this result is for the graphs and options before your change. Score again.
    </p>`
    }
    <div class=${isStale ? "stack stale" : "stack"}>
      <${Tiles} metric=${metric} score=${score} />
      <${Card}>
        <div class="toolbar">
          <${Choice} label="Metric" options=${metrics} value=${metric} onChange=${onMetric} />
          ${
            diagrams?.hill_climbing &&
            html`<${Switch} label="Show the ${approximationOf(metric)} alignment" role="switch" isOn=${isClimbing} onChange=${setWantsClimbing} />`
          }
          ${result.has_prediction && html`<${Downloads} items=${[{ file: "scores", path: "score", json: request }]} />`}
        </div>
        <${Remarks} result=${result} metric=${metric} diagram=${diagram} matched=${matched} />
        ${sentence}
        ${diagram && html`<${Drawing} diagram=${diagram} isOverSentence=${result.over_sentence} caption=${caption} />`}
        <p class="signature">${score.signature}</p>
      <//>
    </div>`;
}
