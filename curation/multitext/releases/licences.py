"""The licences that a release can have, by SPDX id, and which of them a source allows."""

from dataclasses import dataclass
from enum import Enum

from django.utils.translation import gettext_lazy as _

OWN = "own"
"""In place of a source's licence: the organization wrote the texts, or has leave to publish."""


class Duty(Enum):
    CREDIT = "credit its makers and its source, link to the licence, and say what you changed"
    NO_COMMERCE = "make no commercial use of it"
    SHARE_ALIKE = "publish what you derive from it under the same licence only"


@dataclass(frozen=True)
class Licence:
    name: str
    url: str
    duties: tuple[Duty, ...] = ()


LICENCES = {
    "CC-BY-SA-4.0": Licence(
        "Creative Commons Attribution-ShareAlike 4.0 International",
        "https://creativecommons.org/licenses/by-sa/4.0/",
        (Duty.CREDIT, Duty.SHARE_ALIKE),
    ),
    "CC-BY-4.0": Licence(
        "Creative Commons Attribution 4.0 International",
        "https://creativecommons.org/licenses/by/4.0/",
        (Duty.CREDIT,),
    ),
    "CC0-1.0": Licence(
        "Creative Commons Zero 1.0 Universal", "https://creativecommons.org/publicdomain/zero/1.0/"
    ),
    "CC-BY-NC-4.0": Licence(
        "Creative Commons Attribution-NonCommercial 4.0 International",
        "https://creativecommons.org/licenses/by-nc/4.0/",
        (Duty.CREDIT, Duty.NO_COMMERCE),
    ),
    "CC-BY-NC-SA-4.0": Licence(
        "Creative Commons Attribution-NonCommercial-ShareAlike 4.0 International",
        "https://creativecommons.org/licenses/by-nc-sa/4.0/",
        (Duty.CREDIT, Duty.NO_COMMERCE, Duty.SHARE_ALIKE),
    ),
    "ODC-By-1.0": Licence(
        "Open Data Commons Attribution License 1.0",
        "https://opendatacommons.org/licenses/by/1-0/",
        (Duty.CREDIT,),
    ),
    "ODbL-1.0": Licence(
        "Open Data Commons Open Database License 1.0",
        "https://opendatacommons.org/licenses/odbl/1-0/",
        (Duty.CREDIT, Duty.SHARE_ALIKE),
    ),
}


def licence_choices() -> dict[str, object]:
    return {spdx_id: spdx_id for spdx_id in LICENCES}


def source_licence_choices() -> dict[str, object]:
    return {**licence_choices(), OWN: _("Our own texts, or used with permission")}


def allowed_by(source: str) -> list[str]:
    """A release holds the source texts and their translations, so it keeps the source's duties."""
    duties = set() if source == OWN else set(LICENCES[source].duties)
    if Duty.SHARE_ALIKE in duties:
        return [source]
    return [spdx_id for spdx_id, each in LICENCES.items() if duties <= set(each.duties)]
