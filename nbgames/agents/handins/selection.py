"""Which statements of a hand-in run: all but those that show or test something and cannot change the agent."""

import ast
from collections.abc import Iterable
from typing import NamedTuple

from nbgames.agents.handins.effects import Block, Effects, imported, is_global
from nbgames.agents.handins.sandbox import Step
from nbgames.agents.handins.source import Statement

_SHOWING = {"print", "pprint", "display"}
_TESTING = {"assert", "await", "input", "get_ipython", "unittest", "doctest", "pytest", "timeit", "cProfile"}
_TESTING |= {
    "evaluate",
    "tournament",
    "review",
    "widget",
    "autoplay",
    "subprocess",
    "ipywidgets",
    "matplotlib",
    "seaborn",
}
_TESTING |= {"Arcade", "BananaMerge", "BlockDrop3D", "FallingLetters", "FeltMahjong", "Puzzles", "Race", "Tetris"}
_BY_NAME = {"globals", "exec"}  # with these, code may reach any variable
# State that no variable holds: the words that change it, and those that depend on it.
_CHANCE = {"random", "manual_seed"}
_WRITING = {"save", "savez", "savez_compressed", "savetxt", "dump", "write", "writelines", "write_text", "write_bytes"}
_READING = {"open", "load", "loadtxt", "read_text", "read_bytes"}
_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom


class Selection(NamedTuple):
    """The `steps` to run. Each of the `doubts` is the place of a test that is left out, yet may change the agent."""

    steps: list[Step]
    doubts: list[str]


def select(statements: list[Statement], effects: Effects, function: str, is_notebook: bool) -> Selection:
    blocks = effects.statements
    agents_own = effects.reached([Block(reads={function})])
    is_test = [
        _shows(statement.node, block, function, is_notebook) or _tests(statement, effects.reached([block]) - agents_own)
        for statement, block in zip(statements, blocks, strict=True)
    ]
    marked = [each for each, test in zip(statements, is_test, strict=True) if test or each.role == "main"]
    test_cells = {each.code.co_filename for each in marked if is_notebook}
    among_tests = [test or each.code.co_filename in test_cells for each, test in zip(statements, is_test, strict=True)]
    needed, doubts = _needed(statements, effects, function, among_tests)
    agents_names = {function} | {key for block in agents_own for key in block.reads if effects.is_function(key)}
    own_state = effects.changed(agents_own) | _binds(agents_own)
    steps, missing = [], set[str]()
    for number, (statement, block) in enumerate(zip(statements, blocks, strict=True)):
        node = statement.node
        if number in needed:
            is_check = isinstance(node, ast.Assert) or (is_test[number] and needed[number] <= own_state)
            steps.append(Step(statement.code, (AssertionError,) if is_check else ()))
            missing -= block.binds
            continue
        reached = effects.reached([block], tried=True)
        used = {key for each in reached for key in each.reads | each.tries}
        is_trial = _imports_for_tests(node) if isinstance(node, _DEFINITIONS) else not used.isdisjoint(agents_names)
        if is_test[number] or is_trial or used & missing or (among_tests[number] and _only_computes(node, effects)):
            missing |= set(filter(is_global, _binds(reached) | effects.changed(reached))) - agents_names
        else:
            steps.append(Step(statement.code, (BaseException,) if is_notebook else ()))
            missing -= block.binds
    return Selection(steps, doubts)


