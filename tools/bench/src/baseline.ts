/** Ratios to a peer, and sizes, by name. Never times: those belong to one machine. */
export type Baseline = Readonly<Record<string, number>>;

export interface Score {
  readonly name: string;
  readonly value: number;
  readonly higherIsBetter: boolean;
}

export interface Regression extends Score {
  readonly baseline: number;
  /** 0.25 means that the same work costs a quarter more. */
  readonly worseBy: number;
}

const TOLERANCE = 0.1;

/** The scores that are at least 10% worse than the baseline. One that the baseline lacks is not compared. */
export function findRegressions(scores: readonly Score[], baselines: Baseline): Regression[] {
  return scores.flatMap((score) => {
    const baseline = baselines[score.name];
    if (baseline === undefined) return [];
    const cost = score.higherIsBetter ? baseline / score.value : score.value / baseline;
    // Rounded, so that binary fractions do not decide a case on the boundary.
    const worseBy = Number((cost - 1).toFixed(6));
    return worseBy >= TOLERANCE ? [{ ...score, baseline, worseBy }] : [];
  });
}

/** Keeps the entries that this run did not measure. */
export const updateBaseline = (scores: readonly Score[], baselines: Baseline): Baseline => ({
  ...baselines,
  ...Object.fromEntries(scores.map(({ name, value }) => [name, Number(value.toPrecision(3))])),
});
