from django.urls import path

from multitext.web.views import glossary

urlpatterns = [
    path("orgs/<slug:org>/glossary/", glossary.browse, name="glossary"),
    path("orgs/<slug:org>/glossary/new/", glossary.propose, name="propose_term"),
    path("orgs/<slug:org>/glossary/<int:term>/", glossary.edit, name="term"),
    path("orgs/<slug:org>/glossary/<int:term>/decide/", glossary.decide, name="decide_term"),
    path("orgs/<slug:org>/glossary/<int:term>/delete/", glossary.delete, name="delete_term"),
]
