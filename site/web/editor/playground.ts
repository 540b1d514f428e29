/**
 * The playground. The reader's own draft, each example and each shared link keep their edits apart,
 * so opening one never overwrites another. The address's fragment says which is open.
 */

import { _ } from "../page/words";
import { NO_ROOM, tellingLine } from "../progress/history-list";
import { progress } from "../progress/store";
import { editorId, type Language } from "../progress/work";
import { find } from "./elements";
import { readCode, saveCode } from "./files";
import { offerLanguages, preferredLanguage, rememberLanguage } from "./language";
import { Player } from "./player";
import { type Code, carriesCode, fingerprint, fromFragment, toFragment, Unusable } from "./share";
import { Workbench } from "./workbench";

const OWN_DRAFT = "playground";
const EXAMPLE = "#example=";
const LINK_DRAFT = `${OWN_DRAFT}.link.`;
/** Opens the saved edits of a shared link without the link itself. */
const EDITED = "#edited=";
const NO_WORLD: Record<Language, string> = {
  csharp: _("Finished. To see something move, write systems in place of `Main`."),
  python: _("Finished. To see something move, keep a `World` in a top-level variable."),
};

export function startPlayground(root: HTMLElement): void {
  const picker = find<HTMLSelectElement>(root, "select[name=example]");
  /** A reader's own draft begins as the first example of its language. */
  const ownDraft = (language: Language): [id: string, starter: string] => [
    editorId(OWN_DRAFT, language),
    find(picker, `[data-language=${language}] option`).dataset.code ?? "",
  ];
  const sample = { source: ownDraft("csharp")[1], tests: "" };
  const bench = new Workbench(root, ...ownDraft(preferredLanguage(OWN_DRAFT)), sample);
  const player = new Player(root, bench);
  const chooser = find<HTMLInputElement>(root, "input[type=file]");
  const sharedOption = find<HTMLOptionElement>(picker, ".playground-shared-option");
  const link = find<HTMLInputElement>(root, "input[name=link]");
  const linkRow = find(root, ".playground-link");
  /** The code that the stage shows. */
  let staged: string | undefined;

  function clear(): void {
    bench.clear();
    player.clear();
    linkRow.hidden = true;
  }

  function complain(error: unknown): void {
    if (!(error instanceof Unusable)) throw error;
    bench.report.show({ status: "failed", message: error.message });
  }

  /** Lists under Open each shared link that has edits, latest first, but for the one that is open as a link. */
  function listEditedLinks(chosen = picker.value): void {
    const group = find(picker, ".playground-edited-links");
    const options = [...progress.all("draft")]
      .filter(([id]) => id.startsWith(LINK_DRAFT) && !(carriesCode(chosen) && id === bench.draft.id))
      .sort(([, one], [, other]) => other.at - one.at)
      .map(([id, { code, start }]) => {
        const label = tellingLine(code, start).slice(0, 40) || _("Empty");
        return new Option(label, EDITED + id.slice(LINK_DRAFT.length));
      });
    group.replaceChildren(...options);
    group.hidden = options.length === 0;
    picker.value = chosen;
  }

  async function openFragment(fragment: string, language = preferredLanguage(OWN_DRAFT)): Promise<void> {
    let shared: Code | undefined;
    let trouble: unknown;
    try {
      if (carriesCode(fragment)) shared = await fromFragment(fragment);
    } catch (error) {
      trouble = error;
    }
    if (fragment !== location.hash) return;
    clear();
    const editedId = LINK_DRAFT + fragment.slice(EDITED.length);
    const edited = fragment.startsWith(EDITED) ? progress.get("draft", editedId) : undefined;
    const example = [...picker.options].find((each) => each.value === fragment)?.dataset.code;
    const sharedId = shared && editorId(LINK_DRAFT + fingerprint(shared.code), shared.language);
    if (shared && sharedId) bench.draft.open(sharedId, shared.code, { savesStarter: true });
    else if (edited) bench.draft.open(editedId, edited.start ?? edited.code, { savesStarter: true });
    else if (example) bench.draft.open(`${OWN_DRAFT}.example.${fragment.slice(EXAMPLE.length)}`, example);
    else bench.draft.open(...ownDraft(language));

    find(root, ".playground-shared").hidden = shared === undefined;
    if (shared !== undefined) Object.assign(sharedOption, { value: fragment, hidden: false, disabled: false });
    listEditedLinks(shared !== undefined || edited || example ? fragment : "");
    if (trouble) complain(trouble);
  }

  /** Runs the code afresh and draws its first frame. Says whether there is a world to play. */
  async function stage(): Promise<boolean> {
    player.clear();
    staged = bench.draft.code;
    const outcome = await bench.runDraft({ frames: 0 });
    if (!outcome) return false;
    if (outcome.status !== "passed") {
      bench.conclude(outcome);
      return false;
    }
    const hasWorld = bench.sandbox?.alive === true;
    bench.conclude({
      ...outcome,
      message: hasWorld ? _("Your code ran, and its world is on the stage.") : NO_WORLD[bench.draft.language],
    });
    bench.setBusy(hasWorld);
    return hasWorld && player.draw();
  }

  async function stageIfStale(): Promise<boolean> {
    const current = bench.sandbox?.alive && staged === bench.draft.code && root.dataset.result === "passed";
    return current || stage();
  }

  async function run(): Promise<void> {
    if ((await stage()) && !matchMedia("(prefers-reduced-motion: reduce)").matches) await player.play();
  }

  async function share(): Promise<void> {
    link.value = new URL(await toFragment(bench.draft), location.href).href;
    linkRow.hidden = false;
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      bench.report.say(_("Link copied. It carries the code as it is now."));
    } catch {
      bench.report.say(_("Copy the link to share the code as it is now."));
    }
  }

  function goTo(fragment: string, language?: Language): Promise<void> {
    history.replaceState(null, "", fragment || location.pathname + location.search);
    return openFragment(fragment, language);
  }

  /** Opens the same example in the other language if there is one, and else the reader's own draft. */
  function switchTo(language: Language): void {
    const twin = editorId(picker.value.split("@")[0] ?? "", language);
    const exists = twin.startsWith(EXAMPLE) && [...picker.options].some(({ value }) => value === twin);
    void goTo(exists ? twin : "", language);
  }

  async function openFile(file: File): Promise<void> {
    const { code, language } = await readCode(file);
    rememberLanguage(language);
    await goTo("", language);
    const done = bench.draft.replace(code);
    bench.report.say(
      done
        ? _("{file} is now your own draft. Any code that it replaced is listed below.", { file: file.name })
        : NO_ROOM,
    );
  }

  offerLanguages(find(root, "select[name=language]"), switchTo);
  bench.on("open-file", () => chooser.click());
  bench.on("save-file", () => saveCode(bench.draft));
  chooser.addEventListener("change", () => {
    for (const file of chooser.files ?? []) openFile(file).catch(complain);
    chooser.value = "";
  });
  bench.draft.onSubmit = run;
  bench.on("run", run);
  bench.on("play", async () => (player.playing ? player.pause() : (await stageIfStale()) && player.play()));
  bench.on("step", async () => (await stageIfStale()) && player.step());
  // A paused world has no request in flight to report its own end.
  bench.on("stop", () => !player.playing && root.dataset.result === "passed" && player.draw());
  bench.onReplaced = () => player.clear();
  bench.on("share", () => share().catch(complain));
  picker.addEventListener("change", () => goTo(picker.value));
  // Other fragments, such as that of the skip link, are places on the page.
  const opensCode = () =>
    carriesCode(location.hash) || [EXAMPLE, EDITED].some((each) => location.hash.startsWith(each));
  window.addEventListener("hashchange", () => (opensCode() || !location.hash) && openFragment(location.hash));
  listEditedLinks();
  progress.subscribe(({ elsewhere }) => elsewhere && listEditedLinks());
  if (opensCode()) void openFragment(location.hash);
}
