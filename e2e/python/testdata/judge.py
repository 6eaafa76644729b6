"""Reads each of samples.json into a model and writes it again. Prints a verdict for each."""

import importlib
import json
from pathlib import Path

import gen
import pydantic


def exact(value):
    """Unlike ==, the text tells 1 from 1.0 and from True."""
    return json.dumps(value, sort_keys=True)


def reader(sample):
    if "schema" not in sample:
        return gen.parse
    declared = getattr(importlib.import_module("gen.garden_api"), sample["schema"])
    return getattr(declared, "from_manifest", None) or pydantic.TypeAdapter(declared).validate_python


def verdict(sample):
    value, read = sample["value"], reader(sample)
    given = exact(value)
    try:
        model = read(value)
    except pydantic.ValidationError as error:
        return {"refusal": str(error)}
    results = {"the argument": value, "the result": model.to_manifest()}
    if read is gen.parse:
        results["the lenient result"] = gen.parse(value, lenient=True).to_manifest()
    for what, result in results.items():
        if exact(result) != given:
            return {"fault": f"{what} changed\nfrom {given}\nto   {exact(result)}"}
    return {}


def verdict_or_crash(sample):
    try:
        return verdict(sample)
    except Exception as error:  # noqa: BLE001 - one crash must not hide the other verdicts
        return {"fault": repr(error)}


print(json.dumps([verdict_or_crash(sample) for sample in json.loads(Path("samples.json").read_bytes())]))
