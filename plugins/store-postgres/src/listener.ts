import pg from 'pg';

/** A connection of its own that LISTENs. A notice is only a hint, so a fault here just leaves the work to polling. */
export class Listener {
  readonly #config: pg.ClientConfig;
  readonly #channel: string;
  readonly #onNotice: (notice: string) => void;
  readonly #onListening: () => void;
  #client: pg.Client | undefined;
  #isBehindPooler = false;

  constructor(config: pg.ClientConfig, channel: string, onNotice: (notice: string) => void, onListening: () => void) {
    this.#config = config;
    this.#channel = channel;
    this.#onNotice = onNotice;
    this.#onListening = onListening;
  }

  /** Connects, unless it is connected. */
  async start(): Promise<void> {
    if (this.#client || this.#isBehindPooler) return;
    let client: (pg.Client & { processID?: number; unref?: () => void }) | undefined;
    const drop = (): void => {
      if (this.#client === client) this.stop();
    };
    try {
      client = this.#client = new pg.Client(this.#config);
      client.on('error', drop).on('notification', ({ payload = '' }) => this.#onNotice(payload));
      await client.connect();
      // A pooler makes up the process id that it greets a client with. LISTEN would stay on a connection that it shares.
      const { rows } = await client.query<{ pid: string }>('SELECT pg_backend_pid()::text AS pid');
      this.#isBehindPooler = Number(rows[0]?.pid) !== client.processID;
      if (this.#isBehindPooler) return drop();
      await client.query(`LISTEN ${this.#channel}`);
      client.unref?.();
      this.#onListening();
    } catch {
      drop();
    }
  }

  stop(): void {
    this.#client?.end().catch(() => {});
    this.#client = undefined;
  }
}
