from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.api.base import OrganizationView
from multitext.organizations.models import Role
from multitext.workflows.sync.answers import SyncAnswerSerializer
from multitext.workflows.sync.exchange import Answer, Lease, sync
from multitext.workflows.sync.messages import Action, Outcome, Status
from multitext.workflows.sync.presenting import Json, brief, catalog, place_and_sources
from multitext.workflows.sync.serializers import SyncRequestSerializer, read_action, read_envelope


class SyncView(OrganizationView):
    required_role = Role.TRANSLATOR

    @extend_schema(
        operation_id="sync",
        tags=["sync"],
        request=SyncRequestSerializer,
        responses=SyncAnswerSerializer,
    )
    def post(self, request: Request) -> Response:
        """Send finished work and get new work. A request can always be sent again safely."""
        items, holding = read_envelope(request.data)
        read = [read_action(item) for item in items]
        answer = sync(self.member, [each for each in read if isinstance(each, Action)], holding)
        results = [
            _result(each.id, answer.outcomes[each.id])
            if isinstance(each, Action)
            else _malformed(item, each)
            for item, each in zip(items, read, strict=True)
        ]
        return Response({"results": results, **_present(answer)})


def _result(action_id: str, outcome: Outcome) -> Json:
    cause = {"code": outcome.code, "reason": outcome.reason} if outcome.reason else {}
    return {"id": action_id, "status": outcome.status, **cause}


def _malformed(item: object, error: ValidationError) -> Json:
    faults: dict[Any, Any] = (
        error.detail if isinstance(error.detail, dict) else {"action": error.detail}
    )
    has_id = isinstance(item, dict) and "id" not in faults
    return {
        "id": item.get("id") if isinstance(item, dict) and has_id else None,
        "status": Status.REJECTED,
        "code": "malformed",
        "reason": " ".join(f"{field}: {' '.join(map(str, faults[field]))}" for field in faults),
    }


def _present(answer: Answer) -> Json:
    briefs = answer.briefs
    pair_languages = (code for each in briefs.values() for code in each.pair_languages)
    return {
        "assignments": [_lease(lease) for lease in answer.leases],
        "revoked": answer.revoked,
        **catalog(answer.leases, briefs, pair_languages),
        "idle": answer.idle,
        "briefs": {project.slug: brief(each) for project, each in briefs.items()},
    }


def _lease(lease: Lease) -> Json:
    return {
        "id": lease.assignment.pk,
        **place_and_sources(lease),
        "text": lease.assignment.text,
        "expires": lease.assignment.expires_at,
    }
