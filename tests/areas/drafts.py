from multitext.workflows.models import Draft, PostEdit, Revision


def fill(tenant):
    revision = Revision.objects.filter(project=tenant.campaign.project).earliest("pk")
    draft = Draft.objects.create(
        project=revision.project,
        segment=revision.segment,
        model=f"{tenant.slug}-model",
        language="eng_Latn",
        source=tenant.slug,
        text=revision.text,
        was_offered=True,
    )
    PostEdit.objects.create(revision=revision, draft=draft, distance=0, change=0)
    return {}
