"""The `member` command."""

import click

from multitext.site.cli.member.inviting import invite, show_invitations, uninvite
from multitext.site.cli.member.managing import add, change, show

member = click.Group("member", [*(add, change, show), *(invite, show_invitations, uninvite)])
