import { z } from 'zod';
import type { Home } from './read-home.ts';

const CONTROLLED = ['climate', 'cover', 'fan', 'light', 'lock', 'media_player', 'scene', 'switch', 'vacuum', 'valve'];
/** Sensors of other classes can tell who is where, or hold an address. */
const SENSED = new Map([
  ['sensor', ['temperature', 'humidity', 'illuminance', 'carbon_dioxide', 'pm25', 'moisture', 'power']],
  ['binary_sensor', ['door', 'garage_door', 'opening', 'window', 'moisture', 'smoke']],
]);
const ADDRESS = /:\/\/|\w@\w+\.\w|\d+\.\d+\.\d+\.\d+|\d\.\d{4,}|[\w-]{40}/;

const rounded = (value: number): number => Math.round(value * 10) / 10;
const amount = z.number().transform(rounded).optional().catch(undefined);
const percentOf = (whole: number): z.ZodType<number | undefined> =>
  z
    .number()
    .transform((value) => Math.round((100 * value) / whole))
    .optional()
    .catch(undefined);
const word = z.string().regex(/^[a-z_\d]{1,24}$/);

/** The allow-list. No other attribute is read. */
const attributesSchema = z.object({
  friendly_name: z.string().optional().catch(undefined),
  device_class: word.optional().catch(undefined),
  unit_of_measurement: z.string().max(8).optional().catch(undefined),
  brightness: percentOf(255),
  volume_level: percentOf(1),
  current_position: amount,
  percentage: amount,
  temperature: amount,
  current_temperature: amount,
});

/** A row in the shape that the built-in suite's tools act on. */
export type Device = {
  names: string;
  domain: string;
  areas?: string;
  floor?: string;
  state: string | number;
} & Partial<
  Record<'device_class' | 'unit', string> &
    Record<'brightness' | 'volume_level' | 'position' | 'percentage' | 'temperature' | 'current_temperature', number>
>;

export function devicesOf({ states, rooms }: Home): Device[] {
  const roomOf = new Map((rooms ?? []).flatMap((room) => room.entities.map((id) => [id, room])));
  const devices = states.flatMap(({ entity_id: id, state, attributes }): Device[] => {
    const [domain = '', slug = ''] = id.split('.');
    const {
      friendly_name: name,
      unit_of_measurement: unit,
      current_position: position,
      ...kept
    } = attributesSchema.parse(attributes);
    const names = (name ?? '').replace(/\s+/g, ' ').trim() || slug.replaceAll('_', ' ').trim();
    const isKept = CONTROLLED.includes(domain) || SENSED.get(domain)?.includes(kept.device_class ?? '');
    if (!isKept || names === '' || ADDRESS.test(names)) return [];
    const reading = /^-?\d+(\.\d+)?$/.test(state) ? rounded(Number(state)) : word.catch('unknown').parse(state);
    const room = roomOf.get(id);
    const device = {
      names,
      domain,
      areas: room?.name,
      floor: room?.floor ?? undefined,
      state: reading,
      unit,
      position,
      ...kept,
    };
    return [
      {
        names,
        domain,
        state: reading,
        ...Object.fromEntries(Object.entries(device).filter(([, value]) => value !== undefined)),
      },
    ];
  });
  return devices.sort((a, b) => a.names.localeCompare(b.names, 'en'));
}
