from multitext.payroll.models.ledger import Decision, Ledger, Piece, Tally
from multitext.payroll.models.rates import Basis, Per, Rate
from multitext.payroll.models.statements import Bonus, Closing, Line, Statement

__all__ = [
    "Basis",
    "Bonus",
    "Closing",
    "Decision",
    "Ledger",
    "Line",
    "Per",
    "Piece",
    "Rate",
    "Statement",
    "Tally",
]
