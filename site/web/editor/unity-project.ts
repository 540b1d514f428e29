/** The reader's C# as a Unity project. The site has made all of the project but the code. */

import { strToU8, unzipSync, zipSync } from "fflate";
import { _ } from "../page/words";
import { download, pastTheCache } from "../runtime/network";
import { scriptFiles } from "./advisor";
import { saveFile } from "./files";

/** Saves `folder`.zip, and returns what to tell the reader. */
export async function saveProject(address: string, folder: string, code: string): Promise<string> {
  const [{ bytes }, scripts] = await Promise.all([
    pastTheCache((cache) => download(_("the Unity project"), address, { cache })),
    scriptFiles(code),
  ]);
  if (scripts.length === 0)
    throw new Error(_("The code could not be made into a project. Check that it is under 200 KB, and try again."));
  const files = unzipSync(new Uint8Array(bytes));
  for (const { name, text } of scripts) files[`Assets/${folder}/${name}`] = strToU8(text);
  const name = `${folder}.zip`;
  saveFile(name, new Blob([new Uint8Array(zipSync(files))], { type: "application/zip" }));
  return _("Saved {name}. Its README.txt says how to open it.", { name });
}
