#!/usr/bin/python3 -IS
"""Stands in for srun, salloc and sbatch, by the name under which it is called. Every node is this machine."""

import argparse
import os
import re
import sys


def parse(words):
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("-N", "--nodes", type=int)
    parser.add_argument("-n", "--ntasks", type=int)
    parser.add_argument("--ntasks-per-node", type=int, default=1)
    parser.add_argument("--mpi", choices=["pmix"])
    parser.add_argument("--time")
    parser.add_argument("--exclusive", action="store_true")
    parser.add_argument("--wait", action="store_true")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    return parser.parse_args(words)


def main(name, words):
    options = parse(words)
    command = options.command
    if name == "sbatch":
        with open(command[0]) as script:
            options = parse(" ".join(re.findall(r"^#SBATCH (.*)", script.read(), re.MULTILINE)).split() + words)
        command = ["bash", "-e", *command]
    tasks = options.ntasks or (options.nodes or 0) * options.ntasks_per_node or int(os.environ.get("SLURM_NTASKS", 1))
    os.environ.setdefault("SLURM_JOB_ID", str(os.getpid()))
    # Open MPI's own support for Slurm would ask a real one.
    os.environ.update(SLURM_NTASKS=str(tasks), SLURM_JOB_NODELIST="127.0.0.1", OMPI_MCA_ras="^slurm",
                      OMPI_MCA_plm="^slurm", OMPI_MCA_schizo="^slurm")
    if name == "srun":
        os.environ.update(SLURM_STEP_ID=str(os.getpid()), SLURM_STEP_NUM_TASKS=str(tasks))
        command = ["mpirun", "-n", str(tasks), "sh", "-c", 'SLURM_PROCID=$OMPI_COMM_WORLD_RANK exec "$@"', "sh",
                   *command]
    os.execvp(command[0], command)


if __name__ == "__main__":
    main(os.path.basename(sys.argv[0]), sys.argv[1:])
