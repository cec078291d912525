"""The rules by which a table of words reads them in context. A model keeps its own copy, so these can change."""

from dataclasses import dataclass

from kit.text.words import NEGATIONS, word_set

ROLES = {
    "negation": NEGATIONS | word_set("hardly barely scarcely rarely seldom"),
    "but": word_set("but however nevertheless nonetheless"),
    "although": word_set("although despite"),
    "pause": word_set(", ; : . ! ? ( ) -- – — … .. ... because except though yet and"),
    "stronger": word_set(
        """very really so too extremely absolutely totally utterly completely truly incredibly highly super terribly
        awfully exceptionally seriously especially deeply thoroughly remarkably unbelievably insanely ridiculously"""
    ),
    "weaker": word_set("slightly somewhat bit little kinda fairly mildly marginally occasionally"),
    "modal": word_set("would could should might 'd"),
    "have": word_set("have 've of"),
    "be": word_set("be"),
    "if": word_set("if"),
    "wish": word_set("wish wished hoped hoping supposed"),
    "can": word_set("can could"),
    "could": word_set("could"),
    "never": word_set("never"),
    "article": word_set("a any"),
    "affirming": word_set("only just doubt question wonder matter short"),
    "beyond": word_set("better worse more enough happier easier nicer simpler prouder finer friendlier"),
    "far": word_set("far"),
    "from": word_set("from"),
    "anything": word_set("anything"),
    "such": word_set("so such"),
}


@dataclass(frozen=True, repr=False)
class Rules:
    """``docs/methods.md`` says what each does."""

    roles: tuple[tuple[str, tuple[str, ...]], ...] = tuple(
        (role, tuple(sorted(words))) for role, words in ROLES.items()
    )
    negation_reach: int = 5
    wish_reach: int = 9
    """How many tokens each governs, unless its clause ends sooner."""
    stronger: float = 1.5
    weaker: float = 0.6
    before_but: float = 0.4
    after_but: float = 1.25
    conceded: float = 0.4
    in_a_name: float = 0.15
    long_sentence: tuple[float, float] = (10, -0.3)
    """Past so many tokens, a sentence counts as its length to this power."""
    closing: tuple[float, float, float, float] = (1, 2, 10, 20)
    """The last sentence's bonus, and in sentences: how fast it fades, the length at which it starts, and its rise."""
    story: tuple[tuple[str, int], ...] = ()
    """In thousandths of a log odds, how much each word marks a plot summary. Only format 1 models have these."""
    story_curve: tuple[float, float, float] = (1.05, 1.3, 3)
