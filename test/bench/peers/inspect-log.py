"""Has Inspect AI run a small agent task on its mock model, then repeats those samples into logs of a given size."""

import json
import random
import sys
import zipfile

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import includes
from inspect_ai.solver import generate, system_message, use_tools
from inspect_ai.tool import tool

SEEDS, STEPS = 20, 6
random.seed(1)
WORDS = ["".join(random.choices("etaoinshrdlucm", k=random.randint(2, 9))) for _ in range(3000)]
WEIGHTS = [1 / rank for rank in range(1, len(WORDS) + 1)]


def prose(words):
    return " ".join(random.choices(WORDS, WEIGHTS, k=words))


@tool
def read_page():
    async def execute(page: int):
        """Reads one page of the manual.

        Args:
            page: Its number.
        """
        return prose(300)

    return execute


def replies():
    for index in range(SEEDS):
        calls = [ModelOutput.for_tool_call("mock", "read_page", {"page": n}, content=prose(60)) for n in range(STEPS)]
        for output in [*calls, ModelOutput.from_content("mock", prose(80) + " FOUND" * (index % 3))]:
            output.usage = ModelUsage(input_tokens=900, output_tokens=90, total_tokens=990)
            yield output


task = Task(
    dataset=[Sample(input=prose(40), target="FOUND") for _ in range(SEEDS)],
    solver=[system_message(prose(400)), use_tools(read_page()), generate()],
    scorer=includes(),
    name="manual",
)
model = get_model("mockllm/model", custom_outputs=replies())
[log] = eval(task, model=model, log_dir="seed", display="none", max_samples=1)

with zipfile.ZipFile(log.location) as seed:
    header = json.loads(seed.read("header.json"))
    samples = [json.loads(seed.read(name)) for name in seed.namelist() if name.startswith("samples/")]
    method = seed.getinfo("header.json").compress_type
header["eval"]["model_args"] = {}

count = size = 0
with open("big.json", "w") as plain, zipfile.ZipFile("big.eval", "w", method) as packed:
    packed.writestr("header.json", json.dumps(header))
    plain.write(json.dumps(header)[:-1] + ', "samples": [')
    while size < int(sys.argv[1]) * 1e6:
        count += 1
        text = json.dumps({**samples[count % SEEDS], "id": count})
        packed.writestr(f"samples/{count}_epoch_1.json", text)
        plain.write("," * (count > 1) + text)
        size += len(text)
    plain.write("]}")
print(count)
