from django.urls import include, path

from multitext.web.views import comparing, experiments

pages = [
    path("", comparing.overview, name="experiments"),
    path("new/", experiments.new, name="new_experiment"),
    path("comparisons/", comparing.compare, name="compare_experiments"),
    path("comparisons/<int:comparison>/", comparing.comparison, name="comparison"),
    path("comparisons/<int:comparison>/file/", comparing.download, name="download_comparison"),
    path("upload/", comparing.upload, name="upload_output"),
    path("runs/<slug:experiment>/", experiments.detail, name="experiment"),
    path("runs/<slug:experiment>/cancel/", experiments.cancel, name="cancel_experiment"),
    path("runs/<slug:experiment>/resume/", experiments.resume, name="resume_experiment"),
    path("runs/<slug:experiment>/delete/", experiments.delete, name="delete_experiment"),
    path("runs/<slug:experiment>/model/", experiments.download, name="download_model"),
]

urlpatterns = [path("orgs/<slug:org>/models/", include(pages))]
