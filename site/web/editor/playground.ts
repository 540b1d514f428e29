/**
 * The playground. The reader's own draft, each example and each shared link keep their edits apart,
 * so opening one never overwrites another. The address's fragment says which is open.
 */

import { tellingLine } from "../progress/history-list";
import { progress } from "../progress/store";
import { find } from "./elements";
import { Player } from "./player";
import { carriesCode, fingerprint, fromFragment, LinkError, toFragment } from "./share";
import { Workbench } from "./workbench";

const OWN_DRAFT = "playground";
const EXAMPLE = "#example=";
const LINK_DRAFT = `${OWN_DRAFT}.link.`;
/** Opens the saved edits of a shared link without the link itself. */
const EDITED = "#edited=";
const NO_WORLD = "Finished. To see something move, keep a `World` in a top-level variable.";

export function startPlayground(root: HTMLElement): void {
  const bench = new Workbench(root, OWN_DRAFT);
  const player = new Player(root, bench);
  const picker = find<HTMLSelectElement>(root, "select[name=example]");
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
    if (!(error instanceof LinkError)) throw error;
    bench.report.show({ status: "failed", message: error.message });
  }

  /** Lists under Open each shared link that has edits, latest first, but for the one that is open as a link. */
  function listEditedLinks(chosen = picker.value): void {
    const group = find(picker, ".playground-edited-links");
    const options = [...progress.all("draft")]
      .filter(([id]) => id.startsWith(LINK_DRAFT) && !(carriesCode(chosen) && id === bench.draft.id))
      .sort(([, one], [, other]) => other.at - one.at)
      .map(([id, { code, start }]) => {
        const label = tellingLine(code, start).slice(0, 40) || "Empty";
        return new Option(label, EDITED + id.slice(LINK_DRAFT.length));
      });
    group.replaceChildren(...options);
    group.hidden = options.length === 0;
    picker.value = chosen;
  }

  async function openFragment(fragment: string): Promise<void> {
    let shared: string | undefined;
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
    if (shared !== undefined) bench.draft.open(LINK_DRAFT + fingerprint(shared), shared, { savesStarter: true });
    else if (edited) bench.draft.open(editedId, edited.start ?? edited.code, { savesStarter: true });
    else if (example) bench.draft.open(`${OWN_DRAFT}.example.${fragment.slice(EXAMPLE.length)}`, example);
    else bench.draft.open(OWN_DRAFT, root.dataset.starter ?? "");

    find(root, ".playground-shared").hidden = shared === undefined;
    if (shared !== undefined) Object.assign(sharedOption, { value: fragment, hidden: false, disabled: false });
    listEditedLinks(shared !== undefined || edited || example ? fragment : "");
    if (trouble) complain(trouble);
  }

  /** Runs the code afresh and draws its first frame. Says whether there is a world to play. */
  async function stage(): Promise<boolean> {
    player.clear();
    staged = bench.draft.code;
    const outcome = await bench.run();
    if (!outcome) return false;
    if (outcome.status !== "passed") {
      bench.conclude(outcome);
      return false;
    }
    const hasWorld = bench.sandbox?.alive === true;
    bench.conclude({ ...outcome, message: hasWorld ? "Your code ran, and its world is on the stage." : NO_WORLD });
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
    link.value = new URL(await toFragment(bench.draft.code), location.href).href;
    linkRow.hidden = false;
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      bench.report.say("Link copied. It carries the code as it is now.");
    } catch {
      bench.report.say("Copy the link to share the code as it is now.");
    }
  }

  bench.draft.onSubmit = run;
  bench.on("run", run);
  bench.on("play", async () => (player.playing ? player.pause() : (await stageIfStale()) && player.play()));
  bench.on("step", async () => (await stageIfStale()) && player.step());
  // A paused world has no request in flight to report its own end.
  bench.on("stop", () => !player.playing && root.dataset.result === "passed" && player.draw());
  bench.onReplaced = () => player.clear();
  bench.on("share", () => share().catch(complain));
  picker.addEventListener("change", () => {
    history.replaceState(null, "", picker.value || location.pathname + location.search);
    void openFragment(location.hash);
  });
  // Other fragments, such as that of the skip link, are places on the page.
  const opensCode = () =>
    carriesCode(location.hash) || [EXAMPLE, EDITED].some((each) => location.hash.startsWith(each));
  window.addEventListener("hashchange", () => (opensCode() || !location.hash) && openFragment(location.hash));
  listEditedLinks();
  progress.subscribe(({ elsewhere }) => elsewhere && listEditedLinks());
  if (opensCode()) void openFragment(location.hash);
}
