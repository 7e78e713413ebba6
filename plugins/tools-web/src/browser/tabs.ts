import { ActoviqError, type RunInfo } from '@actoviq/core';
import type { Browser } from 'playwright-core';
import { Tab, type TabSettings } from './tab.ts';

const keyOf = ({ tenantId, runId }: RunInfo): string => JSON.stringify([tenantId, runId]);

/** A runtime's browser, and the page of each run that has one. */
export class Tabs {
  /** The one that was used longest ago comes first. */
  readonly #byRun = new Map<string, Tab>();
  readonly #launch: () => Promise<Browser>;
  readonly #settings: TabSettings;
  readonly #maxPages: number;
  #browser: Promise<Browser> | undefined;

  constructor(launch: () => Promise<Browser>, settings: TabSettings, maxPages: number) {
    this.#launch = launch;
    this.#settings = settings;
    this.#maxPages = maxPages;
  }

  existing(run: RunInfo): Tab {
    const tab = this.#touch(run);
    if (tab) return tab;
    throw new ActoviqError('browser_failed', 'Nothing was done: no page is open any more. Call browser_open.');
  }

  async ensure(run: RunInfo): Promise<Tab> {
    const known = this.#touch(run);
    if (known) return known;
    const tab = await Tab.create(await this.#running(), this.#settings);
    void this.release(run);
    this.#byRun.set(keyOf(run), tab);
    // A run that is parked, or has moved to another process, never releases its page.
    for (const [key, oldest] of this.#byRun) {
      if (this.#byRun.size <= this.#maxPages) break;
      this.#byRun.delete(key);
      void oldest.close();
    }
    return tab;
  }

  async release(run: RunInfo): Promise<void> {
    const tab = this.#byRun.get(keyOf(run));
    this.#byRun.delete(keyOf(run));
    await tab?.close();
  }

  async close(): Promise<void> {
    const browser = await this.#browser?.catch(() => undefined);
    await browser?.close();
  }

  #touch(run: RunInfo): Tab | undefined {
    const key = keyOf(run);
    const tab = this.#byRun.get(key);
    if (!tab || tab.isClosed) return undefined;
    this.#byRun.delete(key);
    this.#byRun.set(key, tab);
    return tab;
  }

  /** Starts Chromium on first use, and again after it has died. */
  #running(): Promise<Browser> {
    if (!this.#browser) {
      const forget = (): void => (this.#browser = undefined);
      this.#browser = this.#launch();
      this.#browser.then((browser) => browser.on('disconnected', forget), forget);
    }
    return this.#browser;
  }
}
