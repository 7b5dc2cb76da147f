"""Every number by which the probes' records are judged."""

MIN_LOOKS = 2
"""Close looks at the model, before anything is said of its parameters."""
MIN_ROUNDS = 3
"""Looks at an optimizer's whole round, from one step to the next."""
BACKWARDS_WITHOUT_A_STEP = 8
"""In a run that finished."""
BACKWARDS_WITHOUT_A_STEP_SO_FAR = 512
"""In a run that was cut short, and may have been accumulating."""
UNCLEARED_ROUNDS = 0.65
REBUILT_OPTIMIZER_SHARE = 0.9

# The size of updates, gradients and inputs only counts against a run whose loss shows the harm.
MIN_STEPS_FOR_A_TREND = 20
LEARNED = 0.1
"""The share by which the loss must fall, start to end, for the run to count as learning."""
CONVERGED = 0.3
"""Of a cross-entropy."""
SMALL_ERROR = 0.08
"""A regression's error against the span of its targets."""
TARGETS_GREW = 5.0
LOSS_JUMPED = 1.3
LOSS_BLEW_UP = 4.0
LOSS_DIVERGED = 100.0
LEAST_FIRST_LOSS = 0.1
"""Any rise is large beside a loss that began near zero."""
HUGE_WEIGHT = 1e4
HUGE_GRADIENT = 1e4
HUGE_OUTPUT = 1e3
"""The first outputs against the size of their targets."""
GRADIENT_SHOT_UP = 1e3
UPDATE_TOO_LARGE = 0.3
"""An update's size against its weights'; about 0.001 is usual."""
UPDATE_WORTH_A_REMARK = 0.05
UPDATE_TOO_SMALL = 3e-5
UPDATE_TOO_SMALL_FOR_PRETRAINED = 2e-6
"""Preference tuning at a rate of 5e-7 is usual, and moves the loss little."""
UPDATE_WRECKS_PRETRAINED = 0.015
"""On DistilBERT, Adam at 1e-3 makes 2.3% and the loss stays at chance. At 5e-4 it can still recover."""
LARGE_PRETRAINED_MODEL = 10**6
"""Values. A smaller one is more often a checkpoint of the same training."""
MIN_STEPS_FOR_A_JUMP = 4
JUMP_IN_NATS = 0.5
HIGH_RATE_FOR_PRETRAINED = 5e-4
PRETRAINED_SHARE = 0.5
"""Of the trained values."""
NEAR_CHANCE = 0.85
"""The loss at the end, against that of a uniform guess."""
MIN_STEPS_FOR_FINE_TUNING = 40
RATE_RAN_OUT = 1e-3
"""The learning rate against its peak."""
SHARE_OF_RUN_WITHOUT_A_RATE = 0.5
VANISHED = 1e-3
"""The first layers' gradients against the last's."""
MIN_DEPTH_FOR_VANISHING = 4
DEAD_UNITS = 0.9
MIN_ROWS_FOR_DEAD_UNITS = 16
LARGE_INPUT = 20.0
"""Root mean square."""
ROUNDED_AWAY = 0.5
"""The share of 16-bit weight tensors that get gradients and never change."""

NAN_GRADIENT_SHARE = 0.25
"""Of all passes. Fewer are a loss scaler at work, if the loss stays finite."""
NAN_GRADIENTS_OF_A_NEW_SCALER = 20
NAN_LOSS_SHARE_UNDER_A_SCALER = 0.01

TARGET_SLACK = 0.01
LABEL_NOISE = 0.3
"""How far a GAN's noisy labels may stray beyond 0 and 1."""
MIN_BLANK_ROWS = 8
OUT_OF_REACH = 0.5
"""How far beyond the last activation's range the targets must go, in every batch."""
MIN_BATCHES_FOR_ORDER = 6
MIN_ROWS_FOR_ORDER = 8
MAX_ROWS_FOR_ORDER = 4096
SORTED_BATCHES = 0.7
ROWS_IN_A_SORTED_RUN = 12
"""A batch counts as sorted if its label changes no more often than once in this many rows."""
MIN_ROWS_MET_AGAIN = 12
RELABELLED = 0.35
LOSS_WHEN_RELABELLED = 0.5
"""The least cross-entropy of labels that change so often."""
AT_CHANCE = 0.05
MIN_STEPS_AT_CHANCE = 100
STEPS_IN_EVAL_MODE = 3
STEPS_BETWEEN_VALIDATIONS = 5
SAME_RANDOM_STARTS = 3

MIN_TIMED_STEPS = 8
SLOW_DATA = ((0.6, 0.02), (0.85, 0.01))
"""Shares of a step, each with the seconds from which it matters. A toy model waits for any loader."""
DATA_WAIT_SHARE_ON_A_GPU = 0.3
IDLE_GPU_PERCENT = 30
MIN_GPU_SAMPLES = 6
SLOW_CPU_STEP_SECONDS = 0.02
MIN_MEMORY_SAMPLES = 16
GROWTH_WITH_A_GRAPH = 2 * 2**20
"""Bytes over the second half of the run, when a variable is seen to collect graphs."""
GROWTH_WITH_A_LIST = 32 * 2**20
GROWTH_WORTH_A_REMARK = 256 * 2**20
DEVICE_GROWTH = 64 * 2**20

FIRST_LOSS_SLACK = 2.0
"""A first loss is high when it exceeds ln(classes) by this much, and is also twice ln(classes)."""
SAME_LOSS = 0.3
BYTES_TO_FIT_A_ROW = 64
"""Of trainable weights. A smaller model may rightly fail to learn a batch by heart."""
SURELY_FITS = 0.5
"""The share of the memory up to which a lower bound leaves room for workspaces and the framework."""
CROSS_TALK = 1e-3
"""How far a row's output must move with its neighbours, against its size."""

PASSES_IN_A_HANG = 10
"""A stall must last as long as this many usual passes, as well as the patience that the run was given."""
IDLE_CPU = 0.05
"""The share of one core."""
PATIENCE_WITH_RETRIES = 3
"""How much longer a worker is given if it keeps waking, while it stays on one sample."""
GAINED_BY_A_LOOP = 16 * 2**20
"""Bytes. A sample that has taken more is loading something, and not going round in circles."""
SHARED_STALL = 0.25
"""The share of the shorter of two stalls that must fall within the other."""
MAX_RANKS_NAMED = 8
RAM_FULL = 0.9
RAM_TO_SPARE = 0.75
"""Shares of the tightest limit. Between the two, a kill that the kernel did not count stays unexplained."""
SHARE_OF_AN_EATER = 0.1
CHILD_OUTGREW = 1.5
SECONDS_AROUND_A_KILL = 2
SECONDS_UNTIL_DEAD = 60
