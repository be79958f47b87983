import type { Answer, Asked } from './scripted-server.ts';

export const setLight = {
  name: 'set_light',
  description: 'Switch a light.',
  parameters: { type: 'object', properties: { room: { type: 'string' } } },
};

/** A suite whose case N, with the id `room-N`, asks for the light in "room N". */
export function lightsSuite(count: number, name = 'lights') {
  const cases = Array.from({ length: count }, (_, index) => ({
    id: `room-${index}`,
    prompt: `Light on in room ${index}`,
    expect: { calls: [{ name: 'set_light', arguments: { room: `room ${index}` } }] },
  }));
  return { name, kind: 'tool-call', system: `You control the ${name}.`, tools: [setLight], cases };
}

/** The right reply to any case of that suite. */
export function switchLight({ prompt }: Asked) {
  return { calls: [{ name: 'set_light', arguments: { room: prompt.replace('Light on in ', '') } }] } satisfies Answer;
}
