/** Completes the engine's names, from the list that the site derives from the engine when it renders the page. */

import type { Completion, CompletionContext, CompletionResult, CompletionSource } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { _ } from "../page/words";
import { downloadJson } from "../runtime/network";

interface EngineNames {
  /** Each module's public names. */
  modules: Record<string, Completion[]>;
  /** Each public class's members. */
  members: Record<string, Completion[]>;
}

const WORD = /^\w*$/;
const lists = new Map<string, Promise<EngineNames>>();

function load(address: string): Promise<EngineNames> {
  const list =
    lists.get(address) ??
    downloadJson(_("the names to complete"), address)
      .then((text): EngineNames => JSON.parse(text))
      .catch(() => {
        lists.delete(address);
        return { modules: {}, members: {} };
      });
  lists.set(address, list);
  return list;
}

function distinct(options: Completion[]): Completion[] {
  return [...new Map(options.map((option) => [option.label, option])).values()];
}

/** Guesses a name's class from `name: Class`, `name: RW[Class]`, `name = Class(…)` or the name itself. */
function membersOf(owner: string, source: string, names: EngineNames): Completion[] | undefined {
  const declared = new RegExp(`\\b${owner}\\s*[:=]\\s*(?:R[WO]\\[)?([A-Za-z]\\w*)`).exec(source)?.[1];
  const classes = Object.keys(names.members);
  const known = [owner, declared].find((name) => name && classes.includes(name));
  const guessed = known ?? classes.find((name) => name.toLowerCase().endsWith(owner.toLowerCase()) && owner.length > 3);
  if (guessed) return names.members[guessed];
  return Object.entries(names.modules).find(([module]) => module.split(".").at(-1) === (declared ?? owner))?.[1];
}

function optionsAt(before: string, source: string, names: EngineNames): Completion[] {
  if (/^\s*(from|import)\s+[\w.]*$/.test(before)) {
    const typed = /[\w.]*$/.exec(before)?.[0] ?? "";
    const modules = Object.keys(names.modules).filter((module) => module.startsWith(typed));
    return modules.map((module) => ({ label: module.slice(typed.length), type: "namespace" }));
  }
  const module = /^\s*from\s+([\w.]+)\s+import\b/.exec(before)?.[1];
  if (module) return Object.hasOwn(names.modules, module) ? (names.modules[module] ?? []) : [];
  if (!before.endsWith(".")) return distinct(Object.values(names.modules).flat());
  const owner = /(\w+)\.$/.exec(before)?.[1];
  if (owner && /^\d/.test(owner)) return [];
  const members = owner && membersOf(owner, source, names);
  if (members) return members;
  const fields = [...source.matchAll(/^ +(\w+): /gm)].map(([, label = ""]) => ({ label, type: "property", boost: 1 }));
  return distinct([...Object.values(names.members).flat(), ...fields]);
}

export function engineCompletion(address: string): CompletionSource {
  return async (context: CompletionContext): Promise<CompletionResult | null> => {
    if (/String|Comment/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name)) return null;
    const from = context.matchBefore(/\w*/)?.from ?? context.pos;
    const before = context.state.sliceDoc(context.state.doc.lineAt(from).from, from);
    if (from === context.pos && !before.endsWith(".") && !context.explicit) return null;
    return { from, options: optionsAt(before, context.state.doc.toString(), await load(address)), validFor: WORD };
  };
}
