"""Every page and download, with the lowest role that may GET it and the lowest that may POST.

A dash says that it does not take the method. The API's table is in tests/areas.
"""

IN_ORGANIZATION = """
coordinator -           audit/
translator  translator  credit/
coordinator -           datasets/
coordinator -           datasets/{dataset}/
coordinator -           datasets/{dataset}/changes/
-           coordinator datasets/{dataset}/delete/
-           coordinator datasets/{dataset}/export/
-           coordinator datasets/{dataset}/relabel/
-           coordinator datasets/{dataset}/settings/
coordinator -           datasets/{dataset}/tools/
coordinator coordinator datasets/{dataset}/tools/{tool}/
coordinator -           datasets/tool-runs/{tool_run}/
coordinator -           datasets/tool-runs/{tool_run}/notes/
coordinator -           datasets/tool-runs/{tool_run}/recipe/
coordinator -           datasets/uploads/{upload}/
-           coordinator datasets/uploads/{upload}/discard/
-           coordinator datasets/uploads/{upload}/read/
-           coordinator datasets/uploads/{upload}/store/
coordinator coordinator datasets/uploads/new/
translator  -           earnings/
translator  -           earnings/{month}/
coordinator coordinator error-types/
translator  -           flags/
-           coordinator flags/{flag}/settle/
translator  -           glossary/
coordinator coordinator glossary/{term}/
-           coordinator glossary/{term}/decide/
-           coordinator glossary/{term}/delete/
coordinator -           glossary/files/
-           coordinator glossary/files/{dictionary}/delete/
translator  translator  glossary/new/
coordinator coordinator interface/
translator  -           jobs/{job}/
translator  -           jobs/{job}/file/
coordinator -           models/
-           coordinator models/comparisons/
coordinator -           models/comparisons/{comparison}/
coordinator -           models/comparisons/{comparison}/file/
coordinator coordinator models/new/
coordinator -           models/outside/
-           owner       models/outside/{endpoint}/
coordinator coordinator models/runs/{experiment}/
-           coordinator models/runs/{experiment}/cancel/
-           coordinator models/runs/{experiment}/delete/
coordinator -           models/runs/{experiment}/model/
-           coordinator models/runs/{experiment}/resume/
coordinator coordinator models/upload/
coordinator coordinator new-project/
coordinator -           pay/
coordinator -           pay/batches/
coordinator coordinator pay/batches/{pay_batch}/
-           coordinator pay/bonuses/{bonus}/delete/
coordinator -           pay/export/
coordinator coordinator pay/late/
coordinator -           pay/months/{month}/
coordinator coordinator pay/months/{month}/close/
coordinator coordinator pay/months/{month}/members/{username}/
-           coordinator pay/months/{month}/paid/
coordinator coordinator pay/rates/
coordinator coordinator pay/rates/{rate}/delete/
-           coordinator pay/rates/languages/{project}/
coordinator -           projects/{project}/
coordinator coordinator projects/{project}/analysis/
coordinator coordinator projects/{project}/drafts/
-           coordinator projects/{project}/drafts/retrain/
coordinator -           projects/{project}/files/
-           coordinator projects/{project}/files/export/
-           coordinator projects/{project}/files/import/
coordinator -           projects/{project}/releases/
coordinator -           projects/{project}/releases/{release}/card/
coordinator -           projects/{project}/releases/{release}/file/
coordinator coordinator projects/{project}/releases/new/
coordinator -           projects/{project}/segments/
coordinator coordinator projects/{project}/segments/{position}/
coordinator coordinator projects/{project}/segments/checks/
coordinator coordinator projects/{project}/segments/replace/
coordinator coordinator projects/{project}/segments/scans/{scan}/
coordinator -           projects/{project}/segments/suggestions/
-           coordinator projects/{project}/segments/suggestions/{suggestion}/
coordinator coordinator projects/{project}/segments/undo/
coordinator -           projects/{project}/settings/
-           coordinator projects/{project}/settings/delete/
-           coordinator projects/{project}/settings/general/
-           coordinator projects/{project}/settings/guidelines/
coordinator -           projects/{project}/settings/interface/
-           coordinator projects/{project}/settings/reserve/
-           coordinator projects/{project}/settings/state/
-           coordinator projects/{project}/settings/team/
coordinator coordinator projects/{project}/spot-checks/
-           coordinator projects/{project}/spot-checks/{misfit}/
owner       owner       projects/{project}/volunteers/
-           owner       projects/{project}/volunteers/close/
translator  -           reports/
-           coordinator reservations/{reservation}/cancel/
coordinator -           rule-tables/{rule_table}/
coordinator -           rules/
coordinator coordinator rules/{language}/
owner       owner       settings/
-           owner       settings/archive/
-           translator  sources/
translator  translator  spreadsheet/
-           translator  spreadsheet/take/
coordinator -           team/
-           coordinator team/invitations/{invitation}/revoke/
coordinator coordinator team/invite/
coordinator coordinator team/members/{username}/
-           coordinator team/members/{username}/active/
-           coordinator team/members/{username}/password/
translator  translator  tokens/
-           translator  tokens/{token}/revoke/
translator  -           workspace/
"""

# `user` is whoever is signed in.
SITE_WIDE = """
user        -           /
anyone      -           /accounts/inactive/
-           anyone      /accounts/language/
anyone      anyone      /accounts/login/
anyone      anyone      /accounts/login/code/confirm/
anyone      anyone      /accounts/logout/
user        user        /accounts/password/change/
anyone      anyone      /accounts/password/reset/
anyone      -           /accounts/password/reset/done/
anyone      -           /accounts/password/reset/key/done/
anyone      anyone      /accounts/password/reset/key/{uidb36}-{key}/
user        user        /accounts/password/set/
user        -           /accounts/preferences/
user        user        /accounts/reauthenticate/
nobody      nobody      /accounts/reauthenticate/code/
nobody      nobody      /accounts/reauthenticate/code/confirm/
anyone      anyone      /accounts/signup/
operator    operator    /admin/
anyone      -           /api/docs/
anyone      -           /api/schema/
user        -           /api/v1/orgs/
anyone      anyone      /healthz
anyone      anyone      /join/{secret}/
anyone      anyone      /livez
anyone      -           /manifest.webmanifest
nobody      nobody      /metrics
operator    operator    /new-organization/
anyone      anyone      /readyz
anyone      -           /service-worker.js
nobody      nobody      /setup/{key}/
anyone      anyone      /volunteer/{number}/{key}/
anyone      -           /workspace/
"""

SOCKETS = {"/ws/orgs/{org}/": "translator"}


def _rows(table, prefix=""):
    rows = (line.split() for line in table.strip().splitlines())
    return {prefix + path: {"GET": get, "POST": post} for get, post, path in rows}


PAGES = _rows(IN_ORGANIZATION, "/orgs/{org}/") | _rows(SITE_WIDE)
