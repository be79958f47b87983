import { join } from 'node:path';
import { shippedPath } from '#engine/paths';
import { readQualificationPlan } from '#engine/qualification/plan';
import { loadSuite } from '#engine/suites/load-suite';
import { tasksOf } from '#shared/suite';
import type { AgentTask, Move } from '#shared/suite/agent';
import { yamlFolder } from './cli.ts';
import { type Answer, type Asked, errorAnswer, type Script } from './scripted-server.ts';

export const scenarios = ['qualify-admission', 'qualify-full'].flatMap(
  (name) => tasksOf(loadSuite(name, shippedPath()).suite) as AgentTask[],
);

export const scenarioOf = ({ prompt }: Asked) => scenarios.find((task) => prompt.endsWith(task.prompt));

/** A model that takes each scenario's reference route, but for those given another, or their first `wrong` one. */
export function candidate(routes: Record<string, Move[] | 'wrong'> = {}): Script {
  return (asked): Answer => {
    const task = scenarioOf(asked);
    if (!task)
      return asked.body.tools ? { calls: [{ name: 'read_file', arguments: { path: 'README.md' } }] } : 'Hello.';
    const route = routes[task.id] ?? task.reference!;
    const move = (route === 'wrong' ? task.wrong[0]! : route)[asked.turn] ?? 'That is all.';
    return typeof move === 'string' ? move : { calls: [{ name: move.tool, arguments: move.arguments }] };
  };
}

export const wrongIn = (...ids: string[]) => candidate(Object.fromEntries(ids.map((id) => [id, 'wrong' as const])));

/** Its template takes only so many system messages. */
export function strictTemplate(most: number, script: Script): Script {
  return (asked) =>
    asked.body.messages.filter(({ role }) => role === 'system').length > most
      ? errorAnswer(500, 'Jinja Exception: One system message at most, and first.')
      : script(asked);
}

/** Scripted servers answer at once, so a projected time would measure only how busy the machine is. */
const untimed = { 'accepted-beta': { turn_seconds: null }, experimental: { turn_seconds: null } };

export function qualifyFile(urls: Record<string, string>, more: object = {}) {
  return { qualification: untimed, contestants: Object.entries(urls).map(([name, url]) => ({ name, url })), ...more };
}

export function qualifyPlan(file: object, files = {}) {
  return readQualificationPlan(join(yamlFolder({ 'qualify.yaml': file, ...files }), 'qualify.yaml'));
}
