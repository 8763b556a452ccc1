"""Terms that several explanations use, each said once and slowly."""

from fractions import Fraction

from twosided.core.coins import UNIFORM, Prior
from twosided.prose.numbers import stated_percent
from twosided.prose.words import Words, prior_name

BAYES_FACTOR = (
    "A *Bayes factor* compares two ideas by how well each one predicted the data. Under 3 is weak evidence. "
    "From 10 it is strong."
)
Z_TEST = (
    "The *z-test* is a shortcut that needs no computer. It puts a smooth bell curve in place of the whole counts. "
    "Its z says how far off the result is, in steps of the usual luck of a sample (the *standard error*)."
)


def significance(is_significant: bool, level: Fraction) -> str:
    threshold = stated_percent(1 - level)
    rule = f"A p-value of {threshold} or less is called *significant*."
    if is_significant:
        return f"{rule} This one is, so the test rejects the claim. That says nothing about how far off the claim is."
    return f"{rule} This one is not, so the test does not reject the claim. That does not show that the claim is true."


def prior_and_posterior(prior: Prior, words: Words) -> str:
    flat = ", which treats every value as equally plausible" if prior == UNIFORM else ""
    return (
        f"A Bayesian starts with a *prior*: how plausible each {words.chance} is before any data. Here that is "
        f"{prior_name(prior, words)}{flat}. Values that predicted the data well then gain weight, and the rest lose "
        "it. The result is the *posterior*."
    )


def confidence_interval(level: Fraction) -> str:
    return (
        f"A *confidence interval* comes from a recipe that catches the truth in about {stated_percent(level)} of "
        "samples. The promise is about the recipe. This one interval either caught the truth or did not."
    )


def credible_interval(level: Fraction) -> str:
    return (
        f"A *credible interval* holds the middle {stated_percent(level)} of the posterior, "
        "or more if that comes in lumps. "
        "If you accept the prior, "
        "that is your probability that the truth is inside."
    )


def assumption(words: Words) -> str:
    bent = "" if words.is_coin else " No formula mends a sample that was picked in a slanted way."
    return f"**Both assume** that the {words.flips} are independent, and that all have the same chance.{bent}"
