from django.http import HttpResponse
from django.urls import path

app_name = "web"
urlpatterns = [path("setup/<str:key>/", HttpResponse, name="setup")]
