SLIPS = {
    "longest_word": {
        "returns the shortest": ("max(", "min("),
        "misses a word at the end": ("len(line) + 1", "len(line)"),
        "counts its starts by the words": ("range(len(line))", "range(len(words))"),
        "counts its ends by the words": ("len(line) + 1", "len(words) + 1"),
        "looks only at the start": ("start in range(len(line))", "start in [0]"),
        "takes the last on a tie": ("in pieces if", "in reversed(pieces) if"),
        "breaks a tie by the alphabet": ("in pieces if", "in sorted(pieces) if"),
        "reads across gaps": ("    pieces =", '    line = line.replace(".", "")\n    pieces ='),
        "looks for a longer word only after the end of the last": """
def longest_word(line, words):
    best, start = "", 0
    while start < len(line):
        found = [line[start:end] for end in range(start, len(line) + 1) if line[start:end] in words]
        word = max(found, key=len, default="")
        best, start = max(best, word, key=len), start + max(1, len(word))
    return best
""",
    },
    "completions": {
        "does not go below the prefix": ("below(child))", "[])"),
        "leaves out the prefix itself": ("below(follow(trie, prefix))", "below(follow(trie, prefix)) - {prefix}"),
        "stops at the first word of a branch": (
            "        return {",
            '        if "$" in node:\n            return {node["$"]}\n        return {',
        ),
        "skips a letter that has no branch": (
            "return below(follow(trie, prefix))",
            "for letter in prefix:\n        trie = trie.get(letter, trie)\n    return below(trie)",
        ),
        "uses the lesson's words, not the trie's": """
def completions(trie, prefix):
    return {word for word in words if word.startswith(prefix)}
""",
        "keeps the words of earlier calls": """
def completions(trie, prefix, found=set()):
    for key, child in follow(trie, prefix).items():
        if key == "$":
            found.add(child)
        else:
            completions(trie, prefix + key)
    return found
""",
    },
    "matches": {
        "takes the dot for a letter": ('(key, ".")', "(key,)"),
        "follows the end of a word as a branch": ('key != "$" and ', ""),
        "assumes that every path ends in a word": (' if "$" in node', ""),
        "returns longer words too": (
            '{node["$"] for node in nodes if "$" in node}',
            '{word for node in nodes for word in completions(node, "")}',
        ),
        "returns shorter words too": """
def matches(trie, pattern):
    found = {trie["$"]} if "$" in trie else set()
    for key, child in trie.items():
        if pattern and key != "$" and pattern[0] in (key, "."):
            found |= matches(child, pattern[1:])
    return found
""",
        "fills in only one dot": """
def matches(trie, pattern):
    nodes = [follow(trie, pattern.replace(".", letter, 1)) for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    return {node["$"] for node in nodes if "$" in node}
""",
    },
}
