"""What `--no-solutions` takes out."""

import json
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from nbgames._notebooks.solutions import UnclearSolutionError, warn_of_solutions, without_solutions
from tools.local_pyodide import ROOT

STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
ANSWER = {"nbgrader": {"solution": True, "grade_id": "answer"}}


def for_pupils(*cells, **metadata):
    bare = without_solutions(json.dumps(new_notebook(cells=list(cells), metadata=metadata)).encode())
    assert b"SECRET" not in bare
    assert without_solutions(bare) == bare
    nbformat.validate(notebook := nbformat.reads(bare, 4))
    return notebook.cells


def test_the_guides_homework_keeps_its_task_and_its_open_test():
    examples = re.findall(r"(?s)```python\n(.*?)\n```", (ROOT / "docs" / "teaching.md").read_text("utf-8"))
    answer, tests = (next(text for text in examples if marker in text) for marker in ("BEGIN SOL", "BEGIN HID"))
    cells = for_pupils(new_code_cell(answer, metadata=ANSWER), new_code_cell(tests))
    assert cells[0].source == answer.partition("###")[0] + STUB.replace("\n", "\n    ")
    assert cells[1].source == tests.partition("\n### BEGIN")[0]


@pytest.mark.parametrize(
    ("begin", "end"),
    [
        ("###BEGIN SOLUTION", "###END SOLUTION"),
        ("# begin solution", "# End of solution."),
        ("### BEGIN  SOLUTION ###", "### END\N{NO-BREAK SPACE}SOLUTION ###"),
        ("## Begin Solution (2 marks)", "## end solutions"),
        ("# START_SOLUTION", "# END-SOLUTION"),
        ("pass  # begin solution", "SECRET  ### END SOLUTION"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_markers_count_as_people_type_them(begin, end, newline):
    script = newline.join(["# Grüße", "def f():", f"\t{begin}", "\treturn SECRET", f"\t{end}", "f()", ""])
    bare = without_solutions(script.encode().replace("ü".encode(), b"\xfc"), ".PY")
    assert bare.splitlines()[1:] == [b"def f():", b"\t# YOUR CODE HERE", b"\traise NotImplementedError()", b"f()"]
    assert bare.startswith(b"# Gr\xfc")  # it need not be in UTF-8


@pytest.mark.parametrize(
    ("cell", "wanted"),
    [
        (new_markdown_cell("Why?\n<!-- begin solution -->\nSECRET\n**End solution**"), "Why?\nYOUR ANSWER HERE"),
        (new_markdown_cell("Draw it.\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ==="), "Draw it."),
        (new_code_cell("a\n# BEGIN HIDDEN TEST\nSECRET\n# END HIDDEN TESTS\nb"), "a\nb"),
        (new_code_cell("#BEGIN SOLUTION\n#BEGIN HIDDEN TESTS\n#END HIDDEN TESTS\nSECRET\n#END SOLUTION"), STUB),
        (new_markdown_cell("SECRET", metadata=ANSWER), "YOUR ANSWER HERE"),
        (new_code_cell("# YOUR CODE HERE\nSECRET", metadata=ANSWER), STUB),
        (new_code_cell(f"x = 1\n{STUB}", metadata=ANSWER), f"x = 1\n{STUB}"),
        (new_markdown_cell("## Solution\nWe begin solution 2 here."), "## Solution\nWe begin solution 2 here."),
    ],
)
def test_each_kind_of_cell_is_left_as_nbgrader_hands_it_out(cell, wanted):
    assert for_pupils(cell)[0].source == wanted


def test_no_output_picture_or_saved_widget_shows_what_was_taken_out():
    def ran(source, printed, **fields):
        return new_code_cell(source, outputs=[new_output("stream", text=printed)], execution_count=1, **fields)

    task = new_markdown_cell("![](attachment:the%20task.png)\nBEGIN SOLUTION\n![](attachment:a.png)\nEND SOLUTION")
    task.attachments = {"the task.png": {"image/png": "task"}, "a.png": {"image/png": "SECRET"}}
    cells = for_pupils(
        ran("example()", "42"),
        ran("SECRET", "SECRET", metadata={"tags": ["Solution"]}),
        ran("### BEGIN SOLUTION\nSECRET\n### END SOLUTION", "SECRET"),
        ran("print(answer)", "SECRET"),
        task,
        widgets={"state": "SECRET"},
    )
    assert (cells[0].outputs[0].text, [*cells[-1].attachments]) == ("42", ["the task.png"])


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("x\n### BEGIN SOLUTION\ny\n### END SOLUTON", 'line 2 has "BEGIN SOLUTION" with no "END SOLUTION"'),
        ("### BEGN HIDDEN TESTS\n### END HIDDEN TESTS", 'line 2 has "END HIDDEN TESTS" with no "BEGIN HIDDEN TESTS"'),
        ("# BEGIN SOLUTION\n# BEGIN SOLUTION\n# END SOLUTION", 'line 1 has "BEGIN SOLUTION" with no "END SOLUTION"'),
        ("# BEGIN SOLUTION\n# END HIDDEN TESTS", 'line 2 has "END HIDDEN TESTS"'),
        ("x = # BEGIN SOLUTION 42 # END SOLUTION", "line 1 has two markers"),
    ],
)
def test_a_block_whose_ends_are_unclear_is_refused_by_its_place(source, said, tmp_path, capsys):
    nbformat.write(new_notebook(cells=[new_code_cell(), new_code_cell(source)]), path := tmp_path / "quiz.ipynb")
    with pytest.raises(UnclearSolutionError, match=f"cell 2, {said}"):
        without_solutions(path.read_bytes())
    warn_of_solutions([path])
    assert "still holds worked solutions" in capsys.readouterr().out
