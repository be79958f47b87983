import { once } from 'node:events';
import { chmodSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { build } from 'esbuild';
import { execa } from 'execa';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { freePort } from '#engine/serving/free-port';
import { scratchFolder } from '#test/support/folders';
import { bwrap, testWorkspace } from '#test/support/sandbox';

afterEach(() => vi.unstubAllEnvs());

const isRunning = async (marker: string) => !(await execa('pgrep', ['-f', `^${marker}`], { reject: false })).failed;

describe.skipIf(!bwrap)('isolation', () => {
  test("the host's files, variables and open files are out of sight, as are other workspaces", async () => {
    vi.stubEnv('PRIVATE_NOTE', 'private');
    const folder = scratchFolder({ note: 'private' });
    chmodSync(folder, 0o755);
    await (await testWorkspace({ files: { other: '' } })).sh('touch /tmp/other');
    const { sh } = await testWorkspace();
    expect((await sh(['cat', join(folder, 'note')])).stderr).toContain('No such file');
    expect((await sh('env; cat /proc/*/environ')).stdout).not.toContain('private');
    expect((await sh('find /workspace /tmp -mindepth 1')).output).toBe('');
    expect((await sh(['ls', '/proc/self/fd'])).stdout).toBe('0\n1\n2\n3\n');
    const visible = (await sh('ls /; ls /etc')).stdout.trim().split('\n');
    const expected = /^(s?bin|lib\d*|usr|dev|proc|tmp|workspace|etc|alternatives|ld.so.cache|passwd|group|hosts)$/;
    expect(visible.filter((name) => !expected.test(name))).toEqual([]);
  });

  test('only the three limited folders can be written, and no more can be made', async () => {
    const { sh } = await testWorkspace();
    const writable = await sh(
      'for d in / /usr /etc /.bakeoff /dev /dev/shm /tmp /workspace; do test -w $d && echo $d; done',
    );
    expect(writable.stdout).toBe('/dev/shm\n/tmp\n/workspace\n');
    expect((await sh('unshare --user true')).stderr).toContain('unshare failed');
  });

  test('a server on the host cannot be reached, and there is only a loopback', async () => {
    const port = await freePort();
    const server = createServer().listen(port, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const { sh } = await testWorkspace();
    expect((await sh(`echo > /dev/tcp/127.0.0.1/${port}`)).stderr).toContain('Connection refused');
    expect((await sh('tail -n +3 /proc/net/route; grep -o "^ *lo:" /proc/net/dev')).stdout.trim()).toBe('lo:');
  });

  test('a mount is read-only and shows nothing beside it', async () => {
    const folder = scratchFolder({ 'data/a': 'shown', beside: '' });
    chmodSync(join(folder, 'data'), 0o777);
    const { sh } = await testWorkspace({ mounts: [join(folder, 'data')] });
    const result = await sh(`cd ${folder}; ls; cat data/a; touch data/b`);
    expect(result.stdout).toBe('data\nshown');
    expect(result.stderr).toContain('Read-only file system');
    expect(readdirSync(join(folder, 'data'))).toEqual(['a']);
  });

  test('a mount that is missing, relative or holds the home folder is refused', async () => {
    const folder = scratchFolder({ 'home/a': '' });
    vi.stubEnv('HOME', join(folder, 'home'));
    await expect(testWorkspace({ mounts: [folder] })).rejects.toThrow('your whole home folder');
    await expect(testWorkspace({ mounts: [join(folder, 'absent')] })).rejects.toThrow('does not exist');
    await expect(testWorkspace({ mounts: ['data'] })).rejects.toThrow('absolute path');
  });

  test.runIf(process.getuid?.() === 0)('under root, a mount that only root can read is refused', async () => {
    await expect(testWorkspace({ mounts: [scratchFolder()] })).rejects.toThrow('chmod');
  });

  test('a command cannot forge its result, or stop or starve the supervisor', async () => {
    const { sh, python } = await testWorkspace();
    const forged = JSON.stringify({
      id: 2,
      value: { exitCode: 0, limit: null, missing: false, wallMs: 0, cpuMs: 0, peakMemoryMiB: 0 },
    });
    const result = await sh(
      `echo '${forged}' | tee /proc/1/fd/1; for s in INT TERM STOP KILL; do kill -$s 1; done; exit 7`,
    );
    expect(result.exitCode).toBe(7);
    expect(result.stderr).toContain('Permission denied');
    expect((await python('open("/proc/1/mem", "r+b")')).stderr).toContain('PermissionError');
    expect((await python('import resource as r; r.prlimit(1, r.RLIMIT_NOFILE, (0, 0))')).exitCode).toBe(1);
    expect((await sh('echo on')).stdout).toBe('on\n');
  });

  test('closing ends every process', async () => {
    const marker = `closed-${process.pid}`;
    const { workspace, sh } = await testWorkspace();
    await sh(`setsid bash -c 'exec -a ${marker} sleep 120' &`);
    await expect.poll(() => isRunning(marker)).toBe(true);
    await workspace.close();
    expect(await isRunning(marker)).toBe(false);
  });

  const users = [
    { name: 'this user', ids: {} },
    ...(process.getuid?.() === 0 ? [{ name: 'an ordinary user', ids: { uid: 54_321, gid: 54_321 } }] : []),
  ];

  test.each(users)('as $name, the process limit holds and nothing survives kill -9 of Bakeoff', async ({ ids }) => {
    const marker = `killed-${process.pid}`;
    const folder = scratchFolder();
    chmodSync(folder, 0o755);
    const contents = `
      import { findSandbox } from '#engine/trial/sandbox/find-sandbox';
      findSandbox().then(async (sandbox) => {
        const workspace = await sandbox.open({ files: {}, mounts: [${JSON.stringify(folder)}], limits: { processes: 10 } });
        await workspace.start({ command: 'exec -a ${marker} sleep 120' });
        console.log((await workspace.run({ command: 'for n in {1..50}; do sleep 20 & done; wait', timeoutMs: 30000 })).limit);
      });`;
    const outfile = join(folder, 'bakeoff.cjs');
    await build({ stdin: { contents, resolveDir: import.meta.dirname }, bundle: true, platform: 'node', outfile });
    const bakeoff = execa(process.execPath, [outfile], { ...ids, cwd: folder, reject: false, stderr: 'inherit' });
    onTestFinished(() => void bakeoff.kill('SIGKILL'));
    expect(String(await once(bakeoff.stdout, 'data'))).toBe('processes\n');
    expect(await isRunning(marker)).toBe(true);
    bakeoff.kill('SIGKILL');
    await expect.poll(() => isRunning(marker)).toBe(false);
  });
});
