_SETTLED = "max(abs(new[place] - old[place]) for place in old) <= 0.0001"

SLIPS = {
    "value_iteration": {
        "forgets the discount": ("discount * values", "values"),
        "discounts the reward too": ("(reward + discount * values", "discount * (reward + values"),
        "ignores the slips": ("world.chances(place, way)", "[(1, *world.chances(place, way)[0][1:])]"),
        "averages over the ways": ("{place: max(", "{place: mean("),
        "stops too soon": ("<= 0.0001", "<= 0.1"),
        "does not notice values that fall": ("abs(new[place] - old[place])", "new[place] - old[place]"),
        "lists one dict again and again": ("return sweeps", "return [new] * len(sweeps)"),
        "leaves out the zeros": ("return sweeps", "return sweeps[1:]"),
        "lists one dict after the zeros": ("return sweeps", "return sweeps[:1] + [new] * len(sweeps)"),
        "right, but always makes 1,000 sweeps": (_SETTLED, "len(sweeps) > 1000"),
        "right, but waits until nothing changes at all": (_SETTLED, "new == old"),
        "lists only the zeros and the last sweep": ("return sweeps", "return [sweeps[0], new]"),
        "lists the zeros and the last two sweeps": ("return sweeps", "return [sweeps[0], old, new]"),
        "adds the changes up": ("if max(abs", "if sum(abs"),
    },
    "q_learning": {
        "forgets the discount": ("discount * onward", "onward"),
        "never explores": ("dice.random() < explore", "False"),
        "always explores": ("dice.random() < explore", "True"),
        "explores when it should not": ("dice.random() < explore", "dice.random() > explore"),
        "believes each try": ("0.05 *", "1 *"),
        "adds up its targets": (" - table[place][way])", ")"),
        "looks onward from the old place": ("max(table[there].values())", "highest"),
        "learns what its own wandering is worth": (
            "max(table[there].values())",
            "table[there][dice.choice(ways)]",
        ),
        "asks for the odds": ("world.step(place, way)", "world.chances(place, way)[0][1:]"),
        "jumps to any place": ("there if there in table else world.start", "dice.choice(world.places)"),
        "right, but takes ten times the steps": ("range(steps)", "range(10 * steps)"),
        "explores on one step in ten": ("< explore", "< 0.1"),
        "explores on one step in five": ("< explore", "< 0.2"),
        "never looks onward to less than 0": ("max(table[there].values())", "max(0, *table[there].values())"),
        "begins below 0": ("way: 0 for", "way: -1 for"),
    },
}
REASONS = {
    "lists only the zeros and the last sweep": "expected: a dict for each sweep",
    "lists the zeros and the last two sweeps": "Does the list have a dict for each sweep?",
    "explores on one step in ten": "since explore=0.5 is the chance of a random way",
}
OTHER_WAYS = {
    "value_iteration": {
        "works in place, from the last place to the first": (
            "new = {place: max(worth(place, way, old) for way in world.actions()) for place in old}",
            "new = dict(old)\n        for place in reversed(old):\n"
            "            new[place] = max(worth(place, way, new) for way in world.actions())",
        ),
    },
    "q_learning": {
        "draws in another order, and takes the first on a tie": (
            "dice.choice(ways if dice.random() < explore else best)",
            "dice.choices([dice.choice(ways), best[0]], [explore, 1 - explore])[0]",
        ),
    },
}
