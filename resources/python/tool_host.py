"""Loads one run's Python tools and calls them for Reprise. Needs only the standard library of Python 3.8.

Requests come on standard input and replies leave on standard output, as one line of JSON each.
src/main/adapters/tools/protocol.ts describes them.
"""

from __future__ import annotations

import asyncio
import importlib
import importlib.util
import inspect
import json
import os
import re
import sys
import threading
import traceback
import types
import typing
from concurrent.futures import Future
from pathlib import Path
from typing import Any, Awaitable, BinaryIO, Callable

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


def carl_tool(function: Any = None, *, tags: list[str] | None = None) -> Any:
    """Mark a function as a tool, as CARL's decorator does."""

    def mark(target: Any) -> Any:
        target.__carl_tool__ = True
        if tags is not None:
            target.__carl_tool_tags__ = list(tags)
        return target

    return mark if function is None else mark(function)


def supply_carl() -> None:
    if importlib.util.find_spec("mmar_carl") is None:
        stand_in = types.ModuleType("mmar_carl", "Stands in for CARL, which is not installed.")
        stand_in.__dict__["carl_tool"] = carl_tool
        sys.modules["mmar_carl"] = stand_in


def take_streams() -> tuple[BinaryIO, BinaryIO]:
    """Keep the standard streams for the protocol, out of reach of print, input and subprocesses."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return requests, replies


def load_file(path: Path) -> types.ModuleType:
    """Run a file under its own name if that is free, so that importing it later does not run it again."""
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    importlib.invalidate_caches()
    name = path.stem
    if name.isidentifier() and origin_of(name) == path.resolve():
        return importlib.import_module(name)
    name = f"reprise_tools_{len(sys.modules)}"
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError(f"{path} is not a Python file")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def origin_of(name: str) -> Path | None:
    try:
        spec = importlib.util.find_spec(name)
    except ValueError:
        return None
    return Path(spec.origin).resolve() if spec and spec.origin else None


def load_functions(source: dict[str, Any]) -> dict[str, Callable[..., Any]]:
    """The marked functions of a file, or all public ones of a module."""
    if "file" in source:
        module = load_file(Path(source["file"]))
    else:
        sys.path[:] = source["folders"] + [entry for entry in sys.path if entry not in source["folders"]]
        importlib.invalidate_caches()
        module = importlib.import_module(source["module"])
    public = {name: value for name, value in vars(module).items() if callable(value) and not name.startswith("_")}
    return {name: value for name, value in public.items() if "module" in source or is_marked(value)}


def is_marked(value: object) -> bool:
    try:
        return getattr(value, "__carl_tool__", False) is True
    except Exception:  # A lazy proxy may refuse any look-up.
        return False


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


def in_thread(work: Callable[[], Any]) -> Awaitable[Any]:
    """Unlike a pool, a daemon thread for each call neither queues calls nor delays the exit."""
    outcome: Future[Any] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            # A future cannot carry StopIteration.
            outcome.set_exception(RuntimeError(repr(error)) if isinstance(error, StopIteration) else error)
        except BaseException as error:
            outcome.set_exception(RuntimeError(f"The tool raised {error!r}."))

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(outcome)


async def call(function: Callable[..., Any], arguments: dict[str, Any]) -> Any:
    value = await in_thread(lambda: function(**arguments))
    return await value if inspect.isawaitable(value) else value


def describe_load_error(error: BaseException, file: str | None) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    return f"{type(error).__name__}: {error}" + (f" (line {lines[-1]})" if lines else "")


class Host:
    def __init__(self, replies: BinaryIO) -> None:
        self.replies = replies
        self.loop = asyncio.new_event_loop()
        self.sources: dict[str, dict[str, Callable[..., Any]]] = {}
        self.running: dict[int, Future[None]] = {}
        self.lock = threading.Lock()

    def answer(self, request_id: int, **answer: Any) -> None:
        """Send the one reply that a request gets. A late one is dropped."""
        try:
            line = json.dumps({"id": request_id, **answer})
        except (TypeError, ValueError, RecursionError) as error:
            line = json.dumps({"id": request_id, "error": f"JSON cannot hold the value: {error}", "kind": "unusable"})
        with self.lock:
            if self.running.pop(request_id, None) is not None:
                self.replies.write(f"\n{line}\n".encode())
                self.replies.flush()

    def functions(self, source: dict[str, Any]) -> dict[str, Callable[..., Any]]:
        key = json.dumps(source)
        if key not in self.sources:
            try:
                self.sources[key] = load_functions(source)
            except (Exception, SystemExit) as error:
                raise ImportError(describe_load_error(error, source.get("file"))) from error
        return self.sources[key]

    async def perform(self, request: dict[str, Any], functions: dict[str, Callable[..., Any]]) -> None:
        try:
            if request["action"] == "list":
                value = [describe(name, function) for name, function in functions.items()]
            elif request["name"] in functions:
                value = await call(functions[request["name"]], request["args"])
            else:
                raise LookupError(f"The module has no function \"{request['name']}\".")
        except (TimeoutError, asyncio.TimeoutError) as error:
            self.answer(request["id"], error=str(error), kind="timeout")
        except (Exception, SystemExit, asyncio.CancelledError) as error:
            name = type(error).__name__
            self.answer(request["id"], error=str(error) or name, className=name, kind="failed")
        else:
            self.answer(request["id"], value=value)

    def receive(self, request: dict[str, Any]) -> None:
        request_id = request["id"]
        if request["action"] == "cancel":
            task = self.running.get(request_id)
            self.answer(request_id, error="The call was cancelled.", kind="failed")
            if task is not None:
                task.cancel()
            return
        try:
            # Files load on the main thread and outside the event loop, as they would in a script.
            functions = self.functions(request["source"])
        except ImportError as error:
            self.running[request_id] = Future()
            self.answer(request_id, error=str(error), kind="failed")
            return
        with self.lock:
            self.running[request_id] = asyncio.run_coroutine_threadsafe(self.perform(request, functions), self.loop)

    def serve(self, requests: BinaryIO) -> None:
        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        for line in requests:
            self.receive(json.loads(line))


def main() -> None:
    requests, replies = take_streams()
    supply_carl()
    Host(replies).serve(requests)


if __name__ == "__main__":
    main()
