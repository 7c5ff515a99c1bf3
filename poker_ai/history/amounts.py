"""Amounts of money, read exactly and counted in whole chips."""

from collections.abc import Iterable
from decimal import Context, Decimal
from fractions import Fraction

from poker_ai.errors import HistoryError, quote
from poker_ai.table import MAX_CHIPS, MAX_SEATS

WrittenAmount = int | Decimal

CENTS = 2
MAX_DECIMALS = 8
UNKNOWN_STACK = MAX_CHIPS // MAX_SEATS  # for `inf`: deep enough never to be all-in

_EXACT = Context(prec=60)  # whatever precision the caller's own context has
_FINEST = Decimal("1e-30")
# The error allowed for in a sum of floats: an absolute minimum, and a share of the amount.
_NOISE, _NOISE_SHARE = Decimal("1e-10"), Decimal("1e-14")
_DOUBLE = Context(prec=15)  # the digits that a binary float always keeps
_LEAST_NOISY_DIGITS = 12  # a number with fewer digits is taken to be exact


def read_amount(value: object, what: str, *, signed: bool = False) -> WrittenAmount:
    if type(value) is int or (isinstance(value, Decimal) and value.is_finite()):
        if not -MAX_CHIPS <= value <= MAX_CHIPS:
            raise HistoryError(f"{what} is past the limit of {MAX_CHIPS} chips.")
        amount = value if isinstance(value, int) else _without_noise(value.quantize(_FINEST, context=_EXACT))
        if signed or amount >= 0:
            return amount
    shown = str(value)[:30] if isinstance(value, Decimal) else quote(value)
    raise HistoryError(f"{what} should be a number{'' if signed else ', 0 or more'}, not {shown}.")


def decimals_for(stakes: Iterable[WrittenAmount], results: Iterable[WrittenAmount]) -> int:
    """Return the decimal places that make every stake whole. Money has at least 2, as pots split in cents."""
    places = max([_places(amount) for amount in stakes])
    if places > MAX_DECIMALS:
        raise HistoryError(f"an amount has {places} decimal places. Round it to {MAX_DECIMALS} or fewer.")
    # Half a chip in a result comes from an evenly split odd pot, so it does not imply cents.
    if places or any(_places(_EXACT.multiply(2, amount)) for amount in results):
        return max(places, CENTS)
    return 0


def to_chips(amount: WrittenAmount, decimals: int) -> int:
    return int(amount * 10**decimals if isinstance(amount, int) else amount.scaleb(decimals, _EXACT))


def to_exact_chips(amount: WrittenAmount, decimals: int) -> int | Fraction:
    chips: int | Fraction = (amount if isinstance(amount, int) else Fraction(amount)) * 10**decimals
    return chips.numerator if chips.denominator == 1 else chips


def format_amount(chips: int | Fraction, decimals: int) -> str:
    """Format chips in the history's own money."""
    if not decimals and isinstance(chips, int):
        return str(chips)
    return f"{_EXACT.divide(chips.numerator, chips.denominator).scaleb(-decimals, _EXACT):f}"


def _without_noise(amount: Decimal) -> Decimal:
    """Remove floating-point error, so that 19.599999999999998 becomes 19.6."""
    if _places(amount) <= CENTS or len(amount.normalize(_EXACT).as_tuple().digits) < _LEAST_NOISY_DIGITS:
        return amount
    meant = _DOUBLE.plus(amount).quantize(Decimal(f"1e-{MAX_DECIMALS}"), context=_EXACT)
    noise = max(_NOISE, _EXACT.multiply(amount.copy_abs(), _NOISE_SHARE))
    return meant if _EXACT.subtract(amount, meant).copy_abs() <= noise else amount


def _places(amount: WrittenAmount) -> int:
    return 0 if isinstance(amount, int) else max(0, -int(amount.normalize(_EXACT).as_tuple().exponent))
