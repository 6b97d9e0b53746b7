"""What a program's statements may read and change, going by its text. In doubt, they may.

A variable is a key: a global's name, `name@3` for a local of the third scope, `.name` for all methods of that name, or
`key()` for what a call of `key` returns. Links say what a variable's value may be, be a part of or hold, and which
code it may run.
"""

import ast
import builtins
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

HELPERS = "<helpers>"  # all that the student's other modules hold

Kind = Literal["is", "part", "holds", "runs"]
Link = tuple[str, Kind]
Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

# Methods that change nothing. One of a container changes only that, and any other may change all that its object holds.
_READING = {
    *dir(str),
    *dir(frozenset),
    *("get", "items", "keys", "values", "most_common", "cache_info", "predict", "exists"),
    *("all", "any", "argmax", "argmin", "astype", "dot", "flatten", "max", "mean", "min", "reshape", "sum", "tolist"),
    *("after", "key", "legal_actions", "result", "to_array", "to_image", "view", "widget"),
}
_OF_CONTAINERS = {*dir(list), *dir(dict), *dir(set), *dir(deque)} - _READING
_CHANGE_THEIR_FIRST = {"shuffle", "setattr", "delattr", "next", "insort", "copyto", "fill_diagonal", "put", "at"}
_CHANGE_THEIR_FIRST |= {"heapify", "heappush", "heappop", "heapreplace", "heappushpop"}
_PICK_FROM_THEIRS = {"max", "min", "next", "choice", "getattr", "vars", "asarray"}
_COPYING = {"copy", "deepcopy", "after"}
_TRYING_THEIRS = {"evaluate", "tournament", "review", "widget", "autoplay", "Race", "interact", "timeit"}
_COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


@dataclass(eq=False)
class Block:
    """The code of one statement or one function, without the functions within it.

    Attributes:
        reads: The variables whose values it uses.
        calls: Those of them that it calls by name.
        tries: Those that it only hands to `evaluate` or the like.
        binds: Those that it assigns, but for its own locals.
        changes: Those whose values it changes, and whether that may be deep within them.
        words: The names of libraries' things that it uses, and `assert` and `await`.
    """

    reads: set[str] = field(default_factory=set)
    calls: set[str] = field(default_factory=set)
    tries: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    changes: set[tuple[str, bool]] = field(default_factory=set)
    words: set[str] = field(default_factory=set)
    own: Collection[str] = ()


def is_global(key: str) -> bool:
    return key.isidentifier()


