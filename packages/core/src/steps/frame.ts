import type { HookContext } from '../contracts/middleware.ts';
import type { ProgramContext } from '../contracts/program.ts';
import type { Execution } from '../kernel/execution.ts';
import type { Pipeline } from '../kernel/pipeline.ts';
import type { Task } from '../kernel/task.ts';
import { Context, MiddlewareContext } from './context.ts';
import type { Ticket } from './ticket.ts';

interface Position {
  /** Steps become children of this task. */
  readonly task: Task;
  /** Comes before each step's key. */
  readonly prefix: string;
  readonly pipeline: Pipeline;
  /** The key of the step whose outcome commits any middleware state that is set here. */
  readonly owner: string;
  /** Inside a tool, so that a model is behind any child that starts here. */
  readonly delegating: boolean;
}

/** Where in a run some code is. It is the kernel's side of a `ProgramContext`. */
export class Frame implements Position {
  readonly execution: Execution;
  readonly task: Task;
  readonly prefix: string;
  readonly pipeline: Pipeline;
  readonly owner: string;
  readonly delegating: boolean;
  /** The writes that tools were asked for here, in call order. */
  line: Ticket[] | undefined;

  constructor(execution: Execution, position: Position, changes: Partial<Position> = position) {
    this.execution = execution;
    this.task = changes.task ?? position.task;
    this.prefix = changes.prefix ?? position.prefix;
    this.pipeline = changes.pipeline ?? position.pipeline;
    this.owner = changes.owner ?? position.owner;
    this.delegating = changes.delegating ?? position.delegating;
  }

  with(changes: Partial<Position>): Frame {
    return new Frame(this.execution, this, changes);
  }

  context(): ProgramContext {
    return new Context(this) as ProgramContext;
  }

  hookContext(middlewareName: string): HookContext {
    return new MiddlewareContext(this, middlewareName) as HookContext;
  }
}
