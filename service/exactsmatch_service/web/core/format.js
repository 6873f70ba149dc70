// Numbers, times and names as text.

export const percent = (fraction) => (100 * fraction).toFixed(2);

export const range = ({ low, high }) => `${percent(low)} to ${percent(high)}`;

export const amount = (count) => count.toLocaleString("en", { maximumFractionDigits: 2 });

export const counted = (count, noun) => `${amount(count)} ${noun}${count === 1 ? "" : "s"}`;

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

export const mebibytes = (bytes) => `${amount(bytes / 2 ** 20)} MiB`;

export const moment = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** For a time that people elsewhere have to meet too. */
export const momentWithZone = (time) =>
  new Date(time).toLocaleString(undefined, {
    year: "numeric",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });

export const hasScore = (exact) => exact.pred_total + exact.gold_total > 0;

/** An F1 that cannot be taken for more than it is. */
export function f1Of(exact) {
  if (!hasScore(exact)) return "–";
  return exact.optimal ? percent(exact.f1) : `${percent(exact.f1)} or more`;
}

export function shortened(text, longest) {
  const characters = [...text.slice(0, 2 * longest + 1)];
  return characters.length > longest ? `${characters.slice(0, longest).join("")}…` : text;
}

// Not randomUUID, which a page served over plain HTTP lacks.
export const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
