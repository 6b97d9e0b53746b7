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
    },
}
