from functools import partial

from django.apps import AppConfig
from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext

from multitext.languages.wording import Translator, translate_with


class WebConfig(AppConfig):
    name = "multitext.web"

    def ready(self) -> None:
        translate_with(Translator(gettext, ngettext, partial(number_format, force_grouping=True)))
