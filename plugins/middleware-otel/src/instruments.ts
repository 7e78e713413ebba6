import type { Attributes, Histogram, Meter } from '@opentelemetry/api';

const powers = (first: number, base: number): number[] => Array.from({ length: 14 }, (_, n) => first * base ** n);

/** The GenAI client metrics, with the buckets that the conventions advise. */
export class Instruments {
  readonly #meter: () => Meter;
  #histograms: { readonly seconds: Histogram; readonly tokens: Histogram } | undefined;

  /** The meter is fetched on first use. One from before the host has registered its SDK would never record. */
  constructor(meter: () => Meter) {
    this.#meter = meter;
  }

  duration(ms: number, labels: Attributes): void {
    this.#open().seconds.record(ms / 1000, labels);
  }

  tokens(type: 'input' | 'output', count: number, labels: Attributes): void {
    this.#open().tokens.record(count, { ...labels, 'gen_ai.token.type': type });
  }

  #open() {
    return (this.#histograms ??= {
      seconds: this.#meter().createHistogram('gen_ai.client.operation.duration', {
        description: 'GenAI operation duration.',
        unit: 's',
        advice: { explicitBucketBoundaries: powers(0.01, 2) },
      }),
      tokens: this.#meter().createHistogram('gen_ai.client.token.usage', {
        description: 'Number of input and output tokens used.',
        unit: '{token}',
        advice: { explicitBucketBoundaries: powers(1, 4) },
      }),
    });
  }
}
