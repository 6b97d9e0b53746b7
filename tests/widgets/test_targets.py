"""Playing the moves of shapes."""

from tests.own.students import variant
from tests.widgets.page import Page


def mixed(self, pen):
    pen.circle(2.5, 0.5, 0.4, "red", move=(0, 0))
    pen.box(0, 2, 3, 1, "blue", move="never")
    pen.circle(0.5, 2.5, 0.4, None, move="go")


def with_moves(*moves):
    def apply(self, action):
        self.made = action

    return variant(rows=3, columns=3, cell=lambda *_: None, actions=lambda self: list(moves), apply=apply, draw=mixed)


def said(page):
    page.flush()
    return [effect["text"] for effect in page.effects() if effect["kind"] == "say"][-1]


def test_a_move_with_a_shape_has_no_button_and_no_cell_and_only_legal_ones_are_offered():
    with with_moves((0, 0), (1, 1), "go", "pass")(1).widget() as widget:
        picture = (page := Page(widget)).frame["picture"]
        assert [target.get("move") for target in picture["targets"]] == ["(0, 0)", None, "'go'"]
        assert ([button["label"] for button in picture["buttons"]], picture["clickable"]) == (["pass"], [4])
        page.send("tap", row=0, column=0)
        page.send("move", move=None)
        assert (widget.snapshot().moves_made, said(page)) == (0, "That is not a move now.")
        page.send("move", move="(0, 0)")
        assert widget.snapshot().made == (0, 0)


def test_a_hint_marks_the_shape_and_names_it():
    with variant(with_moves("go"), apply=lambda self, _: self.win())(1).widget() as widget:
        (page := Page(widget)).press("hint")
        assert (page.marks, said(page)) == ([("go", "")], "Hint: Move go, at row 3, column 1.")
