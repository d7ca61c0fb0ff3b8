"""Write `answers/`. Run it with release 0.1.0 installed, and never with a later one."""

import json
import tempfile
from pathlib import Path

import calls
import click


def write(name: str, answers: dict) -> None:
    """An entry a line."""
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in answers.items())
    (calls.HERE / "answers" / f"{name}.json").write_text(f"{{\n{lines}\n}}\n")


def record() -> None:
    main = calls.main_command()
    context = click.Context(main)
    commands = {name: main.get_command(context, name) for name in main.list_commands(context)}
    write("flags", {name: calls.parameters(command) for name, command in commands.items()})
    scripts = [
        {"options": options, "calls": steps, "results": calls.play(options, steps)}
        for options, steps in calls.SCRIPTS
    ]
    write("library", {"scripts": scripts, "meeting_labels": calls.meeting_labels(calls.MODEL)})
    outputs = {}
    for name, call in calls.CALLS.items():
        with tempfile.TemporaryDirectory() as folder:
            outputs[name], _ = calls.ask(call, Path(folder))
    write("commands", outputs)


if __name__ == "__main__":
    record()
