from django.db import transaction
from django.utils import timezone

from multitext.errors import NotFoundError, RefusalError
from multitext.languages.wording import grouped, worded
from multitext.organizations.models import Member, Role
from multitext.organizations.permissions import require_role
from multitext.text.typed import MAX_LENGTH, clean_typed, is_blank
from multitext.workflows.comments import flags_to_settle
from multitext.workflows.models import Comment


@transaction.atomic
def settle_flag(by: Member, flag_id: int, answer: str = "") -> Comment:
    """Close a flag. An answer becomes a comment, which all who get the segment then see."""
    require_role(by, Role.TRANSLATOR)
    flag = flags_to_settle(by).filter(pk=flag_id).select_for_update(of=["self"]).first()
    if flag is None:
        raise NotFoundError("Only a coordinator or a senior reviewer may settle this flag.")
    answer, now = clean_typed(answer), timezone.now()
    if len(answer) > MAX_LENGTH:
        raise RefusalError(
            worded("An answer holds at most {limit} characters.", limit=grouped(MAX_LENGTH))
        )
    said = {"project_id": flag.project_id, "segment_id": flag.segment_id, "text": answer}
    # On a line that drops, a form gets sent twice.
    is_repeat = flag.settled_at and Comment.objects.filter(author=by, **said).exists()
    if not (is_blank(answer) or is_repeat):
        Comment.objects.create(author=by, created_at=now, **said)
    flag.settled_at = flag.settled_at or now
    flag.save(update_fields=["settled_at"])
    return flag
