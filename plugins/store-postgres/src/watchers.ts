import { cached } from '@actoviq/core/util';
import type { ClientConfig } from 'pg';
import type { Database } from './database.ts';
import { Listener } from './listener.ts';
import { noticeOf, type Topic } from './requests.ts';

interface Watch {
  readonly tenant: string;
  readonly run: string;
  readonly topic: Topic;
  readonly listener: () => void;
  /** What the last poll saw. */
  mark: string | null;
}

/** Hears of changes by NOTIFY. While anything is watched, one query a period finds those whose notice was missed. */
export class Watchers {
  readonly #database: Database;
  readonly #pollMs: number;
  readonly #listener: Listener | undefined;
  readonly #watches = new Map<string, Set<Watch>>();
  #timer: ReturnType<typeof setInterval> | undefined;
  #isPolling = false;
  #isClosed = false;

  constructor(database: Database, pollMs: number, listenOn: ClientConfig | undefined) {
    this.#database = database;
    this.#pollMs = pollMs;
    this.#listener = listenOn && new Listener(listenOn, database.schema, this.announce, () => void this.#poll());
  }

  watch(tenant: string, run: string, topic: Topic, listener: () => void): () => void {
    const notice = noticeOf(tenant, run, topic);
    const watch: Watch = { tenant, run, topic, listener, mark: null };
    const watches = cached(this.#watches, notice, () => new Set()).add(watch);
    if (!this.#timer && !this.#isClosed) {
      this.#timer = setInterval(() => this.#tick(), this.#pollMs);
      this.#timer.unref?.();
      void this.#listener?.start();
    }
    return () => {
      if (watches.delete(watch) && watches.size === 0) this.#watches.delete(notice);
    };
  }

  readonly announce = (notice: string): void => {
    for (const { listener } of this.#watches.get(notice) ?? []) listener();
  };

  close(): void {
    this.#isClosed = true;
    clearInterval(this.#timer);
    this.#listener?.stop();
  }

  #tick(): void {
    if (this.#watches.size > 0) {
      void this.#listener?.start();
      void this.#poll();
    } else {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
  }

  async #poll(): Promise<void> {
    if (this.#isPolling) return;
    this.#isPolling = true;
    const { schema } = this.#database;
    const watches = [...this.#watches].flatMap(([notice, set]) => [...set].map((watch) => ({ notice, watch })));
    try {
      const rows = await this.#database.rows<{ mark: string | null }>(
        `SELECT (SELECT CASE topic WHEN 'journal' THEN concat_ws(' ', id, sequence, status, epoch)
            ELSE (SELECT max(id)::text FROM ${schema}.inbox WHERE owner = runs.id AND body IS NOT NULL) END
          FROM ${schema}.runs WHERE run_id = run AND tenant_id = tenant) AS mark
        FROM unnest($1::text[], $2::text[], $3::text[]) WITH ORDINALITY AS watch (tenant, run, topic, place)
        ORDER BY place`,
        ...(['tenant', 'run', 'topic'] as const).map((field) => watches.map(({ watch }) => watch[field])),
      );
      for (const [at, { notice, watch }] of watches.entries()) {
        const mark = rows[at]?.mark ?? null;
        const hasChanged = mark !== null && mark !== watch.mark;
        watch.mark = mark;
        if (hasChanged && this.#watches.get(notice)?.has(watch)) watch.listener();
      }
    } catch {
      // The next poll tries again, and the next real call reports the fault.
    } finally {
      this.#isPolling = false;
    }
  }
}
