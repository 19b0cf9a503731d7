// Builds the widget, the code that it fetches for an online game, and the guest page.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const STATIC = "../tiltfour_widget/static";
// The client tries out WebRTC with these as it loads, whatever it is later told to use.
const PEERJS_ICE_SERVERS = /iceServers:\[\{urls:"stun:stun\.l\.google.*?"peerjsp"\}\]/;

/** One minified file, headed by the licence of every package in it. */
function bundle(entry) {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [`src/${entry}`],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    legalComments: "none",
    write: false,
    metafile: true,
  });
  const code = outputFiles[0].text.replace(PEERJS_ICE_SERVERS, "iceServers:[]");
  const used = Object.keys(Object.values(metafile.outputs)[0].inputs);
  const packages = used.flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  return [...new Set(packages)].sort().map(licenceOf).join("") + code;
}

function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  const text = readFileSync(`${folder}/${file}`, "utf8").replaceAll("\r", "").trim();
  return `/*! ${name} ${version}\n\n${text}\n*/\n`;
}

function guestPage() {
  const parts = { script: bundle("guest-page.ts"), style: bundle("styles/guest-page.css") };
  parts.hash = createHash("sha256").update(parts.script).digest("base64");
  return readFileSync("src/guest-page.html", "utf8")
    .replace("{hash}", parts.hash)
    .replace("<style></style>", () => `<style>${parts.style}</style>`)
    .replace('<script type="module">', (tag) => tag + parts.script);
}

writeFileSync(`${STATIC}/widget.js`, bundle("widget.ts"));
writeFileSync(`${STATIC}/widget.css`, bundle("styles/index.css"));
writeFileSync(`${STATIC}/online.js`, bundle("online/index.ts"));
writeFileSync(`${STATIC}/guest.html`, guestPage());
