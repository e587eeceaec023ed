#!/usr/bin/env bash
#SBATCH --job-name=flyover-encode
#SBATCH --cpus-per-task=2
#SBATCH --mem=2G
#SBATCH --time=1:00:00
#SBATCH --output=flyover-encode-%j.log
# Joins the frames of a film; `submit` starts it. Arguments: FOLDER VIDEO
set -euo pipefail

exec flyover encode --output="$2" -- "$1"
