#!/bin/sh
# An epilog. It removes what the prolog wrote for this job.
/bin/rm -f "${JOBS_DIR:-/run/slurmstack-jobs}/$SLURM_JOB_ID"
exit 0
