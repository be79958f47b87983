import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { shippedPath } from '#engine/paths';
import { migrations } from '#engine/store/migrations';
import { connect } from '#engine/store/sqlite';
import { scratchCli } from '#test/support/cli';
import { scratchFolder } from '#test/support/folders';
import { lightsSuite, switchLight } from '#test/support/lights';
import { programOrSkip } from '#test/support/programs';
import { type Script, scriptedServer } from '#test/support/scripted-server';
import { column, databaseIn, expectSound, isLong, resultsCsv, seed } from './harness.ts';

const KILLS = isLong ? 25 : 1;
const CONCURRENCY = 4;
const endingSchema = z.object({
  status: z.number(),
  seconds: z.number(),
  orphans: z.number(),
  left: z.array(z.string()),
});

type Cli = ReturnType<typeof scratchCli>;

/** Times one whole command, then kills `KILLS` more at seeded moments after they open the database. */
async function killRepeatedly({ home, folder }: Cli, next: () => string[], check: (wasKilled: boolean) => void) {
  const temporary = scratchFolder();
  const play = async (seconds: number) => {
    const command = [process.execPath, shippedPath('bin/bakeoff.js'), ...next()];
    const { stdout, stderr } = await execa(
      'python3',
      [join(import.meta.dirname, 'reaper.py'), `${databaseIn(home)}-wal`, String(seconds), ...command],
      { cwd: folder, env: { BAKEOFF_HOME: home, TMPDIR: temporary } },
    );
    const ending = endingSchema.parse(JSON.parse(stdout));
    expect([0, -9], stderr).toContain(ending.status);
    expect(ending.left).toEqual([]);
    // What a killed command leaves there, the next to need a folder removes.
    expect(new Set(readdirSync(temporary).map((name) => name.split('.')[1])).size).toBeLessThanOrEqual(1);
    expectSound(home);
    check(ending.status !== 0);
    return ending;
  };
  let { seconds } = await play(Infinity);
  let [kills, orphans] = [0, 0];
  for (const moment of fc.sample(fc.noBias(fc.nat(1000)), { seed, numRuns: 10 * KILLS })) {
    const ending = await play((seconds * moment) / 1000);
    orphans += ending.orphans;
    if (ending.status === 0) seconds = (seconds + ending.seconds) / 2;
    else if (++kills === KILLS) break;
  }
  expect(kills).toBe(KILLS);
  if (isLong) console.log(`${kills} kills orphaned ${orphans} processes, and all of them ended.`);
}

/** Runs and resumes under fire. `served` counts whole replies, where a trial is one reply. */
async function killRuns(contestant: object, suite: { cases: unknown[] }, served?: () => number) {
  const file = { runs: 2, concurrency: CONCURRENCY, contestants: [{ name: 'a', ...contestant }], suites: ['./s.yaml'] };
  const cli = scratchCli({ 'b.yaml': file, 's.yaml': suite });
  const isOwing = () => column(cli.home, "SELECT 1 FROM bakeoffs WHERE state != 'finished'").length > 0;
  let [kept, unrecorded] = [new Array<string>(), 0];
  await killRepeatedly(
    cli,
    () => (isOwing() ? ['resume'] : ['run', 'b.yaml']),
    (wasKilled) => {
      const now = column<string>(cli.home, 'SELECT trial_id || hex(body) FROM traces ORDER BY trial_id');
      expect(now.slice(0, kept.length)).toEqual(kept);
      // Only the requests in flight may have been answered in vain.
      const inVain = served ? served() - now.length : 0;
      expect(inVain - unrecorded).toBeLessThanOrEqual(wasKilled ? CONCURRENCY : 0);
      [kept, unrecorded] = [now, inVain];
    },
  );
  if (isOwing()) await cli.output('resume');
  const perBakeoff = "SELECT count(*) || ' ' || min(outcome) || max(outcome) FROM trials GROUP BY contestant_id";
  expect(new Set(column(cli.home, perBakeoff))).toEqual(new Set([`${2 * suite.cases.length} passpass`]));
}

