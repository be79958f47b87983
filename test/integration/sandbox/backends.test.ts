import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { probeSandbox } from '#engine/trial/sandbox/find-sandbox';
import { scratchFolder } from '#test/support/folders';
import { bwrap, realSandbox, testWorkspace } from '#test/support/sandbox';

afterEach(() => vi.unstubAllEnvs());

// Stands in for a container engine: notes the options of `run`, then runs the image's arguments under bubblewrap.
const ENGINE = `#!/bin/sh
[ "$1" = run ] || exit 0
while [ "$1" != python:3.12 ]; do echo "$1"; shift; done > "$0.options"
shift
exec ${bwrap} --unshare-all --as-pid-1 --ro-bind /usr /usr --ro-bind /bin /bin --ro-bind /lib /lib \\
  --ro-bind-try /lib64 /lib64 --symlink /usr/bin/python3 /.bakeoff/bin/python --proc /proc --dev /dev \\
  --tmpfs /tmp --tmpfs /workspace --chdir /workspace /usr/bin/python3 "$@"
`;

function onlyOnPath(programs: Record<string, string>) {
  const folder = scratchFolder(programs);
  vi.stubEnv('PATH', folder);
  return folder;
}

describe.skipIf(!bwrap)('backends', () => {
  test.each([
    [{}, 'No sandbox is installed.'],
    [{ docker: '#!/bin/sh\necho "daemon is off" >&2; exit 1' }, 'docker does not work. daemon is off'],
    [{ podman: '#!/bin/sh\n[ "$1" = info ]' }, 'Run `podman pull python:3.12`.'],
    [{ docker: '#!/bin/sh\n[ "$1" != run ] || { echo "no runtime" >&2; exit 1; }' }, 'no runtime'],
  ])('with %j there is no sandbox, and the reason is given', async (programs, reason) => {
    onlyOnPath(programs);
    expect(await probeSandbox()).toEqual({
      missing: expect.stringContaining(reason),
      fix: expect.stringContaining('Install'),
    });
  });

  test.each(['docker', 'podman'])('a stand-in for %s is used when bubblewrap does not work', async (name) => {
    const folder = onlyOnPath({ bwrap: '#!/bin/sh\nexit 1', [name]: ENGINE });
    const mount = join(scratchFolder({ 'a,b/c': '' }), 'a,b');
    await probeSandbox();
    expect((await realSandbox()).description).toBe(`${name} with python:3.12`);
    const { sh } = await testWorkspace({
      files: { a: 'text' },
      mounts: [mount],
      limits: { processes: 20, diskMiB: 8 },
    });
    expect((await sh('cat a')).stdout).toBe('text');
    expect(readFileSync(join(folder, `${name}.options`), 'utf8').split('\n')).toEqual(
      expect.arrayContaining([
        '--rm',
        '--network=none',
        '--read-only',
        '--cap-drop=ALL',
        '--user=65534:65534',
        '--pids-limit=22',
        '--tmpfs=/workspace:rw,exec,mode=1777,size=8m',
        `--mount=type=bind,"src=${mount}","dst=${mount}",readonly`,
      ]),
    );
  });
});
