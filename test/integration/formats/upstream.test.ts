import { readFileSync } from 'node:fs';
import { parse, stringify } from 'lossless-json';
import { describe, expect, test } from 'vitest';
import { openStore } from '#engine/store/store';
import { readTrial } from '#engine/store/trial-queries';
import { checkSuite } from '#engine/suites/check-suite';
import { loadSuite } from '#engine/suites/load-suite';
import { promptOf } from '#engine/trial/kinds';
import { tasksOf } from '#shared/suite';
import { scratchCli } from '#test/support/cli';
import { type Said, scriptedServer } from '#test/support/scripted-server';
import { hasUpstream, ndjson, upstreamLines, upstreamPath } from '#test/support/upstream';

interface HaRow {
  case_id: string;
  case?: object;
  reply: { content: string; tool_calls: { name: string; arguments: object; parse_error?: string }[] };
  overall: string;
  dimensions: Record<string, string>;
  match_quality: string;
}

const LETTERS = { right: 'C', wrong: 'I', 'not-applicable': 'N' };
const DIMENSIONS = ['response_type', 'format_valid', 'call_count', 'tool_name', 'args', 'no_hallucinated_tools'];

const rowsOf = <Row>(name: string) => upstreamLines(name).map((line) => parse(line) as Row);

/** Runs the command on a server that gives reply N to the prompt "N". The trials come back in that order. */
async function runRows(files: Record<string, string>, suites: object[], replies: Said[]) {
  const server = await scriptedServer(({ prompt }) => replies[Number(prompt)]!);
  const contestants = [{ name: 'scripted', url: server.url }];
  const cli = scratchCli({ ...files, 'bakeoff.yaml': { runs: 1, concurrency: 4, contestants, suites } });
  await cli.output('run', 'bakeoff.yaml');
  const trials = await cli.trials();
  expect(server.requests.filter(({ isPreflight }) => !isPreflight)).toHaveLength(replies.length);
  const store = openStore(cli.home);
  const read = trials.sort((a, b) => Number(a.case) - Number(b.case)).map(({ id }) => readTrial(store, Number(id)));
  store.close();
  return read;
}

describe.skipIf(!hasUpstream)("against upstream's own files", () => {
  test('every Home Assistant verdict, dimension and quality matches', async () => {
    const rows = ['ha-verdicts.ndjson', 'ha-verdicts-edge.ndjson'].flatMap(rowsOf<HaRow>);
    const cases = new Map(
      rowsOf<{ id: string }>('ha/test_data/small-test-cases.ndjson').map((each) => [each.id, each]),
    );
    const files = {
      'small-test-cases.ndjson': ndjson(
        ...rows.map((row, at) =>
          stringify({ ...(row.case ?? cases.get(row.case_id)), id: `${at}`, utterance: `${at}` }),
        ),
      ),
      'small-ha-entities.yaml': 'entities: []',
    };
    const replies = rows.map(({ reply }) => ({
      text: reply.content,
      calls: reply.tool_calls.map((call) => ({
        name: call.name,
        arguments: call.parse_error ? '{"name": ' : stringify(call.arguments),
      })),
    }));
    const trials = await runRows(files, [{ format: 'ha-voice', path: 'small-test-cases.ndjson' }], replies);
    expect(rows).toHaveLength(449);
    expect(
      trials.map(({ verdict, task }, at) => ({
        at,
        overall: { pass: 'C', fail: 'I', unmeasured: '?' }[verdict.outcome],
        marks: Object.values(verdict.dimensions).map((mark) => LETTERS[mark]),
        quality: (task?.kind === 'tool-call' && task.alternatives[verdict.key - 1]?.quality) || 'optimal',
      })),
    ).toEqual(
      rows.map((row, at) => ({
        at,
        overall: row.overall,
        marks: DIMENSIONS.map((name) => row.dimensions[name]),
        quality: row.match_quality,
      })),
    );
  });

  test('every BFCL verdict matches', async () => {
    const rows = rowsOf<{ id: string; category: string; tool_calls: Said['calls']; valid: boolean }>(
      'bfcl-verdicts.ndjson',
    );
    const names = [...new Set(rows.map(({ category }) => `BFCL_v4_${category}.json`))];
    const renumbered = (name: string) => {
      const originals = new Map(rowsOf<{ id: string }>(`bfcl/${name}`).map((each) => [each.id, each]));
      const copies = rows.flatMap(({ id }, at) =>
        originals.has(id)
          ? stringify({ ...originals.get(id), id: `${at}`, question: [[{ role: 'user', content: `${at}` }]] })
          : [],
      );
      return [name, ndjson(...copies)] as const;
    };
    const files = Object.fromEntries(
      names.flatMap((name) => [renumbered(name), renumbered(`possible_answer/${name}`)]),
    );
    const suites = names.map((path) => ({ format: 'bfcl', path }));
    const trials = await runRows(
      files,
      suites,
      rows.map(({ tool_calls: calls }) => ({ calls })),
    );
    expect(rows).toHaveLength(520);
    expect(trials.map(({ outcome }, at) => [at, outcome])).toEqual(
      rows.map(({ valid }, at) => [at, valid ? 'pass' : 'fail']),
    );
  });

  test.each(['ha-small-0.3.184-deflate.eval', 'ha-small-0.3.260-zstd-2epochs.eval', 'ha-small-0.3.260.json'])(
    "with the wording of %s, the request is upstream's to the byte",
    (log) => {
      const wanted = JSON.parse(readFileSync(upstreamPath('ha-request-small.json'), 'utf8')) as Record<string, unknown>;
      const { suite } = loadSuite(
        { format: 'ha-voice', path: 'ha', wording: `inspect/scripted/${log}` },
        upstreamPath(),
      );
      const { opening, tools } = promptOf(tasksOf(suite)[0]!);
      expect(opening).toEqual(wanted.messages);
      expect(JSON.stringify(tools)).toBe(JSON.stringify(wanted.tools));
      expect(suite).toMatchObject({ name: 'ha-voice-small', tool_choice: wanted.tool_choice });
    },
  );

  test.each([
    ['small', 80, 17],
    ['medium', 104, 22],
  ] as const)("the %s tier is the assembler's, and checking it finds its flaws", async (tier, size, dead) => {
    const loaded = loadSuite({ format: 'ha-voice', path: 'ha', tier }, upstreamPath());
    expect(loaded.suite.cases).toHaveLength(size);
    expect(loaded.suite).toEqual(loadSuite(`ha/test_data/${tier}-test-cases.ndjson`, upstreamPath()).suite);
    const messages = (await checkSuite(loaded)).map(({ message }) => message);
    expect(messages.filter((message) => /^Alternative \d+ cannot pass/.test(message))).toHaveLength(dead);
    expect(messages).toContainEqual(expect.stringContaining('HassLightSet has no parameter "color_temp"'));
  });
});
