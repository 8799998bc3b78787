"""What a project's export says of the translations that a machine began."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from multitext.datasets.models import Column
from multitext.formats.marks import MACHINE_MADE
from multitext.workflows.models import Project, Revision
from multitext.workflows.post_edits import post_edits_of

POST_EDITED = "post_edited"
"""The language whose texts in this row descend from a machine's, the final one included."""
OF_DRAFTS = ("draft", "draft_model", "draft_change")


@dataclass(frozen=True)
class Start:
    """A machine's text, from which people went on."""

    text: str
    facts: Mapping[str, str]

    def marks(self, target: str, versions: Mapping[str, str]) -> dict[str, str]:
        """`versions` are by column. Those that nobody has changed are the machine's own."""
        same = " ".join(name for name, e in versions.items() if e.split() == self.text.split())
        return {POST_EDITED: target, **({MACHINE_MADE: same} if same else {}), **self.facts}


class MachineText:
    """A project has it from drafts, or because the translation that it corrects is a machine's."""

    def __init__(self, project: Project, columns: Sequence[Column]) -> None:
        made = [each.language for each in columns if each.origin != Column.Origin.IMPORTED]
        self.project, self.is_corrected = project, project.rules.corrects and project.target in made

    @property
    def metadata(self) -> Sequence[str]:
        if self.project.has_had_drafts:
            return (POST_EDITED, MACHINE_MADE, *OF_DRAFTS)
        return (POST_EDITED, MACHINE_MADE) if self.is_corrected else ()

    def starts(self, segment_ids: Collection[int]) -> dict[int, Start]:
        """By segment id. Most projects need no query."""
        found = {}
        if self.is_corrected:
            given = self.project.revisions.filter(origin=Revision.Origin.EXISTING)
            texts = given.filter(segment__in=segment_ids).values_list("segment", "text")
            found = {pk: Start(text, {}) for pk, text in texts.order_by("segment", "pk")}
        for pk, each in post_edits_of(self.project, segment_ids).items():
            values = (each.draft.text, each.draft.model, f"{each.change:.4g}")
            found[pk] = Start(each.draft.text, dict(zip(OF_DRAFTS, values, strict=True)))
        return found
