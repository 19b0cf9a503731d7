// The page's end of the service worker.

/** Resolves once the browser has kept the game, or to false if it will not, as without https. */
export async function keepForOffline(): Promise<boolean> {
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    if (!registration.installing) await registration.update().catch(() => {}); // perhaps offline
    const { installing, waiting, active } = registration;
    const newest = installing ?? waiting ?? active;
    while (newest && newest.state !== "activated" && newest.state !== "redundant") {
      await new Promise((changed) => newest.addEventListener("statechange", changed));
    }
    return registration.active !== null;
  } catch {
    return false;
  }
}
