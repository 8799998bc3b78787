"""What a dataset card needs and the product cannot know."""

from django.utils.translation import gettext_lazy as _

MAX_ANSWER_LENGTH = 30_000
REQUIRED = "source"

QUESTIONS = {
    REQUIRED: _("Where do the source texts come from, and who must be credited for them?"),
    "description": _("What is this corpus, and why was it made?"),
    "citation": _("How should it be cited?"),
    "funding": _("Who funded it?"),
    "glottocode": _("Glottocode"),
    "language": _("Which variety and spelling does it follow, by which dictionaries or grammars?"),
    "team": _("Where did the team work? How many are native speakers, or professionals?"),
    "consent": _("How did they agree to publication? Was there an ethical review?"),
    "guidelines": _("Which guidelines did they follow? Could they use machine translation?"),
    "preparation": _("How were the source texts chosen and prepared?"),
    "content": _("What are the texts about? Is anything personal, confidential or offensive?"),
    "limitations": _("Which errors or biases do you know of?"),
    "uses": _("What has it been used for, and what should it not be used for?"),
    "maintenance": _("At which web address can people find updates and report errors?"),
}
