// What differs between the two graphs, as a list that leads to each place.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { amount, counted, shortened } from "../core/format.js";
import { html } from "../core/html.js";
import { OTHER_SIDE } from "../core/sides.js";
import { Button } from "../widgets/basics.js";
import { useOneTabStop } from "../widgets/focus.js";
import { conceptOf, isDifference, signed } from "./text.js";

const [LONGEST_ENTRY, LONGEST_NAME] = [120, 40];

function wordsFor(node, { kind, text }, isOverSentence) {
  if (kind === "link") return `${nameOf(node, isOverSentence)}: ${text}`;
  if (kind !== "concept")
    return `${nameOf(node, isOverSentence)} ${kind === "anchor" ? `⟨${text}⟩` : text}`;
  const anchor = node.labels.find((label) => label.kind === "anchor");
  return anchor ? `${conceptOf(node)} ⟨${anchor.text}⟩` : `${node.name} / ${conceptOf(node)}`;
}

function nameOf(node, isOverSentence) {
  const hasConcept = Boolean(node.labels[0].text);
  return (
    ((isOverSentence || !hasConcept) && shortened(node.words, LONGEST_NAME)) || conceptOf(node)
  );
}

/**
 * One difference is all that differs at two partner nodes, or between two pairs of them. It has
 * `labels` to list and, for each side that has one, the `parts` to look at.
 */
export function differencesIn(diagram, isOverSentence) {
  const nodes = {};
  for (const side of ["gold", "pred"])
    nodes[side] = new Map(diagram[side].nodes.map((node) => [node.name, node]));
  const found = new Map();

  function add(side, part, ends, describe) {
    const labels = part.labels.filter(isDifference);
    if (!labels.length) return;
    const identity = (node) =>
      side === "pred" && node.partner == null
        ? `pred ${node.name}`
        : `gold ${side === "pred" ? node.partner : node.name}`;
    const key = JSON.stringify(ends.map(identity).sort());
    if (!found.has(key)) {
      const partner = ends.find((node) => node.partner != null)?.partner;
      const near = partner == null ? [] : [nodes[OTHER_SIDE[side]].get(partner)];
      found.set(key, {
        labels: [],
        parts: { pred: [], gold: [] },
        near: { [OTHER_SIDE[side]]: near },
      });
    }
    const difference = found.get(key);
    difference.labels.push(
      ...labels.map((label) => ({ status: label.status, text: describe(label) })),
    );
    difference.parts[side].push(part);
  }

  for (const side of ["gold", "pred"]) {
    for (const node of diagram[side].nodes)
      add(side, node, [node], (label) => wordsFor(node, label, isOverSentence));
    for (const arc of diagram[side].arcs) {
      const ends = [arc.source, arc.target].map((name) => nodes[side].get(name));
      const [source, target] = ends.map((node) => nameOf(node, isOverSentence));
      const [role] = arc.labels;
      add(
        side,
        arc,
        ends,
        (label) => `${source} ${role.text}${label === role ? "" : `(${label.text})`} ${target}`,
      );
    }
  }
  // A side that lacks the part shows where it would be.
  return [...found.values()].map(({ labels, parts, near }) => ({
    labels,
    parts: {
      pred: parts.pred.length ? parts.pred : near.pred,
      gold: parts.gold.length ? parts.gold : near.gold,
    },
  }));
}

export function DifferenceSteps({ count, chosen, onChoose }) {
  if (!count) return html`<span class="muted" role="status">No differences</span>`;
  return html`
    <${Button} aria-label="Previous difference" onClick=${() => onChoose(((chosen ?? 0) + count - 1) % count)}>Previous<//>
    <${Button} aria-label="Next difference" onClick=${() => onChoose(((chosen ?? -1) + 1) % count)}>Next<//>
    <span class="muted" role="status">
      ${chosen == null ? counted(count, "difference") : `Difference ${amount(chosen + 1)} of ${amount(count)}`}
    </span>`;
}

export function DifferenceList({ differences, chosen, onChoose }) {
  const { ref: list, ...keys } = useOneTabStop();
  const choose = useRef();
  choose.current = onChoose;

  useLayoutEffect(() => {
    const item = list.current.children[chosen];
    // Not scrollIntoView, which would move the page away from the drawings.
    if (item)
      list.current.scrollTop = item.offsetTop - (list.current.clientHeight - item.offsetHeight) / 2;
  }, [chosen]);

  // A drag draws the page many times a second, and a document has hundreds of these.
  const items = useMemo(
    () =>
      differences.map(
        ({ labels }, place) => html`
          <li>
            <${Button} aria-current=${place === chosen} onClick=${() => choose.current(place)}>
              ${labels.map((label) => html`<span class=${label.status}>${shortened(signed(label), LONGEST_ENTRY)}</span>`)}
            <//>
          </li>`,
      ),
    [differences, chosen],
  );
  return html`<ol class="differences" aria-label="Differences" ref=${list} ...${keys}>${items}</ol>`;
}
