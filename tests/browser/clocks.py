"""Work on a phone whose clock is wrong. The fault run does the same under load."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

DAYS_WRONG = (10, -10)
TEXTS = [f"{'ߒߞߏ ' * 20}{word}." for word in ("ߞߋߟߋ߲", "ߝߌߟߊ", "ߛߓߊ")]


def set_clock(page, days):
    page.clock.set_system_time(datetime.now(UTC) + timedelta(days=days))


def work_online_and_offline(workspace):
    """Leases last a day, so by a clock that is ahead they have all expired."""
    typed, badges = (workspace.recent.locator(part) for part in (".typed", ".badge"))
    workspace.submit(TEXTS[0])
    expect(workspace.editor).to_have_value("")
    workspace.wait_until_sent()
    with workspace.page.expect_response("**/recent/"):  # which brings the server's times
        workspace.tab("Recent").click()
    workspace.cut_line()
    workspace.tab("Translate").click()
    for text in TEXTS[1:]:
        workspace.submit(text)
        expect(workspace.editor).to_have_value("")
    workspace.tab("Recent").click()
    workspace.reload()
    expect(typed).to_have_text(TEXTS[::-1])
    workspace.mend_line()
    expect(badges).to_have_text(["Sent"] * 3)
    expect(typed).to_have_text(TEXTS[::-1])
