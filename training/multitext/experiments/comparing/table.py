"""One direction of a comparison."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache

from multitext.engines import comparison
from multitext.engines.comparison import Figures, Lines, System
from multitext.engines.interface import SAMPLES_SHOWN
from multitext.experiments.comparing.corrections import Corrected
from multitext.experiments.loading import model_of, translations
from multitext.experiments.models import Experiment
from multitext.experiments.outputs import Output
from multitext.experiments.plans import Use
from multitext.jobs.actions import Report
from multitext.languages.wording import worded_plural


@dataclass
class Table:
    """The runs in one direction. The first is the baseline, and its test data are the table's."""

    runs: Sequence[tuple[Experiment, Output]]
    corrected: Corrected | None
    beams: Sequence[int]
    report: Report

    @property
    def test(self) -> Output:
        return self.runs[0][1]

    @property
    def has_other_sources(self) -> bool:
        return bool(self.corrected and self.corrected.counts["sources"])

    def figures(self) -> Figures:
        test, corrected = self.test, self.corrected
        systems = [
            system
            for experiment, output in self.runs
            if (output.sources, output.references) == (test.sources, test.references)
            for system in self._systems(experiment, output)
        ]
        better = corrected.references if corrected else None
        found = comparison.compare(systems, test.references, better)
        rows = [row for experiment, _ in self.runs for row in self._rows(experiment, found)]
        samples = [
            {
                "text": text,
                "reference": test.references[n],
                "outputs": [[e.name, e.texts[n]] for e in _first_of_each(systems)],
            }
            for n, text in enumerate(test.sources[:SAMPLES_SHOWN])
        ]
        changes = corrected.counts if corrected else None
        return {**test.direction._asdict(), "scores": rows, "samples": samples, "changes": changes}

    def _systems(self, experiment: Experiment, output: Output) -> list[System]:
        """A model is loaded only for what it has not translated yet."""
        if not experiment.model:
            return [System(experiment.slug, output.texts)]
        stored = dict(zip(output.sources, output.texts, strict=True))
        with ExitStack() as stack:
            model = cache(lambda: stack.enter_context(model_of(experiment)))

            def translate(lines: Lines, beam: int | None) -> Lines:
                known = {} if beam else stored
                if new := [line for line in lines if line not in known]:
                    self.report(
                        0,
                        worded_plural(
                            "Translating {count} line with {experiment}.",
                            "Translating {count} lines with {experiment}.",
                            len(new),
                            experiment=experiment,
                        ),
                    )
                    made = translations(model(), new, output.direction, self.report, beam)
                    known = known | dict(zip(new, made, strict=True))
                return [known[line] for line in lines]

            sources = self.corrected.sources if self.corrected else None
            own = experiment.plan.recipe.settings.get("beam")
            asked = (output.sources, sources, own, self.beams)
            return list(comparison.systems_of(experiment.slug, translate, *asked))

    def _rows(self, experiment: Experiment, found: Sequence[Figures]) -> list[Figures]:
        """One that was scored on other segments keeps its own scores, and is paired with none."""
        paired = [row for row in found if row["system"] == experiment.slug]
        wanted = (Use.TEST, *self.test.direction)
        own = next(e for e in experiment.scores if (e["use"], e["source"], e["target"]) == wanted)
        facts = {
            "experiment": experiment.slug,
            "recipe": experiment.plan.recipe.name,
            "same_test_data": bool(paired),
            "read_original_sources": self.has_other_sources and not experiment.model,
        }
        return [own | row | facts for row in paired or [{"deltas": {}, "p_values": {}}]]


def _first_of_each(systems: Sequence[System]) -> list[System]:
    return [e for n, e in enumerate(systems) if not n or e.name != systems[n - 1].name]
