"""The shape of the network that forecasts searches, and of its file. It needs no numba.

The file holds a row of bytes for each input, and then two dense layers for each situation. A dense
layer is a 32-bit bias for each output, and then for each pair of inputs and each output two 16-bit
weights.
"""

WIDTH, HIDDEN, OUTPUTS = 64, 32, 4
ODDS, SUCCESS_COST, FAILURE_COST = range(3)  # the fourth output only fills up a vector
UNIT = 64  # stands for 1 in the rows, and in what each layer puts out
DENSE_BITS = 8  # the binary places of the dense layers' weights

# The first row of each group of inputs. See `network.list_inputs`.
PATTERNS = 81
OWN_LINES = 0
THEIR_LINES = OWN_LINES + 64 * PATTERNS
TOPS = THEIR_LINES + 64 * PATTERNS
THREATS = TOPS + 7 * 64
CLAIMED_LINES = THREATS + 7 * 512
PLIES = CLAIMED_LINES + 4 * 32
SLACK = PLIES + 64
INPUTS = SLACK + 2 * 64
MOST_INPUTS = 140  # of one position

SITUATIONS = 4  # by who attacks, and who would fill the board
HIDDEN_BYTES = 4 * HIDDEN + 2 * WIDTH * HIDDEN
SITUATION_BYTES = HIDDEN_BYTES + 4 * OUTPUTS + 2 * HIDDEN * OUTPUTS
FIRST_SITUATION = INPUTS * WIDTH
