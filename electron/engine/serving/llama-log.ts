import type { Fault } from '#shared/causes';
import { shorten } from '#shared/format';

const OUT_OF_MEMORY = /out of memory|(failed|unable) to allocate|ErrorOutOfDeviceMemory|std::bad_alloc/i;

const LOAD_FAILURES: [RegExp, (found: RegExpExecArray) => string][] = [
  [/invalid argument: (\S+)/, ([, flag]) => `This llama-server has no argument ${flag}. Correct \`args\`.`],
  [
    /error while handling argument "(.+?)": (.*)/,
    ([, flag, why]) => `llama-server refused ${flag}: ${why}. Correct \`args\`.`,
  ],
  [
    /unknown model architecture: '(.*?)'/,
    ([, name]) => `This llama-server does not know the architecture "${name}". Install a newer build.`,
  ],
  [/not within the file bounds/, () => 'The model file is incomplete or damaged. Download it again.'],
  [/invalid magic|failed to read magic/, () => 'The file is not a GGUF model. Check the path, or download it again.'],
  [/failed to open GGUF file/, () => 'The model file cannot be opened. Check its path and permissions.'],
  [
    /must be loaded with the first split/,
    () => 'This is a later part of a split model. Name the part that ends in 00001.',
  ],
  [
    /V cache quantization requires flash_attn/,
    () => 'A quantised V cache needs flash attention. Use `--flash-attn on`.',
  ],
  [
    /supplied chat template is not supported|chat template parsing error/,
    () => 'llama-server cannot use the chat template. Correct it, or name another with `--chat-template-file`.',
  ],
  [/couldn't bind HTTP server socket/, () => 'Another program took the port.'],
  [
    /error while loading shared libraries: (\S+?):/,
    ([, library]) => `llama-server needs ${library}. Run \`bakeoff doctor\`.`,
  ],
];

/** Why a llama-server ended before it was ready, in plain words. */
export function explainLoadFailure(log: readonly string[], ending: string): Fault {
  const text = log.join('\n');
  for (const [pattern, explain] of LOAD_FAILURES) {
    const found = pattern.exec(text);
    if (found) return { cause: 'load-failed', message: explain(found) };
  }
  if (OUT_OF_MEMORY.test(text)) {
    const fix =
      'Run `bakeoff calibrate` on it, lower `context`, use a smaller quantisation, or keep some layers on the CPU with `-ngl` in `args`.';
    return { cause: 'out-of-memory', message: `The model and its context do not fit in memory. ${fix}` };
  }
  return { cause: 'load-failed', message: `llama-server ended with ${ending} while loading.${lastError(log, ending)}` };
}

export function namesCause(log: readonly string[]): boolean {
  const patterns = [OUT_OF_MEMORY, ...LOAD_FAILURES.map(([pattern]) => pattern)];
  return log.some((line) => isError(line) || patterns.some((pattern) => pattern.test(line)));
}

export function explainCrash(log: readonly string[], ending: string): Fault {
  return log.slice(-40).some((line) => OUT_OF_MEMORY.test(line))
    ? { cause: 'out-of-memory', message: 'llama-server ran out of memory during a request. Lower `context`.' }
    : {
        cause: 'server-error',
        message: `llama-server ended with ${ending} during a request.${lastError(log.slice(-40), ending)}`,
      };
}

/** Such as "39/41". A dry run may print the line first, so the last one counts. */
export function gpuLayersIn(log: readonly string[]): string | null {
  if (log.some((line) => line.includes('no usable GPU found'))) return null;
  return log.flatMap((line) => /offloaded (\d+\/\d+) layers to GPU/.exec(line)?.[1] ?? []).at(-1) ?? null;
}

function isError(line: string): boolean {
  return /^[\d.]+ E |error/i.test(line) && !line.includes('exiting due to');
}

function lastError(log: readonly string[], ending: string): string {
  if (ending === 'SIGKILL') return ' Something killed it, as the system does when memory runs out.';
  const line = log.findLast(isError);
  return line ? ` Its last error: ${shorten(line.replace(/^[\d.]+ E /, ''), 300)}` : '';
}
