// The entry point of the page that an invite link opens.

import { App } from "./app";
import { Guest } from "./online/guest";
import OnlinePanel from "./panels/online";
import { followSystemTheme } from "./theme";
import { showTurnInTitle } from "./title";
import "./guest-page.css";

followSystemTheme();

const guest = new Guest(location.href, { changed: show, report: () => {} });
const app = new App(
  {
    catalog: { tabs: [], opponents: [], host: "guest page" },
    // The page holds its one panel, styles and all.
    loadPanel: () => ({
      module: { default: OnlinePanel, styles: "" },
      failure: null,
      retry() {},
      cancel() {},
    }),
  },
  async (command) => {
    if (command.type === "leave") guest.leave();
    else await guest.send(command, "online");
  },
);
document.querySelector("main")?.append(app.element);
app.focus();
show();

function show(): void {
  const { screen, notices } = guest;
  app.update({ tab: "", back: null, screen, notices }, "ok", guest.isAsking);
  showTurnInTitle(screen);
}

addEventListener("pagehide", () => guest.close(false));
// A page kept for the Back button has closed its connection; another link is another game.
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("hashchange", () => location.reload());
