import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { stringify } from 'yaml';
import { toList } from '#shared/collections';
import { formatCount, formatList, plural } from '#shared/format';
import { toolCallSuiteSchema, type Tool } from '#shared/suite/tool-call';
import { InputError, messageOf } from '../../errors.ts';
import { readYaml } from '../../files/documents.ts';
import { shippedPath } from '../../paths.ts';
import { conditionOf } from '../../trial/rows.ts';
import { type Device, devicesOf } from './devices.ts';
import { type HomeSource, readHome } from './read-home.ts';
import { starterCases } from './starter-cases.ts';

const MAX_DEVICES = 5000;
const FIXTURE_FILE = 'home.yaml';

/** Writes a fixture and a starter suite about the user's own home into `folder`. `notes` say what was left out. */
export async function writeHomeSuite(source: HomeSource, folder: string): Promise<{ file: string; notes: string[] }> {
  const [file, fixtureFile] = [join(folder, 'suite.yaml'), join(folder, FIXTURE_FILE)];
  const taken = [file, fixtureFile].find((path) => existsSync(path));
  if (taken) throw new InputError(`${taken} already exists. Choose another folder.`);
  const home = await readHome(source);
  const devices = devicesOf(home);
  if (devices.length === 0)
    throw new InputError('This home has no lights, switches or other devices that a suite could ask about.');
  if (devices.length > MAX_DEVICES) {
    throw new InputError(
      `This home has ${formatCount(devices.length)} devices, over the limit of ${formatCount(MAX_DEVICES)}. Save its states, and keep those that you control by voice.`,
    );
  }
  const builtIn = readYaml(
    shippedPath('tasks', 'home-assistant', 'suite.yaml'),
    toolCallSuiteSchema.pick({ system: true, tools: true }).loose(),
  ).value;
  const tools = builtIn.tools.flatMap((tool) => fitted(tool, devices));
  const cases = starterCases(devices, tools);
  const suite = {
    name: basename(folder),
    kind: 'tool-call',
    description: 'A starter suite about your own home. Reword its requests as you would say them, and add your own.',
    fixture: FIXTURE_FILE,
    system: systemPrompt(builtIn.system ?? '', devices),
    tools,
    cases,
  };
  try {
    mkdirSync(folder, { recursive: true });
    const style = { lineWidth: 0, aliasDuplicateObjects: false };
    writeFileSync(fixtureFile, stringify({ entities: devices }, style));
    writeFileSync(file, stringify(suite, style));
  } catch (error) {
    if (existsSync(fixtureFile)) rmSync(fixtureFile);
    throw new InputError(`Cannot write to ${folder}: ${messageOf(error)}`);
  }
  const notes = [`Wrote ${plural(cases.length, 'case')} about ${plural(devices.length, 'device')}.`];
  const left = home.states.length - devices.length;
  if (left > 0)
    notes.push(
      `Left out ${formatCount(left)} of the entities: people, trackers, cameras and whatever else is not on the allow-list.`,
    );
  if (!home.rooms) {
    const reason =
      'states' in source
        ? 'saved states do not have them'
        : "Home Assistant would not list them, which takes an administrator's token";
    notes.push(
      `The devices have no rooms: ${reason}. Add \`areas\` to them in ${FIXTURE_FILE}, and to the list in \`system\`.`,
    );
  }
  return { file, notes };
}

function has(devices: readonly Device[], field: string): boolean {
  return devices.some((device) => field in device);
}

/** As in Assist, a tool is offered only if the home has something for it. It picks by the fields that the home has. */
function fitted(tool: Tool, devices: readonly Device[]): Tool[] {
  const { rows } = tool;
  if (!rows) return [tool];
  const { domain } = rows.only;
  const hasUse =
    rows.from === 'entities' &&
    devices.some((device) => domain === undefined || toList(domain).includes(device.domain));
  const where = Object.entries(rows.where).filter(([, condition]) =>
    toList(conditionOf(condition).field).every((field) => has(devices, field)),
  );
  return hasUse ? [{ ...tool, rows: { ...rows, where: Object.fromEntries(where) } }] : [];
}

/** The built-in suite's opening line and rules, without what it says of its own house. */
function systemPrompt(builtIn: string, devices: readonly Device[]): string {
  const rules = builtIn.split('\n').filter((line, index) => index === 0 || line.startsWith('- '));
  const floors = [...new Set(devices.flatMap(({ floor }) => floor ?? []))];
  const fields = ['names', 'domain', 'areas'].filter((field) => has(devices, field));
  const ofFloors = floors.length > 0 ? [`The floors are ${formatList(floors)}.`] : [];
  return [...rules, ...ofFloors, '', 'Devices:', `{{entities: ${fields.join(', ')}}}`, ''].join('\n');
}
