/** A lesson's `csharp run` fence. Its whole program is in the link that Edit follows to the playground. */

import { _ } from "../page/words";
import { find } from "./elements";
import { Runner } from "./runner";
import { fromFragment } from "./share";

/** Only one program keeps its worker, since a lesson can have many and each worker is large. */
let latest: Runner | undefined;

export function startProgram(root: HTMLElement): void {
  const runner = new Runner(root);
  const frames = Number(root.dataset.frames);
  runner.on("run", async () => {
    if (latest !== runner) {
      latest?.sandbox?.end();
      latest?.inspector.hide();
    }
    latest = runner;
    const { code } = await fromFragment(find<HTMLAnchorElement>(root, "a.button").hash);
    const outcome = await runner.run({ source: code, language: "csharp", frames });
    if (outcome) runner.conclude(outcome.status === "passed" ? { ...outcome, message: _("Finished.") } : outcome);
  });
}
