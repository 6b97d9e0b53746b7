"""The judge of whether a page is too slow for high quality, on evidence that the tests make up."""

import pytest

from nbgames.widgets import bundle

LOAD = """async (modules) => {
    const urls = {};
    for (const [name, , text] of modules) {
        const linked = text.replace(/"nbgames\\/(.+)"/g, (_, file) => `"${urls[file]}"`);
        urls[name] = URL.createObjectURL(new Blob([linked], {type: "text/javascript"}));
    }
    Object.assign(window, await import(urls["renderers/pace.js"]));
}"""
JUDGE = """([drawings, apart, stores]) => {
    const kept = new Map();
    const storage = {getItem: (key) => kept.get(key) ?? null, setItem: (...pair) => kept.set(...pair)};
    const make = () => new Pace(() => { if (stores) return storage; throw new Error("not in this frame"); });
    const judge = make();
    [...drawings].forEach((sign, count) => judge.wants(count * apart) && judge.note(sign === "x"));
    return [judge.slow, make().slow];
}"""
TIME = """async ([held, finished, event]) => {
    let lost = false;
    const gl = {SIGNALED: 1, fenceSync: () => ({}), flush() {}, deleteSync() {}, isContextLost: () => lost};
    gl.getSyncParameter = () => Number(finished);
    performance.now = () => held;
    const late = isLate(gl, 0);
    if (event === "lost") lost = true;
    else if (event) document.dispatchEvent(new Event(event));
    return late.finally(() => delete performance.now);
}"""


@pytest.fixture
def page(host):
    host.page.evaluate(LOAD, bundle.modules("renderers/pace.js"))
    return host.page


def test_only_drawings_that_keep_being_late_make_a_page_slow_and_then_for_good(page):
    def verdicts(drawings, apart=250, stores=True):
        return page.evaluate(JUDGE, [drawings, apart, stores])

    assert verdicts("xxx.xxx" + "." * 50) == [True, True]
    assert verdicts("x" * 6, stores=False) == [True, False]
    assert verdicts("xxxxx" + "." * 8 + "x." * 50) == [False, False]
    assert verdicts("x" * 50 + "." * 500, apart=16) == [False, False]  # one stall, in an animation


def test_a_drawing_is_late_if_it_holds_up_the_page_or_is_unfinished_but_not_in_a_hidden_tab(page):
    def late(held=5, finished=True, event=None):
        return page.evaluate(TIME, [held, finished, event])

    assert [late(), late(held=100), late(finished=False)] == [False, True, True]
    assert [late(100, False, "visibilitychange"), late(100, False, "lost")] == [None, None]
