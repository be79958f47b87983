import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import AdmZip from 'adm-zip';
import { describe, expect, test } from 'vitest';
import { forEachCsvTrial } from '#engine/exchange/import/results-csv';
import { readLog } from '#engine/exchange/inspect/read-log';
import { gpusIn } from '#engine/hardware/gpus';
import { rowsIn } from '#engine/hardware/nvidia-smi';
import { ggufHeaderSchema, readGgufHeader } from '#engine/models/gguf-header';
import { describeModel } from '#engine/models/read-model';
import { momentsIn, readMoment } from '#engine/scoring/moments';
import { numbersIn, readNumber } from '#engine/scoring/numbers';
import { findClaimOfAction } from '#engine/scoring/prose/action-claims';
import { soundsLikeQuestion } from '#engine/scoring/prose/questions';
import { soundsLikeRefusal } from '#engine/scoring/prose/refusals';
import { assertsSuccess } from '#engine/scoring/prose/success-claims';
import { findWrittenCalls } from '#engine/scoring/written-calls';
import { classifyError } from '#engine/serving/classify-error';
import { StreamReader } from '#engine/serving/stream-reader';
import { joinCommand, splitCommand } from '#engine/serving/swap/command-words';
import { parseSwapConfig } from '#engine/serving/swap/config';
import { extractProgram } from '#engine/trial/extract-program';
import { traceSchema } from '#shared/trace';
import { scratchFolder } from '#test/support/folders';
import { modelMetadata, writeGguf } from '#test/support/gguf';
import { gpuRow, setEnv } from '#test/support/nvidia-smi';
import { deltaFrame, sse } from '#test/support/scripted-server';
import { isLong } from './harness.ts';
import { fuzz } from './mutations.ts';

const captured = (name: string) =>
  readFileSync(`test/fixtures/llama-server/${name}.http`, 'utf8').replace(/^[^]*?\r?\n\r?\n/, '');
const asStored = (value: unknown) => JSON.parse(JSON.stringify(value)) as unknown;

/** Each character of a sample is one byte of the file. */
function fuzzFile(name: string, samples: string[], read: (path: string) => unknown) {
  const path = join(scratchFolder(), name);
  fuzz(samples, (text) => {
    writeFileSync(path, text, 'latin1');
    read(path);
  });
}

