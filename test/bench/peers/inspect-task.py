"""The work in work.json as one Inspect AI task."""

import json
from pathlib import Path

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, GenerateConfig, get_model
from inspect_ai.scorer import CORRECT, INCORRECT, Score, accuracy, scorer
from inspect_ai.solver import solver
from inspect_ai.tool import ToolInfo

work = json.loads(Path("work.json").read_text())
tools = {suite["name"]: [ToolInfo(**tool) for tool in suite["tools"]] for suite in work["suites"]}


@solver
def ask_once():
    async def solve(state, generate):
        state.output = await get_model().generate(state.messages, tools=tools[state.metadata["suite"]])
        state.messages.append(state.output.message)
        return state

    return solve


@scorer(metrics=[accuracy()])
def expected_call():
    async def score(state, target):
        calls, wanted = state.output.message.tool_calls or [], state.metadata["call"]
        is_right = [call.function for call in calls] == [wanted["name"]] and all(
            str(calls[0].arguments.get(key)).lower() == str(value).lower() for key, value in wanted["arguments"].items()
        )
        return Score(value=CORRECT if is_right else INCORRECT)

    return score


@task
def bench():
    # Copies of a sample are sure to run one after another, which keeps the server's prompt cache warm.
    copies, epochs = (work["runs"], 1) if work["adjacent"] else (1, work["runs"])
    samples = [
        Sample(
            input=[ChatMessageSystem(content=suite["system"]), ChatMessageUser(content=case["prompt"])],
            metadata={"suite": suite["name"], "call": case["call"]},
        )
        for suite in work["suites"]
        for case in suite["cases"]
        for _ in range(copies)
    ]
    config = GenerateConfig(**work["sampling"])
    return Task(dataset=samples, solver=ask_once(), scorer=expected_call(), epochs=epochs, config=config)
