"""Who scored what against whom."""

from ..support.pickling import stored
from ..support.rows import TextTable


@stored
class Crosstable(dict[str, dict[str, float]]):
    """`table[a][b]` is the points that `a` won against `b`. The best player comes first."""

    def shown(self) -> TextTable:
        """The columns go by rank, as thirty names would not fit side by side."""
        ranks = [str(rank) for rank in range(1, len(self) + 1)]
        rows = []
        for rank, (name, own) in zip(ranks, self.items(), strict=True):
            points = [f"{own[each]:g}" if each in own else "" for each in self]
            rows.append([rank, name, *points, f"{sum(own.values()):g}"])
        return TextTable(["rank", "player", *ranks, "points"], rows)

    def __repr__(self) -> str:
        return self.shown().text()

    def _repr_html_(self) -> str:
        return self.shown().html()
