"""The tunes, as a browser synthesises them."""

from nbgames.widgets import bundle

RENDER = """async ({ TUNES, pluck }) => {
    const measured = {};
    for (const [name, tune] of Object.entries(TUNES)) {
        const context = new OfflineAudioContext(1, 3 * 16000, 16000);
        for (const note of tune({ count: 4, chain: 9, length: 16 })) pluck(context, 0, note);
        const samples = (await context.startRendering()).getChannelData(0).map(Math.abs);
        const peak = samples.reduce((most, sample) => Math.max(most, sample));
        measured[name] = [peak, samples.findLastIndex((sample) => sample > 0) / 16000];
    }
    return measured;
}"""


def test_each_tune_is_audible_and_short_and_five_at_once_do_not_clip(host):
    tunes = host.page.evaluate(f"({RENDER})({bundle.script('core/tunes.js')})")
    assert {"lock", "rows", "merge", "triple", "word", "count", "go", "won", "end"} <= tunes.keys()
    assert {name: found for name, found in tunes.items() if not (0.03 < found[0] < 0.2 and found[1] < 1.5)} == {}
