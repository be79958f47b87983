// pi takes no address from its environment, so this extension gives it Bakeoff's. Bakeoff fills in the model's real name.
export default function register(pi) {
  pi.registerProvider('bakeoff', {
    baseUrl: process.env.OPENAI_BASE_URL,
    apiKey: 'OPENAI_API_KEY',
    api: 'openai-completions',
    models: [
      {
        id: 'contestant',
        name: process.env.OPENAI_MODEL,
        reasoning: false,
        input: ['text'],
        cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
        contextWindow: Number(process.env.BAKEOFF_CONTEXT ?? 32_768),
        maxTokens: Number(process.env.BAKEOFF_MAX_TOKENS),
      },
    ],
  });
}
