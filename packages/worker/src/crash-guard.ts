import { type Json, type RunRecord, runRecordPrefix } from '@actoviq/core';
import type { Admission, Runtime } from '@actoviq/core/runtime';
import { messageOf } from '@actoviq/core/util';
import type { Settings } from './options.ts';

/** How many leases in a row no worker has seen out, and the last of them. This is a stored format. */
type Tally = { readonly crashes: number; readonly epoch: number };

const keyOf = ({ rootRunId, runId }: RunRecord): string => `${runRecordPrefix(rootRunId)}worker/crashes/${runId}`;

/** A dying process can write nothing, so each lease counts as a crash from its start, until it is acquitted. */
export class CrashGuard {
  readonly #runtime: Runtime;
  readonly #settings: Settings;
  readonly #counted = new Set<RunRecord>();
  /** Runs that died together take their last tries one at a time, so that only the culprit is set aside. */
  #suspect: RunRecord | undefined;

  constructor(runtime: Runtime, settings: Settings) {
    this.#runtime = runtime;
    this.#settings = settings;
  }

  async admit(run: RunRecord): Promise<Admission> {
    try {
      return await this.#judge(run);
    } catch (error) {
      if (this.#suspect === run) this.#suspect = undefined;
      this.#reportFault(run, error);
      return 'skip';
    }
  }

  /** The run did not kill this worker. */
  async acquit(run: RunRecord): Promise<void> {
    if (this.#suspect === run) this.#suspect = undefined;
    if (!this.#counted.delete(run)) return;
    // Another worker may hold the run by now.
    const clear = ([value]: readonly (Json | undefined)[]): (Json | undefined)[] => [
      (value as Tally | undefined)?.epoch === run.epoch ? undefined : value,
    ];
    try {
      const records = await this.#runtime.records({ tenantId: run.tenantId });
      await records.update([keyOf(run)], clear);
    } catch (error) {
      this.#reportFault(run, error);
    }
  }

  async acquitAll(): Promise<void> {
    await Promise.all([...this.#counted].map((run) => this.acquit(run)));
  }

  async #judge(run: RunRecord): Promise<Admission> {
    const { maxCrashes, onDiagnostic } = this.#settings;
    const { tenantId, runId, epoch } = run;
    const records = await this.#runtime.records({ tenantId });
    const crashes = ((await records.get(keyOf(run))) as Tally | undefined)?.crashes ?? 0;
    if (crashes >= maxCrashes) {
      // Whoever wakes it gives it one more try.
      await records.update([keyOf(run)], () => [{ crashes: maxCrashes - 1, epoch }]);
      const message = `Run "${runId}" is set aside, as its worker died ${crashes} times in a row. Resume or cancel it.`;
      onDiagnostic({ code: 'run_set_aside', message, runId });
      return 'park';
    }
    if (crashes >= Math.max(maxCrashes - 2, 1)) {
      if (this.#suspect) return 'skip';
      this.#suspect = run;
    }
    await records.update([keyOf(run)], () => [{ crashes: crashes + 1, epoch }]);
    this.#counted.add(run);
    return 'drive';
  }

  #reportFault({ runId }: RunRecord, error: unknown): void {
    const message = `The crash count of run "${runId}" could not be kept: ${messageOf(error)}`;
    this.#settings.onDiagnostic({ code: 'count_failed', message, runId });
  }
}
