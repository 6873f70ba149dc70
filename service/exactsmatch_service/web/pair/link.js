// A pair as text for an address. Browsers send that part of an address to no server.

// Firefox refuses an address of about twice this length.
const LONGEST_LINK = 500_000;

/** Null if the pair is too large. */
export function linkStepOf({ pred, gold, options }) {
  const bytes = new TextEncoder().encode(JSON.stringify([pred, gold, options]));
  if ((4 * bytes.length) / 3 > LONGEST_LINK) return null;
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Null if the link is cut short or otherwise damaged. */
export function pairInLinkStep(step) {
  try {
    const binary = atob(step.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const [pred, gold, options] = JSON.parse(new TextDecoder().decode(bytes));
    const isPlain = (value) => typeof value !== "object";
    const isWhole =
      [pred, gold].every((graph) => typeof graph === "string") &&
      Object.values(options).flat().every(isPlain);
    return isWhole ? { pred, gold, options: { ...options } } : null;
  } catch {
    return null;
  }
}
