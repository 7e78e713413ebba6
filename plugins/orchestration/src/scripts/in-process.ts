import { createContext, runInContext } from 'node:vm';
import type { ScriptEngine, ScriptRealm, ScriptSandbox } from '@actoviq/core';

function createRealm(): ScriptRealm {
  const sent: string[] = [];
  const globals = createContext({ send: (text: string) => void sent.push(text) }, { microtaskMode: 'afterEvaluate' });
  let evaluated = 0;
  return {
    async run(pieces) {
      for (const piece of pieces.slice(evaluated)) {
        sent.length = 0;
        runInContext(piece, globals);
      }
      evaluated = pieces.length;
      return sent.splice(0);
    },
    close() {},
  };
}

const engine: ScriptEngine = { createRealm };

/**
 * Hosts trusted scripts. It has a sandbox's shape and none of its guarantees: the context is there only to give a
 * script its own `Date` and `Math.random`, and a script can leave it.
 */
export const inProcess: ScriptSandbox = { open: () => engine, close() {} };
