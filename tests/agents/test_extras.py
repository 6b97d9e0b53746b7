import subprocess
import sys

WITHOUT_EXTRAS = """
import sys
sys.modules.update(dict.fromkeys(["gymnasium", "joblib", "matplotlib", "numba"]))
from nbgames import agents, registry

for name in registry.GAMES:
    result = agents.evaluate(agents.best(name), name, [0], max_moves=1)
assert "<table>" in result._repr_html_()
for call in (
    lambda: __import__("nbgames.envs"),
    lambda: agents.evaluate(agents.random(), "banana", n_jobs=2),
    result.plot,
    lambda: agents.research_lines("bcts"),
):
    try:
        call()
    except ImportError as error:
        print(error)
"""

BROKEN_NUMBA = """
import sys
sys.path.insert(0, sys.argv[1])
import gymnasium, nbgames.envs
from nbgames import agents

envs = gymnasium.make_vec("nbgames/Tetris-v0", 2, actions="placements")
print(type(envs).__name__, envs.reset(seed=1)[1]["action_mask"].any())
try:
    agents.research_lines("bcts")
except ImportError as error:
    print(error)
"""


def run(code, *arguments):
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_importing_the_agents_loads_nothing_heavy():
    loaded = run("import sys, nbgames.agents; print(*sys.modules, sep='\\n')")
    assert "nbgames.agents" in loaded
    assert not {"gymnasium", "numba", "joblib", "matplotlib", "ipywidgets"} & set(loaded)


def test_agents_need_no_extra_and_the_rest_says_what_to_install():
    messages = run(WITHOUT_EXTRAS)
    for message, package in zip(messages, ["gymnasium", "joblib", "matplotlib", "numba"], strict=True):
        assert message.endswith(f'needs {package}, which is not installed; run: pip install "nbgames[agents]"')


def test_a_numba_that_fails_to_import_counts_as_absent(tmp_path):
    (tmp_path / "numba.py").write_text("raise OSError('no llvmlite.dll')")
    said = ["SyncVectorEnv True", "research_lines needs numba, which fails to import: no llvmlite.dll"]
    assert run(BROKEN_NUMBA, tmp_path) == said
