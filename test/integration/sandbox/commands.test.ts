import { describe, expect, test } from 'vitest';
import { OperationError } from '#engine/errors';
import { bwrap, realSandbox, testWorkspace } from '#test/support/sandbox';

describe.skipIf(!bwrap)('commands', () => {
  test('a command gets its files, input and variables, and reports both streams and its exit code', async () => {
    const { sh } = await testWorkspace({ files: { 'a/b.txt': 'é' } });
    const result = await sh('cat a/b.txt -; sleep 0.3; echo $WORD >&2; sleep 0.3; pwd; exit 3', {
      stdin: '✓\n',
      env: { WORD: 'oops' },
    });
    expect(result).toMatchObject({
      exitCode: 3,
      limit: null,
      stdout: 'é✓\n/workspace\n',
      stderr: 'oops\n',
      output: 'é✓\noops\n/workspace\n',
    });
  });

  test('a large input arrives whole, and need not be read', async () => {
    const { sh } = await testWorkspace();
    const stdin = 'x'.repeat(3_000_000);
    expect((await sh(['wc', '-c'], { stdin })).stdout).toBe('3000000\n');
    expect((await sh(['true'], { stdin })).exitCode).toBe(0);
  });

  test('a missing program is told apart from one that fails', async () => {
    const { sh } = await testWorkspace({ files: { plain: '' } });
    expect(await sh(['no-such-program'])).toMatchObject({ exitCode: null, missingProgram: 'no-such-program' });
    expect(await sh('no-such-program')).toMatchObject({ exitCode: 127, missingProgram: null });
    expect(await sh(['./plain'])).toMatchObject({ exitCode: 126, missingProgram: null });
    const sandbox = await realSandbox();
    const has = await Promise.all(
      ['python', 'python3', 'no-such-program', 'cd'].map((name) => sandbox.hasProgram(name)),
    );
    expect(has).toEqual([true, true, false, false]);
  });

  test('processor time and peak memory are measured', async () => {
    const { python } = await testWorkspace();
    const result = await python('import time\nx = b"x" * (80 << 20)\nwhile time.process_time() < 0.2: pass');
    expect(result.cpuMs).toBeGreaterThan(190);
    expect(result.peakMemoryMiB).toBeGreaterThan(80);
    expect(result.peakMemoryMiB).toBeLessThan(120);
  });

  test('a background server serves its own workspace only, outlives a timeout, and stops', async () => {
    const { workspace, sh, python } = await testWorkspace({ files: { 'page.txt': 'hello' } });
    const server = await workspace.start({ command: 'python -m http.server 8123 --bind 127.0.0.1' });
    await expect.poll(() => server.read().output).toContain('Serving HTTP');
    expect((await sh('sleep 60', { timeoutMs: 50 })).limit).toBe('time');
    const fetchPage =
      'from urllib.request import urlopen; print(urlopen("http://localhost:8123/page.txt").read().decode())';
    expect((await python(fetchPage)).stdout).toBe('hello\n');
    expect((await (await testWorkspace()).python(fetchPage)).stderr).toContain('URLError');
    expect(server.result()).toBeNull();
    expect(await server.stop()).toMatchObject({ exitCode: null, limit: null });
    expect((await python(fetchPage)).stderr).toContain('URLError');
  });

  test('a background command that ends says so', async () => {
    const { workspace } = await testWorkspace();
    const background = await workspace.start({ command: 'echo done; exit 4' });
    await expect.poll(() => background.result()).toMatchObject({ exitCode: 4, stdout: 'done\n' });
    expect((await workspace.start({ command: ['absent'] })).result()?.missingProgram).toBe('absent');
  });

  test('a command returns without waiting for what it left running', async () => {
    const { sh } = await testWorkspace();
    const { stdout, limit } = await sh('sleep 600 & echo $!');
    expect(limit).toBeNull();
    expect((await sh(`kill -0 ${stdout}`)).exitCode).toBe(0);
  });

  test('a persistent shell keeps its folder, variables and functions through exits, errors and timeouts', async () => {
    const { sh } = await testWorkspace({ files: { 'a b/c': '' } });
    const persistentShell = true;
    expect((await sh('cd "a b"; X="1 2"; export Y=3; f() { echo f; }; exit 5', { persistentShell })).exitCode).toBe(5);
    expect((await sh('if (', { persistentShell })).exitCode).toBe(2);
    expect((await sh('cd /; sleep 60', { persistentShell, timeoutMs: 100 })).limit).toBe('time');
    const show = 'echo "$PWD|$X|$(printenv Y)|$(f 2>/dev/null)"';
    expect((await sh(show, { persistentShell })).output).toBe('/workspace/a b|1 2|3|f\n');
    expect((await sh(show)).output).toBe('/workspace|||\n');
  });

  test('aborting or closing rejects the command that is running', async () => {
    const { workspace, sh } = await testWorkspace();
    await expect(sh('sleep 600', { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({ name: 'TimeoutError' });
    expect((await sh('echo on')).stdout).toBe('on\n');
    await Promise.all([expect(sh('sleep 600')).rejects.toThrow(OperationError), workspace.close()]);
    await expect(sh('true')).rejects.toThrow('The workspace is closed.');
  });
});
