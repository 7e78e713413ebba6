import { setTimeout as sleep } from 'node:timers/promises';
import { ActoviqError } from '@actoviq/core';
import { messageOf } from '@actoviq/core/util';
import type { Browser, BrowserContext, Locator, Page } from 'playwright-core';
import type { Source } from '../citations.ts';
import { type Guard, MAX_URL_CHARS } from '../guard.ts';
import { oneLine, shorten } from '../limits.ts';
import { GuardedProxy } from './proxy.ts';

export interface TabSettings {
  readonly guard: Guard;
  readonly maxBytes: number;
  readonly maxChars: number;
  readonly timeoutMs: number;
  readonly viewport: { readonly width: number; readonly height: number };
}

export interface PageView {
  readonly sources: readonly Source[];
  /** Why some of the page's requests failed, or why it could not be read. */
  readonly problems?: readonly string[];
  readonly truncated: boolean;
  /** The accessibility tree, in which each element has a `ref`. */
  readonly text: string;
}

interface Snapshot {
  readonly text: string;
  readonly url: string;
  readonly title: string;
}

const MAX_ELEMENT_WAIT_MS = 5000;

/** Playwright follows its message with a long log. */
const reasonOf = (error: unknown): string => oneLine(messageOf(error).split('\n')[0] ?? '');

/** One run's page, with cookies and a proxy of its own. */
export class Tab {
  readonly #context: BrowserContext;
  readonly #proxy: GuardedProxy;
  readonly #settings: TabSettings;
  readonly #main: Page;
  #popup: Page | undefined;
  #expectsWindow = false;
  #loggedChars = 0;
  #closing: Promise<void> | undefined;

  static async create(browser: Browser, settings: TabSettings): Promise<Tab> {
    const proxy = new GuardedProxy(settings.guard, settings.maxBytes);
    let context: BrowserContext | undefined;
    try {
      context = await browser.newContext({
        // Chromium would otherwise reach loopback and link-local addresses directly.
        proxy: { server: await proxy.listen(), bypass: '<-loopback>' },
        viewport: settings.viewport,
        acceptDownloads: false,
        serviceWorkers: 'block',
      });
      const tab = new Tab(context, await context.newPage(), proxy, settings);
      await tab.#watch(tab.#main);
      return tab;
    } catch (error) {
      proxy.close();
      await context?.close();
      throw error;
    }
  }

