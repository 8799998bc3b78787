import re

from playwright.sync_api import expect

from tests.browser.pages import Workspace, choose_account
from tests.product import wait_for


def test_an_empty_site_gets_an_organization_and_a_translator_by_pages_alone(product, new_device):
    product.serve()
    operator, translator = new_device(), new_device()
    devtools = operator.context.new_cdp_session(operator)
    devtools.send("Emulation.setTimezoneOverride", {"timezoneId": "Africa/Conakry"})
    operator.goto(wait_for(lambda: re.search(r"http\S+/setup/\S+", product.log()))[0])
    choose_account(operator, "first", "Create account")
    operator.get_by_role("link", name="Create an organization").click()
    operator.get_by_label("Name", exact=True).fill("Nko")
    expect(operator.get_by_label("Time zone")).to_have_value("Africa/Conakry")
    operator.get_by_role("button", name="Create an organization").click()
    operator.get_by_role("link", name="Invite your team").click()
    operator.get_by_label("Target language").first.fill("nqo_Nkoo")
    operator.get_by_role("button", name="Create the invitation").click()

    translator.goto(operator.get_by_label("Link", exact=True).input_value())
    choose_account(translator, "awa", "Join")
    expect(Workspace(translator).connection).to_have_text("Online")
    operator.get_by_role("main").get_by_role("link", name="Team").click()
    expect(operator.get_by_role("listitem").filter(has_text="awa")).to_contain_text("Translates")
