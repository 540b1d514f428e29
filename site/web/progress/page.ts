/** The progress page's controls: export, import, the hand-in, resets, and what has been set aside. */

import { _ } from "../page/words";
import { create, part } from "./elements";
import { importProgress } from "./merge";
import { loadOutline, type Outline, type OutlinePage, standing } from "./outline";
import { drawOverview } from "./overview";
import { KINDS } from "./records";
import { progress } from "./store";
import { download, exportProgress, handIn, Refusal } from "./transfer";
import { editorIds, WORK_KINDS } from "./work";

function resetLesson(page: OutlinePage, outline: Outline): void {
  for (const { id } of page.questions) {
    progress.remove("answer", id);
    progress.remove("pending", id);
    progress.remove("pending", `review/${id}`);
    progress.remove("reviews", `quiz/${id}`);
  }
  for (const id of page.exercises.flatMap(editorIds)) for (const kind of WORK_KINDS) progress.remove(kind, id);
  const kept = new Set(outline.flatMap((other) => (standing(other).finishedAt === undefined ? [] : other.terms)));
  for (const slug of page.terms) if (!kept.has(slug)) progress.remove("reviews", `term/${slug}`);
}

function resetAll(): void {
  for (const kind of KINDS) for (const id of progress.all(kind).keys()) progress.remove(kind, id);
}

function drawAside(root: HTMLElement): void {
  const count = progress.aside().size;
  part(root, "[data-aside]").hidden = count === 0;
  part(root, "[data-aside] p").textContent = _("Records set aside because they could not be read: {count}.", {
    count,
  });
}

function describeImport(file: File, changes: string[]): (string | Node)[] {
  if (changes.length === 0) return [_("Imported {file}: it held nothing new.", { file: file.name })];
  const unsaved = progress.troubles().some((trouble) => trouble === "blocked" || trouble === "full");
  const lines = unsaved ? [...changes, _("This browser could not save all of it, so keep the file.")] : changes;
  const list = create("ul", {}, ...lines.map((line) => create("li", {}, line)));
  return [_("Imported {file}.", { file: file.name }), list];
}

function startHandIn(form: HTMLFormElement): void {
  const input = part<HTMLInputElement>(form, "input[name=learner]");
  const status = part(form, "[role=status]");
  input.value ||= progress.get("setting", "learner")?.value ?? "";
  input.addEventListener("input", () => {
    input.ariaInvalid = null;
    progress.set("setting", "learner", { value: input.value });
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const learner = input.value.trim().replace(/\s+/g, " ");
    status.dataset.tone = learner ? "good" : "bad";
    if (learner) {
      status.textContent = _("Downloaded {file}. Give that file to your instructor.", { file: handIn(learner) });
    } else {
      status.textContent = _("Type your name first, as your instructor knows it.");
      input.ariaInvalid = "true";
      input.focus();
    }
  });
  part<HTMLButtonElement>(form, "button[name=hand-in]").disabled = false;
}

export async function startProgressPage(root: HTMLElement): Promise<void> {
  const message = part(root, "[data-message]");
  const say = (words: string | (string | Node)[], tone: "good" | "bad" = "good") => {
    message.dataset.tone = tone;
    message.replaceChildren(...[words].flat());
  };
  startHandIn(part<HTMLFormElement>(root, "[data-hand-in]"));
  // Export, import and reset must work even when the outline cannot be fetched.
  const outline = await loadOutline().catch(() => {
    say(_("The list of lessons could not be loaded. Your progress is safe: check your connection and reload."), "bad");
    return [];
  });
  const onClick = (name: string, action: (button: HTMLButtonElement) => void) => {
    for (const button of root.querySelectorAll<HTMLButtonElement>(`button[name=${name}]`)) {
      button.addEventListener("click", () => action(button));
      button.disabled = false;
    }
  };

  onClick("export", exportProgress);
  onClick("download-aside", () => download("set-aside", Object.fromEntries(progress.aside())));
  onClick("discard-aside", () => {
    if (!confirm(_("Discard what was set aside? This cannot be undone."))) return;
    progress.discardAside();
    say(_("Discarded."));
    message.focus();
  });
  onClick("reset-all", () => {
    if (!confirm(_("Reset the whole course? All your answers, reviews and code will be deleted for good."))) return;
    resetAll();
    say(_("All progress has been reset."));
  });
  onClick("reset-lesson", (button) => {
    const page = outline.find(({ lesson }) => lesson === button.value);
    if (
      !page ||
      !confirm(_("Reset “{title}”? Its answers, reviews and code will be deleted for good.", { title: page.title }))
    )
      return;
    resetLesson(page, outline);
    say(_("“{title}” has been reset.", { title: page.title }));
    button.parentElement?.querySelector("a")?.focus();
  });

  const picker = part<HTMLInputElement>(root, "input[name=import]");
  const importChosen = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    try {
      say(describeImport(file, await importProgress(file, outline)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say([error.message, " ", _("Nothing has changed.")], "bad");
    } finally {
      // Otherwise choosing the same file again would not count as a change.
      picker.value = "";
    }
  };
  picker.addEventListener("change", importChosen);

  const draw = () => {
    if (outline.length > 0) drawOverview(root, outline);
    drawAside(root);
  };
  progress.subscribeToBatches(draw);
  draw();
  // A file may have been chosen while this script was loading.
  await importChosen();
}
