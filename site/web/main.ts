/** The one script of every page. Anything large loads only where the page has its markup. */

import { startOffline } from "./offline/controls";
import { startDownloadLinks } from "./offline/links";
import { hasServiceWorkers, isolate, removeWorker } from "./offline/worker-control";
import { page } from "./page/config";
import { addCopyButtons } from "./page/copy";
import { startFullScreen } from "./page/full-screen";
import { followOutline } from "./page/outline";
import { startWhere } from "./page/parts";
import { unfoldForPrint } from "./page/print";
import { startTabs } from "./page/tabs";
import { startTerms } from "./page/terms";
import { startTheme } from "./page/theme";
import { startSearch } from "./search/shortcut";

startTheme();
startTabs();
addCopyButtons();
startFullScreen();
startTerms();
followOutline();
unfoldForPrint();
if (!page.embedded) startSearch();
startDownloadLinks();
const offline = document.querySelector<HTMLElement>("[data-offline]");
if (offline) void startOffline(offline);

// Any page of such a course may come to show a diagram, in a review card or a term's pop-up.
startWhere(
  "html[data-diagrams]",
  () => import("./page/diagrams"),
  (part) => part.startDiagrams(),
);
startWhere(
  "[data-quiz]",
  () => import("./quiz/index"),
  (part) => part.startQuizzes(),
);
startWhere(
  "[data-review]",
  () => import("./review/index"),
  (part) => part.startReview(),
);
startWhere(
  "[data-due-count]",
  () => import("./progress/index"),
  (part) => part.startProgress(),
);
startWhere(
  "[data-error-finder], [data-api-filter]",
  () => import("./reference/index"),
  (part) => part.startReference(),
);

if (page.watch) {
  void import("./page/watch").then(({ followEdits }) => followEdits());
  if (hasServiceWorkers()) removeWorker().catch(() => {});
}

void isolate(document.querySelector("[data-lab], [data-exercise]") !== null).then(() => {
  startWhere(
    "[data-lab]",
    () => import("./labs/index"),
    (part) => part.startLabs(),
  );
  startWhere(
    "[data-exercise], [data-program]",
    () => import("./editor/index"),
    (part) => part.startEditors(),
  );
});
