import { globSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { defineConfig } from 'vitest/config';

const source = '@actoviq/source';

/** Each of these packages must reach the threshold by itself. */
const wellCovered = globSync('{packages/{core,provider-kit},plugins/{provider-*,orchestration,sandbox-quickjs}}/src', {
  cwd: import.meta.dirname,
}).map((folder) => `${folder}/**`);

export default defineConfig({
  ssr: { resolve: { conditions: [source] } },
  test: {
    include: ['{packages,plugins,apps,tools}/*/test/**/*.test.ts'],
    // Processes that tests start inherit this, so they too run from source, and on the Node that is under test.
    env: {
      NODE_OPTIONS: `--conditions=${source} --disable-warning=ExperimentalWarning`,
      PATH: dirname(process.execPath) + delimiter + process.env.PATH,
    },
    // Tests spend much of their time waiting for timers, disks and processes, so no core is held back.
    maxWorkers: '100%',
    testTimeout: 30_000,
    coverage: {
      include: wellCovered,
      reporter: ['text-summary'],
      reportOnFailure: true,
      thresholds: Object.fromEntries(wellCovered.map((files) => [files, { lines: 85, branches: 85 }])),
    },
  },
});