def _shows(node: ast.stmt, block: Block, function: str, is_notebook: bool) -> bool:
    """In a `.py` file, a loop that prints and does not use the agent is taken for a part of the import."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Name):
        return True
    return bool(block.words & _SHOWING) and (is_notebook or isinstance(node, ast.Expr) or function in block.reads)


def _tests(statement: Statement, reached: set[Block]) -> bool:
    return statement.role == "never" or not _words(reached).isdisjoint(_TESTING)


def _imports_for_tests(node: ast.stmt) -> bool:
    """Whether all that it imports is only for those. A library of plots takes each worker a second."""
    names = [full.split(".") for _, full in imported(node)]
    return bool(names) and not any(map(_TESTING.isdisjoint, names))


def _needed(
    statements: list[Statement], effects: Effects, function: str, among_tests: list[bool]
) -> tuple[dict[int, set[str]], list[str]]:
    """By its number, each statement that may change the agent, with what it changes; and the doubts.

    It goes from the last statement to the first, and keeps what the rest depends on.
    """
    blocks, needed, doubts = effects.statements, {}, []
    is_seeded = any("seed" in word for word in _words(effects.reached(blocks)))
    names, values, words = set[str](), set[str](), set[str]()

    def depend_on(reads: set[str], block: Block) -> None:
        called = effects.reached([block], tried=True) - {block}
        names.update(filter(is_global, reads.union(*(each.reads | each.tries for each in called))))
        values.update(effects.held(block.reads | block.tries | names))
        used = _words([block, *called])
        words.update(_WRITING if used & _READING else ())
        names.update(_binds(blocks) if used & _BY_NAME else ())

    def changes(reached: set[Block]) -> set[str]:
        return (_binds(reached) & names) | (effects.changed(reached) & values) | (_words(reached) & (words | _BY_NAME))

    depend_on({function}, Block(reads={function}))
    for number in reversed(range(len(statements))):
        statement, block = statements[number], blocks[number]
        # What the agent does to itself while it is tested, such as filling a cache, is no part of making it.
        changed = changes(effects.reached([block], stop=function if among_tests[number] else ""))
        changed |= block.binds & {"*"}
        if not among_tests[number] and _alters_a_library(statement.node, effects):
            changed.add("a library")
        if changed and statement.role != "never":
            needed[number] = changed
            names.difference_update(_always_bound(statement.node))
            depend_on((block.reads | block.tries) - _bound_before_use(statement.node), block)
            words.update(_CHANCE if is_seeded and _words(effects.called(block)) & _CHANCE else ())
        elif changes(effects.reached([block], tried=True)):
            doubts.append(statement.place)
    return needed, doubts[::-1]


def _binds(blocks: Iterable[Block]) -> set[str]:
    return {key for block in blocks for key in block.binds}


def _words(blocks: Iterable[Block]) -> set[str]:
    return {word for block in blocks for word in block.words}


def _names(node: ast.AST, context: type = ast.expr_context) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, context)}


def _always_bound(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.Assign):
        return {name for target in node.targets for name in _names(target, ast.Store)}
    return {node.name} if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) else set()


def _bound_before_use(node: ast.stmt) -> set[str]:
    """The names that a loop or a `with` sets for itself, so that their earlier values do not matter."""
    return _names(node, ast.Store) - _used_first([node], set())


def _used_first(nodes: list[ast.stmt], bound: set[str]) -> set[str]:
    used = set()
    for node in nodes:
        if isinstance(node, ast.For):
            inner = _used_first(node.body, bound | _names(node.target, ast.Store))
            used |= (_names(node.iter) - bound) | inner | _used_first(node.orelse, bound)
        elif isinstance(node, ast.If | ast.While):
            used |= (_names(node.test) - bound) | _used_first(node.body, bound) | _used_first(node.orelse, bound)
        elif isinstance(node, ast.With):
            used |= {name for item in node.items for name in _names(item, ast.Load)} - bound
            used |= _used_first(node.body, bound.union(*(_names(item, ast.Store) for item in node.items)))
        else:
            used |= _names(node, ast.Load if isinstance(node, ast.Assign) else ast.expr_context) - bound
            bound = bound | _always_bound(node)
    return used


def _is_a_librarys(node: ast.expr, effects: Effects) -> bool:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return isinstance(node, ast.Name) and (node.id in effects.libraries or node.id == "__import__")


def _alters_a_library(node: ast.stmt, effects: Effects) -> bool:
    """As `os.environ["DEPTH"] = "3"` does."""
    targets = node.targets if isinstance(node, ast.Assign) else []
    return any(not isinstance(target, ast.Name) and _is_a_librarys(target, effects) for target in targets)


def _only_computes(node: ast.stmt, effects: Effects) -> bool:
    """Whether it may take time, and is no setting of a library, such as `sys.setrecursionlimit(9999)`."""
    if isinstance(node, ast.Expr) and _is_a_librarys(node.value, effects):
        return "sleep" in ast.unparse(node)
    is_work = any(isinstance(each, ast.Call | ast.For | ast.While) for each in ast.walk(node))
    return is_work and not isinstance(node, _DEFINITIONS)
