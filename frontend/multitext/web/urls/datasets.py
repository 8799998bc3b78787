from django.urls import path

from multitext.web.views import jobs

urlpatterns = [
    path("orgs/<slug:org>/jobs/<int:job>/", jobs.progress, name="job"),
    path("orgs/<slug:org>/jobs/<int:job>/file/", jobs.file, name="job_file"),
]
