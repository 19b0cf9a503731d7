// Whether the page that a link names is there.

import type { Trouble } from "../protocol";
import { ANSWER_BEATS } from "./timeout";
import { BEAT_MS } from "./wire";

export interface PageCheck {
  trouble: Trouble;
  /** Whether it is a whole site, if it could be read. */
  isSite?: boolean;
}

export async function checkGuestPage(url: string): Promise<PageCheck> {
  const options = fetching();
  try {
    const page = await (await fetch(url, options)).text();
    if (!page.includes('content="tiltfour-guest"')) return { trouble: "page" };
    return { trouble: null, isSite: page.includes('content="tiltfour-site"') };
  } catch {
    // A host that lets no other page read its files can only be seen to answer.
    return { trouble: !options.signal?.aborted && (await answers(url)) ? "unread" : "page" };
  }
}

export function answers(url: string): Promise<boolean> {
  return fetch(url, { ...fetching(), mode: "no-cors" }).then(
    () => true,
    () => false,
  );
}

function fetching(): RequestInit {
  return {
    credentials: "omit",
    referrerPolicy: "no-referrer",
    signal: AbortSignal.timeout(ANSWER_BEATS * BEAT_MS),
  };
}
