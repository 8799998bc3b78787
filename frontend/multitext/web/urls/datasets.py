from django.urls import include, path

from multitext.web.views import datasets, jobs, uploads

dataset_pages = [
    path("", datasets.overview, name="datasets"),
    path("uploads/new/", uploads.send, name="upload"),
    path("uploads/<int:upload>/", uploads.preview, name="preview"),
    path("uploads/<int:upload>/read/", uploads.read_again, name="read_upload"),
    path("uploads/<int:upload>/store/", uploads.store, name="store_upload"),
    path("uploads/<int:upload>/discard/", uploads.discard, name="discard_upload"),
    path("<slug:dataset>/", datasets.detail, name="dataset"),
    path("<slug:dataset>/settings/", datasets.change, name="change_dataset"),
    path("<slug:dataset>/relabel/", datasets.relabel, name="relabel"),
    path("<slug:dataset>/export/", datasets.export, name="export_dataset"),
    path("<slug:dataset>/delete/", datasets.delete, name="delete_dataset"),
    path("<slug:dataset>/changes/", datasets.changes, name="dataset_changes"),
]

urlpatterns = [
    path("orgs/<slug:org>/datasets/", include(dataset_pages)),
    path("orgs/<slug:org>/jobs/<int:job>/", jobs.progress, name="job"),
    path("orgs/<slug:org>/jobs/<int:job>/file/", jobs.file, name="job_file"),
]
