"""The marks of failure and of progress that several readers share, as uncompiled regular expressions.

Compiling is a large share of a short run, so each pattern is compiled on its first use.
"""

import re
from functools import cache

TRACEBACK = "Traceback (most recent call last)"
EXCEPTION_ENDINGS = (
    "Error|Exception|Interrupt|Failure|Timeout|NotFound|Exceeded|Unsupported|StopIteration|Exit"
)
EXCEPTION_NAME = rf"(?:[A-Za-z_][\w$]*+\.)*+(?:[A-Z_]\w*?)?(?:{EXCEPTION_ENDINGS})"
FRAME = (
    r'File "(?P<file>[^"\n]{1,500})", line (?P<line>\d{1,9})(?:,? in\b(?: (?P<function><[^>]*>|[\w.*]+))?)?'
)
CHAIN_CAUSE = "The above exception was the direct cause"
CHAIN_CONTEXT = "During handling of the above exception"

PROGRESS = (
    r"\d%\||\d/\d+ +[\[━]|\d ?(?:it/s|s/it|m?s/step)"
    r"|(?i:(?:loss|epoch|step|iter(?:ation)?|batch)['\"]?[ :=\[#]{1,4}['\"]?-?(?:\d|nan))"
)
LEVEL = r"(?:DEBUG|INFO|WARN|WARNING|ERROR|CRITICAL|FATAL)"
LOG_RECORD = (
    rf"(?:[\w./:\[\]-]+ +(?:[|-] +)?){{0,3}}?[-|\[( ]*{LEVEL}\b|\[?[IWEF]\d{{3,4}} |\[[IWEF] "
    rf"|[IWEF] \S+\.\w+:\d|\[.*\]\[{LEVEL}\]"
    r"|(?:wandb|srun|sbatch|slurmstepd\S*):|\S+:\d+: \w*Warning: |\S+:\d+:\d+ \[\d+\] "
)


@cache
def regex(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)
