/**
 * One exercise: run it, check it, and remember its verdict. `data-passed` follows the saved verdict, and
 * `data-result` tells how the latest run ended.
 */

import { progress } from "../progress/store";
import { isPassed, readWork, saveCheck } from "../progress/work";
import { Workbench } from "./workbench";

export function startExercise(root: HTMLElement, name: string): void {
  const bench = new Workbench(root, name);
  const { draft } = bench;

  /** The code of the pass that stands in this editor, if one does. */
  function passedCode(): string | undefined {
    const { result } = readWork(draft.id);
    return result?.result === "passed" ? result.code : undefined;
  }

  async function run(): Promise<void> {
    const { code } = draft;
    const outcome = await bench.run();
    if (!outcome) return;
    // Only a check can pass an exercise.
    if (outcome.status !== "passed") bench.conclude(outcome);
    else bench.report.show({ ...outcome, message: "Finished without errors. Check tests your answer." }, "ran");
    const stands = outcome.status === "passed" ? readWork(draft.id).result?.result === "passed" : code === passedCode();
    if (stands) root.dataset.result = "passed";
  }

  async function check(): Promise<void> {
    const { id, code } = draft;
    const outcome = await bench.run(root.dataset.check ?? "");
    if (!outcome) return;
    saveCheck(id, code, outcome.status);
    bench.conclude(outcome.status === "passed" ? { ...outcome, message: "Passed. Every check holds." } : outcome);
    if (code === passedCode()) root.dataset.result = "passed";
  }

  function showSavedResult(): void {
    const result = progress.get("result", draft.id)?.result;
    if (result) root.dataset.result = result;
    else delete root.dataset.result;
    root.toggleAttribute("data-passed", isPassed(name));
  }

  bench.on("run", run);
  bench.on("check", check);
  bench.onReplaced = () => draft.code === passedCode() && showSavedResult();
  draft.onSubmit = check;
  showSavedResult();
  progress.subscribe(({ kind, id }) => {
    if (kind === undefined || (kind === "result" && id?.split("@")[0] === name)) showSavedResult();
  });
}
