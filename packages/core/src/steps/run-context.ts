import type { Clock } from '../contracts/clock.ts';
import type { Intent } from '../contracts/event.ts';
import type { JsonObject } from '../contracts/json.ts';
import type { ProgramContext, RunAccess, RunContext } from '../contracts/program.ts';
import type { Limits, Policy, Subject } from '../contracts/run.ts';
import type { ArtifactStore, RecordStore } from '../contracts/store.ts';
import type { ToolContext } from '../contracts/tool.ts';
import { ActoviqError } from '../errors.ts';
import { ownedArtifacts, ownerOf } from '../kernel/artifacts.ts';
import { spanIdOf } from '../kernel/events.ts';
import type { Execution } from '../kernel/execution.ts';
import type { Task } from '../kernel/task.ts';
import type { Step } from './step.ts';

/** What any user code may know of its run. */
export class RunView implements RunContext {
  readonly runId: string;
  readonly tenantId: string;
  readonly rootRunId: string;
  readonly parentRunId: string | undefined;
  readonly sessionId: string | undefined;
  readonly ancestorRunIds: readonly string[] | undefined;
  readonly rootSessionId: string | undefined;
  readonly traceId: string;
  readonly subject: Subject | undefined;
  readonly workspace: string | undefined;
  readonly metadata: JsonObject | undefined;
  readonly policy: Policy;
  readonly limits: Limits;
  readonly context: unknown;
  readonly records: RecordStore;
  readonly clock: Clock;
  readonly service: RunContext['service'];
  readonly diagnose: RunContext['diagnose'];
  readonly #execution: Execution;
  readonly #task: Task;

  constructor(execution: Execution, task: Task) {
    const { info, driver, host, diagnose } = execution;
    this.#execution = execution;
    this.runId = info.runId;
    this.tenantId = info.tenantId;
    this.rootRunId = info.rootRunId;
    this.parentRunId = info.parentRunId;
    this.sessionId = info.sessionId;
    this.ancestorRunIds = info.ancestorRunIds;
    this.rootSessionId = info.rootSessionId ?? info.sessionId;
    this.traceId = info.traceId;
    this.subject = info.subject;
    this.workspace = info.workspace;
    this.metadata = info.metadata;
    this.policy = info.policy;
    this.limits = info.limits;
    this.context = driver.binding?.context;
    this.records = driver.store.records;
    this.clock = host.clock;
    this.diagnose = diagnose;
    this.service = host.services.get;
    this.#task = task;
  }

  get artifacts(): ArtifactStore {
    return ownedArtifacts(this.#execution.driver.store.artifacts, ownerOf(this.#execution.info));
  }

  get runs(): RunAccess {
    return this.#execution.host.accessFor(this.#execution);
  }

  get signal(): AbortSignal {
    return this.#task.signal;
  }
}

/** The context of one attempt at an operation or a tool. */
export class AttemptView extends RunView implements ToolContext {
  readonly operationId: string;
  readonly attempt: number;
  readonly callId: string;
  readonly #step: Step;
  readonly #task: Task;
  readonly #intent: Intent;
  #ctx: ProgramContext | undefined;
  #progressOffset = 0;

  constructor(step: Step, task: Task, intent: Intent) {
    super(step.execution, task);
    this.operationId = intent.operationId;
    this.attempt = intent.attempt;
    this.callId = intent.callId ?? intent.operationId;
    this.#step = step;
    this.#task = task;
    this.#intent = intent;
  }

  get ctx(): ProgramContext {
    const { effect, name, callId, attempt } = this.#intent;
    if (effect !== 'composite') {
      throw new ActoviqError('invalid_definition', `"${name}" uses ctx, so its effect must be "composite".`);
    }
    if (!this.#ctx) {
      const frame = this.#step.inner(attempt > 1 ? `~retry-${attempt}/` : '', this.#task);
      this.#ctx = (callId === undefined ? frame : frame.with({ delegating: true })).context();
    }
    return this.#ctx;
  }

  get progress(): (text: string) => void {
    return (text) => {
      const { execution, key } = this.#step;
      if (this.#task.ended || !execution.wantsDeltas) return;
      const { attempt, callId } = this;
      execution.emitDelta('tool.progress', spanIdOf(execution.info, key), {
        text,
        attempt,
        offset: this.#progressOffset,
        callId,
      });
      this.#progressOffset += text.length;
    };
  }
}
