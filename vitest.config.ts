import { defineConfig } from 'vitest/config';

const source = '@actoviq/source';
const wellCovered = { lines: 85, branches: 85 };

export default defineConfig({
  ssr: { resolve: { conditions: [source] } },
  test: {
    include: ['{packages,plugins,apps,tools}/*/test/**/*.test.ts'],
    // Processes that tests start inherit this, so they too run from source.
    env: { NODE_OPTIONS: `--conditions=${source} --disable-warning=ExperimentalWarning` },
    testTimeout: 30_000,
    coverage: {
      include: ['packages/{core,provider-kit}/src/**', 'plugins/provider-*/src/**'],
      reporter: ['text-summary'],
      thresholds: {
        'packages/core/src/**': wellCovered,
        'packages/provider-kit/src/**': wellCovered,
        'plugins/provider-openai/src/**': wellCovered,
      },
    },
  },
});
