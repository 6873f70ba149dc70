// References for everyone who has a token, and tokens and all jobs for admins.

import { mebibytes } from "../core/format.js";
import { html } from "../core/html.js";
import { JobList } from "../corpus/jobs.js";
import { SignInCard } from "../widgets/account.js";
import { Note } from "../widgets/basics.js";
import { NewReference } from "./new_reference.js";
import { ReferenceList } from "./references.js";
import { Tokens } from "./tokens.js";

export function ManageView({ account, schemas }) {
  if (account.person == null)
    return html`<${SignInCard} title="References and tokens need a token" />`;
  const stored = `${mebibytes(account.stored_bytes)} of ${mebibytes(account.max_stored_bytes)}`;
  return html`
    <${Note}>
      You are signed in as <b>${account.person}</b>, and store ${stored}.
      ${!account.admin && " Only an admin manages tokens and other people's jobs."}
    <//>
    <${ReferenceList} account=${account} schemas=${schemas} />
    <${NewReference} account=${account} schemas=${schemas} />
    ${account.admin && html`<${Tokens} /><div id="all-jobs"><${JobList} whose="everyone" /></div>`}`;
}
