"""Small games for several players, as an author would write them."""

import nbgames


class Nim(nbgames.BoardGame):
    """Take one to three sticks. Whoever takes the last one wins."""

    players = "red", "blue"
    rows, columns = 1, 10

    def setup(self, sticks=10):
        self.sticks = sticks

    def actions(self):
        return range(1, min(3, self.sticks) + 1)

    def apply(self, taken):
        self.sticks -= taken
        if not self.sticks:
            self.win()

    def cell(self, row, column):
        return "tan" if column < self.sticks else None


class Trio(Nim):
    """Take one to three sticks, three players in turn. Whoever takes the last one wins."""

    players = "red", "green", "blue"


class Pig(nbgames.BoardGame):
    """Roll to add to your pot, or hold to bank it. A one empties the pot and ends your turn. 20 points win."""

    players = "Ann", "Ben"
    rows, columns = 1, 3

    def setup(self, target=20):
        self.target, self.pot, self.banked = target, 0, dict.fromkeys(self.players, 0)

    def actions(self):
        return ["roll", "hold"] if self.pot else ["roll"]

    def apply(self, move):
        if move == "hold":
            self.banked[self.player] += self.pot
            self.pot = 0
            if self.banked[self.player] >= self.target:
                self.win()
        elif (die := self.random.randint(1, 6)) == 1:
            self.pot = 0
        else:
            self.pot += die
            self.next_player = self.player

    def cell(self, row, column):
        return [self.banked["Ann"], ("gold", self.pot), self.banked["Ben"]][column]


class Pairs(nbgames.BoardGame):
    """Turn two cards. A pair is yours, and you go again; other cards stay face up. The most pairs win."""

    players = "red", "blue"
    rows, columns = 2, 4

    def setup(self):
        self.cards = list("AABBCCDD")
        self.random.shuffle(self.cards)
        self.seen, self.owners, self.first = set(), {}, None

    def actions(self):
        return [divmod(place, 4) for place in range(8) if place not in self.owners and place != self.first]

    def apply(self, move):
        place = 4 * move[0] + move[1]
        self.seen.add(place)
        if self.first is None:
            self.first, self.next_player = place, self.player
            return
        if self.cards[place] == self.cards[self.first]:
            self.owners |= {place: self.player, self.first: self.player}
            self.next_player = self.player
        self.first = None
        if len(self.owners) == 8:
            red = list(self.owners.values()).count("red")
            self.tie() if red == 4 else self.win("red" if red > 4 else "blue")

    def cell(self, row, column):
        place = 4 * row + column
        if place not in self.seen:
            return "gray"
        return self.owners.get(place, "gold" if place == self.first else "white"), self.cards[place]

    def sample_hidden(self, seed=None):
        twin = super().sample_hidden(seed)
        unseen = [place for place in range(8) if place not in self.seen]
        cards = sorted(self.cards[place] for place in unseen)
        twin.random.shuffle(cards)
        for place, card in zip(unseen, cards, strict=True):
            twin.cards[place] = card
        return twin
