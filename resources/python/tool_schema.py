"""Describes a Python function as a tool: its tags, its description and a JSON Schema of its arguments."""

from __future__ import annotations

import inspect
import re
import types
import typing
from typing import Any, Callable

JSON_TYPES: dict[Any, str] = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    list: "array",
    dict: "object",
    type(None): "null",
}
UNIONS = (typing.Union, getattr(types, "UnionType", typing.Union))


def schema_of(annotation: Any) -> dict[str, Any]:
    """An empty schema, which takes anything, stands for every annotation that is not understood."""
    origin, members = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Literal:
        return {"enum": list(members)} if all(type(member) in JSON_TYPES for member in members) else {}
    if origin in UNIONS:
        choices = [schema_of(member) for member in members]
        return {"anyOf": choices} if all(choices) else {}
    kind = origin or annotation
    return {"type": JSON_TYPES[kind]} if isinstance(kind, type) and kind in JSON_TYPES else {}


def resolve(annotation: Any, function: Callable[..., Any]) -> Any:
    """Turn a postponed annotation into its value. One that cannot be resolved does not spoil the others."""
    holder = types.SimpleNamespace(__annotations__={"value": annotation})
    try:
        return typing.get_type_hints(holder, getattr(inspect.unwrap(function), "__globals__", {}))["value"]
    except Exception:
        return Any


def parameters_of(function: Callable[..., Any]) -> dict[str, Any]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError, NameError):
        return {"type": "object"}
    named = [each for each in parameters if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)]
    return {
        "type": "object",
        "properties": {each.name: schema_of(resolve(each.annotation, function)) for each in named},
        "required": [each.name for each in named if each.default is each.empty],
        "additionalProperties": any(each.kind is each.VAR_KEYWORD for each in parameters),
    }


def describe(name: str, function: Callable[..., Any]) -> dict[str, Any]:
    tags = getattr(function, "__carl_tool_tags__", None)
    first_paragraph = re.split(r"\n\s*\n", inspect.getdoc(function) or "")[0]
    return {
        "name": name,
        "tags": [str(tag) for tag in tags] if isinstance(tags, (list, tuple, set, frozenset)) else [],
        "description": " ".join(first_paragraph.split()),
        "parameters": parameters_of(function),
        "ignoresTimeout": inspect.iscoroutinefunction(function),
    }
