"""The largest inputs that are taken. Anything past one is refused at once, with the limit named."""

from fractions import Fraction

FLIPS = 10**9
SEQUENCE = 10**6
FUTURE_FLIPS = 1_000
FUTURE_FLIPS_COUNTED = 10**6
PATTERN = 40
GRID = 10_001
BAG = 50
PRIOR_FLIPS = 10**9
SEED = 2**64 - 1
PLANNED_GAP = Fraction(1, 1000)
POWER = (Fraction(1, 10), Fraction(999, 1000))
FILE_BYTES = 5 * 2**20
UNPACKED_BYTES = 50 * 2**20
BANK_QUESTIONS = 5_000
QUIZ_QUESTIONS = 50
BANKS = 200
OPEN_HOMEWORK = 50
TABLE_COLUMNS = 16_384
COUNT_ROWS = 100_000
NOUN_WORDS, NOUN_LETTERS = 4, 32
HYPOTHESES = 6
MARGIN = (Fraction(1, 10_000), Fraction(1, 2))
