// Keeps the game's files for playing offline. A new build brings a new copy of this script.

/** Set by `tiltfour site`. Files that are `fixed` never change under their names. */
declare const BUILD: { game: string; fixed: string[]; changing: string[] };
declare const self: ServiceWorkerGlobalScope;

const SLOW_NETWORK_MS = 3000;

const home = self.registration.scope;
const absolute = (address: string) => new URL(address, home).href;
const fixed = BUILD.fixed.map(absolute);
const changing = BUILD.changing.map(absolute);
/** Several sites may share one origin. */
const openCache = () => caches.open(`tiltfour ${home}`);

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = (origin + pathname).replace(/\/index\.html$/, "/");
  if (event.request.method !== "GET") return;
  if (fixed.includes(address)) event.respondWith(keptOrFetched(address));
  else if (changing.includes(address)) event.respondWith(fetchedOrKept(address));
});

/** The page is kept last, so that the kept page always has its files. */
async function install(): Promise<void> {
  const cache = await openCache();
  await Promise.all(fixed.map(async (each) => (await cache.match(each)) ?? cache.add(each)));
  const others = changing.filter((each) => each !== home);
  await cache.addAll(others.map((each) => new Request(each, { cache: "reload" })));
  const page = await fetch(home, { cache: "reload" });
  if (!(await page.clone().text()).includes(BUILD.game)) throw new Error("Another build is out.");
  await cache.put(home, page);
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const cache = await openCache();
  const stale = (await cache.keys()).filter(({ url }) => ![...fixed, ...changing].includes(url));
  await Promise.all([self.clients.claim(), ...stale.map((request) => cache.delete(request))]);
}

async function kept(address: string): Promise<Response | undefined> {
  return openCache().then(
    (cache) => cache.match(address, { ignoreVary: true }),
    () => undefined,
  );
}

async function keptOrFetched(address: string): Promise<Response> {
  return (await kept(address)) ?? fetch(address);
}

/** The network comes first, so that a new build shows at the very next visit. */
async function fetchedOrKept(address: string): Promise<Response> {
  const fetched = fetch(address, { cache: "no-cache", redirect: "manual" });
  const copy = await kept(address);
  if (!copy) return fetched;
  return Promise.race([
    fetched.then(
      (response) => (response.status < 500 ? response : copy),
      () => copy,
    ),
    new Promise<Response>((resolve) => setTimeout(resolve, SLOW_NETWORK_MS, copy)),
  ]);
}

export {};
