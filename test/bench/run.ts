// Runs the named benchmarks, or all. Every other file directly in this folder is one, and gets a process of its own.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execaNode } from 'execa';

const folder = import.meta.dirname;
const known = readdirSync(folder)
  .filter((file) => file.endsWith('.ts') && file !== 'run.ts')
  .map((file) => basename(file, '.ts'));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}.`);
  process.exit(2);
}

for (const name of asked.length > 0 ? asked : known) {
  console.log(`\n# ${name}\n`);
  const { failed } = await execaNode(join(folder, `${name}.ts`), { stdio: 'inherit', reject: false });
  if (failed) process.exitCode = 1;
}
