// Builds the core that every widget carries, the chunks, the guest page, the parts that
// stand alone, and the site's page.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, relative } from "node:path";
import { build, transform } from "esbuild";

const STATIC = "../tiltfour_widget/static";
const SITE = "../tiltfour_widget/site/static";
/** In kB, with the styles. Every panel has the same, so that a new one needs no line here. */
const BUDGETS = { core: 46, panel: 31, online: 120, "guest page": 172, standalone: 38, site: 58 };
/** It has a whole screen of its own, and no page or export carries it. */
const LARGER_STANDALONE = { "search-tree": 48 };
/** The oldest that have all that the styles use, such as container queries and `:has`. */
const BROWSERS = ["chrome111", "firefox121", "safari16.4"];
const KEYFRAMES = /@keyframes[^{]+\{([^{}]+\{[^}]*\})+\}/g; // these cannot be nested
const GUARDED_CALL = /(?<![\w$])\(0,([\w$]+\.\w+)\)\(/g;
// The client tries out WebRTC with these as it loads, whatever it is later told to use.
const PEERJS_ICE_SERVERS = /iceServers:\[\{urls:"stun:stun\.l\.google.*?"peerjsp"\}\]/;

/** Minified code and styles, the licence of every package in them, and the files that were read. */
async function bundle(entry, options = {}) {
  const { outputFiles, metafile } = await build({
    entryPoints: [`./src/${entry}`],
    outdir: "unwritten",
    bundle: true,
    minify: true,
    format: "esm",
    target: ["es2022", ...BROWSERS],
    legalComments: "none",
    write: false,
    metafile: true,
    preserveSymlinks: true, // or a linked node_modules would hide the packages, and so their licences
    ...options,
  });
  const text = (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  const used = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const packages = used.flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  return {
    code: text(".js").replace(PEERJS_ICE_SERVERS, "iceServers:[]"),
    styles: text(".css"),
    licences: [...new Set(packages)].sort().map(licenceOf).join(""),
    inputs: metafile.inputs,
  };
}

/**
 * Code for the styles with `scope` before each selector. Safari 16.4 cannot nest them, and written
 * out they would be half as long again.
 */
async function scoped(styles, scope) {
  // With `:is()`, each selector of a list would weigh as much as the heaviest.
  const supported = { nesting: false, "is-pseudo-class": false };
  const nested = `t4-scope{${styles.replace(KEYFRAMES, "")}}`;
  const { code } = await transform(nested, { loader: "css", minify: true, supported });
  const marked =
    (styles.match(KEYFRAMES) ?? []).join("") + code.trim().replaceAll("t4-scope ", "&");
  return `${JSON.stringify(marked)}.replaceAll("&",${JSON.stringify(`${scope} `)})`;
}

function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  const text = readFileSync(`${folder}/${file}`, "utf8").replaceAll("\r", "").trim();
  return `/*! ${name} ${version}\n\n${text}\n*/\n`;
}

/** One function from the core's modules to the chunk's own: see `tiltFourChunk` in widget.ts. */
async function chunk(name, entry, exported, core) {
  // An entry with exports of its own would bring 450 bytes of esbuild's helpers.
  const contents = `import {${exported} as it} from "./src/${entry}"; offered.${exported} = it`;
  const stdin = { contents, resolveDir: process.cwd() };
  const options = { entryPoints: [], stdin, format: "cjs", plugins: [leaveOut(core)] };
  const { code, styles, licences } = await bundle(entry, options);
  // The rules reach no other screen. `div` makes them win a tie with the core's rules, of which
  // any other widget on the page may add a later copy.
  const scope = `div:where([data-t4-screen=${basename(name)}])`;
  const about = `{name:"${name}",styles:${await scoped(styles, scope)}}`;
  // The core's functions use no `this`, so the guard that esbuild puts round each call can go.
  const plain = code.replaceAll('require("core")', "core").replace(GUARDED_CALL, "$1(");
  return `${licences}export function tiltFourChunk(core,offered=${about}){
${plain}return offered}\n`;
}

/** Turns each import of a file that the core holds into a use of `src/core.ts`. */
function leaveOut(core) {
  const offered = core.inputs["src/core.ts"].imports.map(({ path }) => path);
  const setup = (builder) =>
    builder.onResolve({ filter: /^\./ }, async ({ path, pluginData, kind, resolveDir }) => {
      if (pluginData) return null; // it is the look-up below
      const found = await builder.resolve(path, { kind, resolveDir, pluginData: true });
      const file = relative(".", found.path).replaceAll("\\", "/");
      if (offered.includes(file)) return { path: "core", external: true };
      if (!(file in core.inputs)) return null;
      return { errors: [{ text: `The core holds ${file}, but src/core.ts does not offer it.` }] };
    });
  return { name: "leave out the core", setup };
}

/** Each kind of screen with its panel's path, from the table that tsc checks. */
async function panels() {
  const { code } = await transform(readFileSync("src/panels/index.ts"), { loader: "ts" });
  const { PANELS } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  return Object.entries(PANELS).map(([kind, load]) => [kind, `${load}`.match(/"(.+)"/)[1]]);
}

async function guestPage() {
  const { code, styles, licences } = await bundle("guest-page.ts");
  const script = licences + code;
  return readFileSync("src/guest-page.html", "utf8")
    .replace("{hash}", createHash("sha256").update(script).digest("base64"))
    .replace("<style></style>", () => `<style>${styles}</style>`)
    .replace('<script type="module">', (tag) => tag + script);
}

/**
 * A module that needs no core. It finds its styles in the constant `STYLES`, nested under its name,
 * so that they reach no other widget.
 */
async function standalone(name) {
  const entry = `standalone/${name}.ts`;
  const { styles } = await bundle(entry);
  const banner = { js: `const STYLES=${await scoped(styles, `[data-t4-part=${name}]`)};` };
  const { code, licences } = await bundle(entry, { banner, define: { PART: `"${name}"` } });
  return licences + code;
}

/** `tiltfour site` fills in the page's settings, and adds the chunks. */
async function site() {
  const { code, styles } = await bundle("site/page.ts");
  const page = readFileSync("src/site/index.html", "utf8");
  return {
    "index.html": page.replace("<style></style>", () => `<style>${styles}</style>`),
    "page.js": code,
    "worker.js": (await bundle("site/worker.ts")).code,
    "service-worker.js": (await bundle("site/service-worker.ts", { format: "iife" })).code,
  };
}

function checkSize(name, text, budget = BUDGETS[name]) {
  const size = Buffer.byteLength(text) / 1000;
  const isOver = size > budget;
  console.log(`${name}: ${size.toFixed(1)} of ${budget} kB${isOver ? ", which is too much" : ""}`);
  if (isOver) process.exitCode = 1;
}

const core = await bundle("widget.ts", { charset: "utf8" });
const files = {
  "widget.js": core.licences + core.code,
  "widget.css": core.styles,
  "online.js": await chunk("online", "online", "connect", core),
  "guest.html": await guestPage(),
};
checkSize("core", files["widget.js"] + files["widget.css"]);
for (const [kind, path] of await panels()) {
  const name = `panels/${kind}`;
  files[`${name}.js`] = await chunk(name, `panels/${path}`, "default", core);
  checkSize(name, files[`${name}.js`], BUDGETS.panel);
}
for (const name of readdirSync("src/standalone").map((file) => basename(file, ".ts"))) {
  const path = `standalone/${name}`;
  files[`${path}.js`] = await standalone(name);
  checkSize(path, files[`${path}.js`], LARGER_STANDALONE[name] ?? BUDGETS.standalone);
}
checkSize("online", files["online.js"]);
checkSize("guest page", files["guest.html"]);
const siteFiles = await site();
checkSize("site", siteFiles["index.html"] + siteFiles["page.js"]);

for (const folder of ["panels", "standalone"]) {
  rmSync(`${STATIC}/${folder}`, { recursive: true, force: true });
  mkdirSync(`${STATIC}/${folder}`);
}
for (const [name, text] of Object.entries(files)) writeFileSync(`${STATIC}/${name}`, text);
for (const [name, text] of Object.entries(siteFiles)) writeFileSync(`${SITE}/${name}`, text);
