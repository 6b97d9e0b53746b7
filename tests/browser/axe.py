"""The accessibility checker axe-core, which tools/check.py installs."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "tools/node_modules/axe-core/axe.min.js"
SERIOUS = """async root => (await axe.run(root)).violations
    .filter(fault => ["serious", "critical"].includes(fault.impact))
    .flatMap(fault => fault.nodes.map(node => `${fault.id}: ${node.html.slice(0, 90)} ${node.failureSummary}`))"""


def serious_faults(root):
    if not root.page.evaluate("Boolean(window.axe)"):
        root.page.evaluate(f"() => {{ const define = undefined; {AXE.read_text('utf-8')} }}")
    return root.evaluate(SERIOUS)
