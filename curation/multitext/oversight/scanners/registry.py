from multitext.oversight.models import Scan
from multitext.oversight.scanners.base import Scanner
from multitext.oversight.scanners.checks import Checker, Fixer
from multitext.oversight.scanners.replace import Replacer
from multitext.oversight.scanners.undo import Undoer

SCANNERS: dict[str, type[Scanner]] = {
    Scan.Kind.CHECK: Checker,
    Scan.Kind.FIX: Fixer,
    Scan.Kind.REPLACE: Replacer,
    Scan.Kind.UNDO: Undoer,
}


def scanner_of(scan: Scan) -> Scanner:
    """Options that make no sense are refused here."""
    return SCANNERS[scan.kind](scan.project, **scan.options)
