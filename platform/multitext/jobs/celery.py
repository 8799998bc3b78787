"""The one Celery app. It reads Django's settings when it is first used.

Tasks name it with `@app.task`. A shared task takes whichever app the process has loaded, and in a
command or a shell that would be Celery's fallback, with a broker that is not ours.
"""

from celery import Celery

app = Celery("multitext")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()
