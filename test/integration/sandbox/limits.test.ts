import { describe, expect, test } from 'vitest';
import { bwrap, testWorkspace } from '#test/support/sandbox';

const COUNT_OTHERS = 'import os; print(sum(name.isdigit() for name in os.listdir("/proc")) - 2)';

// Each script is bounded, so a limit that fails to hold fails its test and does no harm.
describe.skipIf(!bwrap)('limits', () => {
  test('time ends a command with its children and daemons, and keeps what it printed', async () => {
    const { sh, python } = await testWorkspace();
    const script = 'trap "" TERM; (setsid sleep 60 &); setsid sleep 60 & echo begun; sleep 60';
    expect(await sh(script, { timeoutMs: 1500 })).toMatchObject({ limit: 'time', exitCode: null, stdout: 'begun\n' });
    expect((await python(COUNT_OTHERS)).stdout).toBe('0\n');
  });

  test.each([
    ['one process', 'x = b"x" * (300 << 20)'],
    ['several processes together', 'os.fork(); os.fork(); x = b"x" * (40 << 20)'],
    ['a shared mapping', 'm = mmap.mmap(-1, 300 << 20)\nfor _ in range(300): m.write(b"x" * (1 << 20))'],
  ])('memory holds for %s', async (_, script) => {
    const { python } = await testWorkspace({ limits: { memoryMiB: 100 } });
    expect(await python(`import mmap, os, time\n${script}\ntime.sleep(20)`)).toMatchObject({
      limit: 'memory',
      exitCode: null,
    });
    expect((await python(COUNT_OTHERS)).stdout).toBe('0\n');
  });

  test('memory that is only reserved, or shared after a fork, is not held against a command', async () => {
    const { python } = await testWorkspace({ limits: { memoryMiB: 100 } });
    const script =
      'import mmap, os, time; m = mmap.mmap(-1, 1 << 30); x = b"x" * (40 << 20); os.fork(); os.fork(); time.sleep(0.2)';
    expect(await python(script)).toMatchObject({ limit: null, exitCode: 0 });
  });

  test('memory cannot be held where it would not be counted', async () => {
    const { python } = await testWorkspace();
    expect((await python('import os; os.memfd_create("x")')).stderr).toContain('not implemented');
  });

  test.each([
    ['processes', 'os.fork() or time.sleep(20) or os._exit(0)'],
    ['threads', 'threading.Thread(target=time.sleep, args=(20,)).start()'],
  ])('the process limit holds for %s', async (_, begin) => {
    const { python } = await testWorkspace({ limits: { processes: 10 } });
    const result = await python(`import os, threading, time\nfor n in range(200): ${begin}; print(n)`);
    expect(result.limit).toBe('processes');
    expect(result.stdout.trim().split('\n').length).toBeLessThanOrEqual(10);
    expect((await python(COUNT_OTHERS)).stdout).toBe('0\n');
  });

  test('workspaces do not share the process limit', async () => {
    const both = await Promise.all([1, 2].map(() => testWorkspace({ limits: { processes: 10 } })));
    const results = await Promise.all(both.map(({ sh }) => sh('for n in {1..9}; do sleep 1 & done; wait')));
    for (const result of results) expect(result).toMatchObject({ limit: null, exitCode: 0, stderr: '' });
  });

  test.each(['/workspace', '/tmp', '/dev/shm'])('disk holds in %s, which can then be cleared', async (folder) => {
    const { sh } = await testWorkspace({ limits: { diskMiB: 2 } });
    expect((await sh(`for n in {1..8}; do head -c 1M /dev/zero > ${folder}/$n; done`)).limit).toBe('disk');
    expect(await sh(`cat ${folder}/* | wc -c; rm ${folder}/*`)).toMatchObject({
      limit: null,
      stdout: `${2 * 2 ** 20}\n`,
    });
  });

  test('disk holds for empty files', async () => {
    const { python } = await testWorkspace();
    expect((await python('import os\nfor n in range(200_000): os.mknod(str(n))')).limit).toBe('disk');
  });

  test('long output keeps its start and end, and endless output ends the command', async () => {
    const { sh } = await testWorkspace({ limits: { keptOutputBytes: 8, outputMiB: 1 } });
    const output = 'abcd\n[6 bytes of output omitted]\nklmn';
    expect(await sh('printf abcdefghijklmn')).toMatchObject({ limit: null, output, omittedBytes: 6 });
    expect(await sh('yes')).toMatchObject({ limit: 'output', exitCode: null });
  });
});
