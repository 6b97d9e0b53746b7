SLIPS = {
    "margin": {
        "divides by n": ("np.sqrt(len(lines))", "len(lines)"),
        "does not divide": (" / np.sqrt(len(lines))", ""),
        "forgets the 2": ("2 * ", ""),
        "takes two off the count": ("ddof=1", "ddof=2"),
        "uses the variance": ("np.std", "np.var"),
        "uses the mean distance from the mean": ("np.std(lines, ddof=1)", "np.mean(np.abs(lines - np.mean(lines)))"),
        "assumes the lesson's 500 games": ("len(lines)", "500"),
    },
    "three_weights": {
        "rewards landing high": ('"landing_height": -1', '"landing_height": 1'),
        "has every sign wrong": (": -", ": "),
        "returns the example": 'def three_weights():\n    return {"holes": -1}',
        "only keeps low and avoids holes": 'def three_weights():\n    return {"landing_height": -1, "holes": -4}',
        "measures holes in three ways": """
def three_weights():
    return {"holes": -3, "hole_depth": -1, "rows_with_holes": -1}
""",
    },
}
OTHER_WAYS = {
    "margin": {"takes 1.96, and the other deviation": ("2 * np.std(lines, ddof=1)", "1.96 * np.std(lines)")},
}
WITHOUT_A_BOARD = {"margin"}
