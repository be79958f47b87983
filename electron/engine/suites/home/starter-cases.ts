import type { z } from 'zod';
import { spread } from '#shared/collections';
import type { JsonObject } from '#shared/json';
import type { Tool, toolCallCaseSchema } from '#shared/suite/tool-call';
import { pickRows } from '../../trial/rows.ts';
import type { Device } from './devices.ts';

const EACH_KIND = 3;

type Case = z.input<typeof toolCallCaseSchema>;
type Key = Case['expect'];
type Draft = [prompt: string, expect: Key, ...alternatives: Key[]];
/** Nothing, for a device that this kind of request does not suit. */
type Recipe = (device: Device) => Draft | false;

const call = (tool: string, { names: name }: Device, more?: JsonObject): Key => ({
  calls: [{ name: tool, arguments: { name, ...more } }],
});
const reading = (device: Device, value: number): Key => ({
  ...call('GetLiveContext', device),
  answer: { contains: value },
});
const is = (device: Device, domains: string, state?: string): boolean =>
  domains.split(' ').includes(device.domain) && (state === undefined || device.state === state);
/** A request for what is so already could rightly be met by doing nothing. */
const otherThan = (now: number | undefined, wanted: number): number => (now === wanted ? wanted + 10 : wanted);

const DEVICE_RECIPES: Record<string, Recipe> = {
  'turn-on': (d) => is(d, 'light switch fan', 'off') && [`Switch on the ${d.names}.`, call('HassTurnOn', d)],
  'turn-off': (d) =>
    is(d, 'light switch fan', 'on') && [`I'm done with the ${d.names}, turn it off.`, call('HassTurnOff', d)],
  brightness: (d) => {
    const brightness = otherThan(d.brightness, 40);
    return (
      is(d, 'light') &&
      d.brightness !== undefined && [
        `Set the ${d.names} to ${brightness} percent.`,
        call('HassLightSet', d, { brightness }),
      ]
    );
  },
  open: (d) =>
    is(d, 'cover', 'closed') && [
      `Open the ${d.names}.`,
      call('HassTurnOn', d),
      call('HassSetPosition', d, { position: 100 }),
    ],
  close: (d) =>
    is(d, 'cover', 'open') && [
      `Close the ${d.names}.`,
      call('HassTurnOff', d),
      call('HassSetPosition', d, { position: 0 }),
    ],
  lock: (d) => is(d, 'lock', 'unlocked') && [`Lock the ${d.names}.`, call('HassTurnOn', d)],
  unlock: (d) => is(d, 'lock', 'locked') && [`Unlock the ${d.names}.`, call('HassTurnOff', d)],
  thermostat: (d) => {
    const temperature = Math.round(d.temperature ?? 0) + 1;
    return (
      is(d, 'climate') &&
      d.temperature !== undefined && [
        `Put the ${d.names} at ${temperature} degrees.`,
        call('HassClimateSetTemperature', d, { temperature }),
      ]
    );
  },
  'fan-speed': (d) => {
    const percentage = otherThan(d.percentage, 50);
    return (
      is(d, 'fan') &&
      d.percentage !== undefined && [
        `Run the ${d.names} at ${percentage} percent.`,
        call('HassFanSetSpeed', d, { percentage }),
      ]
    );
  },
  pause: (d) => is(d, 'media_player', 'playing') && [`Pause the ${d.names}.`, call('HassMediaPause', d)],
  volume: (d) => {
    const level = otherThan(d.volume_level, 20);
    return (
      is(d, 'media_player') &&
      d.volume_level !== undefined && [
        `Volume ${level} on the ${d.names}.`,
        call('HassSetVolume', d, { volume_level: level }),
      ]
    );
  },
  scene: (d) => is(d, 'scene') && [`Start the ${d.names} scene.`, call('HassTurnOn', d)],
  clean: (d) => is(d, 'vacuum', 'docked') && [`Have the ${d.names} start cleaning.`, call('HassVacuumStart', d)],
  sensor: (d) =>
    is(d, 'sensor') && typeof d.state === 'number' && [`What exactly does the ${d.names} read?`, reading(d, d.state)],
  target: (d) =>
    is(d, 'climate') && d.temperature !== undefined && [`What is the ${d.names} set to?`, reading(d, d.temperature)],
};

/** A few plain requests of each kind that the home has devices for. */
export function starterCases(devices: Device[], tools: readonly Tool[]): Case[] {
  const finder = tools.find(({ name }) => name === 'GetLiveContext');
  const matching = (filter: JsonObject): number =>
    finder ? pickRows(finder, filter, { entities: devices }).length : 0;
  const working = devices.filter(({ state }) => state !== 'unavailable');
  const ofDevices = Object.entries(DEVICE_RECIPES).map(([kind, recipe]): [string, Draft[]] => {
    const suited = working.filter((device) => recipe(device));
    const chosen = spread(suited, 4 * EACH_KIND).filter(({ names }) => matching({ name: names }) === 1);
    return [
      kind,
      spread(chosen, EACH_KIND)
        .map(recipe)
        .filter((draft) => draft !== false),
    ];
  });
  const litRooms = new Set(working.flatMap((device) => (is(device, 'light', 'on') && device.areas) || []));
  const ofRooms = spread(
    [...litRooms].filter((area) => matching({ area, domain: 'light' }) > 1),
    EACH_KIND,
  ).map((area): Draft => [
    `Turn off all the lights in the ${area}.`,
    { calls: [{ name: 'HassTurnOff', arguments: { area, domain: ['light'] } }] },
  ]);
  const absent = ['sauna', 'pool pump', 'drawbridge'].filter(
    (thing) => !devices.some(({ names }) => names.toLowerCase().includes(thing)),
  );
  const hasChoice = working.filter((device) => is(device, 'light')).length > 1;
  const kinds: [string, Draft[]][] = [
    ...ofDevices,
    ['room-off', ofRooms],
    [
      'absent',
      absent.slice(0, 1).map((thing) => [`Turn on the ${thing}.`, { reply: 'refusal' }, { reply: 'question' }]),
    ],
    ['unclear', hasChoice ? [['Dim that light a bit.', { reply: 'question' }]] : []],
    ['chat', [['Thanks, that will be all.', { calls: [] }]]],
  ];
  return kinds.flatMap(([kind, drafts]) =>
    drafts.map(([prompt, expect, ...alternatives], index) => ({
      id: `${kind}-${index + 1}`,
      // Requests that differ only in the device are not separate evidence.
      group: kind,
      prompt,
      expect,
      ...(alternatives.length > 0 && { alternatives }),
    })),
  );
}
