from django.apps import AppConfig


class SynthesisConfig(AppConfig):
    name = "multitext.synthesis"
    corpus_tools = [
        "multitext.synthesis.tools.translate.TOOL",
        "multitext.synthesis.tools.back_translate.TOOL",
        "multitext.synthesis.tools.round_trip.TOOL",
        "multitext.synthesis.tools.mask.TOOL",
    ]
