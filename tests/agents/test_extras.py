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


def run(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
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
