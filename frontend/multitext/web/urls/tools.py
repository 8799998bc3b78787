from django.urls import include, path

from multitext.web.views import tools

pages = [
    path("datasets/<slug:dataset>/tools/", tools.overview, name="tools"),
    path("datasets/<slug:dataset>/tools/<slug:tool>/", tools.start, name="tool"),
    path("datasets/tool-runs/<int:tool_run>/", tools.detail, name="tool_run"),
    path("datasets/tool-runs/<int:tool_run>/notes/", tools.notes, name="tool_run_notes"),
    path("datasets/tool-runs/<int:tool_run>/recipe/", tools.recipe, name="tool_run_recipe"),
    path("rule-tables/<slug:rule_table>/", tools.rule_table, name="rule_table"),
]

urlpatterns = [path("orgs/<slug:org>/", include(pages))]