const suiteOf = (kind: string, count: number, each: object, more = {}) => ({
  name: kind,
  kind,
  ...more,
  cases: Array.from({ length: count }, (_, index) => ({ id: `c${index}`, prompt: `Task ${index}`, ...each })),
});
const endpoint = async (script: Script) => ({ url: (await scriptedServer(script)).url });

describe.runIf(process.platform === 'linux' && programOrSkip('python3'))(
  'kill -9',
  { timeout: KILLS * 120_000 },
  () => {
    test('of a run against an endpoint', async () => {
      let served = 0;
      const contestant = await endpoint((asked) => {
        if (!asked.isPreflight) served++;
        return sleep(10, switchLight(asked));
      });
      await killRuns(contestant, lightsSuite(60), () => served);
    });

    test.runIf(programOrSkip('llama-server'))('of a run with its own llama-server', async () => {
      // That token starts the tiny model's fixed call.
      const sampling = { temperature: 0, max_tokens: 200, logit_bias: { 264: 6 } };
      const call = { name: 'get_weather', arguments: { city: 'Paris' } };
      const tools = [{ name: call.name, parameters: { type: 'object', properties: { city: { type: 'string' } } } }];
      await killRuns(
        { gguf: shippedPath('fixtures/models/tiny.gguf'), args: ['--threads', 1], sampling },
        suiteOf('tool-call', 10, { expect: { calls: [call] } }, { tools }),
      );
    });

    test.runIf(programOrSkip('bwrap'))('of an agent that leaves a daemon in its sandbox', async () => {
      const command = 'setsid sleep 600 >/dev/null 2>&1 & sleep 0.1; echo new > a.txt';
      await killRuns(
        await endpoint(({ turn }) => (turn === 0 ? { calls: [{ name: 'run', arguments: { command } }] } : 'Done.')),
        suiteOf('agent', 4, { files: { 'a.txt': 'old' }, expect: { files: { 'a.txt': { contains: 'new' } } } }),
      );
    });

    test.runIf(isLong && programOrSkip('bwrap'))("of the user's own agent", async () => {
      const script = `import os, urllib.request as web
body = b'{"messages": [{"role": "user", "content": "Go."}]}'
web.urlopen(os.environ["OPENAI_BASE_URL"] + "/chat/completions", body).read()
open("a.txt", "w").write("new")`;
      await killRuns(
        { ...(await endpoint(() => 'Done.')), harness: { command: ['python3', '-c', script, '{prompt}'] } },
        suiteOf('agent', 2, { files: { 'a.txt': 'old' }, expect: { files: { 'a.txt': { contains: 'new' } } } }),
      );
    });

    test.runIf(programOrSkip('bwrap'))('of code checks', async () => {
      await killRuns(
        await endpoint(() => '```python\nprint(2 * int(input()))\n```'),
        suiteOf('code', 5, { checks: [{ stdin: '4', stdout: '8' }] }),
      );
    });

    test('of tagging', async () => {
      const count = 3000;
      const cli = scratchCli({ 'r.csv': resultsCsv(count) });
      await cli.output('import', 'r.csv');
      const ids = column(cli.home, 'SELECT id FROM trials').map(String);
      let [round, kept] = [0, new Array<string>()];
      await killRepeatedly(
        cli,
        () => ['tag', ...ids, '--owner', 'model', '--note', String(++round)],
        (wasKilled) => {
          const now = column<string>(
            cli.home,
            "SELECT note || ' ' || count(*) FROM tags GROUP BY note ORDER BY min(id)",
          );
          expect([[...kept, `${round} ${count}`], ...(wasKilled ? [kept] : [])]).toContainEqual(now);
          kept = now;
        },
      );
    });

    test('of a rescore', async () => {
      const suite = (answer: string) => suiteOf('tool-call', 100, { expect: { answer } });
      const file = { runs: 3, concurrency: 8, contestants: [{ name: 'a', ...(await endpoint(() => 'yes')) }] };
      const cli = scratchCli({ 'b.yaml': { ...file, suites: ['./s.yaml'] }, 's.yaml': suite('yes') });
      await cli.output('run', 'b.yaml');
      const state = () => column<string>(cli.home, "SELECT passed || ' ' || hash FROM contestants, suites")[0]!;
      const seen = new Set([state()]);
      let before = '';
      const flipKey = () => {
        before = state();
        writeFileSync(join(cli.folder, 's.yaml'), JSON.stringify(suite(before.startsWith('0') ? 'yes' : 'no')));
        return ['rescore'];
      };
      await killRepeatedly(cli, flipKey, (wasKilled) => {
        expect(wasKilled || state() !== before).toBe(true);
        // Verdicts and the key that gave them change together, so there are only two states.
        expect([...seen.add(state())].map((each) => parseInt(each))).toEqual([300, 0]);
      });
    });

    test('of an import', async () => {
      const cli = scratchCli();
      const sizes =
        'SELECT (SELECT total(passed + failed) FROM contestants WHERE bakeoff_id = bakeoffs.id) FROM bakeoffs';
      let kept = 0;
      await killRepeatedly(
        cli,
        () => {
          // A file that was imported before would add nothing.
          writeFileSync(join(cli.folder, 'r.csv'), resultsCsv(2000).replaceAll('m0', `new-${kept}`));
          return ['import', 'r.csv'];
        },
        (wasKilled) => {
          const now = column(cli.home, sizes);
          expect(new Set(now)).toEqual(new Set([2000]));
          expect([kept + 1, ...(wasKilled ? [kept] : [])]).toContain(now.length);
          kept = now.length;
        },
      );
    });

    test.runIf(isLong).each(['bundle', 'inspect'])('of an import of a %s export', async (format) => {
      const contestants = [{ name: 'a', ...(await endpoint(switchLight)) }];
      const source = scratchCli({
        'b.yaml': { runs: 2, contestants, suites: ['./s.yaml'] },
        's.yaml': lightsSuite(50),
      });
      await source.output('run', 'b.yaml');
      await source.output('tag', '1', '2', '3', '--owner', 'harness');
      const path = join(source.folder, format === 'bundle' ? 'all.bakeoff' : 'logs');
      await source.output('export', '--format', format, '--out', path);
      const cli = scratchCli();
      const contents = () => column(cli.home, 'SELECT count(*) FROM trials UNION ALL SELECT count(*) FROM tags');
      await cli.output('import', path);
      const whole = contents();
      expect(whole[0]).toBe(100);
      const importAfresh = () => {
        rmSync(databaseIn(cli.home));
        expectSound(cli.home);
        return ['import', path];
      };
      await killRepeatedly(cli, importAfresh, (wasKilled) =>
        expect([whole, ...(wasKilled ? [[0, 0]] : [])]).toContainEqual(contents()),
      );
    });

    test('of a migration', async () => {
      const cli = scratchCli();
      const oldest = join(cli.folder, 'oldest.db');
      connect(oldest)
        .exec(
          `${migrations[0]}; PRAGMA user_version = 1;
         INSERT INTO bakeoffs (id, name, created_at, state, settings)
         VALUES ('old', 'Old', 0, 'finished', '{"runs":1,"concurrency":1,"weighting":"equal","context":null}');
         INSERT INTO contestants (bakeoff_id, name) VALUES ('old', 'a');
         INSERT INTO suites (bakeoff_id, name, domain, hash, source) VALUES ('old', 's', 's', '', '');
         WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 20000)
         INSERT INTO cases (suite_id, name) SELECT 1, n FROM counter;
         INSERT INTO trials (contestant_id, case_id, run, outcome, summary) SELECT 1, id, 1, 'pass', '' FROM cases`,
        )
        .close();
      mkdirSync(cli.home);
      const reopen = () => {
        copyFileSync(oldest, databaseIn(cli.home));
        return ['list'];
      };
      await killRepeatedly(cli, reopen, () => {
        expect(column(cli.home, 'PRAGMA user_version')).toEqual([migrations.length]);
        expect(column(cli.home, 'SELECT count(*) FROM trials')).toEqual([20_000]);
      });
    });
  },
);
