"""The star that a win against a character earns."""

from ...players.roster import PROFILES
from ...rules.terms import Variant
from ...storage.progress import Progress


def award_star(progress: Progress, opponent: str, variant: Variant, was_helped: bool) -> str:
    """For a win from the empty board. Returns what to say of it."""
    profile = PROFILES.get(opponent)
    if not (profile and profile.has_star and variant in profile.variants):
        return ""
    progress.refresh()
    held = progress.stars.get(profile.id)
    if held == "clean" or (held and was_helped):
        return f"You already hold {profile.name}'s star."
    progress.award_star(profile.id, clean=not was_helped)
    if held:
        return f"No undo or hint: {profile.name}'s star gets its ring!"
    return f"You earned {profile.name}'s star{'' if was_helped else ', with no undo or hint'}!"
