"""What the explorer and the trainer say of the repertoire."""

from .repertoire import Entry
from .rules_of_thumb import advice, rates, rule_behind

END_OF_LINE = "The line ends here: whatever Gold does, Coral wins within 8 moves."


def clue(entry: Entry) -> str:
    """It does not name the move."""
    if rule := rule_behind(entry.position, entry.move):
        return f"{rule.name}: {rule.words[0].lower()}{rule.words[1:]}"
    return "No rule of thumb gives this move. It is one to remember."


def advice_in_words(entry: Entry) -> str:
    if rule := rule_behind(entry.position, entry.move):
        positions, kept, by_chance = rates()[rule]
        return (
            f"{clue(entry)} In real games that keeps the win {kept / positions:.0%} of the time, "
            f"and a random drop {by_chance / positions:.0%}."
        )
    said = f"A move to remember: {entry.move.label}."
    if not (advised := advice(entry.position)):
        return f"{said} No rule of thumb applies here."
    move = advised.moves[0]
    worth = (
        "also wins, but leaves more to learn" if move in entry.winning else "throws the win away"
    )
    return f"{said} “{advised.rule.name}” gives {move.label}, which {worth}."
