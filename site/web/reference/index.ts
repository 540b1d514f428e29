/** The search boxes of `/errors/` and `/api/`. */

import { startApiFilter } from "./api-filter";
import { startErrorFinder } from "./error-finder";

export function startReference(): void {
  document.querySelectorAll<HTMLElement>("[data-error-finder]").forEach(startErrorFinder);
  document.querySelectorAll<HTMLElement>("[data-api-filter]").forEach(startApiFilter);
}
