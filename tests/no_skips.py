"""A pytest plugin that turns every skip into a failure: `pytest -p tests.no_skips`."""

import pytest


def _refuse_skip(report):
    if report.skipped:
        reason = vars(report).pop("wasxfail", None) or report.longrepr
        report.outcome, report.longrepr = "failed", f"This run may skip nothing: {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _refuse_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _refuse_skip((yield))
