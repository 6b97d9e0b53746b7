"""Keeping the 3D games at high quality, where software WebGL would have them drop it at a moment of its own."""

VERDICT = "nbgames-quality"  # of static/renderers/pace.js


def keep_quality_high(browser):
    """Have each page of this browser start with the verdict that it is quick."""
    new_context = browser.new_context

    def judged(**options):
        context = new_context(**options)
        context.add_init_script(f"try {{ sessionStorage['{VERDICT}'] ??= 'high' }} catch {{}}")
        return context

    browser.new_context = judged
    return browser
