import type { ScriptEngine, ScriptSandbox } from '@actoviq/core';
import { describe, expect, it, onTestFinished } from 'vitest';

export interface ScriptSandboxSubject {
  /** Returns a sandbox with these limits, at most 64 MiB of memory, and a stack of the usual size. */
  readonly create: (limits: { readonly timeMs: number; readonly outputChars: number }) => ScriptSandbox;
}

const SHORT_MS = 600;
const OUTPUT_CHARS = 10_000;
const HOST_NAMES = 'process require module Buffer fetch XMLHttpRequest WebSocket Worker Deno Bun std os'.split(' ');

const sending = (expression: string): string => `send(JSON.stringify(${expression}))`;
const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

const EXCESSES: [limit: string, how: string, code: string][] = [
  ['time', 'a loop', 'for (;;);'],
  ['time', 'a loop that catches', 'for (;;) try { for (;;); } catch {}'],
  ['time', 'promise jobs', '(function again() { Promise.resolve().then(again, again).catch(again); })()'],
  ['time', 'a regular expression', `/(a+)+$/.test('a'.repeat(60) + 'b')`],
  ['time', 'a built-in', 'Array.prototype.lastIndexOf.call({ length: 2 ** 52 }, 1)'],
  ['memory', 'one allocation', 'new Uint8Array(2 ** 28)'],
  ['memory', 'many allocations', 'const kept = []; for (;;) try { kept.push(new Uint8Array(2 ** 16)); } catch {}'],
  ['stack', 'recursion', '(function deeper() { deeper(); })()'],
  ['stack', 'nested data', `JSON.parse('['.repeat(1e6))`],
  ['output', 'one text', sending(`'x'.repeat(${OUTPUT_CHARS})`)],
  ['output', 'many texts', `for (;;) try { send('1'); } catch {}`],
];

/** Checks a sandbox against the `ScriptSandbox` contract. */
export function describeScriptSandbox(name: string, { create }: ScriptSandboxSubject): void {
  async function open(timeMs = 20_000): Promise<ScriptEngine & { readonly close: () => Promise<void> }> {
    const sandbox = create({ timeMs, outputChars: OUTPUT_CHARS });
    const engine = await sandbox.open();
    const close = async (): Promise<void> => sandbox.close(engine);
    onTestFinished(close);
    return { createRealm: () => engine.createRealm(), close };
  }
  const runAlone = async (...pieces: string[]) => (await open()).createRealm().run(pieces);

  describe(`${name} conforms to ScriptSandbox`, () => {
    it('keeps state between runs, and gives what the last piece and its promise jobs sent', async () => {
      const realm = (await open()).createRealm();
      const pieces = [`let count = 1; send('0')`, `Promise.resolve().then(() => ${sending('++count')}); send('1')`];
      expect(await realm.run(pieces)).toEqual(['1', '2']);
      expect(await realm.run([...pieces, sending('++count')])).toEqual(['3']);
    });

    it('carries any text both ways', async () => {
      const text = JSON.stringify('\0 \ud800 é 语 🙂 \u2028');
      expect(await runAlone(sending(text))).toEqual([text]);
    });

    it('keeps many realms apart, however their runs interleave', async () => {
      const engine = await open();
      const numbers = Array.from({ length: 12 }, (_none, at) => at);
      const seen = numbers.map(async (number) => {
        const realm = engine.createRealm();
        const first = `Object.prototype.marks = [...({}.marks ?? []), ${number}]`;
        await realm.run([first]);
        return realm.run([first, sending('({}).marks')]);
      });
      expect(await Promise.all(seen)).toEqual(numbers.map((number) => [`[${number}]`]));
    });

    it('offers nothing of the host', async () => {
      const present = `${JSON.stringify(HOST_NAMES)}.filter((name) => name in send.constructor('return this')())`;
      const imported = `import('node:fs').then(() => send('"loaded"'), () => send('"refused"'))`;
      const zone = sending('new Date(0).getHours()');
      expect(await runAlone(`${sending(present)}; ${zone}; ${imported}`)).toEqual(['[]', '0', '"refused"']);
    });

    it.for(['throw new TypeError("Broken")', 'Broken Broken', 'throw "Broken"'])('reports %s', async (code) => {
      await expect(runAlone(code)).rejects.toMatchObject({ code: 'script_failed' });
    });

    it.for(EXCESSES)('stops at its %s limit on %s, and goes on serving', async ([limit, , code]) => {
      const engine = await open(limit === 'time' ? SHORT_MS : undefined);
      const error = { code: 'script_limit', message: expect.stringContaining(limit) as unknown };
      await expect(engine.createRealm().run([code])).rejects.toMatchObject(error);
      expect(await engine.createRealm().run([`send('1')`])).toEqual(['1']);
    });

    it.for([
      ['time', `{ const end = Date.now() + ${SHORT_MS / 2}; while (Date.now() < end); }`],
      ['output', sending(`'x'.repeat(${OUTPUT_CHARS / 2})`)],
    ] as const)('adds up %s over the runs of a realm', async ([limit, piece]) => {
      const realm = (await open(SHORT_MS)).createRealm();
      const thrice = async (): Promise<void> => {
        for (const count of [1, 2, 3]) await realm.run(Array<string>(count).fill(piece));
      };
      await expect(thrice()).rejects.toThrow(limit);
    });

    it('does not count the time between runs', async () => {
      const realm = (await open(SHORT_MS)).createRealm();
      await realm.run(['']);
      await pause(2 * SHORT_MS);
      expect(await realm.run(['', `send('1')`])).toEqual(['1']);
    });

    it.for(['realm', 'engine'] as const)('leaves the event loop free, and stops as the %s closes', async (closed) => {
      const engine = await open();
      const realm = engine.createRealm();
      await realm.run(['']);
      const spinning = realm.run(['', 'for (;;);']).catch((error: unknown) => error);
      await pause(50);
      await { realm, engine }[closed].close();
      expect(await spinning).toMatchObject({ code: 'cancelled' });
      await expect(realm.run(['', '', ''])).rejects.toMatchObject({ code: 'cancelled' });
    });
  });
}
