"""The largest inputs that are taken. Anything past one is refused at once, with the limit named."""

FLIPS = 10**9
SEQUENCE = 10**6
FUTURE_FLIPS = 1_000
FUTURE_FLIPS_COUNTED = 10**6
PATTERN = 40
GRID = 10_001
BAG = 50
PRIOR_FLIPS = 10**9
FILE_BYTES = 5 * 2**20
UNPACKED_BYTES = 50 * 2**20
BANK_QUESTIONS = 5_000
