from django.urls import path

from multitext.web.views import dictionaries, glossary

urlpatterns = [
    path("orgs/<slug:org>/glossary/", glossary.browse, name="glossary"),
    path("orgs/<slug:org>/glossary/new/", glossary.propose, name="propose_term"),
    path("orgs/<slug:org>/glossary/files/", dictionaries.overview, name="dictionaries"),
    path(
        "orgs/<slug:org>/glossary/files/<int:dictionary>/delete/",
        dictionaries.delete,
        name="delete_dictionary",
    ),
    path("orgs/<slug:org>/glossary/<int:term>/", glossary.edit, name="term"),
    path("orgs/<slug:org>/glossary/<int:term>/decide/", glossary.decide, name="decide_term"),
    path("orgs/<slug:org>/glossary/<int:term>/delete/", glossary.delete, name="delete_term"),
]
