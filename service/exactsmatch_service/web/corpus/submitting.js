// Makes one job of the same files and options, however often they are sent.
//
// Each form that was sent keeps its Idempotency-Key for as long as the tab lives. The server then
// answers with the job that it has, and charges no submission.

import { PATIENCE_MILLISECONDS, UNREACHABLE, call } from "../core/api.js";
import { randomId } from "../core/format.js";
import { pathOf } from "../widgets/folders.js";

const MAYBE_ARRIVED =
  "The connection was lost, and the files may or may not have arrived. " +
  "It is safe to send them again: the same files make only one job.";

// Whether the content is the same too is for the server to say.
const asText = (_, value) => (value instanceof File ? [pathOf(value), value.size] : value);

/** A job that has failed, was cancelled or is gone may be tried anew. */
async function stillStands(id) {
  try {
    const job = await call(`jobs/${id}?pairs=false`, { patience: PATIENCE_MILLISECONDS });
    return !["failed", "cancelled"].includes(job.status);
  } catch (error) {
    if (error.status === 404) return false;
    throw error;
  }
}

/** Resolves to the job's `id`, and whether it `isRepeat`. `send` is that of `useUpload`. */
export async function submitOnce(send, fields, person, reference) {
  // A reference can be deleted, and its name used again.
  const name = `sent ${JSON.stringify([person, Object.entries(fields).sort(), reference?.created], asText)}`;
  const remember = (sent) => sessionStorage.setItem(name, JSON.stringify(sent));
  const earlier = JSON.parse(sessionStorage.getItem(name));
  const reusesKey = earlier && (!earlier.id || (await stillStands(earlier.id)));
  const key = reusesKey ? earlier.key : randomId();
  if (!reusesKey) remember({ key });
  try {
    const { id } = await send("jobs", fields, { "Idempotency-Key": key });
    remember({ key, id });
    return { id, isRepeat: id === earlier?.id };
  } catch (error) {
    if (error.status === UNREACHABLE) throw new Error(MAYBE_ARRIVED, { cause: error });
    if (!reusesKey || !error.message.includes("Idempotency-Key")) throw error;
    // A file has other content under the same name and size.
    sessionStorage.removeItem(name);
    return submitOnce(send, fields, person, reference);
  }
}
