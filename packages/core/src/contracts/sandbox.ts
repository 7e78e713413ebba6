export interface SandboxCommand {
  /** A command line in the sandbox's dialect. Its standard input is empty. */
  readonly script: string;
  /** The absolute path of the folder where it starts, and the only one where its writes last. */
  readonly workspace: string;
  /** Other folders that it may read. */
  readonly readable?: readonly string[];
  /** The sandbox's own limit holds if that is shorter. */
  readonly timeoutMs?: number;
}

export interface CommandResult {
  /** `stopped` and `timed-out` mean that the sandbox killed it. */
  readonly status: 'exited' | 'timed-out' | 'stopped';
  /** Only with `exited`. For a process that a signal ended, 128 and the signal's number. */
  readonly exitCode?: number;
  /** Standard output and standard error. Past the limit, the start and the end, with a note of what lay between. */
  readonly output: string;
}

/** A job is `lost` if whatever watched it has gone, as after a reboot, so that its end is not known. */
export type SandboxJob = CommandResult | { readonly status: 'running' | 'lost'; readonly output: string };

/** Commands that outlive the process that starts them. Any process on the machine finds one by its id. */
export interface SandboxJobs {
  /** Does nothing if a job has this id already. */
  start(id: string, command: SandboxCommand): Promise<void>;
  find(id: string): Promise<SandboxJob | undefined>;
  /** Resolves once the job has ended. */
  stop(id: string): Promise<SandboxJob | undefined>;
  /** Stops the job and forgets it, which frees its id. */
  remove(id: string): Promise<void>;
}

/**
 * Runs commands with none of the host's environment, and ends whatever a command has started when it ends. If the
 * isolation that it promises is unavailable, it rejects with `sandbox_unavailable` and runs nothing.
 */
export interface Sandbox {
  readonly dialect: 'bash' | 'powershell';
  /** A command that fails, or is stopped by `signal`, still resolves. `onOutput` must not throw. */
  run(
    command: SandboxCommand,
    options?: { readonly signal?: AbortSignal; readonly onOutput?: (text: string) => void },
  ): Promise<CommandResult>;
  readonly jobs: SandboxJobs;
}
