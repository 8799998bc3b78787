"""A project's finished segments as a `.po` file, without any that would break a page."""

import io
from dataclasses import dataclass
from importlib.metadata import version
from typing import NamedTuple

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import write_po
from django.http import FileResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from multitext.errors import RefusalError
from multitext.web.interface import catalogs
from multitext.web.interface.actions import interface_target
from multitext.web.interface.placeholders import mismatch
from multitext.web.interface.plurals import Plurals
from multitext.web.interface.strings import String, strings_of
from multitext.workflows.models import Project
from multitext.workflows.versions import table_of


class Finished(NamedTuple):
    position: int
    text: str


@dataclass(frozen=True)
class LeftOut:
    segment: str
    position: int
    english: str
    text: str
    missing: list[str]
    unexpected: list[str]
    misplaced: list[str]


class Contribution:
    """The file lists the strings of the version that is running."""

    def __init__(self, project: Project) -> None:
        _check(project)
        self.locale = catalogs.locale_of(project.target)
        self.filename = f"{self.locale}.po"
        self.left_out: list[LeftOut] = []
        self.translated = self.kept = 0
        self._plurals = Plurals(project.dataset.provenance["plural_forms"])
        self._catalog = self._plurals.apply_to(_empty_catalog(project, self.locale))
        self._finished = {
            row.id: Finished(position, row.texts[0])
            for position, row in enumerate(table_of(project).rows, 1)
            if row.texts[0]
        }
        for message in catalogs.messages_for(self.locale):
            self._add(message)
        self.strings = len(self._catalog)
        self.unused = [each.position for each in self._finished.values()]
        """The positions of finished segments that are not strings of this version."""

    def content(self) -> bytes:
        file = io.BytesIO()
        write_po(file, self._catalog, width=100, include_lineno=False)
        return file.getvalue()

    def download(self) -> FileResponse:
        return FileResponse(
            io.BytesIO(self.content()),
            as_attachment=True,
            filename=self.filename,
            content_type="text/x-gettext-translation; charset=utf-8",
        )

    def _add(self, message: Message) -> None:
        strings = strings_of(message, self._plurals)
        texts = {string.form: self._checked(string) for string in strings}
        if all(texts.values()):
            self.translated += 1
        else:
            # The file replaces the shipped one, so it must not lose what that one has.
            texts = {string.form: self._shipped(string) for string in strings}
            if all(texts.values()):
                self.kept += 1
                message.user_comments.append("Kept from the shipped catalog.")
        # A form that only fractions take is never shown, but a catalog must have it.
        spare = texts[strings[-1].form]
        forms = tuple(texts.get(form, spare) for form in range(self._catalog.num_plurals))
        message.string = forms if message.pluralizable else spare
        self._catalog[message.id] = message

    def _checked(self, string: String) -> str:
        if not (found := self._finished.pop(string.key, None)):
            return ""
        english = string.english
        if fault := mismatch(english, found.text):
            self.left_out.append(LeftOut(string.key, found.position, english, found.text, *fault))
            note = f"Left out: segment {found.position} would break a page."
            string.message.user_comments.append(note)
            return ""
        # The workspace trims what is typed, but the page may need the English's outer spaces.
        before, _words, after = english.partition(english.strip())
        return before + found.text + after

    def _shipped(self, string: String) -> str:
        catalog = catalogs.shipped(self.locale)
        return string.text_in(catalog, Plurals(catalog.plural_forms)) if catalog else ""


def _check(project: Project) -> None:
    target = interface_target(project.dataset)
    if not target:
        raise RefusalError(
            _("%(dataset)s does not hold the interface’s strings.")
            % {"dataset": project.dataset.slug}
        )
    if target != project.target:
        raise RefusalError(
            _("These strings were loaded for %(language)s. Load them again for %(target)s.")
            % {"language": target, "target": project.target}
        )


def _empty_catalog(project: Project, locale: str) -> Catalog:
    return Catalog(
        locale,
        header_comment=f"# multitext in {project.target}. See docs/languages.md.",
        project="multitext",
        version=version("multitext"),
        msgid_bugs_address=" ",
        revision_date=timezone.now(),
        last_translator=project.organization.slug,
        language_team=project.organization.slug,
        fuzzy=False,
    )
