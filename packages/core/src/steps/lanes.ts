import type { Task } from '../kernel/task.ts';

/** A write's place in line. */
export interface Ticket {
  stage: 'checking' | 'undecided' | 'ready' | 'running';
  key?: string | undefined;
  /** A person has approved this call, in full view of the earlier ones that they left open. */
  approved?: boolean;
  watchers?: Set<() => void>;
}

function holdsUp(other: Ticket, ticket: Ticket): boolean {
  if (other.stage === 'undecided') return !ticket.approved;
  return other.key === undefined || ticket.key === undefined || other.key === ticket.key;
}

/** Keeps the writes of one context in call order, except those whose concurrency keys differ. */
export class Lanes {
  readonly #line: Ticket[] = [];

  /** Takes the next place, and holds it until the task ends. */
  join(task: Task): Ticket {
    const ticket: Ticket = { stage: 'checking' };
    this.#line.push(ticket);
    task.defer(() => {
      this.#line.splice(this.#line.indexOf(ticket), 1);
      this.move(ticket, 'ready');
    });
    return ticket;
  }

  move(ticket: Ticket, stage: Ticket['stage']): void {
    ticket.stage = stage;
    if (ticket.watchers) for (const wake of ticket.watchers) wake();
  }

  /** Returns nothing if the ticket may run at once. */
  enter(task: Task, ticket: Ticket): Promise<void> | undefined {
    const line = this.#line;
    const place = line.indexOf(ticket);
    // The nearest first, so that each finished write wakes one other. One behind us may have overtaken on approval.
    const blocker =
      line.findLast((other, at) => at < place && holdsUp(other, ticket)) ??
      line.find((other, at) => at > place && other.stage === 'running' && holdsUp(other, ticket));
    if (!blocker) {
      this.move(ticket, 'running');
      return undefined;
    }
    if (ticket.stage !== 'ready') this.move(ticket, 'ready');
    const changed = task.until(true, (wake) => {
      (blocker.watchers ??= new Set()).add(wake);
      return () => blocker.watchers?.delete(wake);
    });
    return changed.then(() => this.enter(task, ticket));
  }
}
