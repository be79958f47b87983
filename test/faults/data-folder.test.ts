import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa, execaSync } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { shippedPath } from '#engine/paths';
import { connect } from '#engine/store/sqlite';
import { scratchCli } from '#test/support/cli';
import { scratchFolder } from '#test/support/folders';
import { lightsSuite, switchLight } from '#test/support/lights';
import { scriptedServer } from '#test/support/scripted-server';
import { column, databaseIn, expectSound, isLong, resultsCsv } from './harness.ts';

const canMount = !execaSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'probe', '/tmp'], { reject: false }).failed;
if (!canMount && process.env.CI === 'true') throw new Error('CI needs `unshare` and user namespaces.');

async function bakeoffOf(cases: number) {
  const { url, requests } = await scriptedServer(switchLight);
  const file = { runs: 1, concurrency: 4, contestants: [{ name: 'a', url }], suites: ['./s.yaml'] };
  const cli = scratchCli({ 'b.yaml': file, 's.yaml': lightsSuite(cases), 'r.csv': resultsCsv(500) });
  /** The command, behind a program that changes what it may do. */
  const behind = ([program, ...words]: string[], home = cli.home) => {
    const options = { cwd: cli.folder, env: { BAKEOFF_HOME: home }, reject: false };
    return (...args: string[]) =>
      execa(program!, [...words, process.execPath, shippedPath('bin/bakeoff.js'), ...args], options);
  };
  return { ...cli, behind, asked: () => requests.filter(({ isPreflight }) => !isPreflight).length };
}

const saying = (text: string) => ({ exitCode: 1, stderr: expect.stringContaining(text) });

async function smallDisk(size: string, cases: number) {
  const disk = scratchFolder();
  const script = `mount -t tmpfs -o size=${size} small "$0" && echo && read -r _`;
  const holder = execa('unshare', ['-rm', 'sh', '-c', script, disk], { reject: false });
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, 'data');
  const { folder, behind, asked } = await bakeoffOf(cases);
  const enter = ['-t', String(holder.pid), '-U', '-m', '--preserve-credentials'];
  const bakeoff = behind(['nsenter', ...enter, 'env', '-C', folder], join(disk, 'data'));
  const fill = () => execa('nsenter', [...enter, 'sh', '-c', 'cat /dev/zero >> "$0/filler"', disk], { reject: false });
  return { disk, enter, bakeoff, asked, fill };
}

test.runIf(canMount)('a full disk stops a run, leaves it readable, and loses only the trials in flight', async () => {
  const { disk, enter, bakeoff, asked, fill } = await smallDisk('1500k', 300);
  expect(await bakeoff('run', 'b.yaml')).toMatchObject(saying(`${disk}/data is on a full disk`));
  await fill();
  expect(await bakeoff('import', 'r.csv')).toMatchObject(saying('full disk'));
  const saved = (await bakeoff('trials', '--format', 'jsonl')).stdout.split('\n');
  expect(saved.length).toBeGreaterThanOrEqual(Math.max(4, asked() - 8));

  await execa('nsenter', [...enter, 'mount', '-o', 'remount,size=32m', disk]);
  expect(await bakeoff('resume')).toMatchObject({ exitCode: 0 });
  const all = (await bakeoff('trials', '--format', 'jsonl', '--outcome', 'pass')).stdout.split('\n');
  expect(all).toHaveLength(300);
  expect(all).toEqual(expect.arrayContaining(saved));
});

test.runIf(canMount)('a disk that others have filled is named, and all is there once it has room', async () => {
  const { disk, enter, bakeoff, fill } = await smallDisk('4m', 2);
  await bakeoff('import', 'r.csv');
  await fill();
  expect(await bakeoff('list')).toMatchObject(saying('full disk'));
  expect(await bakeoff('delete', 'latest', '--yes')).toMatchObject(saying('full disk'));

  await execa('nsenter', [...enter, 'mount', '-o', 'remount,size=8m', disk]);
  expect((await bakeoff('trials', '--format', 'jsonl')).stdout.split('\n')).toHaveLength(500);
});

test.runIf(canMount)('what is read-only is named, and works again once it is writable', async () => {
  const { home, output, behind } = await bakeoffOf(2);
  await output('import', 'r.csv');
  // Root would not notice the permissions.
  const bakeoff = behind(['unshare', '--map-user=1000', '--map-group=1000']);
  for (const path of [home, databaseIn(home)]) {
    chmodSync(path, 0o500);
    expect(await bakeoff('run', 'b.yaml')).toMatchObject(saying(`${path} is read-only`));
    chmodSync(path, 0o700);
  }
  expect(await bakeoff('tag', '1', '--owner', 'model')).toMatchObject({ exitCode: 0 });
});

test('a spoilt lock mends itself, and a damaged database is named and left as it is', async () => {
  const { home, output, bakeoff } = await bakeoffOf(20);
  await output('run', 'b.yaml');
  for (const name of readdirSync(join(home, 'locks'))) writeFileSync(join(home, 'locks', name), 'Noise. '.repeat(99));
  await output('rescore');

  const whole = readFileSync(databaseIn(home));
  const [page] = column(home, "SELECT rootpage FROM sqlite_schema WHERE name = 'traces'");
  const damages = [
    [whole.subarray(0, whole.length / 2), ['list']],
    [Buffer.from(whole).fill(0xa5, (page! - 1) * 4096, page! * 4096), ['show', '1']],
  ] as const;
  for (const [damaged, command] of damages) {
    writeFileSync(databaseIn(home), damaged);
    expect(await bakeoff(...command)).toMatchObject(saying(`${home} is damaged`));
    expect(readFileSync(databaseIn(home)).equals(damaged)).toBe(true);
  }
  expect((await bakeoff('doctor')).stdout).toContain('is damaged');
});

test('several Bakeoffs at once on a new folder lose and double nothing', async () => {
  const { home, output, bakeoff, asked } = await bakeoffOf(50);
  await Promise.all([output('run', 'b.yaml'), output('run', 'b.yaml'), output('import', 'r.csv')]);
  const [id] = column<string>(home, 'SELECT bakeoff_id FROM contestants WHERE entry IS NOT NULL');
  const rivals = await Promise.all([1, 2].map(() => bakeoff('resume', id!, '--more-runs', '1')));
  const refused = rivals.filter(({ failed }) => failed);
  for (const { stderr } of refused) expect(stderr).toContain('already running');
  expect(asked()).toBe(200 - 50 * refused.length);
  expect(column(home, 'SELECT count(*) FROM trials')).toEqual([asked() + 500]);
  expectSound(home);
});

test.runIf(isLong)("a run outwaits another process's long write", async () => {
  const { home, bakeoff, asked } = await bakeoffOf(2000);
  const running = bakeoff('run', 'b.yaml');
  await expect.poll(asked).toBeGreaterThan(0);
  const rival = connect(databaseIn(home), { timeout: 30_000 }).exec('BEGIN IMMEDIATE');
  await sleep(35_000);
  rival.close();
  expect([(await running).exitCode, asked()]).toEqual([0, 2000]);
});
