import { readFileSync } from 'node:fs';
import { shippedPath } from '#engine/paths';
import type { Script } from './scripted-server.ts';

export const smallAgent = readFileSync(shippedPath('test/fixtures/own-agent/agent.mjs'), 'utf8');
export const RENAME = 'sed -i s/Old/Atlas/ page.html';

/** A suite with one scenario for each set of overrides. */
export function renameSuite(...cases: object[]) {
  const scenario = {
    prompt: 'Change the heading in page.html to Atlas.',
    files: { 'page.html': '<h1>Old</h1>' },
    may_change: ['page.html'],
    hidden: { 'check.sh': 'grep -q Atlas page.html' },
    expect: { files: { 'page.html': { contains: 'Atlas' } }, commands: [{ run: 'sh check.sh' }] },
  };
  const all = cases.length > 0 ? cases : [{}];
  return {
    name: 'edits',
    kind: 'agent',
    cases: all.map((more, index) => ({ id: `case-${index}`, ...scenario, ...more })),
  };
}

/** A model that runs these commands, one a step, and then says that it is done. */
export function running(commands: string[], name = 'shell'): Script {
  return ({ turn }) => (commands[turn] ? { calls: [{ name, arguments: { command: commands[turn] } }] } : 'Done.');
}
