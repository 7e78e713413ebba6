import type { RunContext, Tool } from '@actoviq/core';
import { describeIssues, digest, messageOf } from '@actoviq/core/util';
import type { Connection } from './connection.ts';
import { HeldCalls } from './held-calls.ts';
import { libraryTools } from './library.ts';
import { readAll } from './pages.ts';
import { Definition, toTool } from './tool.ts';
import { within } from './within.ts';

const DEFAULT_TTL_MS = 300_000;
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 60_000;
/** A server that has failed before may hold up a turn for no longer. */
const RETRY_PATIENCE_MS = 1000;

/** One server's tools, listed when they are first wanted and kept until they expire or change. */
export class Catalogue {
  readonly connection: Connection;
  /** The last good list. It outlives a failure, which keeps the prompt stable and pending calls answerable. */
  tools: readonly Tool[] = [];
  /** What the last listing had to leave out, or why it failed. */
  problems: readonly string[] = [];
  readonly #held: HeldCalls | undefined;
  #digest = '';
  #revision = 0;
  #goodUntil = -Infinity;
  #failures = 0;
  #loading: Promise<unknown> | undefined;

  constructor(connection: Connection) {
    this.connection = connection;
    if (connection.config.elicitation) this.#held = new HeldCalls(connection);
  }

  /** Never rejects, and never lasts so long that the run would fail. A slow server joins a later turn. */
  async refresh({ clock, limits }: RunContext): Promise<void> {
    const hasChanged = this.#failures === 0 && this.#revision !== this.connection.revision;
    if (!this.#loading && (hasChanged || clock.now() >= this.#goodUntil)) {
      const patienceMs = Math.min((limits.hookTimeoutMs * 2) / 3, this.#failures > 0 ? RETRY_PATIENCE_MS : Infinity);
      const loading = this.#load().then((goodForMs) => {
        this.#goodUntil = clock.now() + goodForMs;
        this.#loading = undefined;
        return true;
      });
      this.#loading = within(patienceMs, loading).then((isDone) => {
        if (isDone || this.#failures > 0) return;
        this.problems = [`The MCP server "${this.connection.name}" is slow to list its tools. They will join later.`];
      });
    }
    await this.#loading;
  }

  /** Resolves to how long the outcome holds. */
  async #load(): Promise<number> {
    const { connection } = this;
    const { name, config, startupTimeoutMs } = connection;
    let signal: AbortSignal | undefined;
    try {
      const capabilities = await connection.capabilities();
      this.#revision = connection.revision;
      signal = AbortSignal.timeout(startupTimeoutMs);
      const listed = capabilities.tools ? await readAll(connection, 'tools/list', 'tools', signal) : [];
      const { definitions, problems } = this.#sift(listed);
      const extras = libraryTools(connection, capabilities);
      const latest = digest([definitions, extras.length]);
      if (latest !== this.#digest) {
        const own = definitions.map((definition) => toTool(connection, definition, this.#held));
        this.tools = [...new Map([...extras, ...own].map((tool) => [tool.name, tool])).values()];
      }
      this.#digest = latest;
      this.problems = problems.concat(connection.problem ?? []);
      this.#failures = 0;
      return config.catalogueTtlMs ?? DEFAULT_TTL_MS;
    } catch (error) {
      const tooSlow = `The MCP server "${name}" did not list its tools within ${startupTimeoutMs} ms.`;
      this.problems = [signal?.aborted ? tooSlow : messageOf(error)];
      return Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS);
    }
  }

  #sift(listed: readonly unknown[]): { definitions: Definition[]; problems: string[] } {
    const { name: server, config } = this.connection;
    const { allowedTools, blockedTools, requiresApproval } = config;
    const problems: string[] = [];
    const valid = listed.flatMap((entry, at) => {
      const { data, error } = Definition.safeParse(entry);
      if (error) problems.push(`Tool ${at + 1} of the MCP server "${server}": ${describeIssues(error.issues)}`);
      return data ?? [];
    });
    const names = new Set(valid.map(({ name }) => name));
    // A slip in a guard's list would otherwise leave the tool unguarded, unnoticed.
    const named = [allowedTools, blockedTools, requiresApproval].flatMap((list) =>
      typeof list === 'object' ? list : [],
    );
    for (const name of named) if (!names.has(name)) problems.push(`The MCP server "${server}" has no tool "${name}".`);
    const definitions = valid.filter(
      ({ name }) => allowedTools?.includes(name) !== false && !blockedTools?.includes(name),
    );
    return { definitions, problems };
  }
}
