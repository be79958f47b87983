import type { Fault } from '#shared/causes';
import type { Configuration } from '#shared/configuration';
import type { Endpoint } from './http.ts';

/** What a server says of itself, or what we know from starting it. */
export interface ServerFacts extends Omit<Configuration, 'harness'> {
  /** Requests that it works on at once, where known. */
  slots: number | null;
  /** Its slots may draw on one pool of `context` tokens. */
  maySharePool: boolean;
  /** Whether its template renders tools, where it says. */
  rendersTools: boolean | null;
}

/** A contestant's server, ready for requests, whoever started it. */
export interface Server {
  readonly endpoint: Endpoint;
  readonly facts: ServerFacts;
  /** Null for a server that was already running. */
  readonly loadMs: number | null;
  /** After a transport fault: waits until it can be asked again and returns the fault as now understood. Throws ServerLost. */
  recover: (fault: Fault, askedAt: number) => Promise<Fault>;
  /** What it holds now, where it runs on this machine and that can be read. */
  memoryMiB?: () => Promise<number | null>;
  stop: () => Promise<void>;
}

export interface ServerHooks {
  signal: AbortSignal;
  log: (line: string) => void;
  /** Something that a reader of the results should know. */
  notice: (text: string) => void;
}

/** The server cannot be used at all, so none of its remaining trials can be measured. */
export class ServerLost extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}
