import AdmZip from 'adm-zip';

const TOOLS = [
  {
    name: 'water',
    description: 'attachment://t1',
    parameters: { type: 'object', properties: { bed: { type: 'string' } } },
  },
];

/** A sample in which the model waters a bed and then says so. `value` is its score, and undefined for none. */
export function gardenSample(id: string | number, value: unknown, more: object = {}) {
  const usage = { input_tokens: 10, input_tokens_cache_read: 30, output_tokens: 5, total_tokens: 45 };
  const call = { id: 'c1', function: 'water', arguments: { bed: String(id) } };
  const thought = [{ type: 'reasoning', reasoning: 'It is dry.' }];
  const messages = [
    { id: 'm0', role: 'system', content: 'You tend a garden.' },
    { id: 'm1', role: 'user', content: `Water bed ${id}.` },
    { id: 'm2', role: 'assistant', content: thought, tool_calls: [call] },
    { id: 'm3', role: 'tool', content: '2 litres', tool_call_id: 'c1', function: 'water' },
    { id: 'm4', role: 'assistant', content: 'Watered.' },
  ];
  const events = [2, 4].map((at) => ({
    event: 'model',
    timestamp: '2026-05-01T10:00:00+00:00',
    tools: TOOLS,
    tool_choice: 'auto',
    config: { temperature: 0.2 },
    output: { model: 'fern', choices: [{ message: messages[at], stop_reason: 'stop' }], usage, time: 0.25 },
  }));
  return {
    id,
    epoch: 1,
    input: `Water bed ${id}.`,
    target: 'watered',
    messages,
    events,
    attachments: { t1: 'Waters one bed.' },
    scores: value === undefined ? {} : { soil: { value, answer: 'Watered.', explanation: 'Felt the soil.' } },
    ...more,
  };
}

export function gardenHeader(id: string, run: object = {}, more: object = {}) {
  const about = {
    eval_id: id,
    task_id: id,
    created: '2026-05-01T10:00:00+00:00',
    task: 'garden',
    model: 'ollama/fern',
  };
  return { version: 2, status: 'success', eval: { ...about, dataset: {}, config: {}, ...run }, ...more };
}

export const jsonLog = (header: object, samples: object[]) => JSON.stringify({ ...header, samples }, null, 2);

export function evalLog(header: object, samples: object[], headerName = 'header.json') {
  const zip = new AdmZip();
  zip.addFile(headerName, Buffer.from(JSON.stringify(header)));
  for (const [index, sample] of samples.entries())
    zip.addFile(`samples/${index}_epoch_1.json`, Buffer.from(JSON.stringify(sample)));
  return zip.toBuffer();
}
