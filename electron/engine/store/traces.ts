import { type Trace, traceSchema } from '#shared/trace';
import { pack, sharedTextReader, shareText, unpack } from './packing.ts';
import type { Store } from './store.ts';

// It survives as JSON, and not as UTF-8.
const HALF_A_CHARACTER = /\p{Surrogate}/u;
const packedSchema = traceSchema.omit({ tools: true });
const readSystemPrompt = sharedTextReader((text) => text);
const readTools = sharedTextReader((text) => traceSchema.shape.tools.parse(JSON.parse(text)));

/** The tool list and the system prompt are most of a trace and the same across a suite, so they are stored apart. */
export function insertTrace(store: Store, trialId: number, { tools, ...trace }: Trace): void {
  const opening = trace.steps[0]?.added[0];
  const systemId =
    opening?.role === 'system' && !HALF_A_CHARACTER.test(opening.content) ? shareText(store, opening.content) : null;
  const body = pack(JSON.stringify(systemId === null ? trace : withSystemPrompt(trace, '')));
  store
    .sql('INSERT INTO traces (trial_id, tools_id, system_id, body) VALUES (?, ?, ?, ?)')
    .run(trialId, shareText(store, JSON.stringify(tools)), systemId, body);
}

export function readTrace(store: Store, trialId: number): Trace | null {
  const row = store
    .sql<{ tools_id: number; system_id: number | null; body: Buffer }>('SELECT * FROM traces WHERE trial_id = ?')
    .get(trialId);
  if (!row) return null;
  const packed = packedSchema.parse(JSON.parse(unpack(row.body)));
  const trace = row.system_id === null ? packed : withSystemPrompt(packed, readSystemPrompt(store, row.system_id));
  return { ...trace, tools: readTools(store, row.tools_id) };
}

/** The name that a contestant's server answered under in its newest measured trial. */
export function modelNameOf(store: Store, contestantId: number): string | undefined {
  const newest = store
    .sql<number | null>(
      "SELECT max(id) FROM trials WHERE contestant_id = ? AND replaced = 0 AND outcome != 'unmeasured'",
    )
    .pluck()
    .get(contestantId);
  return newest ? readTrace(store, newest)?.expectedModel : undefined;
}

function withSystemPrompt(trace: Omit<Trace, 'tools'>, content: string): Omit<Trace, 'tools'> {
  const [first, ...later] = trace.steps;
  if (!first) return trace;
  return {
    ...trace,
    steps: [{ ...first, added: first.added.with(0, { ...first.added[0], role: 'system', content }) }, ...later],
  };
}