class Effects:
    """Of one program. `helpers` says for each of the student's modules whether its functions keep state."""

    def __init__(self, nodes: list[ast.stmt], helpers: dict[str, bool]) -> None:
        self._links: dict[str, set[Link]] = defaultdict(set)
        self._bodies: dict[str, list[Block]] = defaultdict(list)
        self._constructors: dict[str, list[Block]] = {}
        self._parameters: dict[str, list[tuple[list[str], dict[str, str]]]] = defaultdict(list)
        self._calls: list[tuple[str, list[list[Link]], dict[str, list[Link]]]] = []
        self._scopes: list[dict[str, str]] = []
        self._numbers, self._trying, self._function = count(), False, ""
        self._note_names(nodes, helpers)
        self.statements: list[Block] = []
        for node in nodes:
            self._block = Block()
            self.statements.append(self._block)
            self._visit(node)
        self._link_arguments()

    def reached(self, blocks: Iterable[Block], stop: str = "", tried: bool = False) -> set[Block]:
        """These, and each function that they may call, but for what they call through the variable `stop`."""
        found, seen = set(blocks), {stop}
        waiting = [key for block in found for key in block.reads | (block.tries if tried else set())]
        while waiting:
            if (key := waiting.pop()) not in seen:
                seen.add(key)
                waiting += [other for other, _ in self._links[key]]
                for body in self._bodies[key]:
                    found.add(body)
                    waiting += body.reads | (body.tries if tried else set())
        return found

    def called(self, block: Block) -> list[Block]:
        """It, and the functions that it calls by name. Unlike `reached`, not those that it only makes or hands on."""
        found = [block]
        for caller in found:
            for key in caller.calls:
                found += [body for body in self._constructors.get(key, self._bodies[key]) if body not in found]
        return found

    def held(self, keys: Iterable[str]) -> set[str]:
        """The variables whose values may be within reach of these."""
        found, waiting = set(), list(keys)
        while waiting:
            if (key := waiting.pop()) not in found:
                found.add(key)
                waiting += [other for other, _ in self._links[key]]
                waiting += [name for body in self._bodies[key] for name in body.reads if name not in body.own]
        return found

    def changed(self, blocks: Iterable[Block]) -> set[str]:
        """The variables whose values they may change. A function's own local is new in each call, and so none."""
        found: set[tuple[str, bool]] = set()
        for block in blocks:
            seen, waiting = set(), list(block.changes)
            while waiting:
                if (change := waiting.pop()) not in seen and change[0] not in self.libraries:
                    seen.add(change)
                    waiting += _through(self._links[change[0]], deep=change[1])
            found |= {change for change in seen if change[0] not in block.own}
            found |= {(key, False) for key in block.binds if not is_global(key)}
        return {key for key, _ in found}

    def is_function(self, key: str) -> bool:
        return is_global(key) and bool(self._bodies[key])

    def keeps_state(self) -> bool:
        """Whether a call of one of its functions may leave a trace in the module."""
        bodies = [body for each in list(self._bodies.values()) for body in each]
        return any(body.binds for body in bodies) or any("@" not in key for key in self.changed(bodies))

    # Reading the program

    def _note_names(self, nodes: list[ast.stmt], helpers: dict[str, bool]) -> None:
        self.libraries: dict[str, str] = {}  # the full name of each thing that is imported
        self._from_helpers: set[str] = set()
        self._helpers_keep_state = any(helpers.values())
        everything = [each for node in nodes for each in ast.walk(node)]
        for node in everything:
            for name, full in imported(node):
                if full.partition(".")[0] in helpers:
                    self._from_helpers.add(name)
                    self._links[name].add((HELPERS, "part"))
                else:
                    self.libraries[name] = full
        self._assigned = {name for node in everything for name in _bound(node)} - self.libraries.keys()
        bindings = Counter(name for node in everything for name in _bound(node))
        self._flat = {name for name in map(_flat_constant, nodes) if bindings[name] == 1}
        functions = [node for node in everything if isinstance(node, ast.FunctionDef) and not node.decorator_list]
        self._functions = {node.name for node in functions}
        classes = [node for node in everything if isinstance(node, ast.ClassDef)]
        self._methods = {each.name for node in classes for each in node.body if isinstance(each, ast.FunctionDef)}

    def _key(self, name: str) -> str:
        return next((scope[name] for scope in reversed(self._scopes) if name in scope), name)

    def _is_helpers(self, name: str) -> bool:
        is_unknown = name not in self._assigned and name not in self.libraries and not hasattr(builtins, name)
        return name in self._from_helpers or ("*" in self._from_helpers and is_unknown)

    def _visit(self, node: ast.AST) -> None:
        if isinstance(node, Function):
            self._visit_function(node, self._function_key(node))
        elif isinstance(node, ast.ClassDef):
            self._visit_class(node)
        elif isinstance(node, _COMPREHENSIONS):
            targets = [each for loop in node.generators for each in ast.walk(loop.target)]
            self._enter([name for each in targets for name in _bound(each)])
            self._visit_children(node)
            self._scopes.pop()
        elif isinstance(node, ast.Call):
            self._visit_call(node)
        else:
            self._note(node)
            self._visit_children(node)
        for key in map(self._key, _bound(node)):
            if key not in self._block.own:
                self._block.binds.add(key)

    def _visit_children(self, node: ast.AST) -> None:
        for child in ast.iter_child_nodes(node):
            self._visit(child)

    def _enter(self, names: Iterable[str]) -> None:
        number = next(self._numbers)
        self._scopes.append({name: f"{name}@{number}" for name in names})
        self._block.own = {*self._block.own, *self._scopes[-1].values()}

    def _note(self, node: ast.AST) -> None:
        match node:
            case ast.Name(name, ast.Load()):
                self._read(key := self._key(name))
                if is_global(key) and self._is_helpers(name):
                    self._links[key].add((HELPERS, "part"))
                elif is_global(key) and name not in self._assigned:
                    self._block.words.update(self.libraries.get(name, name).split("."))
            case ast.Attribute(_, name, ast.Load()):
                if name in self._methods:
                    self._read(f".{name}")
                else:
                    self._block.words.add(name)
            case ast.Attribute(value, _, _) | ast.Subscript(value, _, ast.Store() | ast.Del()):
                self._change(value)
            case ast.Assert() | ast.Await():
                self._block.words.add(type(node).__name__.lower())
            case ast.Assign(targets, value):
                for target in targets:
                    self._assign(target, self._sources(value))
            case ast.AnnAssign(target, _, ast.expr() as value) | ast.NamedExpr(target, value):
                self._assign(target, self._sources(value))
            case ast.withitem(value, ast.expr() as target):
                self._assign(target, self._sources(value))
            case ast.For(target, value) | ast.comprehension(target, value):
                self._assign(target, _as("part", self._sources(value)))
            case ast.AugAssign(ast.Name(name) as target, _, value):
                self._read(self._key(name))
                if not isinstance(value, ast.Constant):  # a list or an array changes in place
                    self._change(target)
            case ast.Return(ast.expr() as value) | ast.Yield(ast.expr() as value) | ast.YieldFrom(value):
                self._links[f"{self._function}()"].update(self._sources(value))

    def _read(self, key: str) -> None:
        (self._block.tries if self._trying else self._block.reads).add(key)

    def _change(self, value: ast.expr, deep: bool = False) -> None:
        self._block.changes.update(_through(self._sources(value), deep))

    def _assign(self, target: ast.expr, sources: list[Link]) -> None:
        if isinstance(target, ast.Name):
            self._links[self._key(target.id)].update(sources)
        elif isinstance(target, ast.Tuple | ast.List | ast.Starred):
            for each in [target.value] if isinstance(target, ast.Starred) else target.elts:
                self._assign(each, _as("part", sources))
        else:
            for key, kind in self._sources(target):
                if kind in ("is", "part") and key not in self.libraries:
                    self._links[key].update(_as("holds", sources))

    def _sources(self, node: ast.AST) -> list[Link]:
        """Where an expression's value may come from."""
        match node:
            case ast.Name(name):
                return [(self._key(name), "is")]
            case ast.Subscript(ast.Name(name), _, ast.Load()) if name in self._flat:
                return []
            case ast.Call(ast.Name("list" | "set" | "sorted"), [ast.Name(name)]) if name in self._flat:
                return []
            case ast.Attribute(value, name):
                return [*_as("part", self._sources(value)), (f".{name}", "runs")]
            case ast.Subscript(value) | ast.Starred(value):
                return _as("part", self._sources(value))
            case ast.Lambda():
                return [(self._function_key(node), "is")]
            case ast.IfExp(_, first, second):
                return self._sources(first) + self._sources(second)
            case ast.Compare() | ast.JoinedStr():
                return []
            case ast.Call(function):
                name = _called(node)
                given = [link for each in _arguments(node) for link in self._sources(each)]
                given = _as("part" if name in _PICK_FROM_THEIRS else "holds", given)
                if name in _COPYING or self._only_tries(node):
                    return []
                if isinstance(function, ast.Attribute):
                    if name in self._methods and name not in _READING | _OF_CONTAINERS:
                        return [(f".{name}()", "is"), *_as("holds", self._sources(function.value))]
                    returned: list[Link] = [(f".{name}()", "is")] if name in self._methods else []
                    return [*returned, *_as("part", self._sources(function.value)), *given]
                if name in self._functions:
                    return [(f"{self._key(name)}()", "is")]
                if self._is_helpers(name):
                    return [(HELPERS, "holds"), *given]
                return [(f"{self._key(name)}()", "is"), *given] if name in self._assigned else given
        parts = [link for child in ast.iter_child_nodes(node) for link in self._sources(child)]
        if isinstance(node, _COMPREHENSIONS):  # its variables are out of scope here
            own = {name for loop in node.generators for each in ast.walk(loop.target) for name in _bound(each)}
            parts = [link for link in parts if link[0].partition("@")[0] not in own | self._flat]
        return parts if isinstance(node, ast.BoolOp | ast.NamedExpr | ast.Await) else _as("holds", parts)

    def _only_tries(self, call: ast.Call) -> bool:
        own = self._methods if isinstance(call.func, ast.Attribute) else self._assigned
        return _called(call) in _TRYING_THEIRS and _called(call) not in own

    def _visit_call(self, node: ast.Call) -> None:
        name, function, arguments = _called(node), node.func, _arguments(node)
        self._visit(function)
        self._block.calls.add(f".{name}" if isinstance(function, ast.Attribute) else self._key(name))
        was_trying, self._trying = self._trying, self._trying or self._only_tries(node)
        for argument in arguments:
            self._visit(argument)
        self._trying = was_trying
        by_position = [self._sources(each) for each in node.args]
        by_name = {each.arg or "": self._sources(each.value) for each in node.keywords}
        if isinstance(function, ast.Attribute):
            self._calls.append((f".{name}", [self._sources(function.value), *by_position], by_name))
            if name in _OF_CONTAINERS:
                self._change(function.value)
                self._assign(function, [link for each in by_position for link in each])
            elif name not in _READING | _TRYING_THEIRS and name not in self._methods:
                self._change(function.value, deep=True)
        else:
            self._calls.append((self._key(name), by_position, by_name))
        given = [link for each in arguments for link in self._sources(each)]
        for key, kind in given:  # a function may be called with what is handed over beside it, as by `map`
            if kind == "is":
                self._calls.append((key, [], {"": _as("part", [link for link in given if link[0] != key])}))
        changed = [each.value for each in node.keywords if each.arg == "out"]
        if any(is_global(key) and self._is_helpers(key) for key, kind in self._sources(function) if kind != "holds"):
            changed += arguments
            self._block.changes.update([(HELPERS, True)] if self._helpers_keep_state else [])
        for each in changed:
            self._change(each, deep=True)
        if name in _CHANGE_THEIR_FIRST and arguments:
            self._change(arguments[0])

    def _function_key(self, node: Function) -> str:
        return f"<lambda>@{id(node)}" if isinstance(node, ast.Lambda) else self._key(node.name)

    def _visit_function(self, node: Function, key: str, instance: str = "") -> Block:
        signature = node.args
        defaults = [each for each in (*signature.defaults, *signature.kw_defaults) if each is not None]
        decorators = [] if isinstance(node, ast.Lambda) else node.decorator_list
        for each in defaults + decorators:
            self._visit(each)
        self._links[key].update(_as("holds", [link for each in defaults + decorators for link in self._sources(each)]))
        if isinstance(node, ast.Lambda):
            self._read(key)
        body: list[ast.AST] = [ast.Return(node.body)] if isinstance(node, ast.Lambda) else list(node.body)
        inside = list(_without_scopes(body))
        outer = {name for each in inside if isinstance(each, ast.Global | ast.Nonlocal) for name in each.names}
        parameters = [each.arg for each in ast.walk(signature) if isinstance(each, ast.arg)]
        local = {name for each in inside if not isinstance(each, ast.Import | ast.ImportFrom) for name in _bound(each)}
        before = self._block, self._trying, self._function
        self._block, self._trying, self._function = Block(), False, key
        self._enter({*parameters, *local} - outer)
        self._bodies[key].append(block := self._block)
        in_order = [self._key(each.arg) for each in (*signature.posonlyargs, *signature.args)]
        self._parameters[key].append((in_order, {name: self._key(name) for name in parameters}))
        last_first = zip(reversed(signature.args), reversed(signature.defaults), strict=False)
        for parameter, default in (*last_first, *zip(signature.kwonlyargs, signature.kw_defaults, strict=True)):
            if default is not None and not isinstance(default, ast.Constant):  # such as `memo={}`
                self._links[self._key(parameter.arg)].add((key, "part"))
        if instance and in_order:
            self._links[in_order[0]].add((instance, "is"))
            self._links[instance].add((in_order[0], "is"))
        for statement in body:
            self._visit(statement)
        if key == ".__init__" and in_order:  # its object is new
            block.changes = {change for change in block.changes if change[0] != in_order[0]}
        self._scopes.pop()
        self._block, self._trying, self._function = before
        return block

    def _visit_class(self, node: ast.ClassDef) -> None:
        key = self._key(node.name)
        self._links[f"{key}()"].add((key, "runs"))
        self._constructors[key] = []
        for each in (*node.bases, *node.decorator_list):
            self._visit(each)
            self._links[key].update(_as("holds", self._sources(each)))
        for member in node.body:
            if isinstance(member, ast.FunctionDef | ast.AsyncFunctionDef):
                body = self._visit_function(member, f".{member.name}", f"{key}()")
                if member.name == "__init__":
                    self._constructors[key].append(body)
                    in_order, by_name = self._parameters[".__init__"][-1]
                    self._parameters[key].append((in_order[1:], by_name))
                if member.name.startswith("__") or member.name == "for_game" or node.bases:  # it need not be named
                    self._bodies[key].append(body)
            else:
                self._enter(name for part in _without_scopes([member]) for name in _bound(part))
                self._visit(member)
                attributes = self._scopes.pop().values()
                if not isinstance(getattr(member, "value", None), ast.Constant | None):
                    for holder in key, f"{key}()":
                        self._links[holder].update((name, "holds") for name in attributes)

    def _link_arguments(self) -> None:
        for key, by_position, by_name in self._calls:
            for in_order, parameters in self._parameters.get(key, ()):
                for parameter, sources in zip(in_order, by_position, strict=False):
                    self._links[parameter].update(sources)
                for name, sources in [*by_name.items(), *(("", each) for each in by_position[len(in_order) :])]:
                    for parameter in [parameters[name]] if name in parameters else parameters.values():
                        self._links[parameter].update(sources)


