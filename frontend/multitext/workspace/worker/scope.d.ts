/** The service worker's scope, as far as the DOM's types lack it. Only the type checker reads this. */

declare global {
  /** The server writes this line ahead of the script. */
  const RELEASE: { version: string; files: string[]; door: string };
}

interface Extendable extends Event {
  waitUntil(work: Promise<unknown>): void;
}

export interface Fetching extends Extendable {
  request: Request;
  respondWith(answer: Promise<Response>): void;
}

interface Events {
  install: Extendable;
  activate: Extendable;
  fetch: Fetching;
  message: Extendable & MessageEvent<{ page?: string; font?: string }>;
}

export interface Scope {
  addEventListener<K extends keyof Events>(type: K, listener: (event: Events[K]) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
}
