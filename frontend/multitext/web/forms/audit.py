from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from multitext.oversight.queries.audit import PLACE, actions_logged
from multitext.web.forms.fields import ALL, MemberField, set_choices
from multitext.workflows.queries import projects


class AuditForm(forms.Form):
    member = MemberField(required=False, empty_label=ALL[1])
    action = forms.ChoiceField(label=_("Action"), required=False)
    project = forms.ModelChoiceField(
        projects(), label=_("Project"), to_field_name="slug", required=False, empty_label=ALL[1]
    )

    def __init__(self, data: QueryDict) -> None:
        """An action goes by its message, which is in the reader's language as its name is not."""
        super().__init__(data)
        logged = actions_logged().items()
        labels = {name: PLACE.sub("…", gettext(message)) for name, message in logged}
        set_choices(self, "action", [ALL, *labels.items()])
