import { hostname, totalmem } from 'node:os';
import { describe, expect, it } from 'vitest';
import { describeHardware } from '#engine/hardware/describe';
import { listGpuProcesses } from '#engine/hardware/gpus';
import { readMemory, waitForMemory } from '#engine/hardware/memory';
import { cgroupLimits } from '#engine/hardware/system-memory';
import { hardwareSchema, memoryReadingSchema } from '#shared/hardware';
import { scratchFolder } from '#test/support/folders';
import { gpuRow, setEnv, standInNvidiaSmi, standInProgram } from '#test/support/nvidia-smi';

const twoCards = [gpuRow(0, '24000, 1000, 22600'), gpuRow(1, '12000, 0, 11700', 'Small, old')];

describe('readMemory', () => {
  it('sums the cards, and takes free memory as the driver gives it', async () => {
    standInNvidiaSmi(twoCards);
    const reading = memoryReadingSchema.parse(await readMemory());
    expect(reading).toMatchObject({ source: 'nvidia', totalMiB: 36000, usedMiB: 1000, freeMiB: 34300, note: null });
    expect(reading.gpus[1]?.name).toBe('Small, old');
  });

  it('reads Windows line ends and skips warnings', async () => {
    standInNvidiaSmi([`${gpuRow(0, '8000, 500, 7300')}\r`, 'WARNING: infoROM is corrupted at gpu 0000:01:00.0\r']);
    expect(await readMemory()).toMatchObject({ freeMiB: 7300, gpus: [{ name: 'Simulated GPU' }] });
  });

  it.each([
    ['1', [1]],
    ['1, 0', [1, 0]],
    ['GPU-11a', [1]],
    ['0,7,1', [0]],
    ['', []],
    ['-1', []],
  ])('follows CUDA_VISIBLE_DEVICES=%j', async (selection, indexes) => {
    standInNvidiaSmi(twoCards);
    setEnv('CUDA_VISIBLE_DEVICES', selection);
    const { gpus, note } = await readMemory();
    expect(gpus.map((gpu) => gpu.index)).toEqual(indexes);
    expect(note?.includes('CUDA_VISIBLE_DEVICES') ?? false).toBe(indexes.length === 0);
  });

  it('uses system memory for a card with unified memory', async () => {
    standInNvidiaSmi([gpuRow(0, '[N/A], [N/A], [N/A]', 'NVIDIA GB10')]);
    const reading = await readMemory();
    expect(reading).toMatchObject({ source: 'system', gpus: [{ totalMiB: null }] });
    expect(reading.note).toContain('unified memory');
  });

  it('leaves out one card that gives placeholders', async () => {
    standInNvidiaSmi([gpuRow(0, '8000, [Not Supported], 7000'), gpuRow(1, '[N/A], [N/A], [N/A]', 'Old card')]);
    const reading = await readMemory();
    expect(reading).toMatchObject({ source: 'nvidia', totalMiB: 8000, usedMiB: 1000 });
    expect(reading.note).toContain('Old card');
  });

  it.each([
    ['echo "Failed to initialize NVML: Driver/library version mismatch"; exit 18', 'version mismatch'],
    ['exec sleep 60', 'did not answer'],
  ])('says why when nvidia-smi does `%s`', async (script, cause) => {
    standInProgram('nvidia-smi', script);
    const reading = await readMemory();
    expect(reading.source).toBe('system');
    expect(reading.note).toContain(cause);
  });

  it('uses system memory where there is no nvidia-smi', async () => {
    setEnv('PATH', scratchFolder());
    const reading = await readMemory();
    expect(reading.note).toMatch(/^No NVIDIA card.*system memory/);
    expect(reading.freeMiB).toBeGreaterThan(0);
    expect(reading.totalMiB).toBeLessThanOrEqual(totalmem() / 2 ** 20);
  });
});

describe('cgroupLimits', () => {
  it('finds a limit on a parent group, and counts file cache as free', () => {
    const root = scratchFolder({
      'proc/self/cgroup': '0::/box/job\n',
      'sys/fs/cgroup/box/job/memory.max': 'max\n',
      'sys/fs/cgroup/box/memory.max': '1000\n',
      'sys/fs/cgroup/box/memory.current': '900\n',
      'sys/fs/cgroup/box/memory.stat': 'anon 400\nactive_file 200\ninactive_file 300\n',
    });
    expect(cgroupLimits(root)).toEqual([{ total: 1000, free: 600 }]);
  });

  it('reads version 1 from inside a container', () => {
    const root = scratchFolder({
      'proc/self/cgroup': '5:cpu:/docker/a\n4:memory:/docker/a\n',
      'sys/fs/cgroup/memory/memory.limit_in_bytes': '1000\n',
      'sys/fs/cgroup/memory/memory.usage_in_bytes': '700\n',
      'sys/fs/cgroup/memory/memory.stat': 'inactive_file 1\ntotal_inactive_file 100\n',
    });
    expect(cgroupLimits(root)).toEqual([{ total: 1000, free: 400 }]);
  });
});

describe('listGpuProcesses', () => {
  const processes = [
    '7, GPU-00ab-cd, [N/A], C:\\Games, old\\game.exe',
    '8, GPU-00ab-cd, 900, /usr/bin/ollama',
    '8, GPU-11ab-cd, 100, /usr/bin/ollama',
    '9, GPU-11ab-cd, 50, [Not Found]',
  ];

  it('names each process once, largest first', async () => {
    standInNvidiaSmi(twoCards, processes);
    expect(await listGpuProcesses()).toEqual([
      { pid: 8, name: 'ollama', usedMiB: 1000 },
      { pid: 9, name: 'unknown program', usedMiB: 50 },
      { pid: 7, name: 'game.exe', usedMiB: null },
    ]);
  });

  it('ignores processes on hidden cards', async () => {
    standInNvidiaSmi(twoCards, processes);
    setEnv('CUDA_VISIBLE_DEVICES', '0');
    expect((await listGpuProcesses()).map((holder) => holder.usedMiB)).toEqual([900, null]);
  });
});

describe('waitForMemory', () => {
  it('gives up while the memory is taken, and succeeds once it is back', async () => {
    const setCards = standInNvidiaSmi([gpuRow(0, '8000, 100, 7700')]);
    const baseline = await readMemory();
    setCards([gpuRow(0, '8000, 6000, 1800')]);
    expect(await waitForMemory(baseline, undefined, 300)).toBe(false);
    expect(await waitForMemory(baseline, AbortSignal.abort())).toBe(false);
    const waiting = waitForMemory(baseline);
    setTimeout(() => setCards([gpuRow(0, '8000, 150, 7650')]), 300);
    expect(await waiting).toBe(true);
  });

  it('does not mistake system memory for VRAM when nvidia-smi stops working', async () => {
    standInNvidiaSmi([gpuRow(0, '200, 10, 180')]);
    const baseline = await readMemory();
    standInProgram('nvidia-smi', 'exit 15');
    expect(await waitForMemory(baseline, undefined, 300)).toBe(false);
  });
});

it('describes the hardware without naming the host or a card', async () => {
  standInNvidiaSmi(twoCards);
  const hardware = await describeHardware();
  expect(hardwareSchema.parse(hardware)).toMatchObject({ driver: '580.65.06', gpus: [{ totalMiB: 24000 }, {}] });
  expect(JSON.stringify(hardware)).not.toMatch(new RegExp(`GPU-00|\\b${hostname()}\\b`));
});