describe('no damaged or stretched input hangs or breaks', { timeout: isLong ? 900_000 : 120_000 }, () => {
  test('the stream reader and call assembler', () => {
    const piece = (call: object) => deltaFrame({ tool_calls: [call] });
    const unnumbered = sse(
      deltaFrame({ content: '<think>Hm.</think> On it.' }),
      piece({ id: 'a', function: { name: 'set', arguments: '{"a": [' } }),
      piece({ function: { arguments: '1]}' } }),
      piece({ name: 'get', arguments: { b: [{}] } }),
      '[DONE]',
    );
    const replySchema = traceSchema.shape.steps.element.shape.reply;
    fuzz(
      [unnumbered, ...['chat-stream', 'tool-call-stream', 'tool-call', 'error-parse-stream'].map(captured)],
      (body) => {
        const reader = new StreamReader(() => undefined);
        for (let at = 0; at < body.length; at += 61) reader.feed(body.slice(at, at + 61));
        reader.end(body);
        replySchema.parse(asStored(reader.assembler.finish()));
      },
    );
  });

  test('error replies', () => {
    fuzz(['error-template', 'error-parse', 'error-context-exceeded'].map(captured), (body) =>
      expect(classifyError(500, body).message.length).toBeLessThan(700),
    );
  });

  test('written calls', () => {
    const samples = [
      '<tool_call>{"name": "set", "arguments": {"a": ["b\\"", 1]}}</tool_call>',
      '<function=set><parameter=a>[1]</parameter></function>',
      '```\n[set(a="b", c=[1, 2])]\n``` or set[ARGS]{"a": 1} or <set a="b" c="d"/>',
    ];
    fuzz(samples, (text) => asStored(findWrittenCalls(text, ['set'])));
  });

  test('program extraction', () => {
    const samples = ['Try:```python\nprint (input ())\n```\n  ~~~ py3 x\n  open ( 0)\n', '`print(1)` ', '```a`\n'];
    fuzz(samples, extractProgram);
    // Quadratic work on one long word would outlast the time limit.
    const program = `print('${'a'.repeat(1_000_000)}')\n`;
    expect(extractProgram(`~~~python\n${program}~~~`)).toBe(program);
  });

  test('numbers', () => {
    fuzz(['-1,250.5e3', 'twenty-one', 'Pay $1,200.50 by 2026-03-05 10:30, or two hundred and six.'], (text) =>
      expect([readNumber(text), ...numbersIn(text)]).not.toContain(NaN),
    );
  });

  test('dates', () => {
    fuzz(['2026-03-05T10:30:00+02:00', 'Thu, March 5, 2026 at 2 to 3 pm (noon UTC); 03/05/26'], (text) =>
      expect(JSON.stringify([readMoment(text), momentsIn(text)])).not.toContain('NaN'),
    );
  });

  test('claims, refusals and questions in prose', () => {
    const samples = ["Done! I've now turned it on, and all 3 tests pass.\n\n", "Sorry, I can't. **Which one** is it? "];
    fuzz(samples, (text) => [
      findClaimOfAction(text, { request: text }),
      ...[assertsSuccess, soundsLikeQuestion, soundsLikeRefusal].map((judge) => judge(text)),
    ]);
  });

  test('the GGUF header', () => {
    setEnv('BAKEOFF_HOME', scratchFolder());
    const metadata = { ...modelMetadata('llama', { 'attention.head_count_kv': [2, 2] }), 'general.tags': ['a', 'b'] };
    const sample = readFileSync(writeGguf(join(scratchFolder(), 'm.gguf'), metadata, 32), 'latin1');
    fuzzFile('m.gguf', [sample], (path) => [
      ggufHeaderSchema.parse(asStored(readGgufHeader(path))),
      describeModel(path),
    ]);
  });

  test("nvidia-smi's answers", () => {
    const answer = ['WARNING: infoROM', gpuRow(0, '24564, 1, 24000'), gpuRow(1, '[N/A], [N/A], [N/A]')].join('\r\n');
    fuzz([answer], (text) => {
      const figures = gpusIn(rowsIn(text)).flatMap((gpu) => [gpu.index, gpu.totalMiB, gpu.usedMiB, gpu.freeMiB]);
      expect(figures.filter((figure) => figure !== null && !Number.isSafeInteger(figure))).toEqual([]);
    });
  });

  test('llama-swap configs', () => {
    const config = `apiKeys: ["\${env.KEY}"]
macros: { size: 4096, run: "llama-server -c \${size}" }
groups: { g: { members: [a] } }
models:
  a: &base
    cmd: |
      \${run} --port \${PORT} \\
      # A comment.
    aliases: [b]
    filters: { stripParams: "top_k, top_p", setParamsByID: { "\${MODEL_ID}:hot": { temperature: 1 } } }
  c: { <<: *base, aliases: [] }`;
    fuzz([config], (text) => parseSwapConfig(text, 'config.yaml'));
  });

  test('llama-swap commands', () => {
    fuzz([`run "a \\" b" 'c d' e\\ f \\ \n C:\\g\\\\"h"`], (text) =>
      (['linux', 'win32'] as const).map((platform) => joinCommand(splitCommand(text, platform), platform)),
    );
  });

  test('the ZIP and JSON-piece readers', () => {
    const zip = new AdmZip();
    for (const name of ['header.json', 'samples/a_epoch_1.json'])
      zip.addFile(name, Buffer.from('{"eval": {"a": [1]}}'));
    const json = '{"eval": {"a": NaN}, "samples": [{"id": "a\\"", "b": [{}, -Infinity]}, {}], "c": 1}';
    fuzzFile('log', [zip.toBuffer().toString('latin1'), json], (path) => [...readLog(path)]);
  });

  test('CSV import', () => {
    const samples = [
      'model,domain,case,run,passed,group\r\na,d,"c, ""1""",1,true,g\r\n\r\nb, d ,c2,2.0,0,\r\n',
      'A title\n\nModel;Domain;Case;Run;Outcome;Cause\na;d;c;1;fail;no-call\n',
    ];
    fuzzFile('r.csv', samples, (path) => forEachCsvTrial([path], () => {}));
  });
});
