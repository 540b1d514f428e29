/**
 * One exercise: run it, check it, and remember its verdict. `data-passed` follows the saved verdict, and
 * `data-result` tells how the latest run ended.
 */

import { pageUrl } from "../page/config";
import { loadPart } from "../page/parts";
import { _ } from "../page/words";
import { progress } from "../progress/store";
import { editorId, isPassed, type Language, readWork, saveCheck } from "../progress/work";
import { offerLanguages, preferredLanguage } from "./language";
import { toFragment } from "./share";
import { followSteps } from "./steps";
import { Workbench } from "./workbench";

/** It has only the languages that the exercise is written in. */
type Versions = Record<Language, { starter: string; check: string; tests: string }>;

export function startExercise(root: HTMLElement, name: string): void {
  const versions: Versions = JSON.parse(root.dataset.versions ?? "");
  const select = root.querySelector<HTMLSelectElement>("select[name=language]");
  const first = select ? preferredLanguage(name) : "csharp" in versions ? "csharp" : "python";
  const sample = "csharp" in versions ? { source: versions.csharp.starter, tests: versions.csharp.tests } : undefined;
  const bench = new Workbench(root, editorId(name, first), versions[first].starter, sample);
  const { draft } = bench;

  /** The code of the pass that stands in this editor, if one does. */
  function passedCode(): string | undefined {
    const { result } = readWork(draft.id);
    return result?.result === "passed" ? result.code : undefined;
  }

  async function run(): Promise<void> {
    const { code } = draft;
    const outcome = await bench.runDraft();
    if (!outcome) return;
    // Only a check can pass an exercise.
    if (outcome.status !== "passed") bench.conclude(outcome);
    else bench.report.show({ ...outcome, message: _("Finished without errors. Check tests your answer.") }, "ran");
    const stands = outcome.status === "passed" ? readWork(draft.id).result?.result === "passed" : code === passedCode();
    if (stands) root.dataset.result = "passed";
  }

  async function check(): Promise<void> {
    const { id, code } = draft;
    const { check, tests } = versions[draft.language];
    const outcome = await bench.runDraft({ check, tests });
    if (!outcome) return;
    saveCheck(id, code, outcome.status);
    bench.conclude(outcome.status === "passed" ? { ...outcome, message: _("Passed. Every check holds.") } : outcome);
    if (code === passedCode()) root.dataset.result = "passed";
  }

  function showSavedResult(): void {
    const result = progress.get("result", draft.id)?.result ?? (isPassed(name) && "passed");
    if (result) root.dataset.result = result;
    else delete root.dataset.result;
    root.toggleAttribute("data-passed", isPassed(name));
  }

  function switchTo(language: Language): void {
    if (language === draft.language) return;
    bench.clear();
    draft.open(editorId(name, language), versions[language].starter);
    showSavedResult();
  }

  /** There the code plays, with a picture and keys. */
  function openInPlayground(): Promise<void> {
    return toFragment(draft).then(
      (fragment) => location.assign(pageUrl(`labs/playground/${fragment}`)),
      (error: Error) => bench.report.show({ status: "failed", message: error.message }),
    );
  }

  async function download({ project = "", folder = "" }: DOMStringMap): Promise<void> {
    const { saveProject } = await loadPart(import("./unity-project"));
    await saveProject(project, folder, draft.code).then(
      (message) => bench.report.show({ status: "passed", message }, "ran"),
      (error: Error) => bench.report.show({ status: "failed", message: error.message }),
    );
  }

  const downloader = root.querySelector<HTMLElement>("button[name=download]");
  if (downloader) bench.on("download", () => download(downloader.dataset));
  if (root.dataset.steps) followSteps(root, draft, versions.csharp.starter);
  if (sample) bench.on("playground", openInPlayground);
  if (select) offerLanguages(select, switchTo);
  bench.on("run", run);
  bench.on("check", check);
  bench.onReplaced = () => draft.code === passedCode() && showSavedResult();
  draft.onSubmit = check;
  showSavedResult();
  progress.subscribe(({ kind, id }) => {
    if (kind === undefined || (kind === "result" && id?.split("@")[0] === name)) showSavedResult();
  });
}
