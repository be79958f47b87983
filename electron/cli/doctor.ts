import { runDoctor } from '#engine/setup/doctor';
import { print, printJson } from './output.ts';

export async function doctor(options: { json?: boolean }): Promise<void> {
  const checks = await runDoctor();
  if (checks.some((check) => check.status === 'problem')) process.exitCode = 1;
  if (options.json) return printJson({ checks });
  const width = Math.max(...checks.map((check) => check.name.length));
  for (const { name, status, found, fix } of checks) {
    const label = `${status.padEnd('warning'.length)}  ${name.padEnd(width)}  `;
    const lines = [...found.split('\n'), ...(fix ? [`Fix: ${fix}`] : [])];
    print(label + lines.join(`\n${' '.repeat(label.length)}`));
  }
}
