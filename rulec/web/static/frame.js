// Names the parts of the page that are always there.

import { byId } from "./dom.js";
import { say } from "./speech.js";

export function nameTheFrame() {
  byId("felt").ariaLabel = say("The table");
  byId("dock").ariaLabel = say("Your moves");
  byId("log-title").textContent = say("What happened");
}
