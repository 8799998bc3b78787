from django.contrib.auth import login
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from multitext.accounts.actions import create_first_operator
from multitext.accounts.queries import setup_key, site_needs_operator
from multitext.errors import RefusalError
from multitext.web.forms.accounts import NewAccountForm
from multitext.web.views.shortcuts import posted


@never_cache
@sensitive_post_parameters()
def setup(request: HttpRequest, key: str) -> HttpResponse:
    """Create the first operator, for whoever can read the server's terminal."""
    if not (constant_time_compare(key, setup_key()) and site_needs_operator()):
        raise Http404
    form = NewAccountForm(posted(request))
    if form.is_valid():
        typed = form.cleaned_data
        try:
            user = create_first_operator(typed["username"], typed["password"], email=typed["email"])
        except ValidationError as error:
            # The account's faults name their fields. The password's do not.
            form.add_error(None if hasattr(error, "error_dict") else "password", error)
        except RefusalError as error:
            form.add_error(None, str(error))
        else:
            login(request, user)
            return redirect("web:home")
    return render(request, "web/setup.html", {"form": form})
