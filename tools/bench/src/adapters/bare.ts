// A hand-written loop with no framework: the lower bound.
import type { Adapter, Endpoint } from '../sample/adapter.ts';
import { type Call, DELTA, type EchoInput, MODEL, type Script } from '../sample/script.ts';

type History = object[];
type BareCall = Pick<Call, 'id' | 'json'>;
type BareModel = (prompt: string, history: History) => AsyncIterable<string | BareCall>;

interface WireEvent {
  readonly type?: string;
  readonly delta?: string;
  readonly item?: { readonly call_id?: string; readonly arguments: string };
  readonly choices?: {
    readonly delta: { content?: string; tool_calls?: { id: string; function: { arguments: string } }[] };
  }[];
}

function fromWire({ type, delta, item, choices }: WireEvent): string | BareCall | undefined {
  if (type === 'response.output_text.delta') return delta;
  if (type === 'response.output_item.done' && item?.call_id) return { id: item.call_id, json: item.arguments };
  const change = choices?.[0]?.delta;
  const call = change?.tool_calls?.[0];
  return call ? { id: call.id, json: call.function.arguments } : change?.content;
}

async function httpModel({ baseURL, api }: Endpoint): Promise<BareModel> {
  const { createParser } = await import('eventsource-parser');
  const [path, field] = api === 'chat' ? ['chat/completions', 'messages'] : ['responses', 'input'];
  return async function* (_prompt, history) {
    const body = JSON.stringify({ model: MODEL, stream: true, [field]: history });
    const response = await fetch(`${baseURL}/${path}`, { method: 'POST', body });
    const ready: (string | BareCall)[] = [];
    const parser = createParser({
      onEvent({ data }) {
        const event = data !== '[DONE]' && fromWire(JSON.parse(data) as WireEvent);
        if (event) ready.push(event);
      },
    });
    const decoder = new TextDecoder();
    for await (const bytes of response.body as AsyncIterable<Uint8Array>) {
      parser.feed(decoder.decode(bytes, { stream: true }));
      for (const event of ready.splice(0)) yield event;
    }
  };
}

const scriptedModel = (script: Script): BareModel =>
  async function* (prompt, history) {
    const { call, deltas } = await script.reply(prompt, history.length);
    if (call) yield call;
    for (let sent = 0; sent < deltas; sent++) yield DELTA;
  };

/** One row per step. The steps of one pass of the event loop share a transaction, and wait for it. */
async function openJournal(path: string) {
  const { default: Database } = await import('better-sqlite3');
  const database = new Database(path);
  database.exec(`
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    CREATE TABLE step (run TEXT, sequence INTEGER, body TEXT, PRIMARY KEY (run, sequence))`);
  const insert = database.prepare('INSERT INTO step VALUES (?, ?, ?)');
  const waiting: { run: string; history: History; resolve: () => void }[] = [];
  const insertWaiting = database.transaction(() => {
    for (const { run, history } of waiting) insert.run(run, history.length, JSON.stringify(history.at(-1)));
  });
  const flush = (): void => {
    insertWaiting();
    for (const { resolve } of waiting.splice(0)) resolve();
  };
  return {
    save: (run: string, history: History) =>
      new Promise<void>((resolve) => {
        if (waiting.push({ run, history, resolve }) === 1) setImmediate(flush);
      }),
    close: () => database.close(),
  };
}

export const create: Adapter = async ({ script, http, database }) => {
  const model = http ? await httpModel(http) : scriptedModel(script);
  const journal = database ? await openJournal(database) : undefined;

  async function* stream(prompt: string): AsyncGenerator<string> {
    const history: History = [{ role: 'user', content: prompt }];
    for (;;) {
      let call: BareCall | undefined;
      let text = '';
      for await (const event of model(prompt, history)) {
        if (typeof event === 'string') {
          text += event;
          yield event;
        } else call = event;
      }
      history.push(
        call
          ? { type: 'function_call', call_id: call.id, name: 'echo', arguments: call.json }
          : { role: 'assistant', content: text },
      );
      if (journal) await journal.save(prompt, history);
      if (!call) return;
      const output = script.echo(JSON.parse(call.json) as EchoInput);
      history.push({ type: 'function_call_output', call_id: call.id, output });
      if (journal) await journal.save(prompt, history);
    }
  }

  return {
    async run(prompt, onDelta) {
      let text = '';
      for await (const delta of stream(prompt)) {
        text += delta;
        onDelta(delta);
      }
      return text;
    },
    close: journal?.close,
  };
};
