"""Fix an experiment's data, so that nothing it is scored on is among what it learns from."""

from dataclasses import replace
from typing import Any

from multitext.engines.interface import SAMPLES_SHOWN
from multitext.engines.material import Material, Monotext
from multitext.experiments.plans import Plan, Use
from multitext.experiments.queries import experiment_named
from multitext.experiments.storing import unpacked
from multitext.experiments.training.selection import Selection
from multitext.experiments.training.snapshot import Snapshot


def take_snapshot(plan: Plan) -> tuple[Snapshot, list[dict[str, Any]]]:
    """The data, and the counts of what each corpus gave and lost."""
    learned, tuned_on = _seen_by(plan.parent) if plan.parent else ([], [])
    selection = Selection(plan, {Use.TEST: learned + tuned_on, Use.DEV: learned})
    selection.leave_out_evaluation_sets()
    for use in (Use.TEST, Use.DEV) if plan.has_dev_data else (Use.TEST,):
        if not selection.parts_for(use):
            selection.hold_out(use)
        selection.check_scored(use)
        selection.leave_out_overlap_with(use)
        selection.check_unseen_by_parent(use)
    if not plan.recipe.learns:
        selection.discard(Use.TRAIN)  # it only told which segments to hold out
    test = selection.bitexts(Use.TEST)
    # A system that is not tuned shows its samples, and its unknown tokens, on these.
    stand_in = [replace(each, pairs=each.pairs[:SAMPLES_SHOWN]) for each in test]
    material = Material(
        selection.bitexts(Use.TRAIN),
        selection.bitexts(Use.DEV) if plan.has_dev_data else stand_in,
        list(selection.monotexts()),
        selection.bitexts(Use.DICTIONARY),
        selection.bitexts(Use.PRETRAIN),
    )
    ids = {str(each): selection.ids(Use.TEST, each) for each in plan.directions}
    parts = sorted(selection.parts, key=lambda each: Use.values.index(each.choice.use))
    return Snapshot(material, test, ids, learned, tuned_on), [each.counts() for each in parts]


def _seen_by(slug: str) -> tuple[list[Monotext], list[Monotext]]:
    """Its dev data may tune a child too, but gives no honest test score."""
    snapshot = unpacked(experiment_named(slug).snapshot, Snapshot)
    return list(snapshot.learned()), snapshot.tuned_on()
