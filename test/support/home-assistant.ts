import { loopbackServer } from './file-server.ts';

export const TOKEN = 'stand-in-access-token';

export const entity = (id: string, state: string, name: string, attributes: object = {}) => ({
  entity_id: id,
  state,
  attributes: { friendly_name: name, ...attributes },
  context: { user_id: 'private-user' },
});

/** Whatever must not reach a suite has "private", an address or a coordinate in it. */
export const STATES = [
  entity('light.arc', 'on', 'Arc Lamp', { brightness: 128 }),
  entity('light.shelf', 'off', 'Shelf Light', { brightness: null }),
  entity('switch.a', 'on', 'Twin Plug'),
  entity('switch.b', 'on', 'Twin Plug'),
  entity('lock.gate', 'locked', 'Side Gate', { changed_by: 'Private Person' }),
  entity('cover.skylight', 'open', 'Skylight', { current_position: 30 }),
  entity('climate.den', 'heat', 'Den Heater', { temperature: 19.5, current_temperature: 18 }),
  entity('media_player.radio', 'playing', 'Radio', {
    volume_level: 0.2,
    entity_picture: '/proxy?token=private',
    media_title: 'http://private',
  }),
  entity('scene.dusk', '2026-02-01T18:00:00+00:00', 'Dusk'),
  entity('sensor.loft', '12.3456', 'Loft Temperature', {
    device_class: 'temperature',
    unit_of_measurement: '°C',
    latitude: 48.8583,
  }),
  entity('sensor.where', '1 Private Road', 'Phone Location'),
  entity('person.one', 'home', 'Private Person', { latitude: 48.8583 }),
  entity('device_tracker.phone', 'home', 'Private Phone'),
  entity('camera.door', 'idle', 'Door Camera', { access_token: 'private' }),
  entity('switch.stream', 'on', 'rtsp://private/stream'),
];

const ROOMS = [{ name: 'Den', floor: 'Ground', entities: ['light.arc', 'light.shelf', 'climate.den'] }];

export function homeAssistantStandIn() {
  return loopbackServer(({ url, headers }, response) => {
    if (headers.authorization !== `Bearer ${TOKEN}`) response.writeHead(401).end('401: Unauthorized');
    else response.end(JSON.stringify(url === '/api/states' ? STATES : ROOMS));
  });
}
