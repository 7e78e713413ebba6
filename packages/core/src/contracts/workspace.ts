export interface WorkspaceEntry {
  readonly name: string;
  readonly kind: 'file' | 'directory' | 'link' | 'other';
}

export interface FileQuery {
  /** The folder or file to search. Defaults to the root. */
  readonly path?: string;
  /** Relative to `path`. One with no `/` matches a file's name at any depth. */
  readonly glob?: string;
  /** The search stops once it has found more than this. */
  readonly limit: number;
  readonly signal?: AbortSignal;
}

export interface TextQuery extends FileQuery {
  /** A regular expression, tried on each line. */
  readonly pattern: string;
  readonly ignoreCase?: boolean;
  /** Lines to add before and after each match. They count toward `limit`. */
  readonly context?: number;
  readonly maxPerFile?: number;
}

export interface FoundLine {
  readonly path: string;
  /** Counts from 1. */
  readonly line: number;
  readonly text: string;
  /** False for a line of context. */
  readonly matches: boolean;
}

export interface SearchResult<T> {
  /** Sorted by path, and then by line. */
  readonly found: readonly T[];
  /** There is more, and `found` is any part of it. */
  readonly truncated: boolean;
}

/**
 * The files that a run's tools work on. Paths are relative to the root, with `/` between names. Every method rejects
 * with `outside_workspace` if a path is absolute or leads out of the root, by `..` or by a link.
 */
export interface Workspace {
  /** The same for the same files in every process. */
  readonly id: string;
  /** Where commands can run. Absent if the files are not on this machine's disk. */
  readonly root?: string;
  /** Other folders that commands must be able to read, such as a worktree's repository. */
  readonly readable?: readonly string[];

  /** The one path that stands for all spellings of this one. The file need not exist. The root is `.`. */
  resolve(path: string): Promise<string>;
  /** Resolves to nothing if there is no such file. Rejects with `not_a_file` for a folder. */
  read(path: string): Promise<Uint8Array | undefined>;
  /**
   * Replaces the file in one step, making its folders. Rejects with `workspace_conflict`, changing nothing, unless the
   * file holds `replaces` or, without that, does not exist.
   */
  write(path: string, bytes: Uint8Array, replaces?: Uint8Array): Promise<void>;
  /** Sorted by name. Rejects with `path_not_found`, as the searches do, if there is no such folder. */
  list(path: string): Promise<readonly WorkspaceEntry[]>;
  glob(query: FileQuery): Promise<SearchResult<string>>;
  /** Skips binary files. Rejects with `invalid_pattern` if the pattern is malformed. */
  grep(query: TextQuery): Promise<SearchResult<FoundLine>>;
}