  private constructor(context: BrowserContext, page: Page, proxy: GuardedProxy, settings: TabSettings) {
    this.#context = context;
    this.#main = page;
    this.#proxy = proxy;
    this.#settings = settings;
    // `limit` bounds each action as a whole.
    context.setDefaultTimeout(0);
    context.on('close', () => void this.close());
    context.on('console', (message) => this.#countLog(message.text()));
    context.on('weberror', (failure) => this.#countLog(failure.error().message));
    context.on('page', (popup) => this.#moveTo(popup));
  }

  get isClosed(): boolean {
    return this.#closing !== undefined || this.#page.isClosed();
  }

  /** Closing is the only way to stop a page whose script never yields. */
  async limit<T>(signal: AbortSignal, action: () => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const { timeoutMs } = this.#settings;
    const close = (): void => void this.close();
    const timer = setTimeout(close, timeoutMs);
    signal.addEventListener('abort', close);
    this.#proxy.beginAction();
    try {
      return await action();
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', close);
    }
  }

  async open(url: URL): Promise<PageView> {
    const loaded = new Promise((resolve) => this.#page.once('load', resolve));
    try {
      const response = await this.#page.goto(url.href, { waitUntil: 'domcontentloaded' });
      const status = response?.status() ?? 200;
      if (status >= 400) throw new Error(`It answered with HTTP status ${status}.`);
    } catch (error) {
      const message = `${url.host} could not be opened. ${this.#explain(error)}`;
      // Chromium's error page is still on its way, and would interrupt the next navigation.
      if (/net::ERR_(?!ABORTED)/.test(message)) await Promise.race([loaded, sleep(this.#patience, 0, { ref: false })]);
      throw new ActoviqError('browser_failed', message);
    }
    return this.view();
  }

  async view(): Promise<PageView> {
    const { maxChars } = this.#settings;
    try {
      const { text, url, title } = await this.#latestSnapshot();
      const source = { url: shorten(url, MAX_URL_CHARS), title: oneLine(title) || undefined };
      const { faults } = this.#proxy;
      return {
        sources: /^https?:/.test(source.url) ? [source] : [],
        problems: faults.length > 0 ? faults : undefined,
        truncated: text.length > maxChars,
        text: shorten(text, maxChars),
      };
    } catch (error) {
      throw new ActoviqError('browser_failed', `The page could not be read. ${this.#explain(error)}`);
    }
  }

  async screenshot(ref: string | undefined): Promise<Uint8Array> {
    try {
      if (ref) await this.#find(ref).scrollIntoViewIfNeeded({ timeout: this.#patience });
      return await this.#page.screenshot({ type: 'jpeg', quality: 80 });
    } catch (error) {
      throw new ActoviqError('browser_failed', `No screenshot was taken. ${this.#explain(error)}`);
    }
  }

  click(ref: string): Promise<PageView> {
    return this.#act(
      ref,
      (element) => element.click({ trial: true, timeout: this.#patience }).then(() => true),
      (element) => element.click(),
    );
  }

  type(ref: string, text: string, submit: boolean): Promise<PageView> {
    return this.#act(
      ref,
      async (element) => (await element.isEditable({ timeout: this.#patience })) && element.isVisible(),
      async (element) => {
        if ((await element.and(this.#page.locator('select')).count()) > 0) await element.selectOption({ label: text });
        else await element.fill(text);
        if (submit) await element.press('Enter');
      },
    );
  }

  close(): Promise<void> {
    this.#proxy.close();
    // It fails only if the browser has gone, and the page with it.
    return (this.#closing ??= this.#context.close().catch(() => undefined));
  }

  get #page(): Page {
    return this.#popup?.isClosed() === false ? this.#popup : this.#main;
  }

  get #patience(): number {
    return Math.min(MAX_ELEMENT_WAIT_MS, this.#settings.timeoutMs / 4);
  }

  #find(ref: string): Locator {
    return this.#page.locator(`aria-ref=${ref}`);
  }

  /** Tells apart an action that did not happen, one that may have, and one that did. */
  async #act(
    ref: string,
    isReady: (element: Locator) => Promise<boolean>,
    act: (element: Locator) => Promise<void>,
  ): Promise<PageView> {
    const element = this.#find(ref);
    // Waiting cannot bring back a ref.
    const canAct = element.count().then((count) => count > 0 && isReady(element));
    if (!(await canAct.catch(() => false))) {
      const message = `Nothing was done: ${ref} is gone, covered or cannot take this action. Call browser_read.`;
      throw new ActoviqError('browser_failed', message);
    }
    await act(element).catch((error: unknown) => {
      throw new ActoviqError('effect_unknown', `The action on ${ref} was cut short. ${this.#explain(error)}`);
    });
    return this.view().catch((error: unknown) => ({
      sources: [],
      problems: [`The action was done. ${messageOf(error)}`],
      truncated: true,
      text: '',
    }));
  }

  /** Playwright reports a new window only once it has an answer. Chromium says at once that one is coming. */
  async #watch(page: Page): Promise<void> {
    page.on('crash', () => void this.close());
    const session = await this.#context.newCDPSession(page);
    session.on('Page.windowOpen', () => (this.#expectsWindow = true));
    await session.send('Page.enable');
  }

  /** Playwright keeps what a page logs, in this process. */
  #countLog(text: string): void {
    this.#loggedChars += text.length;
    if (this.#loggedChars > this.#settings.maxBytes) void this.close();
  }

  /** A new window replaces the one before, so that a run has at most two however many are opened. */
  #moveTo(popup: Page): void {
    this.#popup?.close().catch(() => this.close());
    this.#popup = popup;
    this.#expectsWindow = false;
    // It fails only for a window that has closed again already.
    this.#watch(popup).catch(() => undefined);
  }

  async #snapshot(): Promise<Snapshot> {
    const page = this.#page;
    // A page that never finishes loading can still be read.
    await page.waitForLoadState('load', { timeout: this.#patience }).catch(() => undefined);
    return { text: await page.ariaSnapshot({ mode: 'ai' }), title: await page.title(), url: page.url() };
  }

  /** Reads again if, meanwhile, a window has opened or closed. */
  async #latestSnapshot(): Promise<Snapshot> {
    const page = this.#page;
    const first = await this.#snapshot().catch(() => undefined);
    if (this.#expectsWindow) {
      await this.#context.waitForEvent('page', { timeout: this.#patience }).catch(() => undefined);
      this.#expectsWindow = false;
    }
    return first && page === this.#page ? first : this.#snapshot();
  }

  #explain(error: unknown): string {
    const { timeoutMs } = this.#settings;
    if (this.isClosed) return `The page was closed: it crashed, logged too much or took more than ${timeoutMs} ms.`;
    return [...this.#proxy.faults, reasonOf(error)].join(' ');
  }
}
