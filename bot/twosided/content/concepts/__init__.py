"""Concept cards, one TOML file each, named after the topic.

title                   for buttons and autocomplete
answer                  the first sentence, and the headline
example, frequentist, bayesian, mistake
                        the paragraphs. `both` stands in for the two schools where they agree
[let]                   named expressions that the text and the plot can use (see explain/templating.py)
plot                    an expression for the figure (see explain/concepts/)
lesson, related, try    buttons: a lesson, other cards, and a label with a request's token
names, keywords, questions
                        for finding it: what it is called, words that go with it, and ways of asking, one a line.
                        A card without them is reached only by a button or its title
cues                    for questions that do not name it: words that together point here (reading/concepts/cues.py)
narrow                  a background idea, which answers only a question that names it, and names no other card
[misconceptions.KEY]    `no` restates the belief that it rejects, `why` explains, and `held` has the patterns
                        that spot it in a question (see reading/concepts/beliefs.py)
"""

from typing import Any

from twosided.content import load


def cards() -> dict[str, dict[str, Any]]:
    return load("concepts")


def titles() -> dict[str, str]:
    return {topic: card["title"] for topic, card in cards().items()}
