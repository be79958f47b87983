import { ndjson } from './upstream.ts';

export const haCase = (id: string, type: string, calls: object[], more: object = {}) => ({
  id,
  utterance: `Say ${id}`,
  expected_tool_calls: calls,
  expected_response_type: type,
  inventory_tier: 'small',
  ...more,
});

export const lampOn = { name: 'HassTurnOn', arguments: { name: 'Arc Lamp' } };

/** A tiny benchmark laid out as the Home Assistant one is, without its Python source. */
export const haData = {
  'clone/test_data/inventories/small/areas.yaml': 'areas: [{ id: den, name: Den }]',
  'clone/test_data/inventories/small/light.yaml': `entities:
  - entity_id: light.arc
    name: Arc Lamp
    area: den
    state: 'off'
    attributes: { watts: 8.0, steps: 8, modes: [warm, "it's cold"], dims: yes, scene: }
`,
  'clone/test_data/test_cases/small/light_test_cases.ndjson': ndjson(
    haCase('chat', 'text_response', [], { inventory_tier: 'all', alternative_expected_tool_calls: [[lampOn]] }),
    haCase('lamp', 'action_done', [lampOn]),
  ),
  'clone/test_data/test_cases/small/lock_test_cases.ndjson': '',
  'clone/test_data/test_cases/small/cross_domain_test_cases.ndjson': ndjson(
    haCase('needs-a-lock', 'action_done', [lampOn], { metadata: { target_entities: ['lock.gate'] } }),
    haCase('lamp', 'error', []),
    haCase('hue', 'action_done', [{ name: 'HassTurnOn', arguments: { hue: 5 } }]),
  ),
};

export const haSource = {
  'clone/src/ha_voice_bench/prompt.py': `"""A docstring with DEFAULT_INSTRUCTIONS = 'a decoy' in it."""
FIXED_TIME = "noon"
DEFAULT_INSTRUCTIONS = (
    "Be brief.\\n"  # a comment
    'Be "kind".'
)
def build(own):
    parts = [own or DEFAULT_INSTRUCTIONS, "", "Things:"]
    parts.append(f"It is {FIXED_TIME}.")
`,
  'clone/src/ha_voice_bench/tools.py': `def _text(about: str) -> Schema:
    return Schema(description=about, type="string")
_SLOTS = Params(properties={"name": _text("Which # one")}, required=["name"])
ON = Def(tool=_noop(), name="HassTurnOn", description="Power up.", parameters=_SLOTS)
ALL_TOOLS: list[Def] = [
    ON,
]
`,
};

const brew = {
  name: 'tea.brew',
  description: 'Brew tea.',
  parameters: {
    type: 'dict',
    required: ['cups'],
    properties: {
      cups: { type: 'integer' },
      minutes: { type: 'float' },
      blend: { type: 'any' },
      heats: { type: 'tuple', items: { type: 'float' } },
      extras: { type: 'dict' },
    },
  },
};

const question = (id: string) => ({ id, question: [[{ role: 'user', content: `Ask ${id}` }]], function: [brew] });

export const bfclData = {
  'bfcl/BFCL_v4_simple_python.json': ndjson(question('tea')),
  'bfcl/possible_answer/BFCL_v4_simple_python.json': ndjson(
    '{"id": "tea", "ground_truth": [{"tea.brew": {"cups": [2], "minutes": ["", 4.0], "blend": ["", "Earl Grey"], "heats": [[80.0, 90.0]], "extras": ["", {"milk": ["oat"], "sugar": ["", 0]}]}}]}',
  ),
  'bfcl/BFCL_v4_irrelevance.json': ndjson(question('none')),
  'bfcl/BFCL_v4_live_relevance.json': ndjson(question('any')),
  'bfcl/BFCL_v4_multi_turn_base.json': ndjson({ id: 'long' }),
};
