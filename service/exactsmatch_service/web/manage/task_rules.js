// The rules of a reference that its organiser can change later.

import { html } from "../core/html.js";
import { Choice, Field, Switch } from "../widgets/basics.js";

const ZONES = [
  ["Z", "UTC"],
  ["-12:00", "anywhere on Earth"],
  ["", "this computer's"],
];

/** The form's values for a reference, or for the defaults in its place. */
export const rulesOf = ({ daily_limit: limit, deadline, best_only: bestOnly }) => ({
  limit: String(limit ?? ""),
  deadline: deadline ? new Date(deadline).toISOString().slice(0, "2030-05-31T23:59".length) : "",
  zone: "Z",
  bestOnly,
});

/** The form's values as the server's fields. */
export const fieldsOf = ({ limit, deadline, zone, bestOnly }, isHidden) => ({
  ...(isHidden && { daily_limit: Number(limit) }),
  deadline: deadline ? new Date(deadline + zone).toISOString() : null,
  best_only: bestOnly,
});

export function TaskRules({ rules, isHidden, onChange }) {
  const set = (name) => (value) => onChange({ ...rules, [name]: value });
  return html`
    <div class="toolbar">
      ${
        isHidden &&
        html`<${Field} label="Submissions a day" type="number" min="1" required value=${rules.limit} onChange=${set("limit")} />`
      }
      <${Field} label="Deadline" type="datetime-local" max="9998-12-31T23:59"
        value=${rules.deadline} onChange=${set("deadline")} />
      ${rules.deadline && html`<${Choice} label="Time zone" options=${ZONES} value=${rules.zone} onChange=${set("zone")} />`}
      <${Switch} label="Rank only each person's best run" isOn=${rules.bestOnly} onChange=${set("bestOnly")} />
    </div>`;
}
