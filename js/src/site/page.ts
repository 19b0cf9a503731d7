// The entry point of the site: the widget's own front end, with a worker in place of a kernel.

import { App } from "../app";
import { Bridge, type Online } from "../bridge";
import { html, setText } from "../dom";
import { type Health, Link } from "../link";
import type { PanelChunk } from "../panels/panel";
import type { Snapshot } from "../protocol";
import { followSystemTheme } from "../theme";
import { showTurnInTitle } from "../title";
import { Banner } from "./banner";
import { Chunks } from "./chunks";
import { firstScreen, keepScreen } from "./first-screen";
import { footer } from "./footer";
import { keepForOffline } from "./offline";
import { currentLink, Places } from "./places";
import { startPython } from "./python";
import type { Settings } from "./settings";
import "./page.css";
import "./phone.css";

const LONGEST_CAUSE = 200;

const settings: Settings = JSON.parse(document.getElementById("settings")?.textContent ?? "");
const site = new URL(".", location.href);
const chunks = new Chunks(new URL(settings.game, site));
const banner = new Banner();
const offlineNote = html("span");
let state: "loading" | "ready" | "failed" = "loading";
let isHosting = false;

followSystemTheme();
const first = firstScreen(settings);
const link = new Link(first, (message) => post(message));
const post = startPython(
  settings,
  { site: site.href, link: currentLink(), shown: first },
  {
    progress: (share) => banner.progress(share),
    // Only now, so that the browser need not download the files twice.
    downloaded: async () => setText(offlineNote, (await keepForOffline()) ? "Works offline" : ""),
    snapshot(snapshot) {
      if (state === "loading") state = "ready";
      places.follow(snapshot);
      link.receive(snapshot);
      keepScreen(settings, snapshot);
    },
    failed: fail,
  },
);
const bridge = new Bridge(link, chunks.loader<Online>("online"));
const app = new App(
  {
    catalog: settings.catalog,
    loadPanel: (kind, changed) => chunks.loader<PanelChunk>(`panels/${kind}`)(changed),
    footer: footer(settings.notebooks, offlineNote),
  },
  (command) => bridge.send(command),
);

const places = new Places(link, app.help);

await chunks.fetch(`panels/${first.screen.kind}`).catch(fail);
document.querySelector(".t4-unstarted")?.replaceWith(app.element);
document.body.append(banner.element);
const detach = bridge.attach(show);
app.focus();
for (const name of settings.chunks) chunks.fetch(name).catch(fail);

// A page kept for the Back button has closed its connections, and its worker may have gone.
addEventListener("pagehide", detach);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("beforeunload", (event) => isHosting && event.preventDefault());
// The game is all that there is, so keys reach it after a click beside it too.
addEventListener("keydown", (event) => {
  if (event.target !== document.body || event.key === "Tab") return;
  app.focus();
  const isUsed = !document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", event));
  if (isUsed) event.preventDefault();
});

function show(snapshot: Snapshot, health: Health, asking: boolean): void {
  isHosting = state === "ready" && snapshot.wiring?.role === "host";
  document.body.dataset.state = state;
  app.update(snapshot, "ok", asking); // the banner says what the notices about a kernel would
  showTurnInTitle(snapshot.screen);
  if (state === "loading") banner.loading(loadingWords(snapshot, asking));
  else if (state === "ready" && health === "silent") banner.trouble("The game does not answer.");
  else if (state === "ready") banner.hide();
}

function loadingWords({ wiring, address, screen }: Snapshot, asking: boolean): string {
  if (wiring) return "Loading the rest. You can play meanwhile.";
  if (address && asking) return "Loading. Your click is kept.";
  const canMove = "board" in screen && screen.board.legal.length > 0;
  return canMove ? "Loading. You can already move." : "Loading…";
}

function fail(error: unknown): void {
  if (state === "failed") return;
  console.error(error);
  // Of a traceback, the last line is the cause.
  const cause = `${error}`.trim().split("\n").at(-1)?.slice(0, LONGEST_CAUSE);
  banner.trouble(`The game ${state === "ready" ? "has stopped" : "could not load"}: ${cause}`);
  state = document.body.dataset.state = "failed";
}
