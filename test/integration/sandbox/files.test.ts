import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { bwrap, testWorkspace } from '#test/support/sandbox';

describe.skipIf(!bwrap)('files', () => {
  test('files are written, read and listed, also through links that stay inside', async () => {
    const { workspace, sh } = await testWorkspace({ files: { 'src/a.txt': 'a longer text' } });
    await sh('ln -s /workspace/src link; mkfifo pipe');
    await workspace.writeFile('link/a.txt', '\uFEFFé\r\n');
    expect(await workspace.readFile('/workspace/src/../src/a.txt')).toBe('\uFEFFé\r\n');
    expect(await workspace.list('link')).toEqual([{ name: 'a.txt', kind: 'file', bytes: 7 }]);
    expect((await workspace.list('.')).map(({ kind }) => kind)).toEqual(['link', 'other', 'folder']);
  });

  test.each([
    ['../tmp/note', 'outside'],
    ['/tmp/note', 'outside'],
    ['/workspace-other/note', 'outside'],
    ['to-note', 'outside'],
    ['to-tmp/note', 'outside'],
    ['dangling', 'outside'],
    ['to-device', 'outside'],
    ['pipe', 'special'],
    ['folder', 'folder'],
    ['file/below', 'not-folder'],
    ['loop', 'invalid'],
    ['a\0b', 'invalid'],
  ])('%j is refused as %s', async (path, problem) => {
    const { workspace, sh } = await testWorkspace({ files: { file: '', 'folder/a': '' } });
    await sh(
      'echo kept > /tmp/note; ln -s /tmp/note to-note; ln -s /tmp to-tmp; ln -s /tmp/new dangling; ln -s /dev/zero to-device; ln -s loop loop; mkfifo pipe',
    );
    await expect(workspace.readFile(path)).rejects.toMatchObject({ problem });
    await expect(workspace.writeFile(path, 'x')).rejects.toMatchObject({ problem });
    expect((await sh('cat /tmp/*')).output).toBe('kept\n');
  });

  test('a missing file, a huge file, a full disk and a bad starting file are named', async () => {
    const { workspace, sh } = await testWorkspace({ limits: { diskMiB: 18 } });
    await expect(workspace.readFile('a/b')).rejects.toThrow('"a/b" does not exist.');
    await expect(workspace.list('..')).rejects.toThrow('".." is outside the workspace.');
    await sh('head -c 17M /dev/zero > huge');
    await expect(workspace.readFile('huge')).rejects.toMatchObject({ problem: 'too-large' });
    await expect(workspace.writeFile('more', 'x'.repeat(2 ** 21))).rejects.toMatchObject({ problem: 'full' });
    await expect(testWorkspace({ files: { '../a': '' } })).rejects.toMatchObject({ problem: 'outside' });
  });

  test('swapping a folder for a link meanwhile never leads outside', async () => {
    const { workspace, sh } = await testWorkspace({ files: { 'real/note': 'inside' } });
    await sh('echo outside > /tmp/note; ln -s /tmp link');
    const swap = 'import os\nwhile True:\n for name in "real", "link": os.rename(name, "d"); os.rename("d", name)';
    await workspace.start({ command: ['python', '-c', swap] });
    const seen: string[] = [];
    const readMany = async () => {
      seen.push(
        ...(await Promise.all(Array.from({ length: 500 }, () => workspace.readFile('d/note').catch(() => '')))),
      );
      return seen.filter(Boolean).length;
    };
    await expect.poll(readMany).toBeGreaterThan(200);
    expect(new Set(seen)).toEqual(new Set(['', 'inside']));
  });

  test('a snapshot holds text, binaries and links, and follows every change', async () => {
    const { workspace, sh } = await testWorkspace({ files: { 'a/text': 'one', gone: '', same: 'same' } });
    await sh(
      'printf "\\xff" > binary; yes | head -c 2M > large; ln -s /tmp link; touch /tmp/x; mkfifo pipe; sleep 0.1',
    );
    const before = await workspace.snapshot();
    expect([...before.keys()]).toEqual(['a/text', 'binary', 'gone', 'large', 'link', 'same']);
    const sha256 = createHash('sha256')
      .update('y\n'.repeat(2 ** 20))
      .digest('hex');
    expect(before.get('large')).toEqual({ text: null, link: null, bytes: 2 ** 21, sha256 });
    expect(before.get('binary')).toMatchObject({ text: null, bytes: 1 });
    expect(before.get('link')).toMatchObject({ text: null, link: '/tmp' });
    await sh('touch -r a/text /tmp/x; printf two > a/text; touch -r /tmp/x a/text; rm gone');
    const after = await workspace.snapshot();
    expect([before.get('a/text')?.text, after.get('a/text')?.text, after.has('gone')]).toEqual(['one', 'two', false]);
    expect(after.get('same')).toEqual(before.get('same'));
  });
});
