/**
 * Refused calls: the three for keyrings, which namespaces do not separate, then memfd_create, memfd_secret, shmget and
 * msgget, which hold memory that is neither a process's nor a folder's, and io_uring_setup, which bypasses filters.
 */
const ARCHITECTURES: Partial<Record<string, { audit: number; prlimit: number; refused: number[] }>> = {
  x64: { audit: 0xc000003e, prlimit: 302, refused: [248, 249, 250, 319, 447, 29, 68, 425] },
  arm64: { audit: 0xc00000b7, prlimit: 261, refused: [217, 218, 219, 279, 447, 194, 186, 425] },
};

const [LOAD, IF_EQUAL, IF_AT_LEAST, RETURN] = [0x20, 0x15, 0x35, 0x06];
const [NUMBER, ARCHITECTURE, FIRST_ARGUMENT] = [0, 4, 16];
const [ALLOW, NOT_IMPLEMENTED] = [0x7fff0000, 0x00050026];
const FIRST_X32_CALL = 0x40000000;

type Instruction = [code: number, value: number, skipIfTrue?: number, skipIfFalse?: number];

/** A seccomp program for this processor, or null if its call numbers are not known. */
export function systemCallFilter(): Buffer | null {
  const calls = ARCHITECTURES[process.arch];
  if (!calls) return null;
  const refuse: Instruction = [RETURN, NOT_IMPLEMENTED];
  const program: Instruction[] = [
    [LOAD, ARCHITECTURE],
    [IF_EQUAL, calls.audit, 1, 0],
    refuse,
    [LOAD, NUMBER],
    [IF_AT_LEAST, FIRST_X32_CALL, 0, 1],
    refuse,
    ...calls.refused.flatMap((call): Instruction[] => [[IF_EQUAL, call, 0, 1], refuse]),
    // A command could otherwise starve the supervisor, process 1, by lowering its resource limits.
    [IF_EQUAL, calls.prlimit, 0, 3],
    [LOAD, FIRST_ARGUMENT],
    [IF_EQUAL, 1, 0, 1],
    refuse,
    [RETURN, ALLOW],
  ];
  const words = program.flatMap(([code, value, yes = 0, no = 0]) => [code | (yes << 16) | (no << 24), value]);
  return Buffer.from(Uint32Array.from(words).buffer);
}
