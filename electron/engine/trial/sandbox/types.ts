import { InputError } from '../../errors.ts';

/** Limits on one workspace. Time is limited for each command. */
export interface Limits {
  /** Resident memory of all its processes together. */
  memoryMiB: number;
  /** Processes and threads together. */
  processes: number;
  /** The size of each writable folder: /workspace, /tmp and /dev/shm. */
  diskMiB: number;
  /** A command that prints more than this is ended. */
  outputMiB: number;
  /** How much of a command's output is kept: half from its start and half from its end. */
  keptOutputBytes: number;
}

export const LIMIT_NAMES = ['time', 'memory', 'processes', 'disk', 'output'] as const;

/** Above the ports that Linux hands out, and none that a scenario's own server would choose. */
export const BRIDGE_PORT = 61_080;

export interface WorkspaceOptions {
  files: Record<string, string>;
  /** Absolute paths on the host, seen read-only at the same place. */
  mounts?: string[];
  /** Folders inside the mounts that are shown as empty. */
  covered?: string[];
  /** By mount: a copy to show in its place. */
  standIns?: Record<string, string>;
  /** A Unix socket on the host, which commands reach at BRIDGE_PORT on their own loopback. */
  socket?: string;
  limits?: Partial<Limits>;
}

export interface Command {
  /** A string is a bash script. A list is a program and its arguments. */
  command: string | string[];
  stdin?: string;
  env?: Record<string, string>;
}

export interface RunOptions extends Command {
  timeoutMs: number;
  /** Start from the folder, variables and functions that the last such script left. */
  persistentShell?: boolean;
  /** Ends the command, and `run` rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface Output {
  stdout: string;
  stderr: string;
  /** Both streams in the order that they were read. */
  output: string;
  /** Bytes cut from the middle of `output`. A line in the text marks the place. */
  omittedBytes: number;
}

export interface RunResult extends Output {
  /** Null if a signal ended the command or it never started. */
  exitCode: number | null;
  limit: (typeof LIMIT_NAMES)[number] | null;
  /** The program of a command given as a list, if it does not exist. */
  missingProgram: string | null;
  wallMs: number;
  cpuMs: number | null;
  peakMemoryMiB: number | null;
}

export interface Background {
  ended: Promise<RunResult>;
  /** The output so far. */
  read(): Output;
  /** Null while it runs. */
  result(): RunResult | null;
  stop(): Promise<RunResult>;
}

export interface FolderEntry {
  name: string;
  kind: 'file' | 'folder' | 'link' | 'other';
  bytes: number;
}

export interface SnapshotEntry {
  /** Null for a link, and for a file that is binary, too large or unreadable. */
  text: string | null;
  /** Where a link points. Null for a file. */
  link: string | null;
  sha256: string;
  bytes: number;
}

/** Paths are relative to /workspace, or absolute within it. If the sandbox itself fails, methods throw OperationError. */
export interface Workspace {
  run(options: RunOptions): Promise<RunResult>;
  start(command: Command): Promise<Background>;
  readFile(path: string): Promise<string>;
  /** Creates the folders above it. */
  writeFile(path: string, content: string): Promise<void>;
  list(path: string): Promise<FolderEntry[]>;
  /** Every regular file and link by relative path, in order. */
  snapshot(): Promise<Map<string, SnapshotEntry>>;
  close(): Promise<void>;
}

export interface Sandbox {
  /** The program that isolates and its version. */
  description: string;
  open(options: WorkspaceOptions): Promise<Workspace>;
  hasProgram(name: string): Promise<boolean>;
}

export const FILE_PROBLEMS = [
  'missing',
  'folder',
  'not-folder',
  'outside',
  'special',
  'too-large',
  'full',
  'denied',
  'invalid',
] as const;
type FileProblem = (typeof FILE_PROBLEMS)[number];

const PHRASES: Record<FileProblem, string> = {
  missing: 'does not exist',
  folder: 'is a folder, not a file',
  'not-folder': 'needs a folder where there is a file',
  outside: 'is outside the workspace',
  special: 'is not a regular file',
  'too-large': 'is too large to read whole',
  full: 'cannot be written, because the workspace is full',
  denied: 'cannot be opened: permission denied',
  invalid: 'is not a usable path',
};

/** A file operation that was refused. The message is fit to show to a model. */
export class WorkspaceFileError extends InputError {
  readonly problem: FileProblem;

  constructor(path: string, problem: FileProblem) {
    super(`${JSON.stringify(path)} ${PHRASES[problem]}.`);
    this.problem = problem;
  }
}