def imported(node: ast.AST) -> Iterator[tuple[str, str]]:
    """Each name that an import binds, and the full name of what it stands for."""
    if isinstance(node, ast.Import):
        yield from ((each.asname or each.name.partition(".")[0], each.name) for each in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from ((each.asname or each.name, f"{node.module or ''}.{each.name}".lstrip(".")) for each in node.names)


def _bound(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Name):
        return [] if isinstance(node.ctx, ast.Load) else [node.id]
    if isinstance(node, ast.Import | ast.ImportFrom):
        return [name for name, _ in imported(node)]
    name = None if isinstance(node, ast.alias) else getattr(node, "name", None)  # as of a `def` or an `except`
    return [name] if isinstance(name, str) else []


def _flat_constant(node: ast.stmt) -> str:
    """The name in such as `ORDER = [3, 2, 4]`, whose copies and items share nothing with it that can change."""
    match node:
        case ast.Assign([ast.Name(name)], ast.List(items) | ast.Tuple(items)) if items:
            parts = [each for item in items for each in ast.walk(item) if isinstance(each, ast.expr)]
            return name if all(isinstance(each, ast.Constant | ast.Tuple | ast.UnaryOp) for each in parts) else ""
    return ""


def _without_scopes(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    for node in nodes:
        yield node
        if not isinstance(node, (Function, ast.ClassDef, *_COMPREHENSIONS)):
            yield from _without_scopes(ast.iter_child_nodes(node))


def _called(call: ast.Call) -> str:
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def _arguments(call: ast.Call) -> list[ast.expr]:
    return [*call.args, *(each.value for each in call.keywords)]


def _as(kind: Kind, links: Iterable[Link]) -> list[Link]:
    return [(key, was if was == "runs" else kind) for key, was in links]


def _through(links: Iterable[Link], deep: bool) -> list[tuple[str, bool]]:
    """What changes with a value that has these links. What it holds changes only by a deep change."""
    return [(key, deep or kind == "part") for key, kind in links if kind != "runs" and (deep or kind != "holds")]
