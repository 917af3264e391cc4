"""`snakemake --logger factorworks`: one line for each finished step.

Snakemake finds a logger by its package's name, so this one lies beside `factorworks`.
Snakemake's log file still gets every message.
"""

import logging
import sys
from typing import Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

# Messages that have no event to know them by. Any that is not listed here is shown.
ROUTINE = (
    "Assuming unrestricted shared filesystem",
    "Building DAG",
    "Conda environments: ignored",
    "Config file",
    "DAG of jobs will be updated",
    "Elapsed time",
    "Exiting because a job execution failed",
    "host:",
    "Job failed, going on",
    "Removing output files of failed job",
    "Select jobs",
    "Updating",
    "Using ",
)
# These errors add nothing to the job's own message and its "Failed" line.
JOB_FAILED = ("CalledProcessError", "At least one job did not complete")


class LogHandler(LogHandlerBase):
    """Shows finished and failed steps, errors and unusual messages."""

    writes_to_file = False
    has_filter = True
    has_formatter = True
    needs_rulegraph = False

    def __post_init__(self) -> None:
        self.steps: dict[int, str] = {}  # each job's rule and wildcards
        self.finished: list[str] = []

    @property
    def writes_to_stream(self) -> bool:
        """If not, Snakemake writes as usual: so it does when asked for more, or for less."""
        asked = self.common_settings
        more = (asked.dryrun, asked.verbose, asked.printshellcmds, asked.show_failed_logs)
        return not (any(more) or asked.debug_dag or asked.quiet)

    def emit(self, record: logging.LogRecord) -> None:
        if self.writes_to_stream and (line := self.line(record.getMessage(), vars(record))):
            print(line, file=sys.stderr, flush=True)

    def line(self, message: str, fields: dict[str, Any]) -> str:
        """What to show of one of Snakemake's messages, or "" for nothing."""
        match fields.get("event"):
            case LogEvent.JOB_INFO:
                words = filter(None, [fields["rule_name"], *fields["wildcards"].values()])
                self.steps[fields["jobid"]] = " ".join(words)
            case LogEvent.JOB_FINISHED:
                self.finished.append(self.steps.get(fields["job_id"], message))
            case LogEvent.PROGRESS if self.finished:
                steps, self.finished = ", ".join(self.finished), []
                return f"[{fields['done']}/{fields['total']}] {steps}"
            case LogEvent.JOB_ERROR:
                step = self.steps.get(fields["jobid"], fields["rule_name"])
                return f"Failed: {step}. See {', '.join(fields['log']) or 'the complete log'}"
            case LogEvent.ERROR if not any(words in message for words in JOB_FAILED):
                return message
            case LogEvent.GROUP_ERROR:
                return message
            case None if not message.startswith(ROUTINE):
                return message
        return ""
